//! From a record to a board, and back.

use super::{Board, PegGame, Position, Variant};
use crate::checkers;
use crate::game::NotationError;
use crate::record::{Cause, Ply, Record, TaggedStart};

impl Board {
    /// The board before the first move of a record, under the record's rules.
    pub fn before(record: &Record) -> Result<Self, Cause> {
        let (variant, position) = match record.start()? {
            TaggedStart::Checkers(position) => (Variant::Checkers, Position::Checkers(position)),
            TaggedStart::Phutball(options, setup) => {
                (Variant::Phutball { size: setup.size(), options }, Position::Phutball(setup))
            }
            TaggedStart::Pegs(rules, at) => {
                (Variant::Pegs(PegGame::new(rules)), Position::Pegs(at))
            }
        };
        Self::at(&variant, position).map_err(|error| Cause::tag("Position", error))
    }

    /// The board at the end of a record's main line.
    pub fn after(record: &Record) -> Result<Self, Cause> {
        let mut board = Self::before(record)?;
        board.replay(&record.main_line.plies).map_err(Cause::Move)?;
        Ok(board)
    }

    /// Plays the plies of a record, as far as the first that is refused.
    pub fn replay(&mut self, plies: &[Ply]) -> Result<(), NotationError> {
        plies.iter().try_for_each(|ply| self.play(&ply.text).map(drop))
    }

    /// A record of this game's rules and first position, with no moves yet.
    pub fn blank_record(&self) -> Record {
        match (self.variant(), self.start_position()) {
            (Variant::Pegs(game), Position::Pegs(start)) => Record::pegs(game.rules(), start),
            (Variant::Phutball { options, .. }, Position::Phutball(start)) => {
                Record::phutball(options, start)
            }
            (_, start) => {
                Record::checkers(start.clone().checkers().unwrap_or(checkers::Position::START))
            }
        }
    }
}
