//! The binary: its streams and its exit statuses.

use std::io::{BufRead, BufReader, Write};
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

pub fn run(args: &str, stdin: &str) -> (i32, String, String) {
    run_into(Stdio::piped(), args, stdin)
}

fn run_json(args: &str, stdin: &str) -> Value {
    serde_json::from_str(&run(args, stdin).1).unwrap()
}

pub fn assert_fails(args: &str, stdin: &str, status: i32, mentions: &[&str]) {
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
fn help_leaves_out_the_method_where_a_command_picks_its_own() {
    assert!(run("count --help", "").1.contains("--engine"));
    assert!(!run("longest --help", "").1.contains("--engine"));
    assert_eq!(run("longest - --engine dfs --no-prune", "11").1, "R\n");
}

#[test]
fn completions_are_for_known_shells() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}"), "").1.contains("checkpoint-every"), "{shell}");
    }
    assert_fails("completions csh", "", 2, &["csh", "bash"]);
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
        "format": "matrix", "walls": ["0"], "height": 3, "width": 3, "start": [0, 0], "goals": [[2, 2]], "open_cells": 7,
        "kept_cells": 5, "no_path": null, "engine": "dfs", "forecast": null, "memory_limit": 1024,
        "useful_shards": 1,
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
    assert_fails("count - --goal 5,x", "", 2, &["ROW,COL"]);
    assert_fails("count - --threads 0", "", 2, &["--threads"]);
}

#[test]
fn a_doubtful_file_names_the_option_that_settles_it() {
    assert_fails("count -", "1 1\n1 7", 2, &["line 2", "\"7\"", "--wall"]);
    assert_fails("count -", "######\n##  ##\n######", 2, &["--scale 1x2", "--scale 1"]);
    assert_fails("count - --goal 5", OPEN_3X3, 2, &["\"5\"", "ROW,COL"]);
    assert_fails("first -", "001\n100", 1, &["the start is a wall", "--wall 1"]);
}

#[test]
fn a_named_format_overrides_detection() {
    assert_eq!(run_json("info - --json --format characters --wall 0", OPEN_3X3)["format"], "characters");
    assert_fails("count - --format png", OPEN_3X3, 2, &["PNG"]);
}

#[test]
fn the_examples_of_every_format_print_what_the_docs_show() {
    let page = concat!(include_str!("../../docs/formats.md"), include_str!("../../docs/pictures.md"));
    for example in page.split("```console\n$ ratmaze ").skip(1) {
        let (command, rest) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let (stdin, expected) = rest.split_once("END\n").unwrap_or(("", rest));
        let (_, out, err) = run(command.trim_end_matches(" <<'END'"), stdin);
        assert_eq!(out + &err, expected, "{command}\n{stdin}");
    }
    assert!(ratmaze::Format::ALL.iter().all(|format| page.contains(&format!("`{format}`"))));
}

#[test]
fn a_map_can_be_described_and_drawn_without_its_ends() {
    let map = "##.\n...\n..#\n";
    let (status, out, err) = run("draw -", map);
    assert!(status == 0 && out.contains('█') && !out.contains('S') && err.contains("--start"), "{out}{err}");
    let info = run_json("info - --json", map);
    assert_eq!((&info["height"], &info["start"], &info["kept_cells"]), (&json!(3), &Value::Null, &Value::Null));
    for args in ["count -", "draw - --heat", "draw - --path D"] {
        assert_fails(args, map, 2, &["--start"]);
    }
}

#[test]
fn a_count_that_cannot_fit_exits_with_3() {
    let open = |side: usize| format!("{}\n", "1".repeat(side)).repeat(side);
    assert_fails("count - --memory 1MB", &open(18), 3, &["needs", "limit", "--memory"]);
    assert_fails("count -", &open(50), 3, &["needs over", "limit", "no machine"]);
    assert!(run("info -", &open(50)).1.contains("past the limit"));
}

#[test]
fn only_a_count_that_an_estimate_can_serve_advises_one() {
    let maze = run("generate open 24x24", "").1;
    assert_fails("count - --memory 50MB", &maze, 3, &["`ratmaze estimate --time 10s`"]);
    for args in ["count - --max-length 300", "count - --min-length 300", "lengths -", "sample -", "draw - --heat"] {
        let (status, _, err) = run(&format!("{args} --memory 50MB"), &maze);
        assert!(status == 3 && !err.contains("estimate"), "{args}: {err}");
    }
}

#[test]
fn a_long_count_tells_its_forecast_even_to_a_pipe() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratmaze"));
    command.args("count - --threads 1 --memory 100MB".split(' '));
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(run("generate open 16x800", "").1.as_bytes()).unwrap();
    let mut notice = String::new();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut notice).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(notice.contains("forecast to take about") && notice.contains("--checkpoint"), "{notice}");
}

#[test]
fn info_shows_residues_and_shards() {
    let maze = run("generate open 16x16", "").1;
    let whole = run_json("info - --json --memory 1GB", &maze)["forecast"].take();
    assert_eq!((&whole["residue_bits"], &whole["rounds"]), (&Value::Null, &json!(1)));
    assert!(!run("info - --memory 1GB", &maze).1.contains("residues"));

    let args = format!("info - --memory {}", whole["bytes"].as_f64().unwrap() as u64 * 3 / 4);
    let (text, tight) = (run(&args, &maze).1, run_json(&format!("{args} --json"), &maze));
    let [bits, rounds, shards] =
        [&tight["forecast"]["residue_bits"], &tight["forecast"]["rounds"], &tight["useful_shards"]]
            .map(|number| number.as_u64().unwrap());
    assert!(rounds > 1 && shards > 1, "{tight}");
    assert!(text.contains(&format!("{bits} bits, in {rounds} rounds\nshards      up to {shards} ")), "{text}");
}

#[test]
fn an_estimate_is_told_from_a_count() {
    let wide = run("generate open 40x40", "").1;
    assert_fails("count -", &wide, 3, &["estimate"]);
    assert!(run("estimate - --samples 3000 --seed 1", &wide).1.starts_with("about "));
    assert_eq!(run_json("estimate - --json --samples 3000 --seed 1", &wide)["count"], Value::Null);
    assert_fails("estimate - --time 0s", &wide, 3, &["no reliable estimate"]);
    assert_fails("estimate - --samples 100 --min-length 900", &wide, 2, &["length limit"]);
    assert_eq!(run("estimate -", "111\n111\n111").1, "exactly 12\n");
}

#[test]
fn only_count_takes_the_options_of_long_runs() {
    for command in ["info", "list", "lengths", "draw"] {
        assert_fails(&format!("{command} - --checkpoint saves"), "", 2, &["--checkpoint"]);
        assert_fails(&format!("{command} - --shard 1/2"), "", 2, &["--shard"]);
    }
    assert_fails("count - --checkpoint-every 1s", "", 2, &["--checkpoint <DIR>"]);
    assert_fails("count - --checkpoint saves --checkpoint-every soon", "", 2, &["--checkpoint-every"]);
    for shard in ["0/2", "3/2", "2", "1/0", "a/b"] {
        assert_fails(&format!("count - --shard {shard}"), "", 2, &["from 1 to N"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(run_into(writer.into(), "count -", OPEN_3X3), (0, String::new(), String::new()));
}

#[cfg(unix)]
#[test]
fn a_listing_that_has_nothing_more_to_write_still_ends_with_its_reader() {
    let (reader, writer) = std::io::pipe().unwrap();
    let head = std::thread::spawn(|| std::io::BufRead::lines(std::io::BufReader::new(reader)).next());
    // Unpruned, the search soon enters a dead end that takes years.
    let room = format!("1{}0\n", "1".repeat(20)).repeat(20);
    let maze = format!("1{}\n{room}", "0".repeat(21));
    let listing = run_into(writer.into(), "list - --no-prune --start 1,0 --goal 2,0", &maze);
    assert_eq!(listing, (0, String::new(), String::new()));
    assert_eq!(head.join().unwrap().unwrap().unwrap(), "D");
}

#[test]
fn a_seed_always_generates_the_same_maze() {
    let looped = "101011111110\n101010000010\n101110111110\n100010100010\n111010101010\n101000101010\n111111111111\n";
    assert_eq!(run("generate looped 7x12 --seed 1 --openings 2", ""), (0, looped.into(), String::new()));
    assert_ne!(run("generate looped 7x12 --seed 2 --openings 2", "").1, looped);
    let scatter = "111001101111\n001011101110\n001100110111\n010111111111\n";
    assert_eq!(run("generate scatter 4x12 --seed 1", "").1, scatter);
}

#[test]
fn generate_prints_every_row() {
    assert_eq!(run("generate open 30000x3", "").1, OPEN_3X3.repeat(10_000));
    assert_eq!(run("generate scatter 2x3 --wall-percent 100 --allow-no-path", "").1, "100\n001\n");
}

#[test]
fn generate_refuses_what_cannot_be_made() {
    assert_fails("generate open 12", "", 2, &["ROWSxCOLUMNS"]);
    assert_fails("generate looped 5x5 --openings 5", "", 2, &["room for 4"]);
    assert_fails("generate perfect 40000x40000", "", 3, &["past the limit"]);
}

#[test]
fn lengths_longest_and_sample() {
    assert_eq!(run("lengths -", OPEN_3X3).1, "4\t6\n6\t4\n8\t2\n");
    assert_eq!(run("lengths - --json", "11\n11").1, "{\"lengths\":[{\"count\":\"2\",\"length\":2}]}\n");
    assert_eq!(run("longest -", "111\n111").1, "DRURD\n");
    let drawn = run("sample - -n 20 --seed 3", OPEN_3X3);
    assert_eq!(drawn.1.lines().count(), 20);
    assert_eq!(run("sample - -n 20 --seed 3 --threads 1", OPEN_3X3), drawn);
    assert_fails("sample -", "10\n01", 1, &["no path"]);
    assert_fails("longest -", "10\n01", 1, &["no path"]);
}

#[test]
fn steps_and_costs_have_their_options() {
    let out = |args, maze| run(args, maze).1;
    assert_eq!(out("list - --moves king,DR", "11\n11"), "DR\nRD\n[1,1]\n");
    assert_eq!(out("list - --wrap columns", "101"), "L\n");
    assert_eq!(out("list - --portal 0,0:0,2", "1011"), "[0,2]R\n");
    assert_eq!(out("list - --portal p", "Sp#pE"), "R[0,3]R\n");
    assert_eq!(out("list - --cells arrows", "S<\n.E"), "DR\n");
    assert_eq!(out("list - --cells jumps", "2 0 1 1"), "[0,2]R\n");
    assert_eq!(out("count - --shortest --turn-cost 1", OPEN_3X3), "2\n");
    assert_eq!(out("list - --cells costs --shortest-first", "1 2 1\n5 1 1").lines().next(), Some("RDR"));
    assert_eq!(run_json("longest - --cells costs --json", "1 2\n5 1"), json!({"cost": 6, "length": 2, "path": "DR"}));
    let diagonal = json!({"cost": std::f64::consts::SQRT_2, "length": 1, "path": "[1,1]"});
    assert_eq!(run_json("shortest - --moves octile --json", "11\n11"), diagonal);
    assert_eq!(run_json("info - --moves DR --json", &"11111\n".repeat(5))["engine"], "dag");

    assert_fails("count - --turn-cost 1", OPEN_3X3, 2, &["--shortest"]);
    assert_fails("count - --cells costs --shortest --engine frontier", "0 0 0\n0 0 0\n0 0 0", 2, &["frontier"]);
    assert_fails("count - --portal p", "SpE", 2, &["\"p\" marks 1"]);
    assert_fails("count - --moves king", "+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+", 2, &["between its cells"]);
    assert_fails("draw - --shortest --path DRURDD", OPEN_3X3, 2, &["shortest"]);
}

#[test]
fn symbols_that_fit_a_kind_of_cells_are_named_before_the_walls() {
    for (maze, kind) in [
        ("S>.\n..E", "arrows"),
        ("1 9 2\n4 1 1", "costs"),
        ("116375\n138137\n213651", "costs"),
        ("2 0 1\n0 0 2\n0 0 1", "jumps"),
    ] {
        let (status, _, error) = run("count -", maze);
        let advice = error.split("give ").nth(1).unwrap_or_default();
        assert!(status == 2 && advice.starts_with(&format!("--cells {kind}")) && error.contains("--wall"), "{error}");
    }
}

#[test]
fn a_scenario_gets_a_line_for_each_query() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.scen");
    std::fs::write(&file, "version 1\r\n0\ta b.map\t4\t2\t0\t0\t1\t1\t1.41\r\n0\ta b.map\t4\t2\t0\t0\t3\t0\t0\r\n")
        .unwrap();
    let args = format!("shortest - --scenario {}", file.display());
    let (status, out, error) = run(&args, "1101\n1101");
    assert_eq!((status, out.as_str(), error.contains("number 2")), (1, "[1,1]\n-\n", true));
    assert_fails(&args, OPEN_3X3, 2, &["line 2", "2 x 4"]);
}
