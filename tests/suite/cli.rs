//! The binary: its streams and its exit statuses.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const OPEN_3X3: &str = "111\n111\n111\n";

/// The exit status, standard output and standard error.
fn run_into(stdout: Stdio, args: &str, stdin: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratmaze"));
    command.args(args.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR"));
    let mut child = command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(args: &str, stdin: &str) -> (i32, String, String) {
    run_into(Stdio::piped(), args, stdin)
}

fn run_json(args: &str, stdin: &str) -> Value {
    serde_json::from_str(&run(args, stdin).1).unwrap()
}

fn assert_fails(args: &str, stdin: &str, status: i32, mentions: &[&str]) {
    let (actual, out, err) = run(args, stdin);
    assert_eq!((actual, out.as_str()), (status, ""), "{args}: {err}");
    assert!(mentions.iter().all(|mention| err.contains(mention)), "{err:?} should mention {mentions:?}");
}

#[test]
fn count_prints_only_the_number() {
    for args in ["count -", "count - --engine dfs --threads 2", "count - --engine frontier --no-prune"] {
        assert_eq!(run(args, OPEN_3X3), (0, "12\n".into(), String::new()), "{args}");
    }
}

#[test]
fn the_readme_maze_is_counted() {
    let (status, out, _) = run("count mazes/scatter-512-40.txt", "");
    assert_eq!(status, 0);
    assert!(out.starts_with("702398508500016892171534") && out.len() > 2000, "{out}");
}

#[test]
fn ends_can_be_named() {
    assert_eq!(run("count - --start 0,1 --goal 0,0 --goal 0,2", "1111").1, "2\n");
}

#[test]
fn no_path_is_an_answer_with_a_reason() {
    assert_eq!(run("count -", "01\n11"), (0, "0\n".into(), "ratmaze: no path: the start is a wall\n".into()));
}

#[test]
fn json_holds_counts_as_strings() {
    assert_eq!(run_json("count - --json", OPEN_3X3), json!({ "count": "12", "no_path": null }));
    assert_eq!(run_json("count - --json", "10"), json!({ "count": "0", "no_path": "the goal is a wall" }));
}

#[test]
fn info_shows_the_reading_and_the_pruning() {
    let maze = "111\n101\n101\n";
    let expected = json!({
        "format": "matrix", "height": 3, "width": 3, "start": [0, 0], "goals": [[2, 2]], "open_cells": 7,
        "kept_cells": 5, "no_path": null, "engine": "dfs", "forecast": null, "memory_limit": 1024,
    });
    assert_eq!(run_json("info - --json --memory 1KiB", maze), expected);
    assert!(run("info - --no-prune", maze).1.contains("kept cells  7\n"));
}

#[test]
fn bad_input_and_usage_exit_with_2() {
    assert_fails("count -", "111\n11\n", 2, &["standard input", "line 2"]);
    assert_fails("count -", "type octile\nheight 1\nwidth 2\nmap\n@.", 2, &["--start", "--goal"]);
    assert_fails("count - --start 3,0", OPEN_3X3, 2, &["3,0", "outside"]);
    assert_fails("count no-such-file", "", 2, &["no-such-file"]);
    assert_fails("count - --goal 5", "", 2, &["ROW,COL"]);
    assert_fails("count - --threads 0", "", 2, &["--threads"]);
}

#[test]
fn a_count_that_cannot_fit_exits_with_3() {
    let maze = format!("{}\n", "1".repeat(50)).repeat(50);
    assert_fails("count -", &maze, 3, &["needs", "limit", "no machine"]);
    assert_fails("count - --memory 1MB", &format!("{}\n", "1".repeat(18)).repeat(18), 3, &["needs", "--memory"]);
    assert!(run("info -", &maze).1.contains("past the limit"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (args, maze) in [("count -", OPEN_3X3), ("list -", &"111111111111\n".repeat(12))] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(run_into(writer.into(), args, maze), (0, String::new(), String::new()), "{args}");
    }
}

#[test]
fn paths_are_printed_one_a_line() {
    let maze = "111\n111\n";
    assert_eq!(run("list -", maze), (0, "DRR\nDRURD\nRDR\nRRD\n".into(), String::new()));
    assert_eq!(run("list - --limit 2", maze).1, "DRR\nDRURD\n");
    assert_eq!(run("list - --limit 0", maze), (0, String::new(), String::new()));
    assert_eq!(run("first - --goal 0,1", maze).1, "DRRUL\n");
    assert_eq!(run("shortest - --goal 0,1", maze).1, "R\n");
    assert_eq!(run("list -", "1").1, "\n");
}

#[test]
fn json_paths_are_one_object_a_line() {
    let objects: Vec<Value> =
        run("list - --json", "11\n11").1.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects, [json!({ "length": 2, "path": "DR" }), json!({ "length": 2, "path": "RD" })]);
    assert_eq!(run_json("shortest - --json", "1"), json!({ "length": 0, "path": "" }));
}

#[test]
fn asking_for_a_path_when_there_is_none_exits_with_1() {
    for args in ["list -", "list - --limit 0", "first -", "shortest - --json"] {
        assert_fails(args, "01\n11", 1, &["the start is a wall"]);
        assert_fails(args, "10\n01", 1, &["walled off"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let (status, _, err) = run_into(full.into(), "list -", OPEN_3X3);
    assert!(status == 2 && err.contains("cannot write"), "{status}: {err}");
}
