//! Tells whether a list of edges begins with an edge, a heading or a size.

use super::fields::Fields;
use crate::Error;
use crate::read::lines::Line;

/// What spreadsheets, data frames and data sets call the two columns of names, in letters and digits alone.
const HEADINGS: &[[&str; 2]] = &[
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["sourceid", "targetid"],
    ["origin", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["from", "to"],
    ["fromid", "toid"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["u", "v"],
];

pub(super) const IF_HEADING: &str = "if this line is a heading, remove it or begin it with #";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstRow {
    Edge,
    Heading,
    /// A heading, over rows that each begin with their index.
    HeadingWithIndex,
}

/// Fails if the row has two readings.
pub(super) fn judge<'a>(
    line: &Line,
    first: &[&str],
    others: impl Iterator<Item = Fields<'a>> + Clone,
) -> Result<FirstRow, Error> {
    let (&[from, to, ..], Some(_)) = (first, others.clone().next()) else { return Ok(FirstRow::Edge) };
    // A repeat changes neither the paths nor their order, and the line then fits no other reading.
    let or_edge = |advice: &str| Err(line.error(format!("{advice}; if it is an edge, write it twice")));
    let names = || others.clone().flat_map(|fields| fields.into_iter().take(2));
    // No name is empty, but that is how pandas and R head the index.
    if from.is_empty() && others.clone().all(|fields| !fields[0].is_empty()) {
        return if first[2..].windows(2).any(is_usual) { Err(misplaced(line)) } else { Ok(FirstRow::HeadingWithIndex) };
    } else if first[1..].windows(2).any(is_usual) {
        return Err(misplaced(line));
    } else if is_size(first, others.clone()) {
        return or_edge(&format!("this may give the size, {from} vertices and {to} edges; if so, begin it with #"));
    }
    let is_known = is_usual(&[from, to]);
    let is_over_numbers = || from != to && !first.iter().any(|it| is_number(it)) && names().all(is_number);
    // Vertices may have the names of a heading too, but then other rows have them as well.
    if !(is_known || is_over_numbers()) || names().any(|name| name == from || name == to) {
        return Ok(FirstRow::Edge);
    }
    let third = first.get(2);
    // Among other single letters, `u v` is as likely an edge.
    let is_among_letters = || from.len() == 1 && names().any(|name| name.len() == 1 && !is_number(name));
    if third.is_some_and(|it| is_number(it) || it.starts_with('{')) {
        Ok(FirstRow::Edge)
    } else if may_have_index(first.len(), others.clone()) {
        Err(line.error(
            "this heading has a column fewer than the other lines; if they begin with an index, remove that column \
             (in pandas, index=False); if they end with a cost, add `weight` to the heading",
        ))
    } else if third.is_none() && (!is_known || is_among_letters()) {
        or_edge(&format!("no other line has these names; {IF_HEADING}"))
    } else {
        Ok(if is_known { FirstRow::Heading } else { FirstRow::Edge })
    }
}

pub(super) fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

/// Without this refusal, the advice to remove the heading would have the wrong columns read as names.
fn misplaced(line: &Line) -> Error {
    line.error("by this heading, the names are not in the first two columns; put them there, and any cost in the third")
}

fn is_usual(pair: &[&str]) -> bool {
    let spells = |(field, word): (&&str, &&str)| {
        field.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase()).eq(word.chars())
    };
    HEADINGS.iter().any(|heading| pair.iter().zip(heading).all(spells))
}

/// Whether the row fits as the `N M` with which a programming judge's input begins. Its vertices count from 0 or 1.
fn is_size<'a>(first: &[&str], others: impl Iterator<Item = Fields<'a>> + Clone) -> bool {
    let [vertices, edges] = first else { return false };
    let (Ok(vertices @ 2..), Ok(edges)) = (vertices.parse::<usize>(), edges.parse::<usize>()) else { return false };
    let are_from = |least| {
        let fits = |name: &&str| name.parse().is_ok_and(|number: usize| number >= least && number - least < vertices);
        others.clone().all(|fields| fields.iter().take(2).all(fits))
    };
    (are_from(0) || are_from(1)) && others.count() == edges
}

/// Where blanks part the fields, the empty heading of an index cannot be seen, but its rising numbers can.
fn may_have_index<'a>(headings: usize, mut rows: impl Iterator<Item = Fields<'a>>) -> bool {
    let mut last = None;
    rows.all(|fields| {
        let index = fields[0].parse::<u64>().ok();
        fields.len() == headings + 1 && std::mem::replace(&mut last, index) < index
    })
}
