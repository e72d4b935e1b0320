//! Mazes that are graphs: the answers, and what has no meaning for them.

use ratmaze::{
    Cell, Checkpoints, Engine, Error, GraphBuilder, Maze, Method, Move, Moves, Options, Picture, Rules, Steps, UBig,
};

use crate::configurations;
use crate::graph_cases::GraphCase;
use crate::grids::Dice;
use crate::oracle::graph::{Graph, GraphFilter};

/// Every way to work that the graphs are put through.
fn all_options() -> Vec<Options> {
    [configurations::auto(), configurations::dfs(), configurations::listing(), configurations::guided()].concat()
}

/// From `a` to `z`.
fn from_edges(edges: &[(&str, &str, f64)]) -> Result<Maze, Error> {
    let mut graph = GraphBuilder::default();
    edges.iter().try_for_each(|&(one, other, cost)| graph.add_edge(one, other, cost))?;
    graph.build("a", ["z"])
}

fn triangle() -> Maze {
    from_edges(&[("a", "m", 1.0), ("m", "z", 1.0), ("a", "z", 1.0)]).unwrap()
}

#[test]
fn every_answer_is_the_oracles() {
    let (all, mut methods) = (all_options(), Vec::new());
    for seed in 0..600 {
        let mut dice = Dice::new(!seed);
        let case = GraphCase::choose(seed, |bound| dice.below(bound));
        let options = Options { memory: Some(1 << 30), ..all[dice.below(all.len())].clone() };
        let check = std::panic::AssertUnwindSafe(|| case.check(&case.maze(), &options, dice.below(3) * dice.below(20)));
        let method = std::panic::catch_unwind(check)
            .unwrap_or_else(|_| panic!("seed {seed}\n{:?}\n{:?}\n{options:?}", case.graph, case.filter));
        methods.extend(method.filter(|_| case.trails.len() > 1));
    }
    for method in [Method::Dfs, Method::Dag] {
        assert!(methods.iter().filter(|&&it| it == method).count() >= 20, "{method} is seldom tried");
    }
}

#[test]
fn a_vertex_may_have_hundreds_of_edges() {
    let (spokes, goal) = (1..300, 300);
    let edges: Vec<_> = spokes.flat_map(|it| [(0, it, it as u64), (it, goal, it as u64 % 7)]).collect();
    for (is_directed, engine) in [(true, Engine::Auto), (false, Engine::Dfs)] {
        let edges = [&edges[..], &[(298, 299, 1), (299, 298, 1), (1, 290, 0)][usize::from(is_directed)..]].concat();
        let graph = Graph { vertices: goal + 1, edges, is_directed, start: 0, goals: vec![goal] };
        let trails = graph.trails(&GraphFilter::default(), usize::MAX).unwrap();
        let case = GraphCase { graph, filter: GraphFilter::default(), prefix: "v", trails };
        case.check(&case.maze(), &configurations::with_engine(engine), 280);
    }
}

#[test]
fn the_paths_of_a_complete_graph_are_the_arrangements_of_its_other_vertices() {
    let names: Vec<String> = ('a'..='j').chain(['z']).map(String::from).collect();
    let pairs = names.iter().flat_map(|one| names.iter().map(move |other| (one.as_str(), other.as_str(), 1.0)));
    let maze = from_edges(&pairs.collect::<Vec<_>>()).unwrap();
    let arrangements = (1..=names.len() - 2).fold(UBig::ONE, |shorter, vertices| shorter * vertices + UBig::ONE);
    assert_eq!(ratmaze::count(&maze, &Options::default()), Ok(arrangements));
}

#[test]
fn costs_are_decimals_that_tie_where_floats_would_not() {
    let mut maze = from_edges(&[("a", "m", 0.1), ("m", "z", 0.2), ("a", "z", 0.1 + 0.2)]).unwrap();
    maze.set_rules(&Rules { shortest: true, ..Rules::default() }).unwrap();
    assert_eq!(ratmaze::count(&maze, &Options::default()), Ok(2u8.into()));
    let root = from_edges(&[("a", "z", 2f64.sqrt())]).unwrap();
    assert_eq!(root.cost(&root.parse_path("a z").unwrap()).unwrap().to_string(), "1.414213562");
}

#[test]
fn a_graph_that_makes_no_sense_is_refused() {
    for (edges, cause) in [
        (&[("a", "z", -1.0)][..], "from a to z costs -1"),
        (&[("a", "z", f64::NAN)], "NaN"),
        (&[("a", "z", f64::INFINITY)], "finite"),
        (&[("a", "z", 1e-12)], "at least 1e-9"),
        (&[("a", "z", 1e17)], "too great"),
        (&[("a", "z", 1.0), ("z", "a", 2.0)], "but also"),
        (&[("a", "z z", 1.0)], "no blanks"),
        (&[("a", "", 1.0)], "not empty"),
        (&[("a", "y", 1.0)], "no vertex \"z\""),
        (&[], "no vertices"),
    ] {
        let error = from_edges(edges).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let names: Vec<String> = (0..300).map(|number| number.to_string()).collect();
    let chain: Vec<_> = names.array_windows().map(|[one, other]| (one.as_str(), other.as_str(), 9e15)).collect();
    assert!(from_edges(&chain).unwrap_err().to_string().contains("too great"));
}

#[test]
fn what_needs_a_grid_is_refused_and_changes_nothing() {
    let mut maze = triangle();
    let outcomes = [
        maze.add_wall(Cell::new(0, 0), Move::Right),
        maze.set_steps(&Steps { moves: Moves::King, ..Steps::default() }),
        maze.set_steps(&Steps { turn_cost: 1, ..Steps::default() }),
        maze.set_arrows(|_| None),
        maze.set_jumps(|_| 2),
        maze.set_costs(|_| 2),
        maze.set_rules(&Rules { moves: vec![Move::Right], ..Rules::default() }),
        Picture::new(&maze).text(false).map(drop),
        Picture::new(&maze).svg().map(drop),
        Picture::new(&maze).png().map(drop),
        ratmaze::read_scenario(b"0 a.map 3 1 0 0 2 0 2", &maze).map(drop),
    ];
    for outcome in outcomes {
        assert!(matches!(&outcome, Err(Error::Unsupported { cause }) if cause.contains("graph")), "{outcome:?}");
    }
    assert_eq!(maze, triangle());
}

#[test]
fn a_wrong_path_is_told_by_names() {
    let maze = from_edges(&[("a", "m", 1.0), ("m", "z", 1.0)]).unwrap();
    for (text, message) in [
        ("a z", "move 1 of the path, to z from a, follows no edge of the graph"),
        ("a m a", "move 2 of the path, to a from m, revisits a"),
        ("m z", "a path begins with the start, a"),
        ("a q", "the graph has no vertex \"q\""),
    ] {
        assert_eq!(maze.parse_path(text).and_then(|path| maze.walk(&path)).unwrap_err().to_string(), message);
    }
}

#[test]
fn checkpoints_and_shards_tell_graphs_apart_by_their_edges_and_costs() {
    let folder = tempfile::tempdir().unwrap();
    let searching = configurations::with_engine(Engine::Dfs);
    let saving = Options { checkpoints: Some(Checkpoints::new(folder.path())), ..searching.clone() };
    for _ in 0..2 {
        assert_eq!(ratmaze::count(&triangle(), &saving), Ok(2u8.into()));
    }
    let shard = |maze: &Maze, index| ("", ratmaze::count_shard(maze, &searching, index, 2).unwrap());
    for edges in [&[("a", "m", 1.0), ("m", "z", 1.0)][..], &[("a", "m", 1.0), ("m", "z", 1.0), ("a", "z", 3.0)]] {
        let other = from_edges(edges).unwrap();
        assert!(matches!(ratmaze::count(&other, &saving), Err(Error::Checkpoint { .. })));
        assert!(matches!(ratmaze::merge(&[shard(&triangle(), 1), shard(&other, 2)]), Err(Error::Shards { .. })));
    }
}
