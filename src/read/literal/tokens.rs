//! The tokens that array literals have in common across languages. Blanks and comments are passed over.

use crate::read::lines::ending;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Open(u8),
    Close(u8),
    /// A comma, `;`, `:` or `=`.
    Punctuation(u8),
    /// Without its quotes.
    Quoted(&'a str),
    /// A number, a name, or anything else.
    Word(&'a str),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { rest: text, line: 1 }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    fn take_text(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Moves to the next token, and gives its first character.
    fn skip_filler(&mut self) -> Option<char> {
        let (mut line, mut in_block_comment) = (self.line, false);
        loop {
            let first = self.rest.chars().next()?;
            let length = match self.rest.as_bytes() {
                bytes if let Some(length) = ending(bytes) => {
                    line += 1;
                    length
                }
                [b'*', b'/', ..] if in_block_comment => {
                    in_block_comment = false;
                    2
                }
                _ if in_block_comment || first.is_whitespace() => first.len_utf8(),
                [b'/', b'*', ..] => {
                    in_block_comment = true;
                    2
                }
                [b'#', ..] | [b'/', b'/', ..] => self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()),
                [b'v', b'e', b'c', b'!', ..] => 4,
                _ => {
                    self.line = line;
                    return Some(first);
                }
            };
            self.take_text(length);
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let first = self.skip_filler()?;
        let after = &self.rest[first.len_utf8()..];
        Some(match first {
            '[' | '{' | '(' => Token::Open(self.take_text(1).as_bytes()[0]),
            ']' | '}' | ')' => Token::Close(self.take_text(1).as_bytes()[0]),
            ',' | ';' | ':' | '=' => Token::Punctuation(self.take_text(1).as_bytes()[0]),
            '"' | '\''
                if let Some(length) = after.find([first, '\n', '\r'])
                    && after[length..].starts_with(first) =>
            {
                Token::Quoted(&self.take_text(length + 2)[1..=length])
            }
            _ => {
                let ends_word = |symbol: char| symbol.is_whitespace() || "[]{}(),;:=#/".contains(symbol);
                Token::Word(self.take_text(first.len_utf8() + after.find(ends_word).unwrap_or(after.len())))
            }
        })
    }
}
