//! From a record to a board, and back.

use super::{Board, PegGame, Position, Variant};
use crate::record::{Cause, Record, Rules};

impl Board {
    /// The board before the first move of a record, under the record's rules.
    pub fn before(record: &Record) -> Result<Self, Cause> {
        let board = if let Some((rules, start)) = record.peg_game()? {
            Self::at(&Variant::Pegs(PegGame::new(rules)), Position::Pegs(start))
        } else {
            let variant = match record.rules()? {
                Rules::Checkers => Variant::Checkers,
                Rules::Phutball { size, options } => Variant::Phutball { size, options },
            };
            record.start().map_or_else(|| Self::start(&variant), |at| Self::new(&variant, at))
        };
        board.map_err(|error| Cause::Tag { name: "FEN", problem: error.to_string() })
    }

    /// A record of this game's rules and first position, with no moves yet.
    pub fn blank_record(&self) -> Record {
        let position = self.unusual_start().map(Position::to_string);
        match self.variant() {
            Variant::Checkers => Record::checkers(position.as_deref()),
            Variant::Phutball { size, options } => {
                Record::phutball(size, options, position.as_deref())
            }
            Variant::Pegs(game) => {
                Record::pegs(game.rules(), &format!("{:#}", self.start_position()))
            }
        }
    }
}
