//! The tags of a peg game, which carry its rules.

use std::convert::Infallible;

use super::{Cause, Record, VERSION};
use crate::pegs::{Error, Pegs, Position};

/// A longer value goes on in `Rules2`, `Rules3` and so on, since the reader limits a tag's length.
const LONGEST_VALUE: usize = 32_000;

/// The most that pegs times moves may be, since whoever replays a game holds all its positions.
const MAX_COUNTS: usize = 50_000_000;

impl Record {
    /// A peg game with no moves yet.
    pub(crate) fn pegs(game: &Pegs, start: &Position) -> Self {
        let rules: Vec<_> = game.rules().map(|rule| format!("{rule:?}").replace(' ', "")).collect();
        let mut record = Self::default();
        record.set_tag("GameType", "Pegs");
        record.set_tag("FormatVersion", VERSION);
        record.set_tag("Pegs", game.pegs());
        record.set_tag("Disks", game.disks());
        record.set_long_tag("Rules", &format!("[{}]", rules.join(", ")));
        record.set_long_tag("Position", &format!("{start:#}"));
        record.set_result(None);
        record
    }

    /// The rules and the first position of a peg game.
    pub(super) fn peg_game(&self) -> Result<(Pegs, Position), Cause> {
        let missing = || Cause::tag("GameType", "a peg game needs the tags Pegs, Disks and Rules");
        let pegs: u64 = self.read_tag("Pegs", str::parse)?.ok_or_else(missing)?;
        let disks: u64 = self.read_tag("Disks", str::parse)?.ok_or_else(missing)?;
        for name in ["Rules", "Position"] {
            self.read_tag(name, |text| Ok::<_, Infallible>(text.replace(", ", ",")))?;
        }
        let rules = self.long_tag("Rules").ok_or_else(missing)?;
        let toml = format!("pegs = {pegs}\ndisks = {disks}\nrules = {rules}");
        let game = Pegs::from_toml(&toml).map_err(|error| match error {
            Error::Game { line: 1, cause } => Cause::tag("Pegs", cause),
            Error::Game { line: 2, cause } => Cause::tag("Disks", cause),
            Error::Game { cause, .. } => Cause::tag("Rules", cause),
            other => Cause::tag("Rules", other),
        })?;
        let most_moves = MAX_COUNTS / game.pegs();
        if self.main_line.moves_in_all() > most_moves {
            let problem = format!("a record with {pegs} pegs has at most {most_moves} moves");
            return Err(Cause::tag("Pegs", problem));
        }
        let start = match self.long_tag("Position") {
            Some(text) => {
                game.parse_position(&text).map_err(|error| Cause::tag("Position", error))?
            }
            None => game.start(),
        };
        Ok((game, start))
    }

    fn set_long_tag(&mut self, name: &str, value: &str) {
        for (name, piece) in continuations(name).zip(super::pieces(value, LONGEST_VALUE, ',')) {
            self.set_tag(&name, piece);
        }
    }

    fn long_tag(&self, name: &str) -> Option<String> {
        let value: String = continuations(name).map_while(|name| self.tag(&name)).collect();
        (!value.is_empty()).then_some(value)
    }
}

fn continuations(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name}{number}")))
}
