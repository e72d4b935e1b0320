//! DIMACS graphs of edges or arcs, with the lines for the ends and the greatest length that the ICGCA contests added.

use std::fmt::Display;

use super::{GraphFile, cost, is_blank_or_comment, words};
use crate::read::lines::{Line, Lines};
use crate::{Error, GraphBuilder};

/// The most vertices that a file may declare beyond those that its edges could touch. Without a limit, one short line
/// could ask for any amount of memory.
const MOST_SPARE_VERTICES: usize = 1 << 20;

const HEADER: &str = "`p edge N M`, for N vertices and M edges, or `p sp N M` for arcs";

pub(super) fn is_in(lines: Lines) -> bool {
    leading_header(lines).is_some()
}

/// Whether it is in the form for shortest paths. `p sp` alone may be an arc of a list.
pub(super) fn has_arcs(lines: Lines) -> bool {
    leading_header(lines).is_some_and(|header| is_for_arcs(&header))
}

fn leading_header(lines: Lines<'_>) -> Option<Line<'_>> {
    let first_other = statements(lines).find(|line| !matches!(kind(line), "e" | "l" | "t"));
    first_other.filter(|line| header_numbers(line).is_some())
}

fn is_for_arcs(header: &Line) -> bool {
    words(header.text).nth(1) == Some("sp") && words(header.text).count() == 4
}

pub(super) fn read(lines: Lines) -> Result<GraphFile, Error> {
    let header = statements(lines.clone()).find(|line| kind(line) == "p");
    let header = header.ok_or_else(|| Error::input(format!("a DIMACS graph needs the line {HEADER}")))?;
    let is_one_way = is_for_arcs(&header);
    let (step, usage) = if is_one_way { ("a", "`a U V COST` for an arc") } else { ("e", "`e U V` for an edge") };
    let edge_lines = statements(lines.clone()).filter(|line| kind(line) == step).count();
    let mut graph = GraphBuilder::numbered(vertices(&header, edge_lines)?);
    let (mut ends, mut max_length, mut fields) = (None, None, Vec::new());
    for line in statements(lines).filter(|line| line.number != header.number) {
        fields.clear();
        fields.extend(words(line.text));
        let outcome = match fields[..] {
            [kind, one, other] | [kind, one, other, _] if kind == step => cost(fields.get(3).copied())
                .and_then(|cost| graph.add([one, other], cost, is_one_way, Some(line.number))),
            ["t", start, goal] => (graph.add_vertex(start).and_then(|()| graph.add_vertex(goal)))
                .and_then(|()| set_once(&mut ends, [start, goal], "ends")),
            ["l", length] => (length.parse().map_err(|_| Error::input("the greatest length is no whole number")))
                .and_then(|length: usize| set_once(&mut max_length, length, "greatest length")),
            ["p", ..] => Err(Error::input("this is a second `p` line, but a file holds one graph")),
            _ => Err(Error::input(format!("expected {usage}, `t S G` for the ends or `l N` for the greatest length"))),
        };
        outcome.map_err(|error| line.error(error.to_string()))?;
    }
    Ok(GraphFile { maze: graph.without_ends(max_length)?, ends: ends.map(|ends| ends.map(str::to_owned)) })
}

/// The lines that are neither blank nor comments.
fn statements(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    lines.filter(|line| !is_blank_or_comment(line) && !line.text.trim_start().starts_with('c'))
}

fn kind<'a>(line: &Line<'a>) -> &'a str {
    // A row of a maze can be very long, and no kind has two letters.
    let text = line.text.trim_start();
    words(&text[..text.ceil_char_boundary(2)]).next().unwrap_or_default()
}

/// What follows `p edge`, one of its other spellings, or `p sp`.
fn header_numbers<'a>(line: &Line<'a>) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    let mut words = words(line.text).skip(1);
    (kind(line) == "p" && (matches!(words.next()?, "edge" | "edges" | "col") || is_for_arcs(line))).then_some(words)
}

/// Files differ in whether they count an edge that is listed both ways once or twice, so more lines than the header
/// declares are no fault. Fewer are, since the count would be that of another graph.
fn vertices(header: &Line, edge_lines: usize) -> Result<usize, Error> {
    let numbers: Option<Vec<u128>> = header_numbers(header).and_then(|words| words.map(|it| it.parse().ok()).collect());
    let Some(&[vertices, edges]) = numbers.as_deref() else { return Err(header.error(format!("expected {HEADER}"))) };
    if vertices > (2 * edge_lines + MOST_SPARE_VERTICES) as u128 {
        Err(header.error(format!("{vertices} vertices are declared, far more than the {edge_lines} edges can join")))
    } else if edges > edge_lines as u128 {
        let advice = "if it is not cut short, correct that number";
        Err(header.error(format!("{edges} edges are declared, but the file has {edge_lines}; {advice}")))
    } else {
        Ok(vertices as usize)
    }
}

/// A line may be repeated, but not contradicted.
fn set_once<T: PartialEq>(known: &mut Option<T>, value: T, what: impl Display) -> Result<(), Error> {
    if known.as_ref().is_some_and(|known| *known != value) {
        return Err(Error::input(format!("this contradicts an earlier line about the {what}")));
    }
    *known = Some(value);
    Ok(())
}
