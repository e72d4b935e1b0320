//! The other questions, each beside the count of the same maze.

use std::ops::ControlFlow;

use criterion::Criterion;
use ratmaze::{Cell, Effort, Maze, Move, Options, Path, Picture, Rules, Span, UBig};

use crate::harness::Group;
use crate::mazes::Case;

fn ruled(maze: &Maze, rules: Rules) -> Maze {
    let mut maze = maze.clone();
    maze.set_rules(&rules).unwrap();
    maze
}

fn count(maze: &Maze) -> UBig {
    ratmaze::count(maze, &Options::default()).unwrap()
}

fn assert_is_path(maze: &Maze, path: &Path) {
    Picture::new(maze).with_path(path).unwrap();
    assert_eq!(path.cells(maze.start()).last(), maze.goals().next());
}

pub fn questions(criterion: &mut Criterion) {
    let (mut group, options) = (Group::new(criterion, "questions"), Options::default());
    for case in [Case::open(14), Case::scatter(32, 20), Case::looped(999, 1000)] {
        let name = |question: &str| format!("{}/{question}", case.name);
        group.measure(name("count"), || count(case.maze()), |paths| assert_eq!(paths, case.expected_count()));
        group.measure(
            name("longest"),
            || ratmaze::longest(case.maze(), &options).unwrap().unwrap(),
            |path| assert_is_path(case.maze(), &path),
        );
        let sample = || {
            let mut last = Path::default();
            let keep = |path| {
                last = path;
                ControlFlow::Continue(())
            };
            ratmaze::sample(case.maze(), &options, 1000, 1, keep).unwrap();
            last
        };
        group.measure(name("1000-samples"), sample, |path| assert_is_path(case.maze(), &path));
        let check_heat = |heat: Vec<f64>| {
            let index = heat.iter().rposition(|share| (0.2..0.8).contains(share)).unwrap();
            let via = vec![Cell::new(index / case.side, index % case.side)];
            let millionths =
                count(&ruled(case.maze(), Rules { via, ..Rules::default() })) * 1_000_000u32 / count(case.maze());
            assert!((millionths.to_f64().value() - 1e6 * heat[index]).abs() < 2.0);
        };
        group.measure(name("heat"), || ratmaze::heat(case.maze(), &options).unwrap().unwrap(), check_heat);
    }
    let case = Case::open(12);
    group.measure(
        format!("{}/lengths", case.name),
        || ratmaze::lengths(case.maze(), &options).unwrap(),
        |lengths| assert_eq!(lengths.into_iter().map(|(_, paths)| paths).sum::<UBig>(), case.expected_count()),
    );
}

pub fn rules(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "rules");
    let mut covered = ruled(Case::open(14).maze(), Rules { cover: true, ..Rules::default() });
    covered.set_goals([Cell::new(13, 0)]).unwrap();
    let mut transposed = covered.clone();
    transposed.set_goals([Cell::new(0, 13)]).unwrap();
    group.measure("open-14/cover".into(), || count(&covered), |paths| assert_eq!(paths, count(&transposed)));

    let binomial = |moves: u32| (1..=moves / 2).fold(UBig::ONE, |ways, taken| ways * (moves + 1 - taken) / taken);
    let down_right = Rules { moves: vec![Move::Down, Move::Right], ..Rules::default() };
    let shortest = Rules { max_length: Some(598), ..Rules::default() };
    for (name, rules) in [("moves-DR", down_right), ("max-length-598", shortest)] {
        let maze = ruled(Case::open(300).maze(), rules);
        group.measure(format!("open-300/{name}"), || count(&maze), |paths| assert_eq!(paths, binomial(598)));
    }

    let case = Case::open(10);
    let skip_half = || {
        let (span, mut text) = (Span { skip: case.expected_count() / 2u8, limit: Some(1) }, Vec::new());
        let keep = |lines: &[u8]| {
            text.extend_from_slice(lines);
            ControlFlow::Continue(())
        };
        ratmaze::list(case.maze(), &Options::default(), &span, keep).unwrap();
        text
    };
    group.measure("open-10/skip-half".into(), skip_half, |text| assert_eq!(text, b"RDDDDDDDDDRRRRRRRR\n"));
}

pub fn estimate(criterion: &mut Criterion) {
    let case = Case::open(27);
    Group::new(criterion, "estimate").measure(
        format!("{}/16000-samples", case.name),
        || ratmaze::estimate(case.maze(), &Options::default(), Effort::Samples(16_000), 1).unwrap(),
        // OEIS A007764.
        |estimate| assert!((estimate.log10 - 163.2398).abs() < 0.03),
    );
}
