//! The folders use each other only as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The code of a folder, without its comments and its tests.
fn code(folder: &Path) -> String {
    let files = sources(folder).into_iter().filter(|file| !file.ends_with("tests.rs"));
    let texts: Vec<String> = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    let lines = texts.iter().flat_map(|text| text.lines().take_while(|line| *line != "mod tests {"));
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn dependencies_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Folder of `src` |")).skip(2);
    let rows: Vec<Vec<&str>> =
        table.take_while(|line| !line.is_empty()).map(|line| line.split('|').collect()).collect();
    let folders: Vec<&str> = rows.iter().map(|row| row[1].trim_matches([' ', '`'])).collect();
    let present = fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(present.filter(|path| path.is_dir() && !path.ends_with("bin")).count(), folders.len());
    for (folder, row) in folders.iter().zip(&rows) {
        let code = code(&root.join("src").join(folder));
        for other in folders.iter().filter(|other| *other != folder && !row[3].contains(&format!("`{other}`"))) {
            assert!(!code.contains(&format!("crate::{other}")), "{folder} uses {other}");
        }
    }

    // They see only a graph, whose type says what they may assume.
    for folder in ["prune", "engine"] {
        assert!(!code(&root.join("src").join(folder)).contains("&Maze"), "{folder} uses a maze itself");
    }
    let common = code(&root.join("src/engine/frontier/common"));
    assert!(!common.replace("frontier::common", "").contains("frontier::"), "the common code uses planar code");

    let engines = ["dag", "frontier", "sampling", "search"];
    for engine in engines {
        let code = code(&root.join("src/engine").join(engine));
        assert!(
            engines.iter().all(|other| *other == engine || !code.contains(&format!("engine::{other}"))),
            "{engine}"
        );
    }
}
