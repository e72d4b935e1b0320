//! One maze as people type, paste and save it, and the near misses that must not be taken for it.

use ratmaze::{Error, Format, Maze, ReadOptions, Scale};

use crate::grids::to_maze;
use crate::oracle::Grid;

/// Checks that each text is two rows of three cells, with a wall at the top right.
fn assert_all_read(format: Format, options: &ReadOptions, texts: &[&str]) {
    let mut grid = Grid::open(2, 3);
    grid.open[0][2] = false;
    for text in texts {
        let endings = ["\n", "\r\n", "\r", "\r\r\n"].map(|ending| text.replace('\n', ending).into_bytes());
        let with_mark = format!("\u{feff}{text}");
        let utf16 =
            [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| with_mark.encode_utf16().flat_map(bytes).collect());
        for file in endings.into_iter().chain(utf16).chain([with_mark.into_bytes()]) {
            let reading = ratmaze::read(&file, options).map(|reading| (reading.format, reading.maze));
            assert_eq!(reading, Ok((format, to_maze(&grid))), "{}", file.escape_ascii());
        }
    }
}

fn assert_all_refused(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = text.parse::<Maze>().expect_err(text).to_string();
        assert!(message.contains(expected), "{text:?}: {message:?} should have {expected:?}");
    }
}

fn with_walls(walls: &[&str]) -> ReadOptions {
    ReadOptions { walls: walls.iter().map(|&wall| wall.into()).collect(), ..ReadOptions::default() }
}

#[test]
fn matrices() {
    let texts = [
        "1,1,0,\n1,1,1,",
        ";;\n1;1;0\n1;1;1\n;;\n",
        "| 1 | 1 | 0 |\n| 1 | 1 | 1 |",
        "\"1\",\"1\",\"0\"\n\"1\",\"1\",\"1\"",
        "\"110\"\n\"111\"",
        "TRUE\tTRUE\tFALSE\nTRUE\tTRUE\tTRUE",
        "# saved\n1.0e+00 1.0e+00 0.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "S 1 0\n1 1 E",
        "2 3\n\n1 1 0\n\n1 1 1\n\n",
        "3 2\n110\n111",
        "1\n2 3\n1 1 0\n1 1 1",
        "Maze 10x10\n=====\n\n110\n111",
        "Maze 1\n1 1 0\n1 1 1",
        "```csv\n1,1,0\n1,1,1\n```\n",
    ];
    assert_all_read(Format::Matrix, &ReadOptions::default(), &texts);
    assert_all_read(Format::Matrix, &with_walls(&["True", "9"]), &["0 0 1\n0 2 0", "5 5 9.0\n5 5 5"]);
}

#[test]
fn literals() {
    let texts = [
        "{\"maze\": [[1,1,0],[1,1,1]]}",
        "int[][] m = new int[][] { {1,1,0}, /* {0,0,0},\n */ {1,1,1} };",
        "#define N 3\nint m[2][N] = {{1,1,0},{1,1,1}};",
        "import numpy as np\n# it's [[0]]\nm = np.array([[1,1,0], # top\n[1,1,1]], dtype=np.uint8)",
        "let maze = vec![vec![true, true, false], vec![true, true, true]];",
        "[[1. 1.\n  0.]\n [1. 1.\n  1.]]",
        "((1,1,0),(1,1,1))",
        "[1, 1, 0]\n[1, 1, 1]",
        "m = [\"S.#\",\n\"..E\"]",
        "[['S',' ','#'],[' ',' ','E']]",
    ];
    assert_all_read(Format::Literal, &ReadOptions::default(), &texts);
}

#[test]
fn character_maps() {
    let texts = ["..#\n...", "a . █\n. . b", "S,.,#\n.,.,E", "# my maze\n2 3\nS.#\n..E", "S #\n  E"];
    assert_all_read(Format::Characters, &ReadOptions::default(), &texts);
    assert_all_read(Format::Characters, &with_walls(&["X"]), &["SOX\nOOE", "O O X\nO O O", "abcdefg\nOOX\nOOO"]);
}

#[test]
fn a_border_shows_where_a_map_of_blanks_ends() {
    let expected = "#####\n#S..#\n#.#E#\n#####".parse::<Maze>();
    for text in ["  #####  \n  #S  # \n  # #E# \n  ##### ", "# # # # #\n# S     #\n#   # E #\n# # # # #"] {
        assert_eq!(text.parse(), expected, "{text}");
    }
    assert_all_refused(&[
        ("#####\n#S #\n# #E#\n#####", "line 2: the row's width is 4"),
        (" S #\n   E", "cells or a margin"),
    ]);
}

#[test]
fn a_drawing_may_be_indented_and_have_uneven_cells() {
    let uneven = "Drawn by hand\n  +--+----+\n  |S |    |\n  +  +    +\n  |     E |\n  +--+----+";
    assert_eq!(uneven.parse::<Maze>().unwrap(), "+-+-+\n|S| |\n+ + +\n|  E|\n+-+-+".parse().unwrap());
}

#[test]
fn a_title_may_be_as_long_as_a_drawing_is_wide() {
    assert_eq!("Mazes\no-o-o\n|   |\no-o-o".parse::<Maze>().unwrap(), "11".parse().unwrap());
}

#[test]
fn a_damaged_first_row_is_no_title() {
    for first in [
        "1 l 0 1",
        "one 1 0 1",
        "#N/A 1 0 1",
        "# 1 0 1",
        "nan nan nan nan",
        "Ture True True True",
        "1 10 1",
        "1 1 0 1 # top row",
    ] {
        assert_all_refused(&[(&format!("{first}\n1 1 1 1\n1 1 1 1"), "line 1: ")]);
    }
    assert_all_refused(&[("#S.x#\n#..E#\n#####", "line 1: "), ("1lO1\n1111\n1111", "line 1: ")]);
    let lettered = ratmaze::read(b"SKYW\nFHFH\nHFFG", &with_walls(&["H"])).unwrap();
    assert_eq!(lettered.maze.height(), 3);
}

#[test]
fn what_is_incomplete_or_more_than_one_maze_is_refused() {
    assert_all_refused(&[
        ("1,,0\n1,1,1", "line 1: a cell is empty"),
        ("3 3\n110\n111", "line 1: the header says 3 x 3, but the rows make 2 x 3"),
        ("99999 99999\n1", "past the limit"),
        ("2\n2 3\n1 1 1\n1 1 1\n2 2\n1 0\n1 1", "several mazes"),
        ("2\n2\n1 1\n1 1\n2\n1 0\n1 1", "several mazes"),
        ("2 2\n1 1\n1 1\n2 2\n1 1\n1 1", "several mazes"),
        ("a = [[1,1],[1,1]]\nb = [[1,0],[1,1]]", "several mazes"),
        ("m = [[1,1],[1,1]]\nm[0][1] = 0", "line 2: more follows"),
        ("1 1\n[[1,1],[1,1]]", "line 1: this looks like a row"),
        ("int m[3][2] = {{1,1},{1,1}};", "declared with 3 rows, but has 2"),
        ("[[1,1],\n[1,1]", "line 2: found the end of the text"),
        ("[[1 ... 1]\n [1 ... 1]]", "left out at \"...\""),
        ("[[1 1]\n ...\n [1 1]]", "line 2: cells are left out"),
        ("[1, 1, 1, 1]", "one flat list"),
        (&"[".repeat(100_000), "nested more than two deep"),
        ("1\u{0}1\u{0}", "control character"),
    ]);
}

#[test]
fn a_matrix_that_plainly_has_1_as_its_wall_needs_the_wall_named() {
    let text = "1011111\n1000001\n1011101\n1010001\n1010111\n1010001\n1111101";
    assert_eq!(text.parse::<Maze>(), Err(Error::AmbiguousWall));
    let open_cells = |wall| ratmaze::read(text.as_bytes(), &with_walls(&[wall])).unwrap().maze.open_cells();
    assert_eq!((open_cells("1"), open_cells("0")), (19, 30));
    let with_parted_zeros = text.replace("1000001", "1010001");
    assert!(with_parted_zeros.parse::<Maze>().is_ok());
}

#[test]
fn doubled_characters_need_a_scale() {
    let (text, scale) = ("########\n##SS  ##\n####EE##\n########", Scale::new(1, 2).unwrap());
    assert_eq!(text.parse::<Maze>(), Err(Error::Enlarged { scale }));
    let options = ReadOptions { scale: Some(scale), ..ReadOptions::default() };
    assert_eq!(ratmaze::read(text.as_bytes(), &options).unwrap().maze, "####\n#S.#\n##E#\n####".parse().unwrap());
}
