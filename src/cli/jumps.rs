//! `saltus jumps`: how many jumps a Phutball position has.

use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;

use super::flags::{MemoryFlag, memory_default};
use super::output::{self, counted, grouped};
use super::position::{PositionFlags, only};
use super::progress;

/// Count a Phutball position's jump sequences, their distinct outcomes and their landing points
#[derive(clap::Args)]
#[command(after_help = "Example:\n  saltus jumps phutball --moves \"h11 i11 i12\"")]
#[command(mut_arg("kind", |kind| only("phutball")(kind).default_value(None).required(true).hide(false)))]
#[command(mut_arg("hash", memory_default("2048")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    memory: MemoryFlag,
}

#[derive(Serialize)]
struct Json {
    paths: Option<u128>,
    distinct: Option<u64>,
    landings: Option<u32>,
    seconds: f64,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = self.position.board()?;
        let (counts, seconds) = progress::watch("distinct jumps", |control| {
            let started = Instant::now();
            (board.count_jumps(self.memory.megabytes(), control), started.elapsed().as_secs_f64())
        });
        let counts = counts.context("the position is not one of Phutball")??;
        if json {
            return output::json(&Json {
                paths: counts.complete.then_some(counts.paths),
                distinct: counts.complete.then_some(counts.distinct),
                landings: counts.complete.then_some(counts.landings),
                seconds,
            });
        }
        output::line(format!(
            "{}{}, {} distinct, {}, in {seconds:.3} s",
            if counts.complete { "" } else { "Stopped. At least " },
            counted(counts.paths, "sequence"),
            grouped(counts.distinct),
            counted(counts.landings, "landing point"),
        ))
    }
}
