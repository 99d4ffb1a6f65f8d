//! `saltus moves`: the legal moves.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use saltus::perft::Counting;
use saltus::runtime::Control;

use super::flags::{CountingFlag, MemoryFlag, memory_default};
use super::output;
use super::position::PositionFlags;

/// List the legal moves, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  saltus moves checkers --position W:WK14:B10,11,18,19")]
#[command(mut_arg("hash", memory_default("2048")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    counting: CountingFlag,
    #[command(flatten)]
    memory: MemoryFlag,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = self.position.board()?;
        let (counting, control) = (self.counting.counting(), Control::default());
        // The list is streamed, so a refusal has to come before any of it is printed.
        if counting == Counting::Distinct {
            board.count_jumps(self.memory.megabytes(), &control).transpose()?;
        }
        let mut listed = Ok(());
        output::stream(|out| {
            let mut written = if json { write!(out, "{{\"moves\":[") } else { Ok(()) };
            let mut separator = "";
            listed = board.for_each_move(counting, self.memory.megabytes(), &control, &mut |mv| {
                written = match json {
                    true => write_item(out, std::mem::replace(&mut separator, ","), &mv),
                    false => writeln!(out, "{mv}"),
                };
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            written?;
            if json && listed.is_ok() { writeln!(out, "]}}") } else { Ok(()) }
        })?;
        Ok(listed?)
    }
}

fn write_item(out: &mut dyn Write, separator: &str, mv: &str) -> io::Result<()> {
    out.write_all(separator.as_bytes())?;
    Ok(serde_json::to_writer(out, mv)?)
}
