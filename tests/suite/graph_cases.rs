//! Small graphs, and the check of every answer about one. The fuzzer uses both too.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use ratmaze::{Cell, Effort, Engine, Error, GraphBuilder, Maze, Method, Options, Path, Rules, Span, UBig};

use crate::grids::Dice;
use crate::oracle::graph::{Graph, GraphFilter, Trail};
use crate::stepped_cases::affordable;

/// The steps of the oracle's search. A graph that takes more loses edges.
const MOST_STEPS: usize = 2000;
/// The oracle's costs are in tenths, which floats do not hold exactly.
const UNIT: u64 = 10;

#[derive(Debug)]
pub struct GraphCase {
    pub graph: Graph,
    pub filter: GraphFilter,
    /// Each vertex is called this, and then its number.
    pub prefix: &'static str,
    /// The oracle's, in order.
    pub trails: Vec<Trail>,
}

impl GraphCase {
    /// `below` makes each choice.
    pub fn choose(seed: u64, mut below: impl FnMut(usize) -> usize) -> GraphCase {
        let mut dice = Dice::new(seed);
        let mut graph = choose_graph(&mut dice, &mut below);
        let mut redraws = [10, 10, 10, 0][below(4)];
        let all = loop {
            match graph.trails(&GraphFilter::default(), MOST_STEPS) {
                // Ends that are drawn blindly seldom have a choice of paths.
                Some(trails) if trails.len() < 2 && redraws > 0 => {
                    redraws -= 1;
                    (graph.start, graph.goals[0]) = (dice.below(graph.vertices), dice.below(graph.vertices));
                }
                Some(trails) => break trails,
                None => graph.edges.truncate(graph.edges.len() * 9 / 10),
            }
        };
        let mut filter = GraphFilter { only_shortest: below(4) == 3, ..GraphFilter::default() };
        // The rules mostly fit one of the paths.
        if let Some(Trail { vertices, .. }) = all.get(dice.below(all.len().max(1))).filter(|_| below(2) == 1) {
            filter.via = (0..[0, 0, 1, 2, 8][below(5)]).map(|_| vertices[dice.below(vertices.len())]).collect();
            filter.via.extend((below(8) == 7).then(|| dice.below(graph.vertices)));
            filter.min_length = if below(3) == 2 { vertices.len().saturating_sub(below(4)) } else { 0 };
            filter.max_length =
                (below(2) == 1).then(|| (vertices.len() + below(4)).saturating_sub(2).max(filter.min_length));
            filter.cover = below(6) == 5;
        }
        let prefix = ["", "v", "é→\"", "a-name-that-is-longer-than-what-a-listing-copies-at-once-"][below(4)];
        let trails = graph.trails(&filter, MOST_STEPS).expect("rules do not lengthen the search");
        GraphCase { graph, filter, prefix, trails }
    }

    pub fn name(&self, vertex: usize) -> String {
        format!("{}{}", self.prefix, vertex + 1)
    }

    /// Each edge as its two names and its cost.
    pub fn edges(&self) -> impl Iterator<Item = (String, String, f64)> {
        self.graph.edges.iter().map(|&(from, to, cost)| (self.name(from), self.name(to), cost as f64 / UNIT as f64))
    }

    pub fn maze(&self) -> Maze {
        let (graph, mut builder) = (&self.graph, GraphBuilder::default());
        (0..graph.vertices).for_each(|vertex| builder.add_vertex(&self.name(vertex)).unwrap());
        let add = if graph.is_directed { GraphBuilder::add_arc } else { GraphBuilder::add_edge };
        self.edges().for_each(|(from, to, cost)| add(&mut builder, &from, &to, cost).unwrap());
        let goals: Vec<String> = graph.goals.iter().map(|&goal| self.name(goal)).collect();
        self.with_rules(builder.build(&self.name(graph.start), goals.iter().map(String::as_str)).unwrap())
    }

    pub fn with_rules(&self, mut maze: Maze) -> Maze {
        let GraphFilter { min_length, max_length, cover, ref via, only_shortest: shortest } = self.filter;
        let via = via.iter().map(|&vertex| maze.cell_named(&self.name(vertex)).unwrap()).collect();
        maze.set_rules(&Rules { min_length, max_length, cover, via, shortest, ..Rules::default() }).unwrap();
        maze
    }

    /// Holds every answer about `maze`, which is this graph, to the oracle's. Gives the engine that counts.
    pub fn check(&self, maze: &Maze, options: &Options, skip: usize) -> Option<Method> {
        assert!(ratmaze::why_no_path(maze).is_none() || self.trails.is_empty(), "a reason, but a path");
        let options = &affordable(maze, options);
        self.check_counts(maze, options, 1 + skip % 3);
        self.check_listings(maze, options, skip);
        self.check_single_paths(maze, options);
        self.check_heat(maze, options);
        ratmaze::info(maze, &Options { engine: Engine::Auto, ..options.clone() }).unwrap().method
    }

    fn text(&self, trail: &Trail) -> String {
        trail.vertices.iter().map(|&vertex| self.name(vertex)).collect::<Vec<_>>().join(" ")
    }

    fn check_counts(&self, maze: &Maze, options: &Options, shards: usize) {
        let count = UBig::from(self.trails.len());
        match ratmaze::count(maze, options) {
            Err(Error::Unsupported { .. }) if options.engine == Engine::Frontier && self.filter.only_shortest => {}
            found => {
                assert_eq!(found.as_ref(), Ok(&count), "count");
                let shard = |index| ratmaze::count_shard(maze, options, index, shards).unwrap().to_string();
                let shards: Vec<_> = (1..=shards).map(|index| ("", shard(index).parse().unwrap())).collect();
                assert_eq!(ratmaze::merge(&shards).as_ref(), Ok(&count), "shards");
            }
        }
        // A graph is counted or refused, and never sampled.
        match ratmaze::estimate(maze, options, Effort::Samples(1000), 1) {
            Err(Error::Unsupported { .. }) => {}
            found => assert_eq!(found.unwrap().exact, Some(count), "estimate"),
        }
        let mut lengths = BTreeMap::new();
        for trail in &self.trails {
            *lengths.entry(trail.vertices.len() - 1).or_insert(UBig::ZERO) += UBig::ONE;
        }
        assert_eq!(ratmaze::lengths(maze, options), Ok(lengths.into_iter().collect()), "lengths");
    }

    fn check_listings(&self, maze: &Maze, options: &Options, skip: usize) {
        let texts = |trails: &[Trail]| trails.iter().map(|trail| self.text(trail)).collect::<Vec<_>>();
        let paths: Vec<Path> = ratmaze::paths(maze, options).map(Result::unwrap).collect();
        assert_eq!(paths.iter().map(|path| maze.path_text(path)).collect::<Vec<_>>(), texts(&self.trails), "paths");
        assert_eq!(ratmaze::first(maze, options).unwrap().as_ref(), paths.first(), "first");

        let mut by_cost = self.trails.clone();
        by_cost.sort_by_key(|trail| trail.cost);
        for (trails, is_by_cost) in [(&self.trails, false), (&by_cost, true)] {
            let (span, mut text) = (Span { skip: skip.into(), limit: None }, String::new());
            let sink = |lines: &[u8]| {
                text += str::from_utf8(lines).unwrap();
                ControlFlow::Continue(())
            };
            let list = if is_by_cost { ratmaze::list_shortest_first } else { ratmaze::list };
            list(maze, options, &span, sink).unwrap();
            let expected: String = texts(trails).into_iter().skip(skip).map(|line| line + "\n").collect();
            assert_eq!(text, expected, "list, by cost: {is_by_cost}");
        }

        let visited = Mutex::new(Vec::new());
        let visitor = |text: &str| {
            visited.lock().unwrap().push(maze.parse_path(text).unwrap());
            ControlFlow::Continue(())
        };
        ratmaze::visit(maze, options, visitor).unwrap();
        let mut visited = visited.into_inner().unwrap();
        visited.sort();
        assert_eq!(visited, paths, "visit");
    }

    /// The oracle's cost for a path that the library has found, after a check of all that the library says of it.
    fn cost_of(&self, maze: &Maze, path: &Path) -> u64 {
        let cells = maze.walk(path).unwrap();
        let is_it = |trail: &&Trail| trail.vertices.iter().map(|&it| Cell::new(0, it)).eq(cells.iter().copied());
        let cost = self.trails.iter().find(is_it).expect("it is one of the paths").cost;
        assert_eq!(f64::from(maze.cost(path).unwrap()), cost as f64 / UNIT as f64, "the cost of {path}");
        cost
    }

    fn check_single_paths(&self, maze: &Maze, options: &Options) {
        let costs = || self.trails.iter().map(|trail| trail.cost);
        let cost_of = |path: Result<Option<Path>, Error>| path.unwrap().map(|path| self.cost_of(maze, &path));
        assert_eq!(cost_of(ratmaze::shortest(maze, options)), costs().min(), "shortest");
        assert_eq!(cost_of(ratmaze::longest(maze, options)), costs().max(), "longest");

        let mut drawn = 0;
        let take = |path| {
            self.cost_of(maze, &path);
            drawn += 1;
            ControlFlow::Continue(())
        };
        ratmaze::sample(maze, options, 3, self.trails.len() as u64, take).unwrap();
        assert_eq!(drawn, if self.trails.is_empty() { 0 } else { 3 }, "samples");
    }

    fn check_heat(&self, maze: &Maze, options: &Options) {
        let heat = ratmaze::heat(maze, options).unwrap();
        assert_eq!(heat.as_ref().map(Vec::len), (!self.trails.is_empty()).then_some(self.graph.vertices), "heat");
        for (vertex, &share) in heat.iter().flatten().enumerate() {
            let visits = self.trails.iter().filter(|trail| trail.vertices.contains(&vertex)).count();
            let expected = visits as f64 / self.trails.len() as f64;
            assert!((share - expected).abs() <= 1e-8 * expected && (share == 1.0) == (expected == 1.0), "{heat:?}");
        }
    }
}

fn choose_graph(dice: &mut Dice, below: &mut impl FnMut(usize) -> usize) -> Graph {
    let (vertices, is_directed) = ([5, 6, 7, 8, 4, 10, 12, 18, 24, 70, 1, 2][below(12)], below(2) == 1);
    let goals = (0..[1, 1, 1, 3][below(4)]).map(|_| dice.below(vertices)).collect();
    let mut graph = Graph { vertices, edges: Vec::new(), is_directed, start: dice.below(vertices), goals };
    // Costs that are all 1, often free, often equal, or of every size.
    let (least, span, factor) = [(1, 1, UNIT), (1, 1, UNIT), (0, 3, UNIT), (1, 4, 1), (0, 99, 1 << 33 | 1)][below(5)];
    let (edges, has_no_cycle) = (vertices * (3 + below(8)) / 2, is_directed && below(2) == 1);
    // Pruning leaves little of a large random graph, unless a path runs through all of it.
    let chain = if below(2) == 1 { vertices - 1 } else { 0 };
    if chain > 0 {
        (graph.start, graph.goals[0]) = (0, chain);
    }
    for edge in 0..edges {
        let (one, other) = if edge < chain { (edge, edge + 1) } else { (dice.below(vertices), dice.below(vertices)) };
        let (from, to) = if has_no_cycle { (one.min(other), one.max(other)) } else { (one, other) };
        let cost = graph.step(from, to).unwrap_or((least + dice.below(span) as u64) * factor);
        graph.edges.push((from, to, cost));
    }
    graph
}
