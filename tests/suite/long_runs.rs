//! Checkpoints through the binary: kills, signals, and files that cannot be used or written.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use signal_hook::consts::SIGINT;
use tempfile::TempDir;

use crate::cli::run;

/// Open squares by side, with their counts from OEIS A007764.
const SEVEN: (usize, &str) = (7, "575780564\n");
const FOURTEEN: (usize, &str) = (14, "69450664761521361664274701548907358996488\n");
const SIXTEEN: (usize, &str) = (16, "2266745568862672746374567396713098934866324885408319028\n");
/// The byte of a checkpoint that is 1 while its count is unfinished.
const CONTENT_AT: usize = 40;
const GLANCE: Duration = Duration::from_micros(200);

/// A folder with an open maze, whose counts save their progress there.
struct Site(TempDir);

impl Site {
    fn new(side: usize) -> Site {
        let site = Site(TempDir::new().unwrap());
        fs::write(site.0.path().join("maze"), open(side)).unwrap();
        site
    }

    /// The shell runs `setup`, and then becomes the count.
    fn command(&self, setup: &str, args: &str) -> Command {
        self.script("sh", &format!("{setup}\nexec \"$0\" count maze --checkpoint saves {args}"))
    }

    /// In `script`, `$0` is the binary.
    fn script(&self, shell: &str, script: &str) -> Command {
        // Tests that run in the background would pass on an ignored SIGINT. A handled one is passed on as the default.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
        let mut command = Command::new(shell);
        command.args(["-c", script, env!("CARGO_BIN_EXE_ratmaze")]).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, args: &str) -> Child {
        self.command("", args).spawn().unwrap()
    }

    /// Returns once a count of `command` has taken its lock, by when it handles signals.
    fn listening(&self, command: &mut Command) -> Child {
        self.file("lock").into_iter().for_each(|old| fs::remove_file(old).unwrap());
        let mut count = command.spawn().unwrap();
        while self.file("lock").is_none() && count.try_wait().unwrap().is_none() {
            sleep(GLANCE);
        }
        count
    }

    fn assert_counts(&self, args: &str, expected: &str) {
        assert_eq!(outcome(self.start(args)), (exited(0), expected.to_owned(), String::new()), "{args}");
    }

    fn file(&self, extension: &str) -> Option<PathBuf> {
        let mut files = fs::read_dir(self.0.path().join("saves")).ok()?.flatten().map(|entry| entry.path());
        files.find(|file| file.extension().is_some_and(|it| it == extension))
    }

    fn saved(&self) -> Option<Vec<u8>> {
        fs::read(self.file("checkpoint")?).ok()
    }

    fn is_unfinished(&self) -> bool {
        self.saved().is_some_and(|bytes| bytes[CONTENT_AT] == 1)
    }

    /// Returns once so many saves were seen, or the count has ended.
    fn wait_for_saves(&self, count: &mut Child, saves: u64) {
        let stamp = || self.file("checkpoint")?.metadata().ok()?.modified().ok();
        for _ in 0..saves {
            let last = stamp();
            while stamp() == last && count.try_wait().unwrap().is_none() {
                sleep(GLANCE);
            }
        }
    }

    /// The count of [`SIXTEEN`], killed after its first save.
    fn interrupted() -> Site {
        let site = Site::new(SIXTEEN.0);
        let mut count = site.start("--threads 1 --checkpoint-every 1ms");
        site.wait_for_saves(&mut count, 1);
        kill(count);
        assert!(site.is_unfinished());
        site
    }
}

fn open(side: usize) -> String {
    format!("{}\n", "1".repeat(side)).repeat(side)
}

fn exited(code: i32) -> ExitStatus {
    ExitStatus::from_raw(code << 8)
}

/// How a count ends after each signal. A shell shows both as 130.
fn endings() -> [(&'static str, ExitStatus); 2] {
    [("TERM", exited(130)), ("INT", ExitStatus::from_raw(SIGINT))]
}

fn outcome(count: Child) -> (ExitStatus, String, String) {
    let (output, text) = (count.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    (output.status, text(output.stdout), text(output.stderr))
}

fn assert_ends(count: Child, status: ExitStatus, mentions: &[&str]) {
    let (actual, out, err) = outcome(count);
    assert_eq!((actual, out.as_str()), (status, ""), "{err}");
    assert!(mentions.iter().all(|mention| err.contains(mention)), "{err:?} should mention {mentions:?}");
}

fn kill(mut count: Child) {
    count.kill().unwrap();
    let output = count.wait_with_output().unwrap();
    assert!(output.stderr.is_empty(), "{output:?}");
}

fn signal(count: &Child, name: &str) {
    send(name, count.id().into());
}

/// A negative `target` is a process group.
fn send(name: &str, target: i64) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {target}")]).status().unwrap().success());
}

/// Options for each size of weight that a lower and lower memory leads to.
fn budgets(side: usize, threads: usize) -> Vec<String> {
    let (mut budgets, mut memory) = (Vec::new(), 1 << 30);
    loop {
        let args = format!("--threads {threads} --memory {memory}");
        let info: Value = serde_json::from_str(&run(&format!("info - --json {args}"), &open(side)).1).unwrap();
        let need = info["forecast"]["bytes"].as_f64().unwrap() as u64;
        if need > memory {
            break;
        }
        budgets.push((info["forecast"]["residue_bits"].as_u64(), args));
        memory = need * 9 / 10;
    }
    budgets.dedup_by_key(|(bits, _)| *bits);
    assert!(budgets.len() > 1 && budgets[0].0.is_none(), "whole numbers and residues should occur: {budgets:?}");
    budgets.into_iter().map(|(_, args)| args).collect()
}

#[test]
fn a_count_that_is_killed_at_any_moment_resumes() {
    let frontier = [1, 2, 3].map(|threads| budgets(FOURTEEN.0, threads)).concat();
    let dfs = [1, 2, 3].map(|threads| format!("--engine dfs --threads {threads}")).to_vec();
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut below = |bound: usize| random.next_u64() % bound as u64;
    // Kills that left an unfinished count, of the search and of the frontier engine.
    let mut unfinished = [0, 0];
    for moment in 0..50 {
        let is_frontier = moment % 5 > 0;
        let ((side, expected), options) = if is_frontier { (FOURTEEN, &frontier) } else { (SEVEN, &dfs) };
        let [before, after] = [(); 2].map(|()| &options[below(options.len()) as usize]);
        let site = Site::new(side);
        // Counting saves puts the moments inside the run on a machine of any speed.
        let mut count = site.start(&format!("{before} --checkpoint-every 3ms"));
        site.wait_for_saves(&mut count, below(12));
        sleep(Duration::from_micros(below(5000)));
        kill(count);
        unfinished[usize::from(is_frontier)] += usize::from(site.is_unfinished());
        println!("moment {moment}: {before}, then {after}; unfinished so far: {unfinished:?}");
        site.assert_counts(after, expected);
    }
    assert!(unfinished[0] >= 3 && unfinished[1] >= 15, "{unfinished:?}");
}

#[test]
fn a_signal_saves_the_count_and_says_so() {
    for (name, ending) in endings() {
        let site = Site::new(SIXTEEN.0);
        // A count that is still planning has nothing to save, so the signal comes later each time.
        let mut wait = GLANCE;
        while site.saved().is_none() {
            let count = site.listening(&mut site.command("", "--threads 1"));
            sleep(wait);
            signal(&count, name);
            assert_ends(count, ending, &["saving", "the same command resumes"]);
            wait *= 2;
        }
        // No save was due for minutes, so this is the signal's.
        assert!(site.is_unfinished());
        site.assert_counts("", SIXTEEN.1);
    }
}

#[test]
fn a_second_signal_does_not_wait_for_the_disk() {
    for (name, ending) in endings() {
        let site = Site::new(FOURTEEN.0);
        // A pipe that nobody writes stands in for a disk that does not answer.
        let mut count = site.listening(&mut site.command("mkdir saves && mkfifo saves/count-frontier.checkpoint", ""));
        let mut said = BufReader::new(count.stderr.take().unwrap()).lines();
        signal(&count, name);
        assert!(said.next().unwrap().unwrap().contains("saving"));
        while count.try_wait().unwrap().is_none() {
            signal(&count, name);
            sleep(100 * GLANCE);
        }
        assert_eq!(count.wait().unwrap(), ending);
        assert!(said.next().is_none());
    }
}

#[test]
fn ctrl_c_stops_a_shell_script() {
    let site = Site::new(SIXTEEN.0);
    let script = r#""$0" count maze --checkpoint saves --threads 1 --engine dfs --shard 1/2; echo next shard"#;
    let shell = site.listening(site.script("bash", script).process_group(0));
    // A terminal signals the whole group.
    send("INT", -i64::from(shell.id()));
    assert_ends(shell, ExitStatus::from_raw(SIGINT), &["the same command resumes"]);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for (name, _) in endings() {
        let site = Site::new(FOURTEEN.0);
        let count = site.listening(&mut site.command(&format!("trap '' {name}"), "--threads 1"));
        signal(&count, name);
        assert_eq!(outcome(count), (exited(0), FOURTEEN.1.to_owned(), String::new()), "{name}");
    }
}

#[test]
fn the_partial_files_of_killed_counts_do_not_pile_up() {
    let site = Site::new(SEVEN.0);
    let saves = site.0.path().join("saves");
    let partials = || {
        let names = fs::read_dir(&saves).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(".partial")).collect::<Vec<_>>()
    };
    for _ in 0..3 {
        // The limit kills the count at the first write of its first save.
        assert!(outcome(site.command("ulimit -c 0; ulimit -f 0", "").spawn().unwrap()).0.signal().is_some());
        assert_eq!(partials().len(), 1);
    }
    let of_another_count = "count-frontier-2.0123456789abcdef.partial";
    for name in [of_another_count, "count-frontier.partial"] {
        fs::write(saves.join(name), "").unwrap();
    }
    site.assert_counts("", SEVEN.1);
    assert_eq!(partials(), [of_another_count]);
}

#[test]
fn a_count_under_nohup_outlives_its_terminal_and_its_reader() {
    let site = Site::new(FOURTEEN.0);
    let mut count = site.command("trap '' HUP", "--threads 1 --checkpoint-every 3ms").spawn().unwrap();
    drop(count.stdout.take());
    site.wait_for_saves(&mut count, 1);
    if count.try_wait().unwrap().is_none() {
        signal(&count, "HUP");
    }
    assert_ends(count, exited(0), &[]);
    // Nothing could be counted in this memory.
    site.assert_counts("--memory 1KB", FOURTEEN.1);
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let site = Site::interrupted();
    let (file, good) = (site.file("checkpoint").unwrap(), site.saved().unwrap());
    let name = file.file_name().unwrap().to_str().unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let cases: [(&[u8], &str, &str); 6] = [
        (&flipped, "", "damaged"),
        (&good[..good.len() - 1], "", "damaged"),
        (b"", "", "damaged"),
        (b"some notes that happen to have this name", "", "not a checkpoint"),
        (&good, "--goal 15,14", "another maze"),
        (&good, "--via 3,3", "other rules"),
    ];
    for (bytes, args, cause) in cases {
        fs::write(&file, bytes).unwrap();
        assert_ends(site.start(args), exited(2), &[name, cause, "move it away"]);
        assert!(fs::read(&file).unwrap() == bytes, "{cause}");
    }
    let lock = fs::File::open(file.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    assert_ends(site.start(""), exited(2), &[name, "in use", "wait for"]);
}

#[test]
fn a_failed_write_keeps_the_last_good_checkpoint() {
    let site = Site::interrupted();
    let good = site.saved();
    let count = site.command("trap '' XFSZ; ulimit -f 0", "--checkpoint-every 1ms").spawn().unwrap();
    assert_ends(count, exited(2), &[".checkpoint cannot be written", "has room"]);
    assert!(site.saved() == good && site.file("partial").is_none());
    site.assert_counts("", SIXTEEN.1);
}
