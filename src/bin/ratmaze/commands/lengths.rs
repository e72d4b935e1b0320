//! The `lengths` command.

use ratmaze::UBig;
use serde_json::json;

use crate::args::Query;
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::no_path;
use crate::output::{self, tell};
use crate::{chart, progress};

pub fn run(query: &Query) -> Result<(), Failure> {
    let reading = load(query)?;
    let options = query.work.options();
    let lengths = progress::show_during(&options.monitor, || ratmaze::lengths(&reading.maze, &options))?;
    if lengths.is_empty() {
        tell(no_path(&reading));
    }
    if query.json {
        return output::print(&to_json(&lengths));
    }
    output::write(to_text(&lengths).as_bytes())?;
    chart::show(&lengths)
}

fn to_text(lengths: &[(usize, UBig)]) -> String {
    lengths.iter().map(|(length, paths)| format!("{length}\t{paths}\n")).collect()
}

fn to_json(lengths: &[(usize, UBig)]) -> String {
    let rows: Vec<_> =
        lengths.iter().map(|(length, paths)| json!({ "length": length, "count": paths.to_string() })).collect();
    json!({ "lengths": rows }).to_string()
}
