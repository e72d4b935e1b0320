//! Small mazes with every kind of step, and the check of every answer about one. The fuzzer uses both too.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ratmaze::{Cell, Engine, Error, Maze, Method, Move, Moves, Options, Path, Picture, Rules, Span, Steps, UBig, Wrap};

use crate::grids::{Dice, to_maze, to_rules};
use crate::oracle::Filter;
use crate::oracle::steps::{Route, Stepped};

/// The steps of the oracle's search. A maze that takes more gets further walls.
const MOST_STEPS: usize = 3000;

/// By their forecast, for tables that are forced.
const MOST_SECONDS: f64 = 0.05;

/// A maze with few paths can still be far too wide for tables, which are then not forced on it.
pub fn affordable(maze: &Maze, options: &Options) -> Options {
    let mut options = options.clone();
    let info = ratmaze::info(maze, &Options { engine: Engine::Frontier, ..options.clone() });
    if info.is_ok_and(|info| info.forecast.is_some_and(|it| it.seconds > MOST_SECONDS)) {
        (options.engine, options.tuning.sparse) = (Engine::Auto, None);
    }
    options
}

#[derive(Debug)]
pub struct Case {
    pub stepped: Stepped,
    pub filter: Filter,
    pub only_shortest: bool,
    /// The oracle's, in order.
    pub routes: Vec<Route>,
}

impl Case {
    /// `below` makes each choice.
    pub fn choose(seed: u64, mut below: impl FnMut(usize) -> usize) -> Case {
        let mut dice = Dice::new(seed);
        let moves = ["straight", "straight", "straight", "king", "octile", "knight"][below(6)];
        let cells = ["", "arrows", "costs", "costs", "jumps"][below(if moves == "octile" { 4 } else { 5 })];
        let (height, width) = [(3, 3), (3, 4), (4, 4), (5, 5), (2, 6), (1, 5), (6, 3), (2, 12), (6, 6)][below(9)];
        let between = if moves == "straight" && cells != "jumps" { 10 * below(2) } else { 0 };
        let grid = dice.grid(height, width, 10 * below(3), between);
        let (least, span) = [(1, 2), (0, 3), (1, 9), (0, 12)][below(4)];
        let numbers = (0..height).map(|_| (0..width).map(|_| (least + dice.below(span)) as u32).collect()).collect();
        let wrap =
            [(false, false), (false, false), (false, false), (false, true), (true, false), (true, true)][below(6)];
        let mut stepped =
            Stepped { grid, moves, wrap, portals: Vec::new(), cells, numbers, turn_cost: [0, 0, 1, 7][below(4)] };
        let mut place = || (dice.below(height), dice.below(width));
        stepped.portals = (0..[0, 0, 1, 3][below(4)]).map(|_| (place(), place())).collect();

        let letters = ["DLRU", "DLRU", "DLRU", "DLRU", "DR", "DLR", "LU", "DRU"][below(8)];
        let mut filter =
            Filter { min_length: 0, max_length: None, cover: false, via: Vec::new(), moves: letters.into() };
        let mut redraws = [20, 20, 20, 0][below(4)];
        let all = loop {
            let open = &stepped.grid.open;
            stepped.portals.retain(|&(one, other)| one != other && open[one.0][one.1] && open[other.0][other.1]);
            match stepped.routes(&filter, MOST_STEPS) {
                // Ends that are drawn blindly seldom have a choice of paths.
                Some(routes) if routes.len() < 2 && redraws > 0 => {
                    redraws -= 1;
                    (stepped.grid.start, stepped.grid.goals[0]) = (place(), place());
                }
                Some(routes) => break routes,
                None => {
                    let wall @ (row, col) = place();
                    stepped.grid.open[row][col] &= wall == stepped.grid.start || wall == stepped.grid.goals[0];
                }
            }
        };
        // The rules mostly fit one of the paths.
        if let Some(Route { places, .. }) = all.get(dice.below(all.len().max(1))).filter(|_| below(2) == 1) {
            filter.via = (0..[0, 0, 1, 2, 8][below(5)]).map(|_| places[dice.below(places.len())]).collect();
            filter.via.extend((below(8) == 7).then(|| (dice.below(height), dice.below(width))));
            filter.min_length = if below(3) == 2 { places.len().saturating_sub(below(4)) } else { 0 };
            filter.max_length =
                (below(2) == 1).then(|| (places.len() + below(4)).saturating_sub(2).max(filter.min_length));
            filter.cover = below(8) == 7;
        }
        let mut routes = stepped.routes(&filter, MOST_STEPS).expect("rules do not lengthen the search");
        let only_shortest = below(3) == 2;
        if let Some(least) = routes.iter().map(|route| route.cost).min_by(|one, other| one.compare(*other)) {
            routes.retain(|route| !only_shortest || route.cost == least);
        }
        Case { stepped, filter, only_shortest, routes }
    }

    pub fn maze(&self) -> Maze {
        let Stepped { grid, moves, wrap, portals, cells, numbers, turn_cost } = &self.stepped;
        let (mut maze, number) = (to_maze(grid), |cell: Cell| numbers[cell.row][cell.col]);
        let arrows = [None, Some(Move::Down), Some(Move::Left), Some(Move::Right), Some(Move::Up)];
        match *cells {
            "arrows" => maze.set_arrows(|cell| arrows.get(number(cell) as usize).copied().flatten()).unwrap(),
            "jumps" => maze.set_jumps(number).unwrap(),
            "costs" => maze.set_costs(number).unwrap(),
            _ => {}
        }
        let steps = Steps {
            moves: Moves::parse(moves).unwrap().0.unwrap(),
            wrap: [[Wrap::None, Wrap::Columns], [Wrap::Rows, Wrap::Both]][usize::from(wrap.0)][usize::from(wrap.1)],
            portals: portals.iter().map(|&(one, other)| [one, other].map(|(row, col)| Cell::new(row, col))).collect(),
            turn_cost: *turn_cost,
        };
        maze.set_steps(&steps).unwrap();
        maze.set_rules(&Rules { shortest: self.only_shortest, ..to_rules(&self.filter) }).unwrap();
        maze
    }

    /// Holds every answer to the oracle's, and gives the engine that counts.
    pub fn check(&self, options: &Options, skip: usize) -> Option<Method> {
        let maze = &self.maze();
        let options = &affordable(maze, options);
        assert!(ratmaze::why_no_path(maze).is_none() || self.routes.is_empty(), "a reason, but a path");
        let method = ratmaze::info(maze, &Options { engine: Engine::Auto, ..options.clone() }).unwrap().method;
        self.check_counts(maze, options, 1 + skip % 3);
        self.check_listings(maze, options, skip);
        self.check_extremes(maze, options);
        self.check_shares(maze, options);
        method
    }

    fn check_counts(&self, maze: &Maze, options: &Options, shards: usize) {
        let count = UBig::from(self.routes.len());
        match ratmaze::count(maze, options) {
            Err(Error::Unsupported { .. }) if options.engine == Engine::Frontier && self.only_shortest => {}
            found => {
                assert_eq!(found.as_ref(), Ok(&count), "count");
                let shard = |index| ratmaze::count_shard(maze, options, index, shards).unwrap().to_string();
                let shards: Vec<_> = (1..=shards).map(|index| ("", shard(index).parse().unwrap())).collect();
                assert_eq!(ratmaze::merge(&shards), Ok(count), "shards");
            }
        }
        let mut lengths = BTreeMap::new();
        self.routes.iter().for_each(|route| *lengths.entry(route.places.len() - 1).or_insert(UBig::ZERO) += UBig::ONE);
        assert_eq!(ratmaze::lengths(maze, options), Ok(lengths.into_iter().collect()), "lengths");
    }

    fn check_listings(&self, maze: &Maze, options: &Options, skip: usize) {
        let lines = |routes: &[Route]| routes.iter().map(|route| route.text.clone() + "\n").collect::<String>();
        let paths: Vec<Path> = ratmaze::paths(maze, options).map(Result::unwrap).collect();
        assert_eq!(paths.iter().map(|path| format!("{path}\n")).collect::<String>(), lines(&self.routes), "paths");
        assert!(paths.is_sorted(), "the order of paths");
        assert_eq!(ratmaze::first(maze, options).unwrap().as_ref(), paths.first(), "first");

        let mut by_cost = self.routes.clone();
        by_cost.sort_by(|one, other| one.cost.compare(other.cost));
        for (routes, is_by_cost) in [(&self.routes, false), (&by_cost, true)] {
            let (span, mut text) = (Span { skip: skip.into(), limit: None }, String::new());
            let sink = |lines: &[u8]| {
                text += str::from_utf8(lines).unwrap();
                ControlFlow::Continue(())
            };
            let list = if is_by_cost { ratmaze::list_shortest_first } else { ratmaze::list };
            list(maze, options, &span, sink).unwrap();
            assert_eq!(text, lines(routes.get(skip..).unwrap_or_default()), "list, by cost: {is_by_cost}");
        }

        let visited = std::sync::Mutex::new(Vec::new());
        let visitor = |text: &str| {
            visited.lock().unwrap().push(text.parse::<Path>().unwrap());
            ControlFlow::Continue(())
        };
        ratmaze::visit(maze, options, visitor).unwrap();
        let mut visited = visited.into_inner().unwrap();
        visited.sort();
        assert_eq!(visited, paths, "visit");
    }

    /// The oracle's route for a path that the library has found, after a check of all that the library says of it.
    fn route_of(&self, maze: &Maze, path: &Path) -> &Route {
        let route = self.routes.iter().find(|route| route.text == path.to_string()).expect("it is one of the paths");
        assert!(maze.walk(path).unwrap().iter().map(|cell| (cell.row, cell.col)).eq(route.places.iter().copied()));
        assert!((f64::from(maze.cost(path).unwrap()) - route.cost.value()).abs() < 1e-9, "the cost of {path}");
        route
    }

    fn check_extremes(&self, maze: &Maze, options: &Options) {
        let costs = || self.routes.iter().map(|route| route.cost);
        let cost_of = |path: Option<Path>| path.map(|path| self.route_of(maze, &path).cost);
        let shortest = ratmaze::shortest(maze, options).unwrap();
        if let Some(path) = &shortest {
            assert!(Picture::new(maze).with_path(path).unwrap().svg().is_ok());
        }
        assert_eq!(cost_of(shortest), costs().min_by(|one, other| one.compare(*other)), "shortest");
        match ratmaze::longest(maze, options) {
            Err(Error::Unsupported { .. }) if self.stepped.turn_cost > 0 => {}
            longest => {
                assert_eq!(cost_of(longest.unwrap()), costs().max_by(|one, other| one.compare(*other)), "longest")
            }
        }
    }

    fn check_shares(&self, maze: &Maze, options: &Options) {
        let mut drawn = 0;
        let take = |path| {
            self.route_of(maze, &path);
            drawn += 1;
            ControlFlow::Continue(())
        };
        ratmaze::sample(maze, options, 3, self.routes.len() as u64, take).unwrap();
        assert_eq!(drawn, if self.routes.is_empty() { 0 } else { 3 }, "samples");

        let heat = ratmaze::heat(maze, options).unwrap();
        assert_eq!(heat.is_none(), self.routes.is_empty(), "heat");
        for (index, &share) in heat.iter().flatten().enumerate() {
            let place = (index / maze.width(), index % maze.width());
            let visits = self.routes.iter().filter(|route| route.places.contains(&place)).count();
            let expected = visits as f64 / self.routes.len() as f64;
            assert!(
                (share - expected).abs() <= 1e-8 * expected && (share == 1.0) == (expected == 1.0),
                "heat {heat:?}"
            );
        }
    }
}
