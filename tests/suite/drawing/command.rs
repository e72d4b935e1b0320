//! The `draw` command.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use ratmaze::Picture;

use super::drawn;
use crate::cli::{assert_fails, run};

const RING: &str = "111\n101\n111\n";

fn empty_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn piped_text_is_plain() {
    let expected = drawn(&RING.parse().unwrap(), "DDR").unwrap().text(false).unwrap();
    assert_eq!(run("draw - --path ddr", RING), (0, expected, String::new()));
}

#[test]
fn a_path_can_be_piped_in() {
    let (_, path, _) = run("shortest mazes/scatter-512-40.txt", "");
    let (status, text, _) = run("draw mazes/scatter-512-40.txt --path -", &path);
    assert_eq!((status, text.matches('║').count() > 100), (0, true));
}

#[test]
fn json_holds_the_shares_by_row() {
    assert_eq!(
        run("draw - --heat --json", "110\n011\n001").1,
        "{\"heat\":[[1.0,1.0,0.0],[0.0,1.0,1.0],[0.0,0.0,1.0]]}\n"
    );
}

#[test]
fn failures_have_their_statuses() {
    assert_fails("draw - --heat", "01\n11", 1, &["the start is a wall"]);
    assert_fails("draw - --path RD", RING, 2, &["move 2", "0,1"]);
    assert_fails("draw - --path -", "", 2, &["both"]);
    assert_fails("draw - -o maze.jpg", "", 2, &[".png or .svg"]);
    assert_fails("draw - -o no/such/folder.png", "", 2, &["cannot write no/such/folder.png"]);
    for rest in ["", " --heat --path D", " --heat -o maze.png"] {
        assert_fails(&format!("draw - --json{rest}"), "", 2, &["--json"]);
    }
}

#[test]
fn files_are_written_by_extension_but_never_over_the_maze() {
    let folder = empty_folder("draw");
    let draw = |args: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ratmaze"));
        command.current_dir(&folder).arg("draw").args(args.split(' ')).output().unwrap().status.code()
    };
    fs::write(folder.join("maze.png"), RING).unwrap();
    fs::hard_link(folder.join("maze.png"), folder.join("link.png")).unwrap();
    for args in ["maze.png -o ./maze.png", "maze.png -o link.png", "maze.png --path U -o failed.png"] {
        assert_eq!(draw(args), Some(2), "{args}");
    }
    assert!(!folder.join("failed.png").exists());

    let maze = RING.parse().unwrap();
    let picture = Picture::new(&maze);
    for (name, bytes) in [("out.PNG", picture.png().unwrap()), ("out.svg", picture.svg().unwrap().into_bytes())] {
        assert_eq!(draw(&format!("maze.png -o {name}")), Some(0));
        assert_eq!(fs::read(folder.join(name)).unwrap(), bytes);
    }
}

#[test]
fn piped_lengths_have_no_chart() {
    assert_eq!(run("lengths -", "111\n111").1, "3\t3\n5\t1\n");
}
