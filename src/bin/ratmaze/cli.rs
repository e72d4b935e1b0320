//! The commands, and what the help says of each.

use clap::{Arg, Parser, Subcommand};
use clap_complete::Shell;

use crate::args::Query;
use crate::commands::{count, draw, estimate, find, generate, list, merge, sample};
use crate::examples;

/// Counts, lists and finds the paths through a grid maze or a graph, exactly.
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = examples::PROGRAM)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the exact number of paths from the start to a goal
    #[command(after_help = examples::COUNT)]
    Count(count::Request),
    /// Print every path as its moves, one a line, in D, L, R, U order; in a graph, as its vertices
    #[command(after_help = examples::LIST, mut_arg("json", json_lines))]
    List(list::Request),
    /// Print the first path in D, L, R, U order
    #[command(after_help = examples::FIRST, mut_args(hide_method))]
    First(Query),
    /// Print a path with the fewest moves, or the least cost
    #[command(after_help = examples::SHORTEST, mut_args(hide_method))]
    Shortest(find::ShortestRequest),
    /// Print a path with the most moves, or the greatest cost
    #[command(after_help = examples::LONGEST, mut_args(hide_method))]
    Longest(Query),
    /// Print each length that occurs, a tab, and the number of paths that have it
    #[command(after_help = examples::LENGTHS, mut_args(hide_method))]
    Lengths(Query),
    /// Print uniformly random paths, one a line
    #[command(after_help = examples::SAMPLE, mut_args(hide_method), mut_arg("json", json_lines))]
    Sample(sample::Request),
    /// Estimate the number of paths, with a 95% interval, where it is too expensive to count
    #[command(after_help = examples::ESTIMATE, mut_args(hide_method))]
    Estimate(estimate::Request),
    /// Show how the maze was read, what pruning leaves, and what a count would cost
    #[command(after_help = examples::INFO)]
    Info(Query),
    /// Draw the maze, with a path or a heat map, in the terminal or as PNG or SVG
    #[command(after_help = examples::DRAW, mut_args(hide_method))]
    Draw(draw::Request),
    /// Print a seeded maze as rows of 1 (open) and 0 (wall)
    #[command(subcommand, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
    #[command(after_help = examples::GENERATE)]
    Generate(generate::Kind),
    /// Print the count, from the outputs of count --shard
    #[command(after_help = examples::MERGE)]
    Merge(merge::Request),
    /// Print a script that makes a shell complete commands and options
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
}

/// For a command that picks its own method. It still takes these options, so that one set serves every command.
fn hide_method(arg: Arg) -> Arg {
    if ["engine", "no_prune"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

fn json_lines(json: Arg) -> Arg {
    json.help("Print each path as a JSON object, one a line")
}
