//! Results as text and as JSON.

use std::io::Write;

use bytesize::ByteSize;
use ratmaze::{Cell, Info, Maze, NoPath, Reading, Shard, UBig};
use serde_json::json;

/// `reason` in words, with a hint if the matrix seems to have 1 as its wall.
pub fn explain(reason: NoPath, reading: &Reading) -> String {
    let is_walled = matches!(reason, NoPath::StartIsWall | NoPath::GoalIsWall | NoPath::GoalWalledOff);
    if is_walled && reading.with_one_as_wall().is_some_and(|maze| ratmaze::why_no_path(&maze).is_none()) {
        format!("{reason}; there is a path if 1 is the wall, which --wall 1 says")
    } else {
        reason.to_string()
    }
}

pub fn count(paths: &UBig, no_path: Option<String>, as_json: bool) -> String {
    if as_json { json!({ "count": paths.to_string(), "no_path": no_path }).to_string() } else { paths.to_string() }
}

pub fn shard_json(shard: &Shard) -> String {
    json!({ "index": shard.index(), "of": shard.of(), "shard": shard.to_string() }).to_string()
}

/// Appends a path's object. Its letters need no escapes, and a listing has no time for a serialiser.
pub fn push_path_json(out: &mut Vec<u8>, letters: &[u8]) {
    write!(out, r#"{{"length":{},"path":""#, letters.len()).expect("a vector takes any write");
    out.extend_from_slice(letters);
    out.extend_from_slice(b"\"}\n");
}

pub fn lengths_text(lengths: &[(usize, UBig)]) -> String {
    lengths.iter().map(|(length, paths)| format!("{length}\t{paths}\n")).collect()
}

pub fn lengths_json(lengths: &[(usize, UBig)]) -> String {
    let rows: Vec<_> =
        lengths.iter().map(|(length, paths)| json!({ "length": length, "count": paths.to_string() })).collect();
    format!("{}\n", json!({ "lengths": rows }))
}

pub fn info_json(reading: &Reading, info: &Info) -> String {
    let Reading { maze, format, walls, .. } = reading;
    let pair = |cell: Cell| [cell.row, cell.col];
    let forecast = info.forecast.map(|cost| {
        json!({
            "width": cost.width,
            "seconds": cost.seconds,
            "bytes": cost.bytes,
            "residue_bits": cost.residue_bits,
            "rounds": cost.rounds,
            "lower_bound": cost.lower_bound,
        })
    });
    json!({
        "format": format.to_string(),
        "walls": walls,
        "height": maze.height(),
        "width": maze.width(),
        "start": pair(maze.start()),
        "goals": maze.goals().map(pair).collect::<Vec<_>>(),
        "open_cells": maze.open_cells(),
        "kept_cells": info.kept_cells,
        "no_path": info.no_path.map(|reason| explain(reason, reading)),
        "engine": info.engine.map(|engine| engine.to_string()),
        "forecast": forecast,
        "memory_limit": info.memory_limit,
        "useful_shards": info.useful_shards,
    })
    .to_string()
}

pub fn info_text(reading: &Reading, info: &Info) -> String {
    let Reading { maze, format, walls, .. } = reading;
    let mut rows = vec![
        ("format", format.to_string()),
        ("wall", wall_list(walls)),
        ("size", format!("{} x {}", maze.height(), maze.width())),
        ("start", maze.start().to_string()),
        ("goal", goal_list(maze, usize::MAX)),
        ("open cells", maze.open_cells().to_string()),
        ("kept cells", info.kept_cells.to_string()),
    ];
    rows.extend(info.no_path.map(|reason| ("no path", explain(reason, reading))));
    rows.extend(info.engine.map(|engine| ("engine", engine.to_string())));
    if let Some(cost) = info.forecast {
        let limit = info.memory_limit as f64;
        let verdict = if cost.bytes <= limit { "within" } else { "past" };
        let (at_least, about) = if cost.lower_bound { ("at least ", "over") } else { ("", "about") };
        rows.extend((cost.width > 0).then(|| ("widest cut", format!("{at_least}{}", cost.width))));
        rows.push(("time", format!("{about} {}", time(cost.seconds))));
        rows.push(("memory", format!("{about} {}, {verdict} the limit of {}", size(cost.bytes), size(limit))));
        rows.extend(cost.residue_bits.map(|bits| ("residues", format!("{bits} bits, in {} rounds", cost.rounds))));
    }
    rows.push(("shards", format!("up to {} useful", info.useful_shards)));
    rows.iter().map(|(name, value)| format!("{name:<12}{value}")).collect::<Vec<_>>().join("\n")
}

/// How a maze was read, in one line.
pub fn reading_line(Reading { maze, format, walls, .. }: &Reading) -> String {
    const GOALS_SHOWN: usize = 4;
    let (height, width, start) = (maze.height(), maze.width(), maze.start());
    format!(
        "{format}, {height} x {width}, wall {}, start {start}, goal {}",
        wall_list(walls),
        goal_list(maze, GOALS_SHOWN)
    )
}

fn wall_list(walls: &[String]) -> String {
    if walls.is_empty() { "none on a cell".to_owned() } else { walls.join(" ") }
}

fn goal_list(maze: &Maze, most: usize) -> String {
    let shown = maze.goals().take(most).map(|goal| goal.to_string()).collect::<Vec<_>>().join(" ");
    if maze.goals().len() > most { format!("{shown} and {} more", maze.goals().len() - most) } else { shown }
}

/// A number of bytes, which may be astronomical.
pub fn size(bytes: f64) -> String {
    if bytes < u64::MAX as f64 { ByteSize(bytes as u64).to_string() } else { format!("{bytes:.1e} bytes") }
}

/// A rough length of time, which may be astronomical.
pub fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let (length, unit) = UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((0.001, "ms"));
    let number = (seconds / length).round().max(1.0);
    if number < 1e6 { format!("{number} {unit}") } else { format!("{number:.1e} {unit}") }
}
