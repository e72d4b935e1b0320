//! `count --shard` and `merge` through the binary.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::cli::{assert_fails, run};
use crate::oracle::Grid;

fn shard(place: &str, args: &str) -> String {
    let (status, line, err) = run(format!("count - --shard {place} {args}").trim_end(), &"11111\n".repeat(5));
    assert_eq!((status, line.lines().count()), (0, 1), "{err}");
    line
}

fn answer() -> (i32, String, String) {
    (0, format!("{}\n", Grid::open(5, 5).count()), String::new())
}

/// Merges files with these contents, named `0.txt` and so on.
fn merge(contents: &[&[u8]]) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratmaze"));
    command.current_dir(&folder).arg("merge");
    for (number, content) in contents.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.txt")), content).unwrap();
        command.arg(format!("{number}.txt"));
    }
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn shards_merge_in_any_order_as_text_or_json() {
    for engine in ["--engine frontier", "--engine dfs"] {
        let lines = [("3/3", "--threads 1"), ("1/3", "--json"), ("2/3", "--no-prune"), ("3/3", "--memory 1GB")]
            .map(|(place, args)| shard(place, &format!("{engine} {args}")));
        assert!(lines[1].starts_with(r#"{"index":1,"of":3,"shard":""#), "{lines:?}");
        assert_eq!(run("merge -", &lines.concat()), answer());
        assert_eq!(run("merge - --json", &lines.concat()), run("count - --json", &"11111\n".repeat(5)));
    }
}

#[test]
fn no_path_is_merged_as_an_answer() {
    let (status, out, err) = run("merge -", &run("count - --shard 1/1", "10\n01").1);
    assert_eq!((status, out.as_str(), err.contains("no path")), (0, "0\n", true));
}

#[test]
fn shards_are_read_as_windows_saves_them() {
    let [first, second, third] = ["1/3", "2/3", "3/3"].map(|place| shard(place, ""));
    let windows = |lines: &str| format!("\u{feff}{lines}").replace('\n', "\r\n");
    let utf16: Vec<u8> = windows(&first).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(merge(&[&utf16, windows(&format!("{second}\n \n{third}\n")).as_bytes()]), answer());
}

#[test]
fn merge_names_what_it_refuses() {
    let [first, second, third] = ["1/3", "2/3", "3/3"].map(|place| shard(place, ""));
    let cases = [
        (second.clone(), ["missing", "shard 3 of 3"]),
        (String::new(), ["2.txt", "empty"]),
        (third[..third.len() - 5].to_owned(), ["2.txt", "damaged"]),
        (second.replace("2/3", "3/3"), ["2.txt", "damaged"]),
        (format!("{third}\nKilled\n"), ["2.txt line 3", "no shard"]),
        (shard("3/4", ""), ["2.txt", "mixed"]),
        (shard("3/3", "--via 2,2"), ["2.txt", "mixed"]),
        (shard("3/3", "--engine dfs"), ["2.txt", "mixed"]),
    ];
    for (last, mentions) in cases {
        let (status, out, err) = merge(&[&first, &second, &last].map(|text| text.as_bytes()));
        assert_eq!((status, out.as_str()), (2, ""), "{last}");
        assert!(mentions.iter().all(|mention| err.contains(mention)), "{err:?} should mention {mentions:?}");
    }
    assert_fails("merge no-such-file", "", 2, &["no-such-file"]);
    assert_fails("merge", "", 2, &["FILE"]);
}
