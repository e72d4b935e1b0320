//! The examples in the README and in the help texts, run by a real shell.

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use tempfile::TempDir;

/// An empty folder but for the repository's `mazes`, with `ratmaze` on the path.
struct Terminal(TempDir);

impl Terminal {
    fn new() -> Terminal {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/mazes"), folder.path().join("mazes")).unwrap();
        Terminal(folder)
    }

    /// The standard output of a script that must succeed and complain of nothing.
    fn run(&self, script: &str) -> String {
        let binaries = Path::new(env!("CARGO_BIN_EXE_ratmaze")).parent().unwrap().to_owned();
        let path = env::join_paths(iter::once(binaries).chain(env::split_paths(&env::var_os("PATH").unwrap())));
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", script]).env("PATH", path.unwrap()).env("LC_ALL", "C").current_dir(&self.0);
        let output = bash.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{script}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

/// The entries under a heading of a help text.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    lines.filter(|line| !line.starts_with("   ")).map(str::trim).collect()
}

#[test]
fn the_readme_examples_print_what_it_shows() {
    let (terminal, mut commands) = (Terminal::new(), 0);
    let pages =
        [include_str!("../../README.md"), include_str!("../../docs/steps.md"), include_str!("../../docs/graphs.md")];
    for block in pages.into_iter().flat_map(|page| page.split("```console").skip(1)) {
        for example in block.split_once("\n```").unwrap().0.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            assert_eq!(terminal.run(command).trim_end(), shown, "{command}");
            commands += 1;
        }
    }
    assert!(commands >= 5);
}

#[test]
fn every_help_text_has_examples_that_work() {
    let terminal = Terminal::new();
    let help = terminal.run("ratmaze --help");
    let names = section(&help, "Commands:").into_iter().map(|entry| entry.split(' ').next().unwrap());
    let commands: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(commands.contains(&"count") && commands.contains(&"completions"), "{help}");
    // The program's own examples come first, as they make the maze that the others read.
    for command in iter::once("").chain(commands) {
        let help = terminal.run(&format!("ratmaze {command} --help"));
        let examples = section(&help, "Examples:");
        assert!(examples.iter().any(|example| example.contains(&format!("ratmaze {command}"))), "{help}");
        for example in examples {
            terminal.run(example);
        }
    }
}

#[test]
fn bash_completes_commands_options_and_values() {
    let terminal = Terminal::new();
    for (typed, offered) in [("sh", "shortest"), ("count --sha", "--shard"), ("count --engine f", "frontier")] {
        let script = format!(
            r#"eval "$(ratmaze completions bash)"
            COMP_WORDS=(ratmaze {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _ratmaze ratmaze "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        assert_eq!(terminal.run(&script).trim_end(), offered);
    }
}
