//! DIMACS files and lists of edges, as people save them.

use ratmaze::{End, Error, Format, Maze, Options, ReadOptions, Rules};

use crate::graph_cases::GraphCase;
use crate::grids::Dice;

const SQUARE: &str = "p edge 4 4\ne 1 2\ne 1 3\ne 2 4\ne 3 4\nt 1 4\n";

fn read_list(text: &str, format: Format, start: &str, goals: &[String]) -> Result<Maze, Error> {
    let (start, goals) = (Some(End::Symbol(start.into())), goals.iter().cloned().map(End::Symbol).collect());
    let options = ReadOptions { format: Some(format), start, goals, ..ReadOptions::default() };
    ratmaze::read(text.as_bytes(), &options).map(|reading| reading.maze)
}

/// From `a` to `c`.
fn read_edges(text: &str) -> Result<Maze, Error> {
    read_list(text, Format::Edges, "a", &["c".into()])
}

fn paths(maze: &Maze) -> Vec<String> {
    ratmaze::paths(maze, &Options::default()).map(|path| maze.path_text(&path.unwrap())).collect()
}

fn assert_refused(outcome: Result<Maze, Error>, line: usize, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.starts_with(&format!("line {line}: ")) && message.contains(cause), "{message}");
}

#[test]
fn a_graph_that_is_written_down_has_the_oracles_answers() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let case = GraphCase::choose(!seed, |bound| dice.below(bound));
        let (graph, is_dimacs) = (&case.graph, case.prefix.is_empty() && !case.graph.is_directed);
        let lines =
            |kind| case.edges().map(|(from, to, cost)| format!("{kind}{from} {to} {cost}\n")).collect::<String>();
        let (format, text) = if is_dimacs {
            (Format::Dimacs, format!("p edge {} {}\n{}", graph.vertices, graph.edges.len(), lines("e ")))
        } else {
            // The loops give the vertices their order.
            let loops: String = (0..graph.vertices).map(|it| format!("{0} {0}\n", case.name(it))).collect();
            (if graph.is_directed { Format::Arcs } else { Format::Edges }, loops + &lines(""))
        };
        let goals: Vec<String> = graph.goals.iter().map(|&goal| case.name(goal)).collect();
        let maze = read_list(&text, format, &case.name(graph.start), &goals).unwrap();
        case.check(&case.with_rules(maze), &Options::default(), 0);
    }
}

#[test]
fn dimacs_is_read_however_it_is_saved() {
    let clean: Maze = SQUARE.parse().unwrap();
    assert_eq!(paths(&clean), ["1 2 4", "1 3 4"]);
    for text in [
        format!("c a square\nc\n\n{SQUARE}c the end\n\n"),
        format!("\u{feff}{}", SQUARE.replace('\n', "\r\n")),
        format!("# a square\n{}", SQUARE.replace('\n', " # remark\n")),
        format!("t 1 4\n{SQUARE}e 2 1\ne 1 2\ne 3 3"),
        SQUARE.replace(' ', "\t").replace('\n', " \n  "),
        SQUARE.replace("edge 4 4", "col 4 2"),
        SQUARE.replace("e 1 2\ne 1 3", "e 3 1 1.0\ne 2 1"),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
    let with_isolated: Maze = SQUARE.replace("edge 4", "edge 900").parse().unwrap();
    assert_eq!((paths(&with_isolated), with_isolated.open_cells()), (paths(&clean), 900));
}

#[test]
fn a_fault_in_dimacs_is_named_with_its_line() {
    for (old, new, line, cause) in [
        ("4 4", "4 5", 1, "5 edges are declared, but the file has 4"),
        ("4 4", "4", 1, "p edge N M"),
        ("4 4", "1000000000 4", 1, "far more"),
        ("4 4", "99999999999999999999999 4", 1, "far more"),
        ("e 1 3", "e 0 3", 3, "from 1 to 4"),
        ("e 1 3", "e 1 5", 3, "no vertex \"5\""),
        ("e 1 3", "e 1", 3, "expected `e U V`"),
        ("e 1 3", "e 1 3 -2", 3, "costs -2"),
        ("e 1 3", "e 2 1 7", 3, "costs 7, but also 1 on line 2"),
        ("t 1 4", "t 1 9", 6, "no vertex \"9\""),
        ("t 1 4", "t 1 4\nt 1 3", 7, "contradicts"),
        ("t 1 4", "l -1", 6, "no whole number"),
        ("t 1 4", "p edge 2 0", 6, "one graph"),
    ] {
        assert_refused(SQUARE.replace(old, new).parse(), line, cause);
    }
    assert_eq!(SQUARE.replace("t 1 4", "").parse::<Maze>(), Err(Error::GraphWithoutEnds));
}

#[test]
fn the_greatest_length_of_a_file_holds_under_any_rules() {
    let mut maze: Maze = format!("{SQUARE}e 2 3\ne 1 4\nl 2").parse().unwrap();
    assert_eq!(paths(&maze), ["1 2 4", "1 3 4", "1 4"]);
    for (max_length, count) in [(Some(1), 1), (None, 3), (Some(3), 3)] {
        maze.set_rules(&Rules { max_length, ..Rules::default() }).unwrap();
        assert_eq!(paths(&maze).len(), count);
    }
    let error = maze.set_rules(&Rules { min_length: 3, ..Rules::default() }).unwrap_err();
    assert!(error.to_string().contains("that the file gives, 2"), "{error}");
}

#[test]
fn a_list_of_edges_is_read_however_it_is_saved() {
    let clean = read_edges("a b\nb c 2.5\na c").unwrap();
    for text in [
        "\u{feff}# rooms\r\n\r\na\tb\r\n  b   c 2.50 # stairs\r\n% more\r\na c 1\r\n",
        "a b\nb a\nb b\nb c 25e-1\na c\na b",
        "a,b,\nb,c,2.5\n,,\na,c,",
        "Source, Target, Weight\na, b, 1\nb, c, 2.5\na, c, 1",
        "\"from\",\"to\"\n\"a\",\"b\"\n\"b\",\"c\",2.5\n\"a\",\"c\"",
        "a b {}\nb c {'weight': 2.5}\na c {}",
        "a b {'color': 'dark red'}\nb c {'age': 3, 'weight': np.float64(2.5), 'color': '#f00'} # stairs\na c {}",
        "a,b,{}\nb,c,{'weight': 2.5, 'color': 'red'}\na,c,{}",
        "src,dst\na,b\nb,c,2.5\na,c",
        "u,v,weight\na,b,1\nb,c,2.5\na,c,1",
        "node1 node2 weight\na b 1\nb c 2.5\na c 1",
        "Node 1,Node 2,Cost\na,b,1\nb,c,2.5\na,c,1",
        ",source,target,weight\n0,a,b,1\n1,b,c,2.5\n2,a,c,1",
        "\"\",\"here\",\"there\",\"km\"\n\"1\",\"a\",\"b\",1\n\"2\",\"b\",\"c\",2.5\n\"3\",\"a\",\"c\",1",
    ] {
        assert_eq!(read_edges(text).as_ref(), Ok(&clean), "{text}");
    }
    // A PBM picture begins like this.
    assert_eq!(paths(&read_edges("P1 a\nP1 c").unwrap()), ["a P1 c"]);
    assert_eq!(paths(&read_edges("a 0,1\n0,1 c").unwrap()), ["a 0,1 c"]);
    assert_eq!(paths(&read_edges("source target\na source\ntarget c").unwrap()), ["a source target c"]);
}

#[test]
fn a_fault_in_a_list_of_edges_is_named_with_its_line() {
    for (line, cause) in [
        ("b", "two names"),
        ("b c 1 2", "two names"),
        ("dining room c", "\"c\" stands where a cost may"),
        ("b c 1,5", "no number"),
        ("b c {'length': 7}", "data=['KEY']"),
        ("b c {'old': {'age': 1, 'weight': 7}}", "data=False"),
        ("b c nan", "finite"),
        ("c a 2", "costs 2, but also 1 on line 1"),
    ] {
        assert_refused(read_edges(&format!("a c\n\n{line}")), 3, cause);
    }
    assert_refused(read_edges("a,c\ndining room,c"), 2, "no blanks");
    assert!(read_edges("# nothing").unwrap_err().to_string().contains("no vertices"));
}

#[test]
fn a_first_line_with_two_readings_is_refused_with_advice_that_works() {
    let read = |text: &str| read_list(text, Format::Edges, "1", &["5".into()]);
    let edges = "1 2\n2 3\n3 5\n1 4";
    for (first, count_as_edge) in [("5 4", 2), ("9 4", 1), ("here there", 1)] {
        assert_refused(read(&format!("{first}\n{edges}")), 1, "begin it with #; if it is an edge, write it twice");
        assert_eq!(paths(&read(&format!("#{first}\n{edges}")).unwrap()), ["1 2 3 5"]);
        assert_eq!(paths(&read(&format!("{first}\n{first}\n{edges}")).unwrap()).len(), count_as_edge);
    }
    for (text, cause) in [
        ("6 2\n0 1 7\n1 5 7", "6 vertices and 2 edges"),
        ("u v\n1 a\na 5", "write it twice"),
        ("here,there,km\n1,5,2", "no number; if this line is a heading, remove it or begin it with #"),
        ("weight,source,target\n2,1,5", "first two columns"),
        ("\tsource\ttarget\n0\t1\t2\n1\t2\t5", "index=False"),
    ] {
        assert_refused(read(text), 1, cause);
    }
    // Each misses one mark of a size or a heading.
    for first in ["5 3", "4 4", "5 4 1", "5 4 {}", "5 5\n0 1", "shed shed", "u v 2", "u v\nv 1"] {
        assert!(read(&format!("{first}\n{edges}")).unwrap().cell_named(first.split(' ').next().unwrap()).is_ok());
    }
}

#[test]
fn a_tuple_is_one_name() {
    for text in [
        "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}",
        "(0, 0)\t(0, 1)\n(0,1) (1,1) 1",
        "(0, 0),(0, 1),{}\n(0, 1),(1, 1),{}",
        ",source,target\n0,\"(0, 0)\",\"(0, 1)\"\n1,\"(0, 1)\",\"(1, 1)\"",
    ] {
        let maze = read_list(text, Format::Edges, "(0, 0)", &["(1,1)".into()]).unwrap();
        assert_eq!(paths(&maze), ["(0,0) (0,1) (1,1)"], "{text}");
    }
    assert_eq!(paths(&read_edges("a (é\n(é b)\nb) c").unwrap()), ["a (é b) c"]);
}

#[test]
fn dimacs_for_shortest_paths_has_arcs_with_costs() {
    let text = "c roads\np sp 3 4\na 1 2 4\na 2 1 9\na 2 3 5\na 3 1 1\nt 1 3\n";
    for format in [None, Some(Format::Dimacs), Some(Format::Arcs)] {
        let reading = ratmaze::read(text.as_bytes(), &ReadOptions { format, ..ReadOptions::default() }).unwrap();
        assert_eq!((reading.format, paths(&reading.maze)), (Format::Arcs, vec!["1 2 3".to_owned()]));
        let path = reading.maze.parse_path("1 2 3").unwrap();
        assert_eq!(reading.maze.cost(&path).unwrap().to_string(), "9");
    }
    assert_refused(text.replace("3 4", "3 5").parse(), 2, "5 edges are declared");
    assert_refused(format!("{text}e 1 3").parse(), 8, "expected `a U V COST`");
    assert_eq!(paths(&read_list("p sp\nsp c", Format::Arcs, "p", &["c".into()]).unwrap()), ["p sp c"]);
}

#[cfg(feature = "cli")]
mod command {
    use super::SQUARE;
    use crate::cli::{assert_fails, run};

    const FLOORS: &str = "hall \"lift\\ 0.5\n\"lift\\ 1,2,3 2\nhall 1,2,3 4\nshed yard\n";
    const ENDS: &str = "- --format edges --start hall --goal 1,2,3";

    #[test]
    fn names_stay_text_in_json() {
        let lines =
            [r#"{"cost":2.5,"length":2,"path":"hall \"lift\\ 1,2,3"}"#, r#"{"cost":4,"length":1,"path":"hall 1,2,3"}"#];
        assert!(run(&format!("list {ENDS} --json"), FLOORS).1.lines().eq(lines));
        assert_eq!(run("first - --goal 1 --json", SQUARE).1, "{\"length\":0,\"path\":\"1\"}\n");
        let info: serde_json::Value = serde_json::from_str(&run("info - --json", SQUARE).1).unwrap();
        assert_eq!(serde_json::json!([info["start"], info["goals"], info["edges"]]).to_string(), r#"["1",["4"],4]"#);
    }

    #[test]
    fn messages_call_vertices_by_name() {
        assert_fails(&format!("first {ENDS} --via shed"), FLOORS, 1, &["no path can visit shed"]);
        assert_fails(&format!("first {ENDS} --via moon"), FLOORS, 2, &["--via", "no vertex \"moon\""]);
        assert_fails("first - --format edges --start hall --goal yard", FLOORS, 1, &["do not lead from hall"]);
        assert_fails("count - --format arcs", FLOORS, 2, &["--start NAME", "--goal NAME"]);
        assert_fails("count - --start 1 --goal 3", "1 2\n2 3\n3 40\n", 2, &["--format edges"]);
        assert_fails("count - --start 1 --goal 3", "40 3\n1 2\n2 3\n3 40\n", 2, &["--format edges"]);
    }

    #[test]
    fn info_needs_no_ends() {
        let (status, out, _) = run("info - --format arcs", FLOORS);
        assert_eq!((status, out.as_str()), (0, "format      arcs\nvertices    5\narcs        4\n"));
    }

    #[test]
    fn what_needs_a_grid_is_refused() {
        for args in [
            "draw -",
            "draw - --heat --json",
            "count - --moves king",
            "count - --moves DR",
            "count - --wrap both",
            "count - --portal 0,0:0,3",
            "count - --portal P",
            "count - --cells costs",
            "count - --wall 1",
            "count - --scale 2",
            "shortest - --turn-cost 1",
            "shortest - --scenario Cargo.toml",
        ] {
            assert_fails(args, SQUARE, 2, &["graph"]);
        }
    }
}
