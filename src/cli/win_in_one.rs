//! `saltus win-in-one`: whether the mover has a winning jump.

use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use saltus::game::{Outcome, Point, Side};
use saltus::phutball::theorem::{Verdict, WinningJump, win_in_one_within};
use saltus::phutball::{Options, Setup};
use saltus::store::Output;
use serde_json::{Value, json};

use super::flags::{BudgetFlags, MemoryFlag, SvgFlags};
use super::position::{AnySize, PositionFlags, any_size, only};
use super::{output, progress};

/// Decide whether the mover has a winning jump, on a board of any size
///
/// Both answers are exact. The problem is NP-complete, so on some large boards the search reaches
/// a limit on time, nodes or memory, and the answer is then unknown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus win-in-one phutball --position \"5/3x1/2x2/1x3/1o3/5/5 u\"
  saltus win-in-one phutball --file examples/phutball/men50.txt --time 1min --svg jump.svg")]
#[command(mut_arg("kind", |kind| only("phutball")(kind).default_value(None).required(true).hide(false)))]
#[command(mut_arg("size", any_size))]
#[command(mut_arg("file", |file| file.help("A file with the position or with recorded games; `-` is standard input")))]
#[command(mut_arg("moves", |moves| moves.help("Moves to play first, such as \"h11 h12\"")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    svg: SvgFlags,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let svg = self.svg.claim(self.position.game.file.as_ref())?;
        let AnySize { setup, options, outcome } = self.position.pitch()?;
        let answer = match outcome {
            Some(_) => DeciderRun { verdict: Verdict::NoWinningJump, nodes: 0, seconds: 0.0 },
            None => DeciderRun::find(&setup, options, self.budget, &self.memory),
        };
        // The answer may have taken long, so it is printed even if the picture cannot be saved.
        let style = self.svg.style();
        let saved = svg.map(|svg| answer.draw(setup.picture(answer.landings(), &style), svg));
        if json {
            output::json(&answer.json("win"))?;
        } else {
            output::line(describe(&answer, setup.side_to_move(), outcome))?;
        }
        saved.unwrap_or(Ok(()))
    }
}

fn describe(answer: &DeciderRun, mover: Side, outcome: Option<Outcome>) -> String {
    let name = AnySize::side_name;
    let (mover, cost) = (name(mover), answer.cost());
    match (outcome, &answer.verdict) {
        (Some(Outcome::Win(side)), _) => format!("The game is over: {} has won.", name(side)),
        (Some(Outcome::Draw), _) => "The game is over: it is drawn by repetition.".to_owned(),
        (None, Verdict::Win(jump)) => format!("{mover} has a winning jump ({cost}):\n{jump}"),
        (None, Verdict::NoWinningJump) => format!(
            "{mover} has no winning jump in this move ({cost}).\n\
             This says nothing about who wins the game."
        ),
        (None, Verdict::Unknown(stop)) => {
            format!("It is unknown whether {mover} has a winning jump: {stop} ({cost}).")
        }
    }
}

/// One run of the decider.
pub struct DeciderRun {
    pub verdict: Verdict,
    nodes: u64,
    seconds: f64,
}

impl DeciderRun {
    pub fn find(setup: &Setup, options: Options, budget: BudgetFlags, memory: &MemoryFlag) -> Self {
        let start = Instant::now();
        let decision = progress::watch("nodes searched", |control| {
            win_in_one_within(setup, options, budget.limits(), memory.bytes(), control)
        });
        let seconds = start.elapsed().as_secs_f64();
        Self { verdict: decision.verdict, nodes: decision.nodes, seconds }
    }

    pub fn jump(&self) -> Option<&WinningJump> {
        if let Verdict::Win(jump) = &self.verdict { Some(jump) } else { None }
    }

    pub fn landings(&self) -> &[Point] {
        self.jump().map_or(&[], WinningJump::landings)
    }

    /// Saves the board with the jump. Without an answer, it does not replace an earlier picture.
    pub fn draw(&self, picture: impl Display, mut svg: Output) -> Result<()> {
        let mut draft = svg.draft()?;
        write!(draft, "{picture}")?;
        if self.win().is_some() {
            return Ok(draft.finish()?);
        }
        output::note(format!("The board alone is drawn in {}.", draft.finish_partial()?.display()));
        Ok(())
    }

    fn win(&self) -> Option<bool> {
        (!matches!(self.verdict, Verdict::Unknown(_))).then(|| self.jump().is_some())
    }

    pub fn cost(&self) -> String {
        format!("{}, {:.2} s", output::counted(self.nodes, "node"), self.seconds)
    }

    /// The fields of the search, with its yes or no under the name `question`.
    pub fn json(&self, question: &str) -> Value {
        let cutoff = if let Verdict::Unknown(why) = self.verdict { Some(why) } else { None };
        json!({
            question: self.win(),
            "move": self.jump().map(WinningJump::to_string),
            "cutoff": cutoff.map(|why| why.to_string()),
            "nodes": self.nodes,
            "seconds": self.seconds,
        })
    }
}
