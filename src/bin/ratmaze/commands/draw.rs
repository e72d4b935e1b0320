//! The `draw` command.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ratmaze::{Maze, Picture, Rules};
use same_file::Handle;

use crate::args::Query;
use crate::failure::Failure;
use crate::input::load_walls;
use crate::no_path::no_path;
use crate::{output, progress};

#[derive(Args)]
#[command(mut_arg("json", |json| json.help("With --heat, print the shares as JSON rows instead of a picture")))]
pub struct Request {
    /// Draw these moves from the start, such as DDRR; - reads them from standard input
    #[arg(long, value_name = "MOVES", conflicts_with = "json")]
    path: Option<String>,
    /// Colour each cell by the share of all paths that cross it
    #[arg(long, required_if_eq("json", "true"))]
    heat: bool,
    /// Write a .png or .svg file instead of text
    #[arg(short, long, value_name = "FILE", conflicts_with = "json")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Target::new))]
    output: Option<Target>,
    #[command(flatten)]
    query: Query,
}

pub fn run(Request { query, path, heat, output }: &Request) -> Result<(), Failure> {
    if let Some(target) = output {
        target.check(&query.input.maze)?;
    }
    let path = path.as_deref().map(|moves| read_path(moves, &query.input.maze)).transpose()?;
    let (reading, bad_ends) = load_walls(query)?;
    if reading.maze.is_graph() {
        return Err(Failure::Usage("draw needs a grid, and this is a graph; info describes it".to_owned()));
    } else if !heat && path.is_none() && query.input.rules(&reading.maze)? != Rules::default() {
        return Err(Failure::Usage("rules apply to --heat or --path, and neither is given".to_owned()));
    }
    let path = path.map(|moves| moves.parse()).transpose()?;
    let mut picture = Picture::new(&reading.maze);
    match bad_ends {
        Some(failure) if *heat || path.is_some() => return Err(failure),
        Some(failure) => {
            output::tell(failure);
            picture = picture.without_ends();
        }
        None => {}
    }
    if let Some(path) = &path {
        picture = picture.with_path(path)?;
        if query.input.rules.shortest {
            refuse_unless_cheapest(&reading.maze, path, query)?;
        }
    }
    if *heat {
        let options = query.work.options();
        let Some(shares) = progress::show_during(&options.monitor, || ratmaze::heat(&reading.maze, &options))? else {
            return Err(no_path(&reading));
        };
        if query.json {
            return output::print(&heat_json(&shares, reading.maze.width()));
        }
        picture = picture.with_heat(&shares)?;
    }
    match output {
        Some(target) => target.save(&picture),
        None => output::write(picture.text(wants_colour())?.as_bytes()),
    }
}

fn refuse_unless_cheapest(maze: &Maze, path: &ratmaze::Path, query: &Query) -> Result<(), Failure> {
    let least = ratmaze::shortest(maze, &query.work.options())?.map(|cheapest| maze.cost(&cheapest)).transpose()?;
    let reaches_a_goal = maze.walk(path)?.last().is_some_and(|&end| maze.goals().any(|goal| goal == end));
    if reaches_a_goal && least == Some(maze.cost(path)?) {
        return Ok(());
    }
    Err(Failure::Usage("the path breaks the rules, as it is not one of the shortest".to_owned()))
}

fn read_path(moves: &str, maze: &Path) -> Result<String, Failure> {
    if moves != "-" {
        return Ok(moves.to_owned());
    } else if maze == "-" {
        return Err(Failure::Usage("the maze and --path cannot both come from standard input".to_owned()));
    }
    let moves = io::read_to_string(io::stdin()).map_err(|error| Failure::Open("standard input".to_owned(), error))?;
    // Even the empty path is a line, so the command that should have written one has failed.
    if moves.is_empty() { Err(Failure::Usage("standard input holds no path".to_owned())) } else { Ok(moves) }
}

fn heat_json(shares: &[f64], width: usize) -> String {
    let rows: Vec<_> = shares.chunks(width).collect();
    format!(r#"{{"heat":{}}}"#, serde_json::to_string(&rows).expect("numbers can be serialised"))
}

fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The file that a picture goes to.
#[derive(Clone)]
struct Target {
    file: PathBuf,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Png,
    Svg,
}

impl Target {
    fn new(file: PathBuf) -> Result<Target, &'static str> {
        match file.extension().unwrap_or_default() {
            extension if extension.eq_ignore_ascii_case("png") => Ok(Target { file, form: Form::Png }),
            extension if extension.eq_ignore_ascii_case("svg") => Ok(Target { file, form: Form::Svg }),
            _ => Err("the name must end in .png or .svg"),
        }
    }

    /// Refuses the maze's own file and, as a heat map can take long, one that could not be written afterwards.
    fn check(&self, maze: &Path) -> Result<(), Failure> {
        if self.is_source_of(maze) {
            return Err(Failure::Usage(format!("{} is the maze itself; give -o another name", self.file.display())));
        }
        match File::create_new(&self.file).map(drop) {
            Ok(()) => fs::remove_file(&self.file),
            Err(_) if self.file.is_file() || self.file.is_dir() => {
                File::options().append(true).open(&self.file).map(drop)
            }
            // To open a named pipe now would end its reader's input.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            Err(error) => Err(error),
        }
        .map_err(|error| self.failure(error))
    }

    fn is_source_of(&self, maze: &Path) -> bool {
        let open = |file: &Path| file.is_file().then(|| Handle::from_path(file).ok()).flatten();
        let source = if maze == "-" { Handle::stdin().ok() } else { open(maze) };
        source.is_some() && source == open(&self.file)
    }

    fn save(&self, picture: &Picture) -> Result<(), Failure> {
        let bytes = match self.form {
            Form::Png => picture.png()?,
            Form::Svg => picture.svg()?.into_bytes(),
        };
        fs::write(&self.file, bytes).map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::Save(self.file.display().to_string(), error)
    }
}
