//! Results as text and as JSON.

use std::io::Write;

use bytesize::ByteSize;
use ratmaze::{Cell, Info, NoPath, Reading, UBig};
use serde_json::json;

pub fn count_json(paths: &UBig, no_path: Option<NoPath>) -> String {
    json!({ "count": paths.to_string(), "no_path": no_path.map(|reason| reason.to_string()) }).to_string()
}

/// Appends a path's object. Its letters need no escapes, and a listing has no time for a serialiser.
pub fn push_path_json(out: &mut Vec<u8>, letters: &[u8]) {
    write!(out, r#"{{"length":{},"path":""#, letters.len()).expect("a vector takes any write");
    out.extend_from_slice(letters);
    out.extend_from_slice(b"\"}\n");
}

pub fn info_json(Reading { maze, format, .. }: &Reading, info: &Info) -> String {
    let pair = |cell: Cell| [cell.row, cell.col];
    let forecast =
        info.forecast.map(|cost| json!({ "width": cost.width, "seconds": cost.seconds, "bytes": cost.bytes, "lower_bound": cost.lower_bound }));
    json!({
        "format": format.to_string(),
        "height": maze.height(),
        "width": maze.width(),
        "start": pair(maze.start()),
        "goals": maze.goals().map(pair).collect::<Vec<_>>(),
        "open_cells": maze.open_cells(),
        "kept_cells": info.kept_cells,
        "no_path": info.no_path.map(|reason| reason.to_string()),
        "engine": info.engine.map(|engine| engine.to_string()),
        "forecast": forecast,
        "memory_limit": info.memory_limit,
    })
    .to_string()
}

pub fn info_text(Reading { maze, format, .. }: &Reading, info: &Info) -> String {
    let mut rows = vec![
        ("format", format.to_string()),
        ("size", format!("{} x {}", maze.height(), maze.width())),
        ("start", maze.start().to_string()),
        ("goal", maze.goals().map(|goal| goal.to_string()).collect::<Vec<_>>().join(" ")),
        ("open cells", maze.open_cells().to_string()),
        ("kept cells", info.kept_cells.to_string()),
    ];
    rows.extend(info.no_path.map(|reason| ("no path", reason.to_string())));
    rows.extend(info.engine.map(|engine| ("engine", engine.to_string())));
    if let Some(cost) = info.forecast {
        let limit = info.memory_limit as f64;
        let verdict = if cost.bytes <= limit { "within" } else { "past" };
        let (at_least, about) = if cost.lower_bound { ("at least ", "over") } else { ("", "about") };
        rows.push(("widest cut", format!("{at_least}{}", cost.width)));
        rows.push(("time", format!("{about} {} on one core", time(cost.seconds))));
        rows.push(("memory", format!("{about} {}, {verdict} the limit of {}", size(cost.bytes), size(limit))));
    }
    rows.iter().map(|(name, value)| format!("{name:<12}{value}")).collect::<Vec<_>>().join("\n")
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
