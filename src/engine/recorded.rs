//! From a record to a board, and back.

use super::{Board, PegGame, Variant};
use crate::game::{Game, Notation, Side};
use crate::record::{Cause, Record, Rules};

impl Board {
    /// The board before the first move of a record, under the record's rules.
    pub fn before(record: &Record) -> Result<Self, Cause> {
        let board = if let Some((rules, start)) = record.peg_game()? {
            let start = with_side(rules.write_position(&start), rules.side_to_move(&start));
            Self::new(&Variant::Pegs(PegGame::new(rules)), &start)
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
        let (variant, start) = (self.variant(), self.start_position());
        let is_usual = Self::start(&variant).is_ok_and(|usual| usual.start_position() == start);
        let position = (!is_usual).then_some(start);
        match variant {
            Variant::Checkers => Record::checkers(position),
            Variant::Phutball { size, options } => Record::phutball(size, options, position),
            Variant::Pegs(game) => Record::pegs(game.rules(), &self.full_start()),
        }
    }

    /// The same game after its first `plies` moves. A peg game stays solved.
    pub fn rewound(&self, plies: usize) -> Self {
        let replayed = Self::new(&self.variant(), &self.full_start()).and_then(|mut board| {
            self.played().iter().take(plies).try_for_each(|mv| board.play(mv).map(drop))?;
            Ok(board)
        });
        replayed.expect("a board reads the position and the moves that it has written")
    }

    /// A game that starts at this position, so that no earlier one counts for a draw.
    pub(crate) fn without_history(&self) -> Self {
        let position = self.in_full(&self.position(), self.side_to_move());
        Self::new(&self.variant(), &position)
            .expect("a board reads the position that it has written")
    }

    /// The start, with the side to move even where [`Board::start_position`] leaves that out.
    pub(crate) fn full_start(&self) -> String {
        let (mover, is_even) = (self.side_to_move(), self.played().len().is_multiple_of(2));
        self.in_full(self.start_position(), if is_even { mover } else { mover.opponent() })
    }

    fn in_full(&self, position: &str, mover: Side) -> String {
        match self.variant() {
            Variant::Pegs(_) => with_side(position.to_owned(), mover),
            _ => position.to_owned(),
        }
    }
}

/// The counts of a peg game do not say whose turn it is.
fn with_side(counts: String, mover: Side) -> String {
    if mover == Side::Second { counts + " second" } else { counts }
}
