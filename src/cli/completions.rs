//! `saltus completions`: a script that completes commands in a shell.

use anyhow::Result;
use clap_complete::Shell;

use super::output;

/// Print the script that lets a shell complete saltus's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus completions bash > saltus.bash
  saltus completions zsh > _saltus")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        // The generator panics if it cannot write, so it is not given standard output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "saltus", &mut script);
        output::stream(|out| out.write_all(&script))
    }
}
