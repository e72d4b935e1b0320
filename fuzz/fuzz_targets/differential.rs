//! Small mazes under any options and rules: every answer must be the oracle's.

#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use libfuzzer_sys::fuzz_target;
use ratmaze::{Error, Maze, Options, Span, UBig};
use ratmaze_fuzz::grids::{Dice, choose_filter, to_maze, to_ruled_maze};
use ratmaze_fuzz::oracle::Grid;
use ratmaze_fuzz::{Choices, answers, is_replay, mazes, options, render};

fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices::new(bytes);
    let mut options = options::choose(&mut choices);
    options.memory = Some(1 << choices.below(24)).filter(|_| choices.below(8) == 7).or(options.memory);
    let limit = Some(choices.below(256)).filter(|_| choices.below(3) == 2);
    let (skip, rule_seed) = (choices.below(2) * choices.below(256), choices.below(2) as u64 * choices.seed());
    let grid = small_grid(&mut choices);
    let mut dice = Dice::new(rule_seed);
    let filter = (rule_seed != 0).then(|| choose_filter(&grid, |bound| dice.below(bound)));
    if is_replay() {
        eprintln!("{}\n{options:?}\n{filter:?}\nskip: {skip}, limit: {limit:?}", render::describe(&grid));
    }

    let case = match &filter {
        None => Case { maze: to_maze(&grid), paths: grid.paths(), grid, options },
        Some(filter) => Case { maze: to_ruled_maze(&grid, filter), paths: grid.paths_under(filter), grid, options },
    };
    assert!(ratmaze::why_no_path(&case.maze).is_none() || case.paths.is_empty(), "a reason, but a path");
    if filter.is_none() {
        case.check_pruning();
    }
    case.check_count();
    case.check_shards(1 + skip % 4);
    case.check_single_paths(filter.is_some());
    case.check_listings(skip, limit);
    case.check_visit();
    case.check_questions();
});

fn small_grid(choices: &mut Choices) -> Grid {
    // Mostly compact. The long ones have rows and columns that cross the words of a bitboard.
    let (tallest, widest) = choices.pick(&[(5, 5), (6, 6), (6, 6), (7, 7), (8, 8), (12, 12), (3, 70), (70, 3)]);
    let (height, width) = (tallest - choices.below(tallest), widest - choices.below(widest));
    // An open 5 x 5 has 16. The oracle's time nearly doubles with each, and grows with the length of paths.
    let loops = choices.pick(&[9, 6, 7, 8, 9, 10, 10, 11, 12, 13, 14, 16]) - (height * width / 40).min(4);
    let mut grid = mazes::choose(choices, height, width);
    let closers = mazes::loop_closers(&grid);
    grid.walls.extend(closers.into_iter().skip(loops));
    grid
}

struct Case {
    grid: Grid,
    maze: Maze,
    options: Options,
    /// The oracle's, in order.
    paths: Vec<String>,
}

impl Case {
    fn ample(&self) -> Options {
        Options { memory: Some(options::AMPLE_MEMORY), ..self.options.clone() }
    }

    /// Pruning that keeps too much changes no answer, so it is checked by itself.
    fn check_pruning(&self) {
        assert_eq!(ratmaze::why_no_path(&self.maze).is_some(), self.paths.is_empty(), "why_no_path");
        if self.options.prune {
            let mut on_a_path = BTreeSet::new();
            self.paths.iter().for_each(|path| on_a_path.extend(self.grid.trail(path)));
            assert_eq!(ratmaze::info(&self.maze, &self.options).unwrap().kept_cells, on_a_path.len(), "kept cells");
        }
    }

    /// With scant memory the count may be refused, but never wrong.
    fn check_count(&self) {
        match ratmaze::count(&self.maze, &self.options) {
            Err(Error::Memory { limit, .. }) if limit < options::AMPLE_MEMORY => {
                assert_eq!(Some(limit), self.options.memory, "the limit in a refusal");
            }
            count => assert_eq!(count, Ok(UBig::from(self.paths.len())), "count"),
        }
    }

    /// Every other shard comes from a machine that has only the engine in common.
    fn check_shards(&self, of: usize) {
        let machines = [Options { engine: self.options.engine, ..Options::default() }, self.ample()];
        let shard = |index: usize| ratmaze::count_shard(&self.maze, &machines[index % 2], index, of).unwrap();
        let shards: Vec<_> = (1..=of).map(|index| ("", shard(index).to_string().parse().unwrap())).collect();
        assert_eq!(ratmaze::merge(&shards), Ok(UBig::from(self.paths.len())), "{of} shards");
    }

    fn check_single_paths(&self, has_rules: bool) {
        let options = self.ample();
        assert_eq!(answers::first(&self.maze, &self.options).as_ref(), self.paths.first(), "first");
        let shortest = answers::shortest(&self.maze, &options);
        assert_eq!(shortest.as_ref().map(String::len), self.paths.iter().map(String::len).min(), "shortest");
        assert!(shortest.as_ref().is_none_or(|path| self.paths.contains(path)), "{shortest:?} is no path");
        // Under rules, tuning decides which method breaks a tie.
        let other =
            Options { tuning: if has_rules { options.tuning } else { Default::default() }, ..Options::default() };
        assert_eq!(shortest, answers::shortest(&self.maze, &other), "shortest under other options");
    }

    fn check_listings(&self, skip: usize, limit: Option<usize>) {
        assert_eq!(answers::paths(&self.maze, &self.options).collect::<Vec<_>>(), self.paths, "paths");
        let expected: Vec<_> = self.paths.iter().skip(skip).take(limit.unwrap_or(usize::MAX)).cloned().collect();
        let span = Span { skip: skip.into(), limit: limit.map(|limit| limit as u64) };
        let options = if skip == 0 { &self.options } else { &self.ample() };
        assert_eq!(answers::list(&self.maze, options, &span), expected, "list");

        let mut calls = 0;
        let sink = |_: &[u8]| {
            calls += 1;
            ControlFlow::Break(())
        };
        ratmaze::list(&self.maze, &self.options, &Default::default(), sink).unwrap();
        assert_eq!(calls, self.paths.len().min(1), "calls of a sink that breaks");
    }

    fn check_questions(&self) {
        let options = self.ample();
        let mut lengths = BTreeMap::new();
        self.paths.iter().for_each(|path| *lengths.entry(path.len()).or_insert(UBig::ZERO) += UBig::ONE);
        let mut found: Vec<_> = ratmaze::longest(&self.maze, &options).unwrap().into_iter().collect();
        assert_eq!(found.first().map(|path| path.len()), lengths.keys().last().copied(), "longest");
        assert_eq!(ratmaze::lengths(&self.maze, &options), Ok(lengths.into_iter().collect()), "lengths");

        let keep = |path| {
            found.push(path);
            ControlFlow::Continue(())
        };
        ratmaze::sample(&self.maze, &options, 3, self.paths.len() as u64, keep).unwrap();
        assert_eq!(found.len(), if self.paths.is_empty() { 0 } else { 4 }, "the longest path and the samples");
        assert!(found.iter().all(|path| self.paths.contains(&path.to_string())), "{found:?} has one that is no path");

        let (heat, shares) = (ratmaze::heat(&self.maze, &options).unwrap(), self.grid.shares(&self.paths));
        assert_eq!(heat.is_none(), self.paths.is_empty(), "heat");
        assert!(heat.iter().flatten().zip(&shares).all(|(one, other)| (one - other).abs() <= 1e-8 * other), "{heat:?}");
        assert!(heat.iter().flatten().zip(&shares).all(|(&one, &other)| (one == 1.0) == (other == 1.0)), "{heat:?}");
    }

    fn check_visit(&self) {
        let visited = Mutex::new(Vec::new());
        let visitor = |path: &str| {
            visited.lock().unwrap().push(path.to_owned());
            ControlFlow::Continue(())
        };
        ratmaze::visit(&self.maze, &self.options, visitor).unwrap();
        let mut visited = visited.into_inner().unwrap();
        visited.sort();
        assert_eq!(visited, self.paths, "visit");

        let calls = AtomicUsize::new(0);
        let visitor = |_: &str| {
            calls.fetch_add(1, Relaxed);
            ControlFlow::Break(())
        };
        ratmaze::visit(&self.maze, &Options { threads: 1.try_into().ok(), ..self.options.clone() }, visitor).unwrap();
        assert_eq!(calls.into_inner(), self.paths.len().min(1), "calls of a visitor that breaks");
    }
}
