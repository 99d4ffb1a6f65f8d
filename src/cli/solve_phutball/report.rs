//! What the Phutball solver prints: its progress, and its answer.

use std::time::Duration;

use anyhow::Result;
use saltus::engine::Board;
use saltus::phutball::solver::{Check, Progress, Solution, Verdict};
use saltus::store::Output;
use serde_json::json;

use crate::cli::output::{self, grouped};
use crate::cli::position::{AnySize, picture};

/// Saves the proof if there is a file for it, and prints the answer.
pub fn answer(
    board: &Board,
    solution: &Solution,
    seconds: f64,
    proof: Option<Output>,
    json: bool,
) -> Result<()> {
    // The answer may have taken long, so it is printed even if the proof cannot be saved.
    let saved = proof.map(|file| save_proof(solution, file));
    if json {
        let proof = solution.proof.as_ref();
        // Whether the verifier accepts the proof, if there is one to write and read back.
        let valid = saved.as_ref().filter(|it| !matches!(it, Ok(false))).map(Result::is_ok);
        output::json(&json!({
            "result": solution.verdict.name(),
            "plies": solution.plies,
            "move": solution.best_move,
            "plies_at_most": solution.plies.or(proof.map(|proof| proof.longest_line())),
            "lemmas": proof.map(|proof| proof.lemmas()),
            "cutoff": cutoff(solution.verdict),
            "nodes": solution.nodes,
            "seconds": seconds,
            "valid": valid,
        }))?;
    } else {
        output::line(format!("{}\n{}", picture(board), describe(board, solution, seconds)))?;
    }
    saved.transpose().map(drop)
}

/// Writes the proof and checks what was written. Returns whether there was a file to check.
fn save_proof(solution: &Solution, mut file: Output) -> Result<bool> {
    let Some(proof) = &solution.proof else {
        let path = file.path.display();
        output::note(format!("No winning strategy was made, so {path} is not written."));
        return Ok(false);
    };
    file.write(|out| proof.write(out))?;
    // A pipe cannot be read back.
    let Some(path) = file.file().map(|_| &*file.path) else { return Ok(false) };
    crate::cli::verify::check(path, Check::Zones, u64::MAX)?;
    output::note(format!("Wrote and verified {}.", path.display()));
    Ok(true)
}

pub fn cutoff(verdict: Verdict) -> Option<String> {
    match verdict {
        Verdict::Stopped(stop) => Some(stop.to_string()),
        Verdict::Undecided => {
            Some("no win was found for either side, and a draw is not proven".into())
        }
        _ => None,
    }
}

fn describe(board: &Board, solution: &Solution, seconds: f64) -> String {
    let cost = format!("{}, {seconds:.2} s", output::counted(solution.nodes, "position"));
    if let Some(cutoff) = cutoff(solution.verdict) {
        return format!("Unknown: {cutoff} ({cost}).");
    }
    let Some(best) = &solution.best_move else { return "The game is over.".to_owned() };
    let length = match (solution.plies, &solution.proof) {
        (Some(1), _) => " in 1 ply".to_owned(),
        (Some(plies), _) => format!(" in {plies} plies"),
        (None, Some(proof)) => format!(" within {} plies", proof.longest_line()),
        (None, None) => String::new(),
    };
    let mover = AnySize::side_name(board.side_to_move());
    let result = match solution.verdict {
        Verdict::Win => format!("{mover} wins{length}, with {best}"),
        Verdict::Loss => format!("{mover} loses{length}, defending with {best}"),
        _ => format!("It is a draw, which {mover} holds with {best}"),
    };
    let size = solution
        .proof
        .as_ref()
        .map(|proof| format!("\nLemmas in the proof: {}", grouped(proof.lemmas())));
    format!("{result} ({cost}).{}", size.unwrap_or_default())
}

/// Writes a line of progress now and then: often at first, and once a minute in a long solve.
pub fn progress(now: &Progress, elapsed: Duration, last: &mut Option<Duration>) {
    if last.is_none() && now.resumed_nodes > 0 {
        let (nodes, lemmas) = (grouped(now.resumed_nodes), grouped(now.lemmas));
        output::note(format!("Resumed after {nodes} positions, with {lemmas} lemmas."));
    }
    let last = last.get_or_insert_default();
    if elapsed - *last < (*last / 4).clamp(Duration::from_secs(1), Duration::from_secs(60)) {
        return;
    }
    *last = elapsed;
    let goals =
        (now.goals_left > 0).then(|| format!(", {} left", output::counted(now.goals_left, "goal")));
    let goals = goals.unwrap_or_default();
    output::note(format!(
        "{}: round {}, {} for {}; {} positions, {} lemmas{goals}",
        humantime::format_duration(Duration::from_secs(elapsed.as_secs())),
        now.round,
        if now.is_practising { "practising" } else { "searching" },
        AnySize::side_name(now.attacker),
        grouped(now.nodes),
        grouped(now.lemmas),
    ));
}
