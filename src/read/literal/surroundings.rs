//! The code before and after a literal.

use super::tokens::{Token, Tokens};
use crate::Error;
use crate::read::header::SEVERAL_MAZES;
use crate::read::symbols::is_number;

/// What comes before a literal.
pub(super) struct Declaration<'a> {
    /// From the literal's first bracket on.
    pub tokens: Tokens<'a>,
    /// The sizes in `maze[4][5] =`, where they are numbers.
    pub sides: Vec<Option<usize>>,
    /// The line of something that looks like a row, but is outside the literal.
    pub stray_row: Option<usize>,
}

/// Finds the first literal in `text`.
pub(super) fn find_literal(text: &str) -> Option<Declaration<'_>> {
    memchr::memchr3(b'[', b'{', b'(', text.as_bytes())?;
    let mut found = Declaration { tokens: Tokens::new(text), sides: Vec::new(), stray_row: None };
    let (mut previous, mut depth) = (None, 0_usize);
    loop {
        let mut ahead = found.tokens.clone();
        let token = ahead.next()?;
        let follows_name = ahead.line == found.tokens.line && matches!(previous, Some(Token::Word(_)));
        let begins_line = previous.is_none() || ahead.line > found.tokens.line;
        match token {
            Token::Open(bracket) if begins_literal(bracket, follows_name, ahead.clone()) => return Some(found),
            Token::Open(bracket) => {
                depth += 1;
                if bracket == b'[' && found.sides.len() < 3 {
                    found.sides.push(if let Some(Token::Word(side)) = ahead.peek() { side.parse().ok() } else { None });
                }
            }
            Token::Close(_) if depth > 0 => depth -= 1,
            Token::Close(_) => found.stray_row = found.stray_row.or(Some(ahead.line)),
            Token::Word(word) if begins_line && is_number(word) => {
                found.stray_row = found.stray_row.or(Some(ahead.line))
            }
            Token::Word(_) if depth == 0 => found.sides.clear(),
            _ => {}
        }
        (found.tokens, previous) = (ahead, Some(token));
    }
}

/// Tells a list of rows or cells from an index, a call, a block or an object.
fn begins_literal(bracket: u8, follows_name: bool, mut inside: Tokens) -> bool {
    match (bracket, inside.next(), inside.next()) {
        (b'(', first, _) => !follows_name && first == Some(Token::Open(b'(')),
        (_, Some(Token::Open(_)), _) => true,
        (_, Some(Token::Quoted(_)), second) => !follows_name && second != Some(Token::Punctuation(b':')),
        (_, Some(Token::Word(first)), Some(Token::Word(_) | Token::Punctuation(b','))) => {
            !follows_name && is_number(first)
        }
        _ => false,
    }
}

/// Checks that what follows a literal only closes its statement. Other code might change the maze.
pub(super) fn check_tail(mut tokens: Tokens) -> Result<(), Error> {
    while let Some(token) = tokens.next() {
        match token {
            Token::Close(b')' | b'}') | Token::Punctuation(b',' | b';') => {}
            Token::Word("dtype") if tokens.next() == Some(Token::Punctuation(b'=')) => drop(tokens.next()),
            _ => {
                let line = tokens.line;
                let is_several = matches!(token, Token::Open(_))
                    || tokens.clone().zip(tokens.skip(1)).any(|pair| matches!(pair, (Token::Open(_), Token::Open(_))));
                return Err(Error::at_line(
                    line,
                    if is_several { SEVERAL_MAZES } else { "more follows the maze's last bracket; keep only the maze" },
                ));
            }
        }
    }
    Ok(())
}
