//! Lists with two names and perhaps a cost on each line, parted by blanks or by commas.

use super::fields::{self, is_dict, name};
use super::first_row::{self, FirstRow, IF_HEADING, is_number};
use super::{cost, is_blank_or_comment};
use crate::error::excerpt;
use crate::read::lines::Lines;
use crate::{Error, GraphBuilder, Maze};

/// The maze's ends are placeholders.
pub(super) fn read(lines: Lines, is_one_way: bool) -> Result<Maze, Error> {
    let lines = lines.filter(|line| !is_blank_or_comment(line));
    let has_commas = lines.clone().any(|line| fields::is_parted_by_commas(line.text));
    let rows = lines.map(|line| (line, fields::split(line.text, has_commas))).filter(|(_, fields)| !fields.is_empty());
    let mut others = rows.clone();
    let first = others.next().map_or(Ok(FirstRow::Edge), |(line, fields)| {
        first_row::judge(&line, &fields, others.map(|(_, fields)| fields))
    })?;
    let mut graph = GraphBuilder::default();
    for (row, (line, fields)) in rows.enumerate().skip(usize::from(first != FirstRow::Edge)) {
        let fields = &fields[usize::from(first == FirstRow::HeadingWithIndex)..];
        let outcome = match *fields {
            [from, to] | [from, to, _] => step_cost(fields.get(2).copied(), has_commas)
                .and_then(|cost| graph.add([&name(from), &name(to)], cost, is_one_way, Some(line.number))),
            _ => Err(Error::input(format!(
                "expected two names and perhaps a cost, parted by {}",
                if has_commas { "commas" } else { "blanks" }
            ))),
        };
        outcome.map_err(|error| {
            let may_be_heading = row == 0 && !fields.iter().any(|field| is_number(field) || is_dict(field));
            line.error(if may_be_heading { format!("{error}; {IF_HEADING}") } else { error.to_string() })
        })?;
    }
    graph.without_ends(None)
}

fn step_cost(field: Option<&str>, has_commas: bool) -> Result<f64, Error> {
    match field {
        Some(dict) if is_dict(dict) => cost(weight(dict)?),
        _ if has_commas => cost(field),
        _ => cost(field).map_err(|error| Error::input(format!("{error}; a name cannot have blanks"))),
    }
}

/// The weight among the attributes that networkx writes as a Python dict. Without one, another number may be the cost.
fn weight(dict: &str) -> Result<Option<&str>, Error> {
    let inside = &dict[1..dict.len() - 1];
    let mut attributes = inside.split(',').filter_map(|it| it.split_once(':')).map(|(key, value)| {
        // numpy writes `np.float64(2.5)`.
        let wrapped = value.trim().strip_prefix("np.").and_then(|it| it.split_once('(')?.1.strip_suffix(')'));
        (key.trim().trim_matches(['\'', '"']), wrapped.unwrap_or(value.trim()))
    });
    let weight = attributes.clone().find(|&(key, _)| key == "weight").map(|(_, value)| value);
    if inside.contains('{') || (weight.is_none() && attributes.any(|(_, value)| is_number(value))) {
        return Err(Error::input(format!(
            "it is unclear whether {:?} holds a cost; give write_edgelist data=['KEY'] to name the one that is, or \
             data=False for none",
            excerpt(dict)
        )));
    }
    Ok(weight)
}
