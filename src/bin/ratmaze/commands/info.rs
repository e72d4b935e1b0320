//! The `info` command.

use ratmaze::{Cell, Info, Options, Reading};
use serde_json::{Value, json};

use crate::args::Query;
use crate::describe::{edge_count, goal_list, wall_list};
use crate::failure::Failure;
use crate::input::load_walls;
use crate::no_path::explain;
use crate::output::{print, tell};
use crate::units::{size, time};

pub fn run(query: &Query) -> Result<(), Failure> {
    let (reading, bad_ends) = load_walls(query)?;
    // Without ends there is nothing to prune or plan.
    let info = bad_ends.is_none().then(|| ratmaze::info(&reading.maze, &query.work.options())).transpose()?;
    bad_ends.into_iter().for_each(tell);
    print(&if query.json { to_json(&reading, info.as_ref()) } else { to_text(&reading, info.as_ref()) })
}

fn to_json(reading: &Reading, info: Option<&Info>) -> String {
    let Reading { maze, format, walls, .. } = reading;
    let place = |cell: Cell| if maze.is_graph() { json!(maze.name(cell)) } else { json!([cell.row, cell.col]) };
    let forecast = info.and_then(|info| info.forecast).map(|cost| {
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
    let mut object = json!({
        "format": format.to_string(),
        "start": info.map(|_| place(maze.start())),
        "goals": info.map(|_| maze.goals().map(place).collect::<Vec<_>>()),
        "no_path": info.and_then(|info| info.no_path).map(|reason| explain(reason, reading)),
        "engine": info.and_then(|info| info.method).map(|method| method.to_string()),
        "forecast": forecast,
        "memory_limit": info.map(|info| info.memory_limit),
        "useful_shards": info.map(|info| info.useful_shards),
    });
    let kept = info.map(|info| info.kept_cells);
    let shape = match edge_count(reading) {
        Some((kind, count)) => json!({
            "vertices": maze.open_cells(),
            kind: count,
            "kept_vertices": kept,
            "max_length": maze.max_length(),
        }),
        None => json!({
            "walls": walls,
            "height": maze.height(),
            "width": maze.width(),
            "open_cells": maze.open_cells(),
            "kept_cells": kept,
        }),
    };
    if let (Value::Object(object), Value::Object(shape)) = (&mut object, shape) {
        object.extend(shape);
    }
    object.to_string()
}

fn to_text(reading: &Reading, info: Option<&Info>) -> String {
    let Reading { maze, format, walls, .. } = reading;
    let mut rows = vec![("format", format.to_string())];
    rows.extend(match edge_count(reading) {
        Some((kind, count)) => [("vertices", maze.open_cells().to_string()), (kind, count.to_string())],
        None => [("wall", wall_list(walls)), ("size", format!("{} x {}", maze.height(), maze.width()))],
    });
    rows.extend(info.iter().flat_map(|_| [("start", maze.name(maze.start())), ("goal", goal_list(maze, usize::MAX))]));
    if maze.is_graph() {
        rows.extend(maze.max_length().map(|most| ("max length", most.to_string())));
    } else {
        rows.push(("open cells", maze.open_cells().to_string()));
    }
    rows.extend(info.map(|info| count_rows(reading, info)).unwrap_or_default());
    rows.iter().map(|(name, value)| format!("{name:<12}{value}")).collect::<Vec<_>>().join("\n")
}

/// What a count would do.
fn count_rows(reading: &Reading, info: &Info) -> Vec<(&'static str, String)> {
    let kept = if reading.maze.is_graph() { "kept" } else { "kept cells" };
    let mut rows = vec![(kept, info.kept_cells.to_string())];
    rows.extend(info.no_path.map(|reason| ("no path", explain(reason, reading))));
    rows.extend(info.method.map(|method| ("engine", method.to_string())));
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
    rows
}
