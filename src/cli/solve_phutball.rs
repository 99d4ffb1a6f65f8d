//! `saltus solve phutball`: who wins, with a proof.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use saltus::engine::{Board, GameKind, Variant};
use saltus::game::Outcome;
use saltus::phutball::solver::{Check, Problem, Progress, Solution, SolveOptions, Verdict, solve};
use saltus::store::{FileKind, Output};
use serde_json::json;

use super::flags::{
    BudgetFlags, MemoryFlag, OverwriteFlag, memory_default, parse_duration, thread_count,
};
use super::output::grouped;
use super::position::{Pitch, Posed, PositionFlags, only, picture};
use super::problems::{self, Answer};
use super::{output, progress};

/// Prove a Phutball position won, lost or drawn
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus solve phutball --size 9 --proof 9x9.proof
  saltus solve phutball --position \"3/3/x2/1x1/2x/2o/3 d\"
  saltus solve phutball --size 15 --time 1s --threads 2 --checkpoint 15x15.checkpoint")]
#[command(mut_arg("hash", memory_default("2048")))]
#[command(mut_arg("kind", only("phutball")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    /// Seeds the self-play that teaches the search which moves to try first
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the winner's strategy, for `saltus verify`
    #[arg(long, value_name = "PATH")]
    proof: Option<PathBuf>,
    /// Save the search here as it goes, and resume from here if the file exists
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = match self.position.posed()? {
            Posed::One(board) => *board,
            Posed::Several(_) if self.proof.is_some() || self.checkpoint.is_some() => {
                bail!("the file has several games: choose one with --game, to save its proof")
            }
            Posed::Several(games) => {
                return problems::solve_all(*games, GameKind::Phutball, json, |it| self.answer(it));
            }
        };
        let problem = problem(&board)?;
        let mut outputs = self.overwrite.outputs(&self.position.game.file);
        let proof = outputs.claim_any(self.proof.as_deref(), FileKind::Proof)?;
        let mut checkpoint =
            outputs.claim_any(self.checkpoint.as_deref(), FileKind::ProofCheckpoint)?;
        // Only `--overwrite` lets a file of another kind get this far.
        if let Some(file) =
            checkpoint.as_mut().filter(|file| file.was_filled && !file.holds_its_kind())
        {
            file.write_text("")?;
        }

        let (started, mut reported) = (Instant::now(), None);
        let solution = solve(&problem, &self.options(), &progress::interruptible(), |now| {
            report(&now, started.elapsed(), &mut reported);
        })?;
        let seconds = started.elapsed().as_secs_f64();

        // The answer may have taken long, so it is printed even if the proof cannot be saved.
        let saved = proof.map(|file| save_proof(&solution, file));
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
            output::line(format!("{}\n{}", picture(&board), describe(&board, &solution, seconds)))?;
        }
        saved.transpose().map(drop)
    }

    /// For one problem of several.
    fn answer(&self, board: &Board) -> Result<Answer> {
        let limits = problems::or_usual(self.budget.limits());
        let options = SolveOptions { limits, ..self.options() };
        let solution = solve(&problem(board)?, &options, &progress::interruptible(), |_| ())?;
        let outcome = match solution.verdict {
            Verdict::Win => Some(Outcome::Win(board.side_to_move())),
            Verdict::Loss => Some(Outcome::Win(board.side_to_move().opponent())),
            Verdict::Draw => Some(Outcome::Draw),
            _ => None,
        };
        Ok(Answer { outcome, plies: solution.plies, best: solution.best_move })
    }

    fn options(&self) -> SolveOptions {
        let usual = SolveOptions::default();
        SolveOptions {
            limits: self.budget.limits(),
            threads: self.threads,
            memory: self.memory.bytes(),
            seed: self.seed,
            wants_proof: self.proof.is_some(),
            checkpoint: self.checkpoint.clone(),
            checkpoint_interval: self.checkpoint_every.unwrap_or(usual.checkpoint_interval),
        }
    }
}

fn problem(board: &Board) -> Result<Problem> {
    let at = |ply| board.position_at(ply)?.phutball();
    let (Variant::Phutball { options: rules, .. }, Some(start)) = (board.variant(), at(0)) else {
        bail!("the position is not one of Phutball");
    };
    let mut problem = Problem::new(start, rules);
    problem.played = (1..).map_while(at).collect();
    Ok(problem)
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
    super::verify::check(path, Check::Zones, u64::MAX)?;
    output::note(format!("Wrote and verified {}.", path.display()));
    Ok(true)
}

fn cutoff(verdict: Verdict) -> Option<String> {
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
    let mover = Pitch::side_name(board.side_to_move());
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
fn report(now: &Progress, elapsed: Duration, last: &mut Option<Duration>) {
    if last.is_none() && now.resumed_nodes > 0 {
        let (nodes, lemmas) = (grouped(now.resumed_nodes), grouped(now.lemmas));
        output::note(format!("Resumed after {nodes} positions, with {lemmas} lemmas."));
    }
    let last = last.get_or_insert_default();
    if elapsed - *last < (*last / 4).clamp(Duration::from_secs(1), Duration::from_secs(60)) {
        return;
    }
    *last = elapsed;
    output::note(format!(
        "{}: round {}, {} for {}; {} positions, {} lemmas",
        humantime::format_duration(Duration::from_secs(elapsed.as_secs())),
        now.round,
        if now.is_practising { "practising" } else { "searching" },
        Pitch::side_name(now.attacker),
        grouped(now.nodes),
        grouped(now.lemmas),
    ));
}
