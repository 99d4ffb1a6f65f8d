//! `saltus verify`: checks a Phutball proof, and plays through it.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use saltus::engine::load::Loader;
use saltus::engine::{Board, Position, Variant};
use saltus::game::Outcome;
use saltus::phutball::solver::{Check, ProofStep, Strategy, Verified, verify_within};
use saltus::record::Record;
use saltus::store::FileKind;
use serde_json::json;

use super::flags::{MemoryFlag, OverwriteFlag};
use super::output::grouped;
use super::position::AnySize;
use super::{UsageError, input, output, progress};

/// Check a proof from `solve phutball --proof`, by the plain rules
#[derive(clap::Args)]
#[command(after_help = "Example:
  saltus solve phutball --size 7 --proof 7x7.proof
  saltus verify 7x7.proof --full
  saltus verify 7x7.proof --defences d3 --record 7x7.pdn")]
pub struct Args {
    /// The proof; `-` is standard input
    path: PathBuf,
    /// Also play the strategy against every legal move, with no shortcut. Slow above 11x11
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    memory: MemoryFlag,
    /// Moves of the loser to try, such as "d3 c5"; the winner's reply to each is shown
    #[arg(long, value_name = "MOVES")]
    defences: Option<String>,
    /// Write the main line, after any --defences, as a game record; - prints it instead of the report
    #[arg(long, value_name = "PATH")]
    record: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

/// A game in which the winner follows the proof.
struct ProofLine {
    steps: Vec<ProofStep>,
    /// How many of the loser's moves the user chose.
    tried: usize,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let is_printed = self.record.as_ref().is_some_and(|path| path == "-");
        ensure!(
            !(is_printed && json),
            UsageError("--record - and --json both need standard output".into())
        );
        let file = self.record.as_deref().filter(|_| !is_printed);
        let file = self.overwrite.outputs([&self.path]).claim_any(file, FileKind::Games)?;
        let defences = Loader::default().moves(self.defences.as_deref().unwrap_or_default());
        let defences = defences.map_err(|it| anyhow!("defence {}: {}", it.number, it.cause))?;
        let checked = self.read();
        if let (Err(error), true) = (&checked, json) {
            output::json(&json!({ "valid": false, "error": format!("{error:#}") }))?;
        }
        let (proved, strategy) = checked?;
        let steps = strategy.map(|strategy| strategy.line(&defences)).transpose()?;
        let line = steps.map(|steps| ProofLine { steps, tried: defences.len() });
        if let Some(line) = line.as_ref().filter(|_| self.record.is_some()) {
            let record = line.record(&proved)?;
            let Some(mut file) = file else { return output::stream(|out| write!(out, "{record}")) };
            file.write_text(record)?;
        }
        if !json {
            let played = line.map(|line| line.describe()).unwrap_or_default();
            return output::line(describe(&proved) + &played);
        }
        let mut report = json!({
            "valid": true,
            "position": proved.position.to_string(),
            "goal": proved.rules.goal.to_string(),
            "corner_exit": proved.rules.corner_exit,
            "winner": AnySize::side_name(proved.winner).to_lowercase(),
            "result": if proved.winner == proved.position.side_to_move() { "win" } else { "loss" },
            "move": proved.first_move,
            "plies_at_most": proved.longest_line,
            "lemmas": proved.lemmas,
            "defences": proved.defences,
        });
        if let Some(line) = line {
            report["line"] = line.steps.iter().map(|step| &*step.text).collect();
            report["replies"] =
                line.replies().map(|(_, reply)| reply.map(|it| &*it.text)).collect();
        }
        output::json(&report)
    }

    /// The strategy takes more memory, so it is kept only to play through it.
    fn read(&self) -> Result<(Verified, Option<Strategy>)> {
        let (how, memory) =
            (if self.full { Check::Full } else { Check::Zones }, self.memory.bytes());
        if self.defences.is_none() && self.record.is_none() {
            return Ok((check(&self.path, how, memory)?, None));
        }
        let file = BufReader::new(input::open(&self.path)?);
        let strategy =
            progress::watch("checking", |control| Strategy::read(file, how, memory, control))
                .with_context(|| format!("{} is not accepted", input::name(&self.path)))?;
        Ok((strategy.verified().clone(), Some(strategy)))
    }
}

impl ProofLine {
    /// Each defence that the user tried, and the reply unless it was an own goal.
    fn replies(&self) -> impl Iterator<Item = (&ProofStep, Option<&ProofStep>)> {
        let defences = self.steps.iter().enumerate().filter(|(_, step)| !step.is_reply);
        defences.take(self.tried).map(|(ply, defence)| (defence, self.steps.get(ply + 1)))
    }

    fn describe(&self) -> String {
        let replies = self.replies().map(|(ProofStep { text, .. }, reply)| match reply {
            None => format!("\nTried     {text}, an own goal"),
            Some(ProofStep { text: reply, plies_left: 0, .. }) => {
                format!("\nTried     {text}, and {reply} scores")
            }
            Some(ProofStep { text: reply, plies_left, .. }) => {
                format!("\nTried     {text}, and {reply} wins within {plies_left} more plies")
            }
        });
        let moves: Vec<_> = self.steps.iter().map(|step| &*step.text).collect();
        format!("{}\nLine      {}", replies.collect::<String>(), moves.join(" "))
    }

    fn record(&self, proved: &Verified) -> Result<Record> {
        let variant = Variant::Phutball { size: proved.position.size(), options: proved.rules };
        let mut record =
            Board::at(&variant, Position::Phutball(proved.position.clone()))?.blank_record();
        for ProofStep { text, is_reply, plies_left, .. } in &self.steps {
            let note = (*is_reply && *plies_left > 0)
                .then(|| format!("wins within {plies_left} more plies"));
            record.push(text, note.as_deref());
        }
        record.set_result(Some(Outcome::Win(proved.winner)));
        Ok(record)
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
        AnySize::side_name(proved.winner),
        first.unwrap_or_default(),
        proved.longest_line,
        grouped(proved.lemmas),
        played.unwrap_or_default(),
    )
}
