//! A peg game's position, with the exact value of every rule.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::job::Job;
use super::refusal::{Refusal, Result};
use crate::game::{Game, Notation};
use crate::pegs::{Error, Pegs, Solution, SolveOptions, Value};
use crate::runtime::Limits;

const MAX_PEGS: usize = 32;
const MAX_RULES: usize = 200;
const MAX_DISKS: u64 = 1_000_000;
const TIME: Duration = Duration::from_secs(20);
const MEMORY: u64 = 512 << 20;

/// The table of the last game, by its TOML, so that a move does not solve it again.
#[derive(Default)]
pub(super) struct LastSolved(Mutex<Option<(String, Arc<Solution>)>>);

#[derive(Deserialize)]
pub(super) struct PegsRequest {
    toml: String,
    moves: Vec<String>,
}

impl LastSolved {
    pub(super) fn describe(&self, question: PegsRequest, job: &Job) -> Result<serde_json::Value> {
        let solution = self.solve(question.toml, job)?;
        let game = solution.game();
        let mut position = game.start();
        for text in &question.moves {
            position = game.play(&position, &game.parse_move(&position, text)?);
        }
        let verdict = |value: Value| json!({ "result": value.name(), "plies": value.plies() });
        // A rule's value is for the player who uses it, if it is legal.
        let rules = (1..).zip(game.rules()).map(|(number, changes): (u32, _)| {
            let text = number.to_string();
            let after = game.parse_move(&position, &text).map(|mv| game.play(&position, &mv));
            let value = after.ok().and_then(|after| solution.value(&after));
            let one_ply_earlier = |value: Value| Value::from_plies(value.plies().map(|n| n + 1));
            json!({ "text": text, "changes": changes, "value": value.map(one_ply_earlier).map(verdict) })
        });
        Ok(json!({
            "counts": position.counts(),
            "turn": game.side_to_move(&position) as u8,
            "value": verdict(solution.value(&position).ok_or(Error::ForeignPosition)?),
            "rules": Vec::from_iter(rules),
            "best": solution.best_move(&position).map(|mv| mv.to_string()),
            "states": solution.states(),
        }))
    }

    fn solve(&self, toml: String, job: &Job) -> Result<Arc<Solution>> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, solution)) = last().as_ref().filter(|(solved, _)| *solved == toml) {
            return Ok(Arc::clone(solution));
        }
        let game = Pegs::from_toml(&toml)?;
        if game.pegs() > MAX_PEGS || game.rules().len() > MAX_RULES || game.disks() > MAX_DISKS {
            return Err(beyond_the_page(format!(
                "the page shows up to {MAX_PEGS} pegs, {MAX_RULES} rules and {MAX_DISKS} disks"
            )));
        }
        let options = SolveOptions {
            threads: job.settings.threads,
            limits: Limits::time(TIME),
            memory: MEMORY,
            ..SolveOptions::default()
        };
        let solution = Solution::solve(&game, &game.start(), &options, job.control);
        let solution = Arc::new(solution.map_err(beyond_the_page)?);
        *last() = Some((toml, Arc::clone(&solution)));
        Ok(solution)
    }
}

fn beyond_the_page(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!("{cause}; `saltus solve pegs` takes larger games"))
}
