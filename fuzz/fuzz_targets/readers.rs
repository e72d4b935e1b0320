//! The bytes as a file, and as the recipe for a maze that is written in some format and then damaged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use png::{BitDepth, ColorType};
use ratmaze::{Cell, Cells, End, Error, Format, Maze, Move, Options, ReadOptions, Scale};
use ratmaze_fuzz::grids::to_maze;
use ratmaze_fuzz::oracle::{Grid, Place};
use ratmaze_fuzz::render::{self, Pen};
use ratmaze_fuzz::{Choices, is_replay, mazes};

/// Larger mazes, which a small PNG can hold, are read but not written back.
const MOST_CELLS_REWRITTEN: usize = 2000;

/// The formats that can hold any walls of one kind, and any ends.
const WRITTEN: [Format; 6] =
    [Format::Matrix, Format::Literal, Format::Characters, Format::Drawing, Format::MovingAi, Format::Png];

fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices::new(bytes);
    let options = choose_options(&mut choices);
    check_any_file(bytes, &ReadOptions::default());
    check_any_file(bytes, &options);

    let format = choices.pick(&WRITTEN);
    let style = Style::choose(&mut choices);
    let damage: [Damage; 3] = std::array::from_fn(|_| Damage::choose(&mut choices));
    let (height, width) = (1 + choices.below(9), 1 + choices.below(24));
    let grid = expressible(mazes::choose(&mut choices, height, width), format);

    let mut file = check_round_trip(&grid, format, style);
    match choices.below(8) {
        0 => file = render::micromouse(&grid).into_bytes(),
        1 => file = render::underscores(&grid).into_bytes(),
        2 => file = ratmaze::Picture::new(&to_maze(&grid)).text(false).unwrap().into_bytes(),
        3 => file = check_lines(&grid, 3 + choices.below(6), choices.below(4)),
        4 => file = render::recoded(&render::picture(&grid, ColorType::Rgb, BitDepth::Eight), choices.below(4)),
        _ => {}
    }
    check_typo(&grid, choices.below(width), choices.pick(&["l", "O", "7", "x", "?", "", "11", "#N/A", "nan"]));
    for damage in &damage {
        damage.apply(&mut file);
        check_any_file(&file, &options);
    }

    let (mut file, options) = graph_file(&mut choices);
    assert!(read(&file, &options).is_ok(), "a graph was refused");
    for damage in &damage {
        damage.apply(&mut file);
        check_any_file(&file, &options);
    }
});

/// A few edges in one of the formats for graphs, and the options that read them.
fn graph_file(choices: &mut Choices) -> (Vec<u8>, ReadOptions) {
    let format = choices.pick(&[Format::Dimacs, Format::Edges, Format::Arcs]);
    let (mut text, kind, gap) = match format {
        Format::Dimacs => ("c a graph\np edge 6 1\nl 4\nt 1 2\n".to_owned(), "e ", " "),
        _ => ("# a graph\n".to_owned(), "", choices.pick(&[" ", "\t", ",", ", "])),
    };
    let others: Vec<_> = (0..choices.below(8)).map(|_| (1 + choices.below(6), 1 + choices.below(6))).collect();
    for (from, to) in [(1, 2)].into_iter().chain(others) {
        // An edge that repeats must have the same cost, whichever way round it is.
        text += &format!("{kind}{from}{gap}{to}{gap}{}.5\n", from * to);
    }
    let [start, goal] = ["1", "2"].map(|name| (format != Format::Dimacs).then(|| End::Symbol(name.into())));
    let format = Some(format).filter(|&format| format != Format::Dimacs);
    (text.into_bytes(), ReadOptions { format, start, goals: goal.into_iter().collect(), ..ReadOptions::default() })
}

fn choose_options(choices: &mut Choices) -> ReadOptions {
    let mut symbol = || {
        choices
            .pick(&[None, None, None, Some("1"), Some("#"), Some("-1"), Some("X"), Some("|"), Some("light")])
            .map(String::from)
    };
    let (wall, start, goal, portal) = (symbol(), symbol(), symbol(), symbol());
    ReadOptions {
        walls: wall.into_iter().collect(),
        start: start.map(End::Symbol),
        goals: goal.into_iter().map(End::Symbol).collect(),
        scale: Scale::new(choices.below(3), 1 + choices.below(3)),
        format: Format::ALL.get(usize::from(choices.byte()).wrapping_sub(1)).copied(),
        cells: choices.pick(&[None, None, None, Some(Cells::Arrows), Some(Cells::Jumps), Some(Cells::Costs)]),
        portals: portal.filter(|_| choices.below(4) == 3).into_iter().collect(),
    }
}

fn read(file: &[u8], options: &ReadOptions) -> Result<(Maze, Format), Error> {
    if is_replay() {
        eprintln!("reading b\"{}\" with {options:?}", file.escape_ascii());
    }
    ratmaze::read(file, options).map(|reading| (reading.maze, reading.format))
}

/// What holds whether or not `file` is a maze.
fn check_any_file(file: &[u8], options: &ReadOptions) {
    let outcome = read(file, options);
    if let Ok(text) = str::from_utf8(file)
        && !text.contains(['\r', '\u{feff}'])
        && !options.format.is_some_and(|format| format.is_picture() || format == Format::Maz)
        && !has_a_binary_signature(text)
    {
        check_respellings(text, options, &outcome);
    }
    if let Ok((maze, _)) = &outcome
        && maze.is_graph()
    {
        if let Some(path) = ratmaze::first(maze, &Options::default()).unwrap() {
            assert!(maze.cost(&path).is_ok(), "the first path can be walked");
            assert_eq!(maze.parse_path(&maze.path_text(&path)), Ok(path), "a path read back from its names");
        }
    } else if let Ok((maze, format)) = outcome
        && options.cells.is_none()
        && options.portals.is_empty()
        && maze.height() * maze.width() <= MOST_CELLS_REWRITTEN
    {
        let grid = to_grid(&maze);
        assert_eq!(to_maze(&grid), maze, "a maze rebuilt from what it shows");
        let format = if WRITTEN.contains(&format) { format } else { Format::Drawing };
        check_round_trip(&expressible(grid, format), format, Style::PLAIN);
    }
}

/// Whether it may be taken for a picture or a `.maz` file, whose bytes are no lines.
fn has_a_binary_signature(text: &str) -> bool {
    image::guess_format(text.as_bytes()).is_ok()
        || text.starts_with("%PDF")
        || text.contains(|it: char| it.is_control() && !it.is_ascii_whitespace())
}

/// A picture of lines is read right or refused. Gives the file.
fn check_lines(grid: &Grid, pitch: usize, margin: usize) -> Vec<u8> {
    let grid = expressible(grid.clone(), Format::Drawing);
    let (file, maze) = (render::lines(&grid, pitch, margin), to_maze(&grid));
    let ends = ReadOptions {
        start: Some(maze.start().into()),
        goals: maze.goals().map(End::Cell).collect(),
        ..ReadOptions::default()
    };
    // Few walls may leave the size of a cell open, so only a reading of the true size can be compared.
    if let Ok((read, _)) = read(&file, &ends)
        && (read.height(), read.width()) == (maze.height(), maze.width())
    {
        assert_eq!(read, maze, "a picture of lines");
    }
    file
}

fn check_respellings(text: &str, options: &ReadOptions, outcome: &Result<(Maze, Format), Error>) {
    for ending in ["\r\n", "\r"] {
        assert_eq!(&read(text.replace('\n', ending).as_bytes(), options), outcome, "lines that end in {ending:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(&read(&utf16, options), outcome, "UTF-16");

    let mut moved_down = outcome.clone();
    if let Err(Error::Input { line: Some(line), .. } | Error::UnknownSymbol { line, .. } | Error::Heading { line }) =
        &mut moved_down
    {
        let lines = text.split('\n').count();
        assert!((1..=lines).contains(line), "the error names line {line} of {lines}");
        *line += 1;
    }
    assert_eq!(read(format!("\n{text}\n").as_bytes(), options), moved_down, "blank lines around the text");
}

/// A first row with a typo is never passed over as a title.
fn check_typo(grid: &Grid, col: usize, typo: &str) {
    if grid.height() < 3 || grid.width() < 4 {
        return;
    }
    for separator in ["", " ", ","] {
        let mut text = render::table(grid, separator, ["0", "1"]);
        let offset = col * (1 + separator.len());
        text.replace_range(offset..=offset, typo);
        assert!(read(text.as_bytes(), &ReadOptions::default()).is_err(), "a typo was accepted in {text:?}");
    }
}

/// Writes `grid` in `format`, which can express it, and reads it back. Gives the file.
fn check_round_trip(grid: &Grid, format: Format, style: Style) -> Vec<u8> {
    let file = style.write(grid, format);
    let maze = to_maze(grid);
    let settled = ReadOptions {
        walls: match format {
            Format::Matrix | Format::Literal => vec!["0".into()],
            Format::Png => vec!["dark".into()],
            _ => Vec::new(),
        },
        scale: Some(Scale::ONE),
        start: Some(maze.start().into()),
        goals: maze.goals().map(End::Cell).collect(),
        ..ReadOptions::default()
    };
    assert_eq!(read(&file, &settled), Ok((maze, format)), "a round trip with the ends given");

    match (read(&file, &ReadOptions::default()), with_default_ends(grid, format)) {
        (Err(Error::AmbiguousWall), _) => assert!(grid.height().min(grid.width()) >= 7 && !grid.open[1][1]),
        (Err(Error::Enlarged { .. }), _) => assert!(matches!(format, Format::Characters | Format::Png)),
        (Err(Error::LightWalls), _) => assert_eq!(format, Format::Png),
        // A margin is cut off, and thin walls are read as lines.
        (Ok((maze, Format::Png)), _) if (maze.height(), maze.width()) != (grid.height(), grid.width()) => {}
        (Err(Error::UnknownEnd { .. }), _) if format == Format::Png => {}
        (by_default, Some(expected)) => assert_eq!(by_default, Ok((to_maze(&expected), format)), "a round trip"),
        (by_default, None) => {
            assert!(matches!(by_default, Err(Error::UnknownEnd { .. })), "an end was made up: {by_default:?}")
        }
    }
    file
}

/// `grid` without the kind of wall that `format` lacks.
fn expressible(mut grid: Grid, format: Format) -> Grid {
    match format {
        Format::Drawing => grid.open.iter_mut().for_each(|row| row.fill(true)),
        _ => grid.walls.clear(),
    }
    grid
}

/// `grid` with the ends that its file alone gives, if it settles them.
fn with_default_ends(grid: &Grid, format: Format) -> Option<Grid> {
    if format == Format::Drawing {
        let goals: Vec<_> = grid.goals.iter().copied().filter(|&goal| goal != grid.start).collect();
        return (!goals.is_empty()).then(|| Grid { goals, ..grid.clone() });
    }
    let (last_row, last_col) = (grid.height() - 1, grid.width() - 1);
    let with_ends = |start, goal| Grid { start, goals: vec![goal], ..grid.clone() };
    if matches!(format, Format::Characters | Format::Png) {
        let is_opening =
            |&(row, col): &Place| grid.open[row][col] && (row == 0 || row == last_row || col == 0 || col == last_col);
        let openings: Vec<Place> = mazes::places(grid).filter(is_opening).collect();
        let in_row = |row| openings.iter().copied().filter(|place| place.0 == row).collect::<Vec<_>>();
        match (&in_row(0)[..], &in_row(last_row)[..], &openings[..]) {
            (&[start], &[goal], _) | (_, _, &[start, goal]) if start != goal => return Some(with_ends(start, goal)),
            _ => {}
        }
    }
    let is_settled =
        matches!(format, Format::Matrix | Format::Literal) || (grid.open[0][0] && grid.open[last_row][last_col]);
    is_settled.then(|| with_ends((0, 0), (last_row, last_col)))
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
    title: &'static str,
    separator: &'static str,
    numbers: [&'static str; 2],
    characters: [&'static str; 2],
    brackets: [char; 2],
    pixels: (ColorType, BitDepth),
    pen: Pen,
}

impl Style {
    const PLAIN: Style = Style {
        title: "",
        separator: "",
        numbers: ["0", "1"],
        characters: ["#", "."],
        brackets: ['[', ']'],
        pixels: render::PIXEL_KINDS[0],
        pen: Pen::PLAIN,
    };

    fn choose(choices: &mut Choices) -> Style {
        let pen = Pen {
            post: choices.pick(&['+', 'o']),
            cell_width: 1 + choices.below(4),
            start: choices.pick(&['S', 'A', 's', 'a']),
            goal: choices.pick(&['G', 'E', 'B', 'g', 'e', 'b']),
        };
        Style {
            title: choices.pick(&[
                "",
                "// my maze\n",
                "The maze that I drew for the third week of this year's course\n\n",
            ]),
            separator: choices.pick(&["", " ", "\t", "  ", ",", ", ", ";", " | "]),
            numbers: choices.pick(&[
                ["0", "1"],
                ["0.", "1."],
                ["False", "True"],
                ["\"0\"", "\"1\""],
                ["0.0e+00", "1.0e+00"],
            ]),
            characters: choices.pick(&[["#", "."], ["█", "."]]),
            brackets: choices.pick(&[['[', ']'], ['{', '}']]),
            pixels: choices.pick(&render::PIXEL_KINDS),
            pen,
        }
    }

    fn write(self, grid: &Grid, format: Format) -> Vec<u8> {
        let text = match format {
            Format::Matrix if self.separator.is_empty() => render::table(grid, "", Style::PLAIN.numbers),
            Format::Matrix => render::table(grid, self.separator, self.numbers),
            Format::Literal => render::literal(grid, self.brackets, ", ", self.numbers),
            // Without a dot, blanks would be cells.
            Format::Characters if !grid.open.concat().contains(&true) => render::table(grid, "", self.characters),
            Format::Characters => render::table(grid, self.separator, self.characters),
            Format::MovingAi => render::moving_ai(grid),
            Format::Drawing => render::drawing(grid, self.pen),
            Format::Png => return render::picture(grid, self.pixels.0, self.pixels.1),
            _ => panic!("the format {format} needs a renderer"),
        };
        [self.title, &text].concat().into_bytes()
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

    fn apply(&self, text: &mut Vec<u8>) {
        let from = self.offset % (text.len() + 1);
        text.splice(from..from.saturating_add(self.removed).min(text.len()), self.inserted.iter().copied());
    }
}
