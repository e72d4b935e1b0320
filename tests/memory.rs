//! The real peak of the binary, against its memory limit.
//!
//! It is a program of its own, as Linux counts the size of a parent towards the peak of its child.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs::File;
use std::io::read_to_string;
use std::process::{Command, Stdio};

use bytesize::ByteSize;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_ratmaze");
const LEAST: u64 = ratmaze::Options::LEAST_MEMORY;
/// The limit allows for the code of a release build. A build with debug assertions has so much more, as measured.
const DEBUG_BYTES: u64 = if cfg!(debug_assertions) { 1_800_000 } else { 0 };

/// A folder with the file `maze`.
struct Site(TempDir);

struct Outcome {
    status: i32,
    peak: u64,
    message: String,
}

impl Site {
    fn new(generate: &str) -> Site {
        let site = Site(TempDir::new().unwrap());
        let maze = File::create(site.0.path().join("maze")).unwrap();
        assert!(
            Command::new(BINARY).arg("generate").args(generate.split(' ')).stdout(maze).status().unwrap().success()
        );
        site
    }

    /// The shell runs `setup`, and then becomes the command.
    #[allow(unsafe_code, clippy::zombie_processes)]
    fn run(&self, setup: &str, args: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}\nexec \"$0\" {args}"), BINARY]).current_dir(&self.0);
        let mut child = shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (message, mut status) = (read_to_string(child.stderr.take().unwrap()).unwrap(), 0);
        // SAFETY: zeros are a valid `rusage`, and both pointers are to live values.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            assert!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
            usage
        };
        assert!(libc::WIFEXITED(status), "{args} was killed: {message}");
        Outcome { status: libc::WEXITSTATUS(status), peak: usage.ru_maxrss as u64 * 1024 - DEBUG_BYTES, message }
    }

    /// Follows the advice of each refusal, from the lowest limit up to the first that gives an answer.
    fn assert_keeps_to_every_limit(&self, args: &str) {
        let mut limit = LEAST;
        for _ in 0..20 {
            let Outcome { status, peak, message } = self.run("", &format!("{args} --threads 2 --memory {limit}"));
            assert!(peak <= limit, "{args} took {peak} of {limit}");
            if status == 0 {
                return;
            }
            assert_eq!(status, 3, "{args}: {message}");
            let need = message.split_once("needs ").and_then(|it| it.1.split_once(" of memory")).unwrap().0;
            let need: ByteSize = need.trim_start_matches("over ").parse().unwrap();
            limit = (need.as_u64() / 100 * 101).max(limit / 5 * 6);
        }
        panic!("{args} is still refused at {limit}");
    }
}

#[test]
fn reading_and_pruning_are_refused_before_they_take_too_much() {
    let site = Site::new("open 5000x5000");
    for (args, limit) in [("count maze", 30_000_000), ("count - <maze", 30_000_000), ("info maze", 200_000_000)] {
        let Outcome { status, peak, message } = site.run("", &format!("{args} --memory {limit}"));
        assert!(status == 3 && peak <= limit && message.contains("memory"), "{args} took {peak}: {message}");
    }
}

#[test]
fn searches_keep_to_the_limit() {
    let site = Site::new("open 700x700");
    let commands =
        ["first maze --via 300,300", "shortest maze --via 300,3", "list maze --limit 3", "count maze --moves DR"];
    commands.into_iter().for_each(|args| site.assert_keeps_to_every_limit(args));
}

#[test]
fn plans_keep_to_the_limit() {
    let site = Site::new("scatter 300x300 --wall-percent 40");
    let commands = ["count maze", "longest maze", "sample maze -n 20", "draw maze --heat -o heat.png", "info maze"];
    commands.into_iter().for_each(|args| site.assert_keeps_to_every_limit(args));
}

#[test]
fn tables_keep_to_the_limit() {
    // Left to itself, its cache would take far more.
    Site::new("open 8x7").assert_keeps_to_every_limit("count maze --engine dfs");
    Site::new("open 16x16").assert_keeps_to_every_limit("count maze");
    let site = Site::new("open 12x12");
    let commands = ["lengths maze", "sample maze -n 500", "draw maze --heat", "count maze --max-length 28"];
    commands.into_iter().for_each(|args| site.assert_keeps_to_every_limit(args));
}

#[test]
fn sparse_tables_keep_to_the_limit() {
    Site::new("open 9x9").assert_keeps_to_every_limit("count maze --moves king");
    Site::new("open 14x14").assert_keeps_to_every_limit("count maze --max-length 46");
    let site = Site::new("open 7x7");
    let commands = ["lengths maze --moves king", "sample maze --moves king -n 50", "draw maze --moves king --heat"];
    commands.into_iter().for_each(|args| site.assert_keeps_to_every_limit(args));
}

#[test]
fn estimates_and_pictures_keep_to_the_limit() {
    Site::new("open 70x70").assert_keeps_to_every_limit("estimate maze --samples 6000 --seed 1");
    let site = Site::new("perfect 1501x1501");
    ["draw maze", "draw maze -o maze.svg"].into_iter().for_each(|args| site.assert_keeps_to_every_limit(args));
}

#[test]
fn a_limit_on_the_address_space_is_seen() {
    let site = Site::new("open 18x18");
    let Outcome { status, message, .. } = site.run("ulimit -v 400000", "count maze --threads 2");
    assert_eq!(status, 0, "{message}");
    // A higher limit does not lift it, and what the system denies is a refusal too.
    for site in [site, Site::new("open 5000x5000")] {
        let Outcome { status, message, .. } = site.run("ulimit -v 200000", "count maze --threads 2 --memory 9GB");
        assert!(status == 3 && message.contains("memory") && message.contains("system gave no more"), "{message}");
    }
}

#[test]
fn many_threads_neither_overrun_a_low_limit_nor_cause_a_refusal() {
    for (maze, limit) in [("open 6x6", LEAST), ("open 16x16", 100_000_000)] {
        let Outcome { status, peak, message } =
            Site::new(maze).run("", &format!("count maze --threads 999 --memory {limit}"));
        assert!(status == 0 && peak <= limit, "{maze} took {peak}: {message}");
    }
}

#[test]
fn threads_that_cannot_start_are_a_refusal() {
    let site = Site::new("open 9x9");
    for args in ["count maze", "info maze", "lengths maze", "count maze --threads 1000 --memory 99GB"] {
        let Outcome { status, message, .. } = site.run("ulimit -v 500000; export RAYON_NUM_THREADS=1000", args);
        assert!(status == 3 && !message.contains("panicked"), "{args}: {message}");
    }
}
