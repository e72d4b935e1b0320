//! The `info` command.

use ratmaze::{Cell, Info, Options, Reading};
use serde_json::json;

use crate::args::Query;
use crate::describe::{goal_list, wall_list};
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::explain;
use crate::output::print;
use crate::units::{size, time};

pub fn run(query: &Query) -> Result<(), Failure> {
    let reading = load(query)?;
    let info = ratmaze::info(&reading.maze, &query.work.options())?;
    print(&if query.json { to_json(&reading, &info) } else { to_text(&reading, &info) })
}

fn to_json(reading: &Reading, info: &Info) -> String {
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
            "provisional": cost.provisional,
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

fn to_text(reading: &Reading, info: &Info) -> String {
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
        let verdict = if cost.bytes <= limit.max(Options::LEAST_MEMORY as f64) { "within" } else { "past" };
        let (at_least, about) = if cost.lower_bound { ("at least ", "over") } else { ("", "about") };
        rows.extend((cost.width > 0).then(|| ("widest cut", format!("{at_least}{}", cost.width))));
        rows.push(("time", format!("{about} {}", time(cost.seconds))));
        rows.push(("memory", format!("{about} {}, {verdict} the limit of {}", size(cost.bytes), size(limit))));
        rows.extend(cost.residue_bits.map(|bits| ("residues", format!("{bits} bits, in {} rounds", cost.rounds))));
        rows.extend(
            cost.provisional.then(|| ("plan", "provisional; count plans for longer, and may need less".into())),
        );
    }
    rows.push(("shards", format!("up to {} useful", info.useful_shards)));
    rows.iter().map(|(name, value)| format!("{name:<12}{value}")).collect::<Vec<_>>().join("\n")
}
