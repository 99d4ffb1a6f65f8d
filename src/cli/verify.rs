//! `saltus verify`: checks a Phutball proof.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use saltus::phutball::solver::{Check, Verified, verify_within};
use serde_json::json;

use super::flags::MemoryFlag;
use super::output::grouped;
use super::position::Pitch;
use super::{input, output, progress};

/// Check a proof from `solve phutball --proof`, by the plain rules
#[derive(clap::Args)]
#[command(after_help = "Example:
  saltus solve phutball --size 7 --proof 7x7.proof
  saltus verify 7x7.proof --full")]
pub struct Args {
    /// The proof; `-` is standard input
    path: PathBuf,
    /// Also play the strategy against every legal move, with no shortcut. Slow above 11x11
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    memory: MemoryFlag,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let checked = check(
            &self.path,
            if self.full { Check::Full } else { Check::Zones },
            self.memory.bytes(),
        );
        match (&checked, json) {
            (Ok(proved), false) => output::line(describe(proved))?,
            (Ok(proved), true) => output::json(&json!({
                "valid": true,
                "position": proved.position.to_string(),
                "goal": proved.rules.goal.to_string(),
                "corner_exit": proved.rules.corner_exit,
                "winner": Pitch::side_name(proved.winner).to_lowercase(),
                "result": if proved.winner == proved.position.side_to_move() { "win" } else { "loss" },
                "move": proved.first_move,
                "plies_at_most": proved.longest_line,
                "lemmas": proved.lemmas,
                "defences": proved.defences,
            }))?,
            (Err(error), true) => {
                output::json(&json!({ "valid": false, "error": format!("{error:#}") }))?
            }
            (Err(_), false) => {}
        }
        checked.map(drop)
    }
}

pub fn check(path: &Path, check: Check, memory: u64) -> Result<Verified> {
    let file = BufReader::new(input::open(path)?);
    progress::watch("checking", |control| verify_within(file, check, memory, control))
        .with_context(|| format!("{} is not accepted", input::name(path)))
}

fn describe(proved: &Verified) -> String {
    let Verified { position, rules, .. } = proved;
    let first = proved.first_move.as_ref().map(|first| format!(", starting with {first}"));
    let played =
        proved.defences.map(|count| format!("\nDefences  {} played, all beaten", grouped(count)));
    format!(
        "The proof is valid.\n\
         Position  {position} ({})\n\
         Rules     {rules}\n\
         Winner    {}{}\n\
         Plies     at most {}\n\
         Lemmas    {}{}",
        position.size(),
        Pitch::side_name(proved.winner),
        first.unwrap_or_default(),
        proved.longest_line,
        grouped(proved.lemmas),
        played.unwrap_or_default(),
    )
}
