//! `saltus solve phutball`: who wins, with a proof.

mod report;
mod study;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use saltus::engine::{Board, GameKind, Position, Variant};
use saltus::game::Outcome;
use saltus::phutball::solver::{
    Error, Problem, Progress, ProofShards, Solution, SolveOptions, Verdict, merge, solve,
    solve_shard,
};
use saltus::runtime::{Control, Shard};
use saltus::store::{FileKind, Output, Outputs};
use serde_json::json;

use super::flags::{
    BudgetFlags, MemoryFlag, OverwriteFlag, memory_default, parse_duration, thread_count,
};
use super::position::{Posed, PositionFlags, only};
use super::problems::{self, SolverAnswer};
use super::{output, progress};
use study::StudyFlags;

/// Prove a Phutball position won, lost or drawn
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus solve phutball --size 9 --proof 9x9.proof
  saltus solve phutball --position \"3/3/x2/1x1/2x/2o/3 d\"
  saltus solve phutball --size 7 --all-moves
  saltus solve phutball --size 7x1 --csv 7x1.csv
  saltus solve phutball --size 15 --time 1s --threads 2 --checkpoint 15x15.checkpoint")]
#[command(mut_arg("hash", memory_default("2048")))]
#[command(mut_arg("kind", only("phutball")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    prover: ProverFlags,
    /// Prove only part I of N, into --checkpoint; `saltus merge` puts the parts together
    #[arg(long, value_name = "I/N", requires = "checkpoint", conflicts_with = "proof")]
    shard: Option<Shard>,
    #[command(flatten)]
    study: StudyFlags,
}

/// How the prover runs, in a solve or in a merge.
#[derive(clap::Args)]
pub struct ProverFlags {
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    /// Seeds the self-play that tunes the search of a long solve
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
            Posed::Several(_) if self.prover.has_files() || self.study.is_given() => {
                bail!("the file has several games: choose one with --game")
            }
            Posed::Several(games) => {
                return problems::solve_all(*games, GameKind::Phutball, json, |it| self.answer(it));
            }
        };
        let (problem, prover) = (problem(&board)?, &self.prover);
        let outputs = prover.overwrite.outputs(&self.position.game.file);
        if self.study.is_given() {
            return self.study.run((&board, &problem), &prover.options(), outputs, json);
        }
        let (solution, seconds, proof) =
            prover.run(outputs, |options, control, report| match self.shard {
                Some(shard) => solve_shard(&problem, shard, options, control, report),
                None => solve(&problem, options, control, report),
            })?;
        match self.shard {
            Some(shard) => print_shard(shard, &solution, seconds, json),
            None => report::answer(&board, &solution, seconds, proof, json),
        }
    }

    /// For one problem of several.
    fn answer(&self, board: &Board) -> Result<SolverAnswer> {
        let limits = problems::or_usual(self.prover.budget.limits());
        let options = SolveOptions { limits, ..self.prover.options() };
        let solution = solve(&problem(board)?, &options, &progress::interruptible(), |_| ())?;
        let outcome = match solution.verdict {
            Verdict::Win => Some(Outcome::Win(board.side_to_move())),
            Verdict::Loss => Some(Outcome::Win(board.side_to_move().opponent())),
            Verdict::Draw => Some(Outcome::Draw),
            _ => None,
        };
        Ok(SolverAnswer { outcome, plies: solution.plies, best: solution.best_move })
    }
}

impl ProverFlags {
    pub fn has_files(&self) -> bool {
        self.proof.is_some() || self.checkpoint.is_some()
    }

    /// Joins the shards of a proof.
    pub fn merge(&self, paths: &[PathBuf], json: bool) -> Result<()> {
        let shards = ProofShards::open(paths)?;
        let Problem { start, rules, mut played, .. } = shards.problem();
        let variant = Variant::Phutball { size: start.size(), options: rules };
        let board = Board::at(&variant, Position::Phutball(played.pop().unwrap_or(start)))?;
        let outputs = self.overwrite.outputs(shards.paths());
        let (solution, seconds, proof) =
            self.run(outputs, |options, control, report| merge(&shards, options, control, report))?;
        report::answer(&board, &solution, seconds, proof, json)
    }

    /// Claims the files and does the work. Returns its seconds too, and the file for the proof.
    fn run(
        &self,
        mut outputs: Outputs,
        work: impl FnOnce(
            &SolveOptions,
            &Control,
            &mut (dyn FnMut(Progress) + Send),
        ) -> Result<Solution, Error>,
    ) -> Result<(Solution, f64, Option<Output>)> {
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
        let solution = work(&self.options(), &progress::interruptible(), &mut |now| {
            report::progress(&now, started.elapsed(), &mut reported);
        })?;
        Ok((solution, started.elapsed().as_secs_f64(), proof))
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

fn print_shard(shard: Shard, solution: &Solution, seconds: f64, json: bool) -> Result<()> {
    let cutoff =
        report::cutoff(solution.verdict).filter(|_| solution.verdict != Verdict::Undecided);
    if json {
        return output::json(&json!({
            "shard": shard,
            "finished": cutoff.is_none(),
            "cutoff": cutoff,
            "nodes": solution.nodes,
            "seconds": seconds,
        }));
    }
    let cost = format!("{}, {seconds:.2} s", output::counted(solution.nodes, "position"));
    output::line(match cutoff {
        None => format!("Shard {shard} is finished ({cost})."),
        Some(cutoff) => format!("Shard {shard}: {cutoff} ({cost}). The same command goes on."),
    })
}
