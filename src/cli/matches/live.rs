//! Shows a match on standard error as it is played.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use saltus::arena::{GameResult, Standings};

use super::report;
use crate::cli::output;

/// How often a log file is given the score.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// A bar with the score on a terminal, and elsewhere a line now and then.
pub struct LiveScore {
    bar: ProgressBar,
    last_logged: Instant,
}

impl LiveScore {
    pub fn new(standings: &Standings) -> Self {
        let bar = ProgressBar::new(standings.scheduled()).with_position(standings.games());
        let template = match standings.manifest.sprt.is_some() || standings.place().is_some() {
            true => "{spinner} {human_pos} games after {elapsed}\n{wide_msg}",
            false => "{wide_bar} {human_pos}/{human_len} games after {elapsed}\n{wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.enable_steady_tick(Duration::from_millis(250));
        Self { bar, last_logged: Instant::now() }
    }

    /// Prints warnings from any thread, clear of the bar.
    pub fn warner(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |warning| bar.suspend(|| output::note(format!("warning: {warning}")))
    }

    pub fn show(&mut self, result: &GameResult, standings: &Standings) {
        let replayed = result.replayed.iter().map(|termination| (termination, "; played again"));
        for (termination, sequel) in replayed.chain([(&result.termination, "")]) {
            if let Some((side, names)) = termination.offender().zip(standings.players(result.game))
            {
                let (game, name) = (result.game, names[side as usize]);
                self.bar.suspend(|| {
                    output::note(format!("game {game}, {name}: {termination}{sequel}"))
                });
            }
        }
        if !self.bar.is_hidden() {
            self.bar.set_position(standings.games());
            self.bar.set_message(report::live(standings));
        } else if self.last_logged.elapsed() >= LOG_INTERVAL {
            let (games, scheduled) = (standings.games(), standings.scheduled());
            output::note(format!("{games}/{scheduled} games: {}", report::live(standings)));
            self.last_logged = Instant::now();
        }
    }
}

impl Drop for LiveScore {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
