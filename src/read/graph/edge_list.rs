//! Lists with two names and perhaps a cost on each line, parted by blanks or by commas.

use smallvec::SmallVec;

use super::{cost, is_blank_or_comment, words};
use crate::read::lines::{Line, Lines};
use crate::{Error, GraphBuilder, Maze};

/// What spreadsheets and data frames call the first two columns.
const HEADINGS: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

type Fields<'a> = SmallVec<[&'a str; 4]>;

/// The maze's ends are placeholders.
pub(super) fn read(lines: Lines, is_one_way: bool) -> Result<Maze, Error> {
    let lines = lines.filter(|line| !is_blank_or_comment(line));
    // A name such as `3,4` may have commas, so they part the fields only if some line can mean nothing else.
    let has_commas = lines.clone().any(|line| is_parted_by_commas(&line));
    let split = if has_commas { between_commas } else { between_blanks };
    let rows = lines.map(|line| (line, split(line.text))).filter(|(_, fields)| !fields.is_empty());
    let headings = usize::from(has_heading(rows.clone().map(|(_, fields)| fields)));
    let mut graph = GraphBuilder::default();
    for (line, fields) in rows.skip(headings) {
        let outcome = match fields[..] {
            [from, to] | [from, to, _] => {
                cost(fields.get(2).copied()).and_then(|cost| graph.add([from, to], cost, is_one_way, Some(line.number)))
            }
            _ => Err(Error::input(format!(
                "expected two names and perhaps a cost, parted by {}",
                if has_commas { "commas" } else { "blanks" }
            ))),
        };
        outcome.map_err(|error| line.error(error.to_string()))?;
    }
    graph.without_ends(None)
}

fn is_parted_by_commas(line: &Line) -> bool {
    let fields = between_commas(line.text);
    fields.len() > 1 && !fields.iter().any(|field| field.contains(char::is_whitespace))
}

fn between_commas(text: &str) -> Fields<'_> {
    let before_comment = text.split_once(" #").map_or(text, |(fields, _)| fields);
    // A spreadsheet writes its empty cells too.
    let fields = before_comment.trim_end_matches([',', ' ', '\t']).split_terminator(',').map(str::trim);
    fields.map(|field| field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(field)).collect()
}

fn between_blanks(text: &str) -> Fields<'_> {
    let fields: Fields = words(text).collect();
    // By default, networkx writes each edge's attributes as a Python dict.
    match fields[..] {
        [from, to, "{}"] => Fields::from_slice(&[from, to]),
        [from, to, "{'weight':", cost] => Fields::from_slice(&[from, to, cost.trim_end_matches('}')]),
        _ => fields,
    }
}

/// Vertices may have those names too, but then other rows have them as well.
fn has_heading<'a>(mut rows: impl Iterator<Item = Fields<'a>>) -> bool {
    let Some([from, to]) = rows.next().and_then(|first| first.first_chunk().copied()) else { return false };
    let mut rows = rows.peekable();
    HEADINGS.iter().any(|[first, second]| from.eq_ignore_ascii_case(first) && to.eq_ignore_ascii_case(second))
        && rows.peek().is_some()
        && !rows.any(|fields| fields.contains(&from) || fields.contains(&to))
}
