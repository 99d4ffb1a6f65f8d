//! `saltus ladder`: the ratings of the levels.

use anyhow::{Result, ensure};
use saltus::arena::{Ladder, Rung};
use saltus::engine::Level;
use serde_json::json;

use super::flags::thread_count;
use super::position::GameFlags;
use super::{UsageError, output, progress};

/// Print the rating of each level, or measure them again
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus ladder checkers
  saltus ladder phutball --size 9 --measure --games 100 --to 1")]
#[command(mut_arg("file", |file| file.hide(true)))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Play each level against the one 0.2 below
    #[arg(long)]
    measure: bool,
    /// Games for each step [default: as many as the built-in ladder has]
    #[arg(long, value_name = "N", requires = "measure")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100_000))]
    games: Option<u32>,
    /// Measure only the steps above this level
    #[arg(long, value_name = "LEVEL", default_value = "0", requires = "measure")]
    from: Level,
    /// And only those up to this one
    #[arg(long, value_name = "LEVEL", default_value = "6", requires = "measure")]
    to: Level,
    /// Games to play at once; the ratings do not depend on it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    concurrency: usize,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let variant = self.game.variant()?;
        let mut ladder = Ladder::nearest(&variant).map_err(|it| UsageError(it.to_string()))?;
        if self.measure {
            let is_wanted = |rung: &Rung| self.from < rung.level && rung.level <= self.to;
            let has_step = ladder.rungs.iter().any(is_wanted);
            ensure!(has_step, UsageError("the ladder has no step between --from and --to".into()));
            let games = |rung: &Rung| match self.games {
                _ if !is_wanted(rung) => 0,
                Some(games) => games.next_multiple_of(2),
                None => rung.score.games() as u32,
            };
            ladder = progress::watch("playing", |control| {
                let ladder = ladder.measure(&variant, games, self.concurrency, control)?;
                ensure!(!control.is_stopped(), "stopped; --from and --to measure a part at a time");
                Ok(ladder)
            })?;
        }
        if !json {
            return output::line(&ladder);
        }
        let levels = ladder.rungs.iter().map(|Rung { level, score, rating, .. }| {
            json!({
                "level": level.number(),
                "rating": rating.elo,
                "rating_interval": rating.interval,
                "games": score.games(),
                "score": (score.games() > 0).then(|| score.share()),
                "pentanomial": score.pentanomial,
            })
        });
        output::json(&json!({ "ladder": ladder.board, "levels": Vec::from_iter(levels) }))
    }
}
