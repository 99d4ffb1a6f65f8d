//! From a record to a board, and back.

use super::{Board, PegGame, Position, Variant};
use crate::checkers;
use crate::record::{Cause, Record, Start};

impl Board {
    /// The board before the first move of a record, under the record's rules.
    pub fn before(record: &Record) -> Result<Self, Cause> {
        let (variant, position) = match record.start()? {
            Start::Checkers(position) => (Variant::Checkers, Position::Checkers(position)),
            Start::Phutball(options, setup) => {
                (Variant::Phutball { size: setup.size(), options }, Position::Phutball(setup))
            }
            Start::Pegs(rules, at) => (Variant::Pegs(PegGame::new(rules)), Position::Pegs(at)),
        };
        Self::at(&variant, position).map_err(|error| Cause::tag("Position", error))
    }

    /// The board at the end of a record's main line.
    pub fn after(record: &Record) -> Result<Self, Cause> {
        let mut board = Self::before(record)?;
        for ply in &record.main_line.plies {
            board.play(&ply.text).map_err(Cause::Move)?;
        }
        Ok(board)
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
