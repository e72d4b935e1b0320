//! The examples that end each help text. A test runs every line.

pub const PROGRAM: &str = "Examples:
  ratmaze generate looped 21x41 > maze.txt  # make a maze to try
  ratmaze count maze.txt
  ratmaze list maze.txt --limit 3
  ratmaze shortest maze.txt | ratmaze draw maze.txt --path -
  ratmaze count --help                      # a command's options and examples";

pub const COUNT: &str = "Examples:
  ratmaze count maze.txt
  echo '[[1,1],[1,1]]' | ratmaze count -
  ratmaze count maze.txt --start 0,2 --goal 4,4 --max-length 80
  ratmaze count maze.txt --moves king --shortest
  printf 'a b\\nb c\\na c' | ratmaze count - --format edges --start a --goal c  # a graph
  ratmaze count maze.txt --memory 2GB --checkpoint saves  # run it again to resume";

pub const LIST: &str = "Examples:
  ratmaze list maze.txt --limit 10
  ratmaze list maze.txt --skip 100 --limit 10 --json
  ratmaze generate open 4x4 | ratmaze list - --moves DR  # only down and right
  ratmaze list maze.txt --shortest-first --limit 5       # the five best routes";

pub const FIRST: &str = "Examples:
  ratmaze first maze.txt
  ratmaze generate open 5x5 | ratmaze first - --cover  # through every cell";

pub const SHORTEST: &str = "Examples:
  ratmaze shortest maze.txt
  ratmaze shortest maze.txt --goal 4,4 --goal 10,0  # to the nearer goal
  ratmaze shortest maze.txt --moves octile --json   # with diagonals, and its cost
  printf '1 9 1\\n1 1 1' | ratmaze shortest - --cells costs --turn-cost 2
  printf 'a b 1\\nb c 2.5\\na c 4' | ratmaze shortest - --format arcs --start a --goal c";

pub const LONGEST: &str = "Examples:
  ratmaze longest maze.txt
  ratmaze longest maze.txt | ratmaze draw maze.txt --path -";

pub const LENGTHS: &str = "Examples:
  ratmaze lengths maze.txt
  ratmaze lengths maze.txt --max-length 120 --json";

pub const SAMPLE: &str = "Examples:
  ratmaze sample maze.txt
  ratmaze sample maze.txt -n 5 --seed 1  # the same five on every run";

pub const ESTIMATE: &str = "Examples:
  ratmaze estimate maze.txt --time 1min
  ratmaze generate open 24x24 | ratmaze estimate - --samples 3200 --seed 1";

pub const INFO: &str = "Examples:
  ratmaze info maze.txt
  ratmaze generate open 16x16 | ratmaze info - --memory 50MB  # would a count fit?";

pub const DRAW: &str = "Examples:
  ratmaze draw maze.txt
  ratmaze draw maze.txt --heat -o heat.png
  ratmaze shortest maze.txt | ratmaze draw maze.txt --path - -o path.svg";

pub const GENERATE: &str = "Examples:
  ratmaze generate open 8x8
  ratmaze generate scatter 20x40 --wall-percent 25 --seed 7
  ratmaze generate looped 21x41 --openings 30 | ratmaze count -";

pub const MERGE: &str = "Examples:
  ratmaze count maze.txt --shard 1/2 > 1.shard  # on one machine
  ratmaze count maze.txt --shard 2/2 > 2.shard  # on another
  ratmaze merge 1.shard 2.shard";

pub const COMPLETIONS: &str = "Examples:
  source <(ratmaze completions bash)       # put this in ~/.bashrc
  ratmaze completions zsh > _ratmaze       # move it to a folder in $fpath
  ratmaze completions fish > ratmaze.fish  # move it to ~/.config/fish/completions";
