//! Arrays as JSON, source code and numpy write them: a list of rows, each a list of cells or a string.

mod surroundings;
mod tokens;

use super::ReadOptions;
use super::lines::Line;
use super::sheet::Sheet;
use crate::Error;
use surroundings::{Declaration, check_tail, find_literal};
use tokens::{Token, Tokens};

pub(super) enum Literal<'a> {
    Cells(Sheet),
    /// Rows that are still to be cut into cells.
    Strings(Vec<Line<'a>>),
}

pub(super) fn is_in(text: &str) -> bool {
    /// Spares a large matrix a search from end to end.
    const LONGEST_PREAMBLE: usize = 1 << 20;
    find_literal(&text[..text.floor_char_boundary(LONGEST_PREAMBLE)]).is_some()
}

pub(super) fn read<'a>(text: &'a str, options: &ReadOptions) -> Result<Literal<'a>, Error> {
    let Declaration { mut tokens, sides, stray_row } =
        find_literal(text).ok_or_else(|| Error::input("there is no list of rows in brackets"))?;
    if let Some(line) = stray_row {
        return Err(Error::at_line(line, "this looks like a row, but is outside the brackets"));
    }
    let mut ahead = tokens.clone();
    ahead.next();
    let first_line = ahead.line;
    let (mut sheet, mut strings) = (Sheet::for_words(options), Vec::new());
    match ahead.next() {
        Some(Token::Open(_)) => read_list(&mut tokens, |row, tokens| read_row(row, tokens, &mut sheet))?,
        Some(Token::Quoted(row)) if row.chars().count() > 1 => read_list(&mut tokens, |row, tokens| {
            let Token::Quoted(text) = row else { return Err(unexpected(Some(row), tokens, "a row in quotes")) };
            strings.push(Line { number: tokens.line, text });
            Ok(())
        })?,
        _ => read_loose_rows(&mut tokens, &mut sheet)?,
    }
    check_tail(tokens)?;
    // C fills what the rows leave of a declared array with zeros. A string's size also counts its terminator.
    let found = if strings.is_empty() { [Some(sheet.height), Some(sheet.width)] } else { [Some(strings.len()), None] };
    for ((declared, found), name) in sides.into_iter().zip(found).zip(["rows", "columns"]) {
        if let Some((declared, found)) = declared.zip(found).filter(|(declared, found)| declared != found) {
            return Err(Error::at_line(
                first_line,
                format!("the array is declared with {declared} {name}, but has {found}"),
            ));
        }
    }
    Ok(if strings.is_empty() { Literal::Cells(sheet) } else { Literal::Strings(strings) })
}

/// Rows with no brackets around them all, as printing each in turn gives.
fn read_loose_rows(tokens: &mut Tokens, sheet: &mut Sheet) -> Result<(), Error> {
    while let Some(row @ Token::Open(_)) = tokens.peek() {
        tokens.next();
        read_row(row, tokens, sheet)?;
        if tokens.peek() == Some(Token::Punctuation(b',')) {
            tokens.next();
        }
    }
    if sheet.height == 1 {
        Err(Error::at_line(tokens.line, "this is one flat list, expected a list of rows"))
    } else {
        Ok(())
    }
}

fn read_row(first: Token, tokens: &mut Tokens, sheet: &mut Sheet) -> Result<(), Error> {
    let line = tokens.line;
    match first {
        Token::Open(bracket) => read_items(bracket, tokens, |cell, tokens| match cell {
            Token::Word(symbol) | Token::Quoted(symbol) => sheet.push(symbol, tokens.line),
            Token::Open(_) => Err(Error::at_line(
                tokens.line,
                "the lists are nested more than two deep; if there are several mazes, give one at a time",
            )),
            _ => Err(unexpected(Some(cell), tokens, "a cell")),
        })?,
        // As a cell it is refused by name.
        Token::Word(dots @ "...") => sheet.push(dots, line)?,
        _ => return Err(unexpected(Some(first), tokens, "a row in brackets")),
    }
    sheet.end_row(line)
}

fn read_list<'a>(
    tokens: &mut Tokens<'a>,
    item: impl FnMut(Token<'a>, &mut Tokens<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    match tokens.next() {
        Some(Token::Open(bracket)) => read_items(bracket, tokens, item),
        other => Err(unexpected(other, tokens, "an opening bracket")),
    }
}

/// Gives `item` the first token of each item, up to the bracket that closes `bracket`.
fn read_items<'a>(
    bracket: u8,
    tokens: &mut Tokens<'a>,
    mut item: impl FnMut(Token<'a>, &mut Tokens<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut follows_item = false;
    loop {
        let token = tokens.next();
        match token {
            Some(Token::Close(closer)) if matches!(&[bracket, closer], b"[]" | b"{}" | b"()") => return Ok(()),
            Some(Token::Punctuation(b',')) if follows_item => {}
            Some(Token::Close(_)) | None => {
                return Err(unexpected(token, tokens, &format!("what closes {:?}", char::from(bracket))));
            }
            Some(first) => item(first, tokens)?,
        }
        follows_item = token != Some(Token::Punctuation(b','));
    }
}

fn unexpected(token: Option<Token>, tokens: &Tokens, expected: &str) -> Error {
    let found = match token {
        Some(Token::Open(symbol) | Token::Close(symbol) | Token::Punctuation(symbol)) => {
            format!("{:?}", char::from(symbol))
        }
        Some(Token::Word(text) | Token::Quoted(text)) => format!("{:?}", crate::error::excerpt(text)),
        None => "the end of the text".to_owned(),
    };
    Error::at_line(tokens.line, format!("found {found}, expected {expected}"))
}
