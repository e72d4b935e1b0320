//! What the symbols of a sheet mean: which are walls, and which mark the ends.

use super::ends::unknown;
use super::sheet::Sheet;
use super::symbols::{self, DOTS, GOALS, STARTS, WALLS, canonical};
use super::{Cells, End, ReadOptions, Scale, moving_ai};
use crate::error::excerpt;
use crate::graph::OPEN;
use crate::{Cell, Error};

/// Which defaults apply.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Numbers,
    Characters,
    Drawing,
    Terrain,
}

impl Kind {
    pub fn of_cells(is_numeric: bool) -> Kind {
        if is_numeric { Kind::Numbers } else { Kind::Characters }
    }

    fn walls(self, sheet: &Sheet) -> Vec<String> {
        match self {
            Kind::Numbers => vec!["0".to_owned()],
            Kind::Characters | Kind::Drawing => {
                sheet.symbols().map(|(symbol, ..)| symbol).filter(|symbol| is_among(symbol, &WALLS)).collect()
            }
            Kind::Terrain => moving_ai::WALLS.map(String::from).into(),
        }
    }

    fn is_floor(self, symbol: &str) -> bool {
        match self {
            Kind::Numbers => symbol == "1",
            Kind::Characters | Kind::Drawing => symbol == " " || is_among(symbol, &DOTS),
            Kind::Terrain => is_among(symbol, &moving_ai::GROUND),
        }
    }
}

fn is_among(symbol: &str, choices: &[char]) -> bool {
    symbol.parse().is_ok_and(|symbol| choices.contains(&symbol))
}

pub(super) struct Legend<'a> {
    pub walls: Vec<String>,
    kind: Kind,
    sheet: &'a Sheet,
    options: &'a ReadOptions,
}

impl<'a> Legend<'a> {
    /// Fails if a symbol has no meaning.
    pub fn new(sheet: &'a Sheet, kind: Kind, options: &'a ReadOptions) -> Result<Legend<'a>, Error> {
        let mut walls: Vec<String> = options.walls.iter().map(|wall| canonical(wall).into_owned()).collect();
        let has = |symbol: &str| sheet.symbols().any(|(present, ..)| present == symbol);
        // Such as `#*`, which would match nothing and leave every wall open. A number may simply not occur.
        let is_run_together = |wall: &&String| {
            !has(wall) && wall.parse::<f64>().is_err() && wall.chars().any(|part| has(&part.to_string()))
        };
        if let Some(wall) = walls.iter().find(is_run_together) {
            return Err(Error::input(format!("no cell holds {:?}; name each wall symbol by itself", excerpt(wall))));
        }
        // Where cells are numbers, no other symbol can pass for floor, as nothing says what it would cost.
        let has_numbers = options.has_numbers() && kind == Kind::Numbers;
        if has_numbers {
            let no_jump = (options.cells == Some(Cells::Jumps)).then(|| "0".to_owned());
            let usual: Vec<String> = no_jump.into_iter().chain(Kind::Characters.walls(sheet)).collect();
            walls.retain(|wall| !usual.contains(wall));
            walls.extend(usual);
        } else if walls.is_empty() {
            walls = kind.walls(sheet);
        } else {
            return Ok(Legend { walls, kind, sheet, options });
        }
        let legend = Legend { walls, kind, sheet, options };
        let is_known = |symbol: &str| {
            kind.is_floor(symbol)
                || options.has_numbers() && (is_among(symbol, &DOTS) || symbols::is_number(symbol))
                || legend.is_named(symbol)
                || kind != Kind::Terrain && symbol.parse().is_ok_and(symbols::is_mark)
        };
        let strangers = sheet.symbols().filter(|(symbol, ..)| !is_known(symbol));
        match strangers
            .filter_map(|(symbol, code, lines)| Some((sheet.cells_of(code).next()?, symbol, *lines.start())))
            .min()
        {
            Some((cell, symbol, line)) if has_numbers => {
                let advice = "if it is a wall, name it as one, and if this line is a heading, remove it";
                let cause =
                    format!("the cell {cell} holds the unknown symbol {:?}, which is no number", excerpt(&symbol));
                Err(Error::at_line(line, format!("{cause}; {advice}")))
            }
            Some((cell, symbol, line)) => Err(Error::UnknownSymbol { line, cell, symbol }),
            None => Ok(legend),
        }
    }

    fn is_named(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol) || self.options.symbols().any(|named| canonical(named) == symbol)
    }

    /// The start that the options or a mark give.
    pub fn start(&self) -> Result<Option<Cell>, Error> {
        let cells = self.cells(self.options.start.as_slice(), &STARTS, "start")?;
        let [first, .., last] = cells[..] else { return Ok(cells.first().copied()) };
        let is_start = |symbol: &str| match &self.options.start {
            Some(End::Symbol(named)) => canonical(named) == symbol,
            _ => is_among(symbol, &STARTS) && !self.is_named(symbol),
        };
        let line = self.sheet.symbols().filter(|(symbol, ..)| is_start(symbol)).map(|(.., lines)| *lines.end()).max();
        Err(Error::Input { line, cause: format!("a second start is marked at {last}; the first is at {first}") })
    }

    /// The goals that the options or marks give.
    pub fn goals(&self) -> Result<Vec<Cell>, Error> {
        let mut marks = self.usual_marks(&GOALS).filter(|_| self.options.goals.is_empty());
        if let (Some((one, _)), Some((other, _))) = (marks.next(), marks.next()) {
            return Err(unknown(format!("both {one:?} and {other:?} may mark a goal")));
        }
        self.cells(&self.options.goals, &GOALS, "goal")
    }

    /// The ends of the portals that the options name.
    pub fn portals(&self) -> Result<Vec<[Cell; 2]>, Error> {
        let ends = |symbol: &String| {
            let mut cells: Vec<Cell> =
                self.sheet.code(&canonical(symbol)).into_iter().flat_map(|code| self.cells_of(code)).collect();
            cells.sort_unstable();
            cells.dedup();
            let (symbol, count) = (excerpt(symbol), cells.len());
            cells
                .try_into()
                .map_err(|_| Error::input(format!("a portal needs exactly 2 cells, and {symbol:?} marks {count}")))
        };
        self.options.portals.iter().map(ends).collect()
    }

    /// Those of `marks` that the sheet has and the options leave their meaning, each with its code.
    fn usual_marks(&self, marks: &[char]) -> impl Iterator<Item = (String, u8)> {
        let symbols =
            self.sheet.symbols().filter(|_| self.kind != Kind::Terrain).map(|(symbol, code, _)| (symbol, code));
        symbols.filter(|(symbol, _)| is_among(symbol, marks) && !self.is_named(symbol))
    }

    /// Every cell with a mark, even one that options override.
    pub fn marked_cells(&self) -> Vec<Cell> {
        let marks =
            self.sheet.symbols().filter(|(symbol, ..)| !self.kind.is_floor(symbol) && !self.walls.contains(symbol));
        marks.flat_map(|(_, code, _)| self.cells_of(code)).collect()
    }

    /// The distinct cells of `named`, or of the usual `marks` if there are none.
    fn cells(&self, named: &[End], marks: &[char], role: &str) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for end in named {
            let before = cells.len();
            match end {
                End::Cell(cell) => cells.push(*cell),
                End::Symbol(symbol) => {
                    cells.extend(self.sheet.code(&canonical(symbol)).into_iter().flat_map(|code| self.cells_of(code)));
                    if cells.len() == before {
                        return Err(unknown(format!("no cell holds {symbol:?}, the symbol of the {role}")));
                    }
                }
            }
        }
        if named.is_empty() {
            cells.extend(self.usual_marks(marks).flat_map(|(_, code)| self.cells_of(code)));
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    fn cells_of(&self, code: u8) -> impl Iterator<Item = Cell> {
        let Scale { height, width } = self.options.scale.unwrap_or(Scale::ONE);
        self.sheet.cells_of(code).map(move |cell| Cell::new(cell.row / height, cell.col / width))
    }
}

/// Turns each code into [`OPEN`], or into 0 if it is one of `walls`.
pub(super) fn open_flags(sheet: Sheet, walls: &[String]) -> Vec<u8> {
    /// Comparisons vectorise, and a table does not.
    fn compare<const N: usize>(codes: &mut [u8], walls: [u8; N]) {
        for code in codes {
            *code = if walls.iter().fold(false, |any, wall| any | (wall == code)) { 0 } else { OPEN };
        }
    }

    let walls: Vec<u8> = walls.iter().filter_map(|wall| sheet.code(wall)).collect();
    let mut codes = sheet.codes;
    match walls[..] {
        [wall] => compare(&mut codes, [wall]),
        [one, two, three, four] => compare(&mut codes, [one, two, three, four]),
        _ => {
            let mut flags = [OPEN; 256];
            walls.iter().for_each(|&wall| flags[usize::from(wall)] = 0);
            codes.iter_mut().for_each(|code| *code = flags[usize::from(*code)]);
        }
    }
    codes
}
