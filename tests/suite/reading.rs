//! Each format, its default ends, and what it refuses.

use ratmaze::{Cell, Error, Format, Maze, ReadOptions};

use crate::grids::to_maze;
use crate::oracle::Grid;

/// Checks `text` with LF, with CRLF, and with blanks after its lines and around them.
fn assert_reads(text: &str, format: Format, expected: &Grid) {
    for spelling in [text.to_owned(), text.replace('\n', "\r\n"), format!("\n{}\n\n", text.replace('\n', " \t\n"))] {
        let reading = ratmaze::read(spelling.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!((reading.format, reading.maze), (format, to_maze(expected)), "{spelling:?}");
    }
}

fn ends(text: &str, options: &ReadOptions) -> Result<(Cell, Vec<Cell>), Error> {
    let maze = ratmaze::read(text.as_bytes(), options)?.maze;
    Ok((maze.start(), maze.goals().collect()))
}

#[test]
fn walls_on_cells() {
    let mut grid = Grid::open(2, 3);
    grid.open[0][1] = false;
    assert_reads("101\n111", Format::Matrix, &grid);
    assert_reads("1 0 1\n 1\t1  1\n", Format::Matrix, &grid);
    assert_reads("type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n", Format::MovingAi, &grid);
}

#[test]
fn walls_between_cells() {
    let mut grid = Grid { start: (1, 0), goals: vec![(0, 1), (0, 2)], ..Grid::open(2, 3) };
    grid.walls.extend([((0, 0), (0, 1)), ((0, 2), (1, 2))]);
    let micromouse = "o---o---o---o\n|   | G   G |\no   o   o---o\n| S         |\no---o---o---o\n";
    assert_reads(micromouse, Format::Drawing, &grid);
    assert_reads("+-+-+-+\n| |e e|\n+ + +-+\n|a    |\n+-+-+-+\n", Format::Drawing, &grid);
}

#[test]
fn every_style_of_drawing_gives_the_same_maze() {
    let mut grid = Grid { start: (0, 0), goals: vec![(1, 2)], ..Grid::open(2, 3) };
    grid.walls.extend([((0, 0), (0, 1)), ((0, 2), (1, 2))]);
    for text in [
        "+  +--+--+\n|  |     |\n|  |     |\n+  +  +--+\n|        |\n|        |\n+--+--+  +",
        "+   +-------+\n|   |       |\n|   +   +---+\n|           |\n+-------+   +",
        "╷   ┌───────┐\n│   │       │\n│   ╵   ╶───┤\n│           │\n└───────╴   ╵",
        "┏━━┳━━━━━┓\n┃  ┃     ┃\n┃  ╹  ╺━━┫\n┃        ┃\n┗━━━━━━━━┛",
        "╔═╦═══╗\n║S║   ║\n║ ║ ══╣\n║    E║\n╚═════╝",
        "   ___\n| |  _|\n|___  |",
        "._._._.\n| | ._|\n|_._._|",
        " __ __ __\n|  |   __|\n|__ __ __|",
        " ___________\n|   |       |\n|   |    ___|\n|           |\n|___________|",
    ] {
        assert_reads(text, Format::Drawing, &grid);
    }
}

#[test]
fn micromouse_files_run_from_the_bottom_left_to_the_centre() {
    let mut grid = Grid { start: (15, 0), goals: vec![(7, 7), (7, 8), (8, 7), (8, 8)], ..Grid::open(16, 16) };
    grid.walls.extend([((15, 0), (15, 1)), ((2, 5), (3, 5))]);
    let wall = |x: usize, y: usize, letter| grid.step((15 - y, x), letter).is_none();
    let places = || (0..16).flat_map(|x| (0..16).map(move |y| (x, y)));
    let sides = |(x, y)| ['U', 'R', 'D', 'L'].map(|letter| u8::from(wall(x, y, letter)));
    let mut maz: Vec<u8> = places().map(|place| (0..4).map(|bit| sides(place)[bit] << bit).sum()).collect();
    let line = |place: (usize, usize)| {
        format!("{} {} {}\n", place.0, place.1, sides(place).map(|it| it.to_string()).join(" "))
    };
    let num: String = places().map(line).collect();
    let across =
        |y: usize, letter| (0..16).map(|x| if wall(x, y, letter) { "o--" } else { "o  " }).collect::<String>() + "o\n";
    let row =
        |y| across(y, 'U') + &(0..16).map(|x| if wall(x, y, 'L') { "|  " } else { "   " }).collect::<String>() + "|\n";
    assert_reads(&num, Format::Num, &grid);
    assert_reads(&((0..16).rev().map(row).collect::<String>() + &across(0, 'D')), Format::Drawing, &grid);
    let read = |bytes: &[u8]| ratmaze::read(bytes, &ReadOptions::default()).map(|it| (it.format, it.maze));
    assert_eq!(read(&maz), Ok((Format::Maz, to_maze(&grid))));

    maz[17] ^= 2;
    assert!(read(&maz).unwrap_err().to_string().contains("14,1 and 14,2 disagree"));
    assert!(read(num.replacen("3 4 0 0 0 0\n", "", 1).as_bytes()).unwrap_err().to_string().contains("x 3, y 4"));
    let half_size =
        ["o-".repeat(32) + "o\n", format!("|{}|\n", " ".repeat(63))].concat().repeat(32) + &"o-".repeat(32) + "o";
    assert!(matches!(read(half_size.as_bytes()), Err(Error::UnknownEnd { .. })));
}

#[test]
fn dots_are_marks_where_the_walls_are_named_and_blanks_are_the_floor() {
    let symbol = |symbol: &str| symbol.parse().unwrap();
    let options = ReadOptions {
        walls: vec!["%".into()],
        start: Some(symbol("P")),
        goals: vec![symbol(".")],
        ..ReadOptions::default()
    };
    let expected = (Cell::new(1, 3), vec![Cell::new(2, 1)]);
    assert_eq!(ends("%%%%%\n%  P%\n%.% %\n%%%%%", &options), Ok(expected));
}

#[test]
fn an_unmarked_drawing_runs_between_its_entrances_or_else_its_corners() {
    for (text, start, goal) in [
        ("+-+ +\n    |\n+ + +\n|   |\n+ +-+", (0, 1), (1, 0)),
        ("+-+-+\n|\n+ + +\n    |\n+-+-+", (0, 1), (1, 0)),
        ("+-+-+\n|\n+ + +\n|   |\n+-+-+", (0, 0), (1, 1)),
    ] {
        let expected = (Cell::new(start.0, start.1), vec![Cell::new(goal.0, goal.1)]);
        assert_eq!(ends(text, &ReadOptions::default()), Ok(expected), "{text}");
    }
}

#[test]
fn options_override_the_ends_and_supply_missing_ones() {
    let (start, goal) = (Cell::new(0, 1), Cell::new(0, 2));
    let options = ReadOptions { start: Some(start.into()), goals: vec![goal.into(); 2], ..ReadOptions::default() };
    let unsettled =
        ["type octile\nheight 1\nwidth 3\nmap\n@..", "+-+-+-+\n|S    |\n+-+-+-+", "+-+-+-+\n|G    |\n+-+-+-+"];
    for text in unsettled {
        assert!(matches!(text.parse::<Maze>(), Err(Error::UnknownEnd { .. })), "{text}");
        assert_eq!(ends(text, &options), Ok((start, vec![goal])), "{text}");
    }
    assert!(ends("11", &options).unwrap_err().to_string().contains("the goal 0,2 is outside"));
    assert!(ends("11\n11\n11", &options).unwrap_err().to_string().ends_with("if that is x,y, give 2,0"));
}

#[test]
fn bad_text_is_refused_with_its_line_and_cause() {
    let cases: &[(&[u8], &str)] = &[
        (b" \n\n", "the input is empty"),
        (b"11\n1\xff", "line 2: this is not UTF-8"),
        (b"\n111\n11\n111", "line 3: the row's width is 2, expected 3"),
        (b"11\n11\n\n11", "line 3: a blank line parts the rows"),
        (b"11\n\n11\n\n1", "line 5: the row's width is 1"),
        (b"S.b\n..G", "both \"G\" and \"b\" may mark a goal"),
        (b"type hex\nheight 1\nwidth 1\nmap\n.", "line 1: the type is \"hex\""),
        (b"<?xml version='1.0'?>\n<svg/>", "this is an SVG"),
        (b"version 1\n0\ta.map\t9\t9\t1\t1\t2\t2\t1.4", "this is a Moving AI scenario"),
        (b"image: a.pgm\nresolution: 0.05", "this is the YAML of a robot's map"),
        (b"%PDF-1.7\n\xe2", "this is a PDF"),
        (b" ___\n|S _|\n|_|_|", "line 2: found 'S' in column 2"),
        (b"+--+\n|  |\n   |\n+--+", "line 3: found ' ' in column 1"),
        (b"1 1\n1 7", "line 2: the cell 1,1 holds the unknown symbol \"7\""),
        (b"// my maze\n\"\"\nN", "line 2: the row has no cells"),
        (b"1 0\n11", "line 2: the cell 1,0 holds the unknown symbol \"11\""),
        ("1\u{2588}1".as_bytes(), "line 1: the cell 0,1 holds the unknown symbol"),
        (b"type octile\nheight 1", "line 2: the header ends early"),
        (b"type octile\nheight x\nwidth 1\nmap\n.", "line 2: expected \"height\""),
        (b"type octile\nheight 1\nwidth 1\n.\n.", "line 4: expected \"map\""),
        (b"type octile\nheight 2\nwidth 1\nmap\n.", "line 2: the height is 2"),
        (b"type octile\nheight 1\nwidth 2\nmap\n.", "line 5: the row's width is 1"),
        (b"type octile\nheight 1\nwidth 2\nmap\n.?", "line 5: the cell 0,1 holds the unknown symbol \"?\""),
        (b"type octile\nheight 2000000000\nwidth 2000000000\nmap\n..", "a maze of 2000000000 x 2000000000"),
        (b"+--", "line 1: a wall drawing needs"),
        (b"+-+\n| |", "line 2: the drawing ends without"),
        (b"+-+\n| |\n+ +\n| |", "line 4: the drawing ends without"),
        (b"+--+\n|  |\n+- +", "line 3: found ' ' in column 3"),
        (b"+-+-+\n|   |\n+-+", "line 3: the line ends before column 5"),
        (b"+-+\n| | |\n+-+", "line 2: the line runs past"),
        (b"+--+--+\n| |   |\n+--+--+", "line 2: found '|' in column 3"),
        ("+-+\n|é|\n+-+".as_bytes(), "line 2: found 'é' in column 2"),
        (b"+-+-+\n|S S|\n+-+-+", "line 2: a second start"),
    ];
    for (bytes, expected) in cases {
        let message = ratmaze::read(bytes, &ReadOptions::default()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message:?} should begin {expected:?}");
    }
}

#[test]
fn what_would_shift_add_or_drop_a_row_is_refused() {
    let with_wall = |wall: &str| ReadOptions { walls: vec![wall.into()], ..ReadOptions::default() };
    for (text, options, at) in [
        ("1\t1\t\t\n\t1\t1\t\n\t\t1\t1\n", ReadOptions::default(), 2),
        ("S\t#\t\n\t#\tE\n", ReadOptions::default(), 2),
        ("S\t\t.\n.\tE\t\n", ReadOptions::default(), 1),
        ("lOOO\n1101\n0111\n", ReadOptions::default(), 1),
        ("TRUE,FLASE,FLASE\nTRUE,TRUE,TRUE\n", ReadOptions::default(), 1),
        ("c1,c2,c3\n0,1,0\n0,0,0\n", with_wall("1"), 1),
        ("0,1,2\n0,1,0\n0,0,0\n", with_wall("1"), 1),
        ("Maze\n..X.\nX...\n", with_wall("X"), 1),
        ("Maze 1\n0 1\n0 0\n", with_wall("1"), 1),
    ] {
        let line = match ratmaze::read(text.as_bytes(), &options) {
            Err(Error::Input { line, .. }) => line,
            Err(Error::UnknownSymbol { line, .. } | Error::Heading { line }) => Some(line),
            other => panic!("{text:?} gave {other:?}"),
        };
        assert_eq!(line, Some(at), "{text:?}");
    }
    let forced = ReadOptions { format: Some(Format::Matrix), ..with_wall("1") };
    assert_eq!(ratmaze::read(b"0,1,2\n0,1,0\n", &forced).unwrap().maze.height(), 2);
}

#[test]
fn wall_symbols_that_run_together_are_refused() {
    let read = |text: &str, wall: &str| {
        ratmaze::read(text.as_bytes(), &ReadOptions { walls: vec![wall.into()], ..ReadOptions::default() })
    };
    assert!(read("S.#\n*.E\n", "#*").is_err_and(|error| error.to_string().contains("each wall symbol")));
    assert!(read("S..\n..E\n", "#").is_ok() && read("1 1\n1 1\n", "-1").is_ok());
}

#[test]
fn a_near_miss_of_another_format_stays_what_it_is() {
    let with_wall = ReadOptions { walls: vec!["#".into()], ..ReadOptions::default() };
    assert!(ratmaze::read(b"S . . .\n. ##. .\n. . . G\n", &with_wall).is_err());
    let stray_two = "1 1 1 1 1 1\n1 0 1 0 0 1\n1 2 1 1 0 1\n1 0 0 1 0 1\n1 1 1 1 1 1\n";
    assert!(matches!(stray_two.parse::<Maze>(), Err(Error::UnknownSymbol { line: 3, .. })));
    assert_eq!("P1 maze one\n1 1\n1 1\n".parse::<Maze>(), Ok(to_maze(&Grid::open(2, 2))));
    let to_o = ReadOptions { goals: vec![ratmaze::End::Symbol("o".into())], ..ReadOptions::default() };
    assert_eq!(ends("+---+---+\n| S     |\n+   +   +\n  o     |\n+---+---+\n", &to_o).unwrap().1, [Cell::new(1, 0)]);
}
