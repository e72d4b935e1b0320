//! Cuts a line of a list of edges into its fields.

use std::borrow::Cow;

use smallvec::SmallVec;

/// More than any edge has. With a limit, searching ahead from each field still takes linear time.
const MOST_FIELDS: usize = 8;

pub(super) type Fields<'a> = SmallVec<[&'a str; 4]>;

/// Whether the line can mean nothing else. A name such as `3,4` may have commas too.
pub(super) fn is_parted_by_commas(text: &str) -> bool {
    let fields = split(text, true);
    fields.len() > 1 && fields.iter().all(|field| is_dict(field) || !name(field).contains(char::is_whitespace))
}

/// A Python tuple or dict is one field, though it holds commas and blanks: networkx writes vertices and attributes so.
pub(super) fn split(text: &str, at_commas: bool) -> Fields<'_> {
    let parts = |symbol: char| if at_commas { symbol == ',' } else { symbol.is_whitespace() };
    let before_comment = text.split_once(" #").map_or(text, |(fields, _)| fields);
    // A spreadsheet writes its empty cells too.
    let mut rest = if at_commas { before_comment.trim_end_matches([',', ' ', '\t']) } else { text }.trim_start();
    let mut fields = Fields::new();
    while !rest.is_empty() && (at_commas || !rest.starts_with('#')) && fields.len() < MOST_FIELDS {
        let dict_length = if fields.len() >= 2 && rest.starts_with('{') { rest.rfind('}') } else { None };
        let quote = usize::from(at_commas && rest.starts_with('"'));
        let whole = dict_length.or_else(|| Some(quote + tuple_length(&rest[quote..])?)).unwrap_or(0);
        let (field, after) = rest.split_at(rest[whole..].find(parts).map_or(rest.len(), |length| whole + length));
        let field = field.trim_end();
        let unquoted = field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|_| at_commas);
        fields.push(unquoted.unwrap_or(field));
        rest = after.strip_prefix(parts).unwrap_or(after).trim_start();
    }
    fields
}

/// The vertex that a field names. Blanks part the names of a path, so a tuple loses its own.
pub(super) fn name(field: &str) -> Cow<'_, str> {
    if tuple_length(field) == Some(field.len()) { field.replace(' ', "").into() } else { field.into() }
}

pub(super) fn is_dict(field: &str) -> bool {
    field.starts_with('{') && field.ends_with('}')
}

/// The length of the tuple that `text` begins with, if it does. Its blanks follow commas, so `(a b)` is two names.
fn tuple_length(text: &str) -> Option<usize> {
    let mut depth = 1;
    for (at, symbol) in text.strip_prefix('(')?.char_indices() {
        match symbol {
            '(' => depth += 1,
            ')' if depth == 1 => return Some(at + "()".len()),
            ')' => depth -= 1,
            _ if symbol.is_whitespace() && text.as_bytes()[at] != b',' => return None,
            _ => {}
        }
    }
    None
}
