//! The bytes as a file, and as the recipe for a maze that is written in every format and then damaged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratmaze::{Cell, Error, Format, Maze, Move, ReadOptions};
use ratmaze_fuzz::grids::to_maze;
use ratmaze_fuzz::oracle::{Grid, Place};
use ratmaze_fuzz::render::{self, Pen};
use ratmaze_fuzz::{Choices, is_replay, mazes};

fuzz_target!(|bytes: &[u8]| {
    check_any_text(bytes);

    let mut choices = Choices::new(bytes);
    let format = choices.pick(&[Format::Matrix, Format::MovingAi, Format::Drawing]);
    let style = Style::choose(&mut choices);
    let damage: [Damage; 3] = std::array::from_fn(|_| Damage::choose(&mut choices));
    let (height, width) = (1 + choices.below(6), 1 + choices.below(40));
    let grid = expressible(mazes::choose(&mut choices, height, width), format);

    let mut text = check_round_trip(&grid, format, style).into_bytes();
    for damage in damage {
        damage.apply(&mut text);
        check_any_text(&text);
    }
});

fn read(text: &[u8], options: &ReadOptions) -> Result<(Maze, Format), Error> {
    if is_replay() {
        eprintln!("reading b\"{}\" with {options:?}", text.escape_ascii());
    }
    ratmaze::read(text, options).map(|reading| (reading.maze, reading.format))
}

/// What holds whether or not `text` is a maze.
fn check_any_text(text: &[u8]) {
    let options = ReadOptions::default();
    let outcome = read(text, &options);
    let lines: Vec<_> = text.split(|&byte| byte == b'\n').collect();
    for ending in ["\r\n", " \t\n"] {
        assert_eq!(read(&lines.join(ending.as_bytes()), &options), outcome, "lines that end in {ending:?}");
    }

    let mut moved_down = outcome.clone();
    if let Err(Error::Input { line: Some(line), .. }) = &mut moved_down {
        assert!((1..=lines.len()).contains(line), "the error names line {line} of {}", lines.len());
        *line += 1;
    }
    assert_eq!(read(&[b"\n", text, b"\n"].concat(), &options), moved_down, "blank lines around the text");

    if let Ok((maze, format)) = outcome {
        let grid = to_grid(&maze);
        assert_eq!(to_maze(&grid), maze, "a maze rebuilt from what it shows");
        check_round_trip(&grid, format, Style::PLAIN);
    }
}

/// Writes `grid` in `format`, which can express it, and reads it back. Gives the text.
fn check_round_trip(grid: &Grid, format: Format, style: Style) -> String {
    let text = match format {
        Format::Matrix => render::matrix(grid, style.separator),
        Format::MovingAi => render::moving_ai(grid),
        Format::Drawing => render::drawing(grid, style.pen),
        _ => panic!("the format {format} needs a renderer"),
    };
    let maze = to_maze(grid);
    let ends = ReadOptions { start: Some(maze.start()), goals: maze.goals().collect() };
    assert_eq!(read(text.as_bytes(), &ends), Ok((maze, format)), "a round trip with the ends given");

    let by_default = read(text.as_bytes(), &ReadOptions::default());
    match with_default_ends(grid, format) {
        Some(expected) => assert_eq!(by_default, Ok((to_maze(&expected), format)), "a round trip"),
        None => assert!(matches!(by_default, Err(Error::UnknownEnd { .. })), "an end was made up: {by_default:?}"),
    }
    text
}

/// `grid` without the kind of wall that `format` lacks.
fn expressible(mut grid: Grid, format: Format) -> Grid {
    match format {
        Format::Drawing => grid.open.iter_mut().for_each(|row| row.fill(true)),
        _ => grid.walls.clear(),
    }
    grid
}

/// `grid` with the ends that its text alone gives, if it settles them.
fn with_default_ends(grid: &Grid, format: Format) -> Option<Grid> {
    if format == Format::Drawing {
        let goals: Vec<_> = grid.goals.iter().copied().filter(|&goal| goal != grid.start).collect();
        return (!goals.is_empty()).then(|| Grid { goals, ..grid.clone() });
    }
    let (last_row, last_col) = (grid.height() - 1, grid.width() - 1);
    let is_settled = format == Format::Matrix || (grid.open[0][0] && grid.open[last_row][last_col]);
    is_settled.then(|| Grid { start: (0, 0), goals: vec![(last_row, last_col)], ..grid.clone() })
}

fn to_grid(maze: &Maze) -> Grid {
    let place = |cell: Cell| -> Place { (cell.row, cell.col) };
    let mut grid = Grid::open(maze.height(), maze.width());
    for (row, col) in mazes::places(&grid) {
        let near = Cell::new(row, col);
        grid.open[row][col] = maze.is_open(near);
        for (step, far) in [(Move::Down, Cell::new(row + 1, col)), (Move::Right, Cell::new(row, col + 1))] {
            if maze.is_open(near) && maze.is_open(far) && !maze.can_move(near, step) {
                grid.walls.insert((place(near), place(far)));
            }
        }
    }
    Grid { start: place(maze.start()), goals: maze.goals().map(place).collect(), ..grid }
}

/// What a format leaves to the writer.
#[derive(Clone, Copy)]
struct Style {
    separator: &'static str,
    pen: Pen,
}

impl Style {
    const PLAIN: Style = Style { separator: "", pen: Pen::PLAIN };

    fn choose(choices: &mut Choices) -> Style {
        let pen = Pen {
            post: choices.pick(&['+', 'o']),
            cell_width: 1 + choices.below(4),
            start: choices.pick(&['S', 'A', 's', 'a']),
            goal: choices.pick(&['G', 'E', 'B', 'g', 'e', 'b']),
        };
        Style { separator: choices.pick(&["", " ", "\t", "  "]), pen }
    }
}

/// A few bytes of a text replaced by a few others. A nearly valid file gets far deeper than noise does.
struct Damage {
    offset: usize,
    removed: usize,
    inserted: Vec<u8>,
}

impl Damage {
    fn choose(choices: &mut Choices) -> Damage {
        let offset = usize::from(u16::from_le_bytes([choices.byte(), choices.byte()]));
        let removed = choices.pick(&[1, 1, 0, 2, 3, 20, usize::MAX]);
        let mut inserted = vec![choices.byte(), choices.byte(), choices.byte()];
        inserted.truncate(choices.pick(&[1, 1, 0, 2, 3]));
        Damage { offset, removed, inserted }
    }

    fn apply(self, text: &mut Vec<u8>) {
        let from = self.offset % (text.len() + 1);
        text.splice(from..from.saturating_add(self.removed).min(text.len()), self.inserted);
    }
}
