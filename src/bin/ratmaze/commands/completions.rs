//! The `completions` command.

use clap::Command;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

pub fn run(shell: Shell, mut program: Command) -> Result<(), Failure> {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, env!("CARGO_BIN_NAME"), &mut script);
    output::write(&script)
}
