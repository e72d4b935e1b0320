//! Shards against the oracle, and all that a merge refuses.

use ratmaze::{Engine, Error, Maze, Options, Rules, Shard, Tuning, UBig, count_shard};
use xxhash_rust::xxh3::xxh3_64;

use crate::configurations::{self, with_engine};
use crate::grids::{Dice, open_maze, small_case, small_grid, to_maze, to_ruled_maze};
use crate::oracle::Grid;

fn by_residues(bits: u32) -> Options {
    Options { tuning: Tuning { residue_bits: Some(bits), ..Tuning::default() }, ..with_engine(Engine::Frontier) }
}

fn line(maze: &Maze, options: &Options, index: usize, of: usize) -> String {
    count_shard(maze, options, index, of).unwrap().to_string()
}

fn lines(maze: &Maze, options: &Options, of: usize) -> Vec<String> {
    (1..=of).map(|index| line(maze, options, index, of)).collect()
}

/// The lines are named `file1`, `file2` and so on.
fn merged(lines: &[impl AsRef<str>]) -> Result<UBig, Error> {
    let names: Vec<_> = (1..=lines.len()).map(|number| format!("file{number}")).collect();
    let shards = names.iter().zip(lines).map(|(name, line)| (name.as_str(), line.as_ref().parse().unwrap()));
    ratmaze::merge(&shards.collect::<Vec<_>>())
}

fn refusal(lines: &[impl AsRef<str>]) -> String {
    match merged(lines) {
        Err(Error::Shards { cause }) => cause,
        other => panic!("{other:?}"),
    }
}

/// With one field changed, and a checksum to match.
fn forged(line: &str, field: usize, change: impl FnOnce(&str) -> String) -> String {
    let mut fields: Vec<_> = line.split(' ').take(7).map(str::to_owned).collect();
    fields[field] = change(&fields[field]);
    let body = fields.join(" ");
    format!("{body} {:016x}", xxh3_64(body.as_bytes()))
}

/// With another number at the end of its payload.
fn miscounted(line: &str) -> String {
    forged(line, 6, |payload| {
        let (rest, last) = payload.split_at(payload.rfind(':').map_or(0, |colon| colon + 1));
        format!("{rest}{}", last.parse::<u64>().unwrap().checked_sub(1).unwrap_or(1))
    })
}

#[test]
fn shards_under_any_options_add_up_to_the_oracle() {
    for seed in 0..300 {
        let (grid, filter) = small_case(seed);
        let (maze, expected) = match seed % 2 {
            0 => (to_ruled_maze(&grid, &filter), grid.paths_under(&filter).len() as u64),
            _ => (to_maze(&small_grid(seed)), small_grid(seed).count()),
        };
        let mut dice = Dice::new(seed);
        for machines in [configurations::auto(), configurations::dfs(), configurations::frontier(seed)] {
            let of = 1 + dice.below(5);
            let indices = (1..=of).rev().chain([1 + dice.below(of)]);
            let lines: Vec<_> = indices.map(|it| line(&maze, &machines[dice.below(machines.len())], it, of)).collect();
            assert_eq!(merged(&lines), Ok(expected.into()), "seed {seed}\n{lines:#?}");
        }
    }
}

#[test]
fn residues_of_mixed_sizes_give_a_large_count() {
    let (maze, mut lines) = (open_maze(12, 12), Vec::new());
    for (index, bits) in [(1, 16), (2, 64), (3, 32), (2, 16), (1, 32)] {
        lines.push(line(&maze, &by_residues(bits), index, 3));
    }
    // OEIS A007764.
    assert_eq!(merged(&lines), Ok(182_413_291_514_248_049_241_470_885_236u128.into()));
}

#[test]
fn the_shards_of_a_search_are_about_even() {
    let (grid, machines) = (Grid::open(6, 6), configurations::dfs());
    let lines: Vec<_> = (1..=8).map(|index| line(&to_maze(&grid), &machines[3 * index - 1], index, 8)).collect();
    let expected = grid.count();
    assert_eq!(merged(&lines), Ok(expected.into()));
    for line in lines {
        let paths: u64 = line.split(' ').nth(6).unwrap().parse().unwrap();
        assert!((expected / 11..expected / 6).contains(&paths), "{line}");
    }
}

#[test]
fn a_shard_outside_the_range_is_refused() {
    for (index, of) in [(0, 0), (0, 3), (4, 3), (1, Shard::MAX_SHARDS + 1), (usize::MAX, usize::MAX)] {
        assert!(matches!(count_shard(&open_maze(2, 2), &Options::default(), index, of), Err(Error::Shards { .. })));
    }
    let last = count_shard(&open_maze(2, 2), &Options::default(), Shard::MAX_SHARDS - 1, Shard::MAX_SHARDS).unwrap();
    assert_eq!((last.index(), last.of()), (Shard::MAX_SHARDS - 1, Shard::MAX_SHARDS));
}

#[test]
fn missing_and_mixed_shards_are_named() {
    let (maze, options) = (open_maze(5, 5), Options::default());
    let all = lines(&maze, &options, 7);
    assert_eq!(refusal(&all[..0]), "there are no shards to merge");
    assert_eq!(refusal(&all[1..]), "shard 1 of 7 is missing");
    assert_eq!(refusal(&[&all[1], &all[5], &all[5]]), "shards 1, 3-5, 7 of 7 are missing");

    let mut ruled = maze.clone();
    ruled.set_rules(&Rules { max_length: Some(20), ..Rules::default() }).unwrap();
    for (stranger, what) in [
        (line(&open_maze(5, 6), &options, 1, 7), "another maze"),
        (line(&ruled, &options, 1, 7), "another maze or other rules"),
        (line(&maze, &options, 1, 6), "another number of shards"),
        (line(&maze, &with_engine(Engine::Dfs), 1, 7), "another split"),
        (forged(&all[0], 5, |_| "3".to_owned()), "another split"),
    ] {
        let cause = refusal(&[&[stranger], &all[1..]].concat());
        assert!(cause.contains(&format!("mixed: file1 has {what}")) && cause.ends_with("than file2"), "{cause}");
    }
    let searched = lines(&maze, &with_engine(Engine::Dfs), 2);
    assert!(refusal(&[&searched[0], &forged(&searched[1], 5, |_| "0".repeat(16))]).contains("file2 has another split"));
}

#[test]
fn repeats_that_differ_are_named() {
    for options in [with_engine(Engine::Dfs), by_residues(32)] {
        let all = lines(&open_maze(5, 5), &options, 2);
        let cause = refusal(&[&all[0], &all[1], &miscounted(&all[0])]);
        assert_eq!(cause, "these shards conflict, so one is wrong: file1, file3");
    }
    let (maze, all) = (open_maze(5, 5), lines(&open_maze(5, 5), &by_residues(64), 2));
    let repeat = miscounted(&line(&maze, &by_residues(16), 2, 2));
    assert!(refusal(&[&all[0], &all[1], &repeat]).starts_with("file3 is wrong"));
    assert!(refusal(&[&all[0], &forged(&all[0], 3, |_| "2/2".to_owned())]).contains("conflict"));
}

#[test]
fn the_spare_catches_a_wrong_residue() {
    let (maze, mut named, mut unnamed) = (open_maze(9, 9), 0, 0);
    for (bits, of) in [(16, 1), (16, 2), (16, 9), (32, 3), (64, 1), (64, 2), (64, 5)] {
        let all = lines(&maze, &by_residues(bits), of);
        for wrong in 0..of {
            let mut lines = all.clone();
            lines[wrong] = miscounted(&all[wrong]);
            match refusal(&lines) {
                cause if cause.starts_with(&format!("file{} is wrong", wrong + 1)) => named += 1,
                cause if cause.starts_with("one of the shards is wrong") => unnamed += 1,
                cause => panic!("{bits} bits, {wrong} of {of}: {cause}"),
            }
        }
    }
    assert!(named >= 16 && unnamed >= 2, "{named} {unnamed}");
}

#[test]
fn a_bad_line_is_refused_with_the_reason() {
    let good = line(&open_maze(5, 5), &by_residues(32), 2, 3);
    let cause = |text: &str| text.parse::<Shard>().unwrap_err().to_string();
    assert!(good.is_ascii() && !good.contains('\n'));
    assert_eq!(format!("\r\n {good}\t\r\n").parse::<Shard>().unwrap().to_string(), good);
    assert!(cause("").contains("no shard") && cause("8512").contains("no shard"));
    assert!(cause(&forged(&good, 1, |_| "2".to_owned())).contains("needs a later ratmaze"));
    for at in "ratmaze-shard".len()..good.len() {
        let other = if good.as_bytes()[at] == b'1' { '2' } else { '1' };
        assert!(cause(&format!("{}{other}{}", &good[..at], &good[at + 1..])).contains("damaged"));
        assert!(cause(&good[..at]).contains("damaged"));
    }
    let places = ["0/3", "4/3", "1/0", "1/99999999999"].map(|it| (3, it));
    let bounds = ["18446744073709551615", "4000000000", "-1"].map(|it| (5, it));
    let payloads = ["", "0:0", "1:0", "65521:1", "4294967297:1", "4294967291:4294967291", "4294967291:1,4294967291:1"]
        .map(|it| (6, it));
    for (field, text) in [&places[..], &bounds, &payloads, &[(1, "0"), (4, "other")]].concat() {
        assert!(cause(&forged(&good, field, |_| text.to_owned())).contains("damaged"), "{text}");
    }
}

#[test]
fn info_says_how_many_shards_are_useful() {
    let useful = |maze: &Maze, options: &Options| ratmaze::info(maze, options).unwrap().useful_shards;
    let mut maze = open_maze(12, 12);
    assert_eq!(useful(&open_maze(1, 1), &Options::default()), 1);
    assert_eq!(useful(&open_maze(3, 3), &Options::default()), 1);
    assert!(useful(&maze, &with_engine(Engine::Dfs)) > 8);
    assert!(useful(&maze, &by_residues(16)) > 2 * useful(&maze, &by_residues(64)));
    assert_eq!(useful(&maze, &Options { prune: false, ..by_residues(16) }), useful(&maze, &by_residues(16)));
    maze.set_rules(&Rules { max_length: Some(40), ..Rules::default() }).unwrap();
    assert_eq!(useful(&maze, &by_residues(16)), 1);
}

#[test]
fn shards_of_format_1_still_merge() {
    let residues: Vec<_> = include_str!("../stored/open-5x5-residues.shards").lines().collect();
    let prefixes: Vec<_> = include_str!("../stored/open-5x5-prefixes.shards").lines().collect();
    for (stored, options) in [(residues, by_residues(64)), (prefixes, with_engine(Engine::Dfs))] {
        assert_eq!(merged(&stored), Ok(8512u32.into()));
        // A change to the fingerprint or the split would strand the shards that users hold.
        assert_eq!(merged(&[stored[0], &line(&open_maze(5, 5), &options, 2, 3), stored[2]]), Ok(8512u32.into()));
    }
}
