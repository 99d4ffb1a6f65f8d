//! Picks out of a journal the lemmas that one conclusion rests on, and writes them as a proof.

use std::fmt;
use std::io::{self, Write};

use super::journal::LemmaJournal;
use super::library::Citation;
use super::record::{Header, LemmaMove, LemmaRecord, PROOF, Reference, rows_of};
use crate::game::Side;
use crate::phutball::direction::Direction;
use crate::phutball::{Options, Point, Setup};
use crate::store;

/// The mark of a lemma that the proof does without.
const UNUSED: u32 = u32::MAX;

/// A winning strategy, as lemmas that [`verify`](super::verify) can check. If the solve had a
/// checkpoint they are in that file, which must stay as it is until the proof is written.
pub struct Proof {
    heading: Header,
    longest_line: u32,
    journal: LemmaJournal,
    /// The number in the proof of each lemma of the journal.
    numbers: Vec<u32>,
    /// The winner's move, if the winner is to move, or else nothing.
    pub(super) first_move: String,
}

impl Proof {
    pub(super) fn new(
        mut journal: LemmaJournal,
        Citation { reference: root, plies }: Citation,
        (position, rules, winner): (Setup, Options, Side),
    ) -> Result<Self, store::Error> {
        journal.seal();
        let (mut numbers, mut first_move) = (vec![UNUSED; root.number() + 1], String::new());
        numbers[root.number()] = 0;
        for batch in journal.batches().rev() {
            for (number, record) in batch?.iter().rev() {
                if *number == root.number() {
                    first_move = record.action.text(position.size(), root.is_mirrored());
                }
                if numbers.get(*number) == Some(&0) {
                    record.cites.iter().for_each(|cited| numbers[cited.number()] = 0);
                }
            }
        }
        let used = numbers.iter_mut().filter(|number| **number != UNUSED);
        let lemmas = used.zip(0..).map(|(number, place)| *number = place).count() as u64;
        let heading = Header { position, rules, winner, lemmas, mirrored: root.is_mirrored() };
        Ok(Self { heading, longest_line: plies, journal, numbers, first_move })
    }

    /// The proof that the mover scores with one jump.
    pub(super) fn of_jump(
        position: Setup,
        rules: Options,
        landings: &[Point],
    ) -> Result<Self, store::Error> {
        let (ball, mover) = (position.ball(), position.side_to_move());
        let (men, vacant) = (rows_of(position.men()), rows_of(position.vacant()));
        let action = LemmaMove::Jump(Direction::along(&[&[ball], landings].concat()).collect());
        let mut journal = LemmaJournal::new(position.size(), mover);
        let number = journal.push(&LemmaRecord { mover, ball, men, vacant, action, cites: vec![] });
        let root = Citation { reference: Reference::new(number, false), plies: 1 };
        Self::new(journal, root, (position, rules, mover))
    }

    /// Who wins.
    pub fn winner(&self) -> Side {
        self.heading.winner
    }

    /// How many lemmas it has.
    pub fn lemmas(&self) -> u64 {
        self.heading.lemmas
    }

    /// The strategy wins within this many plies. A quicker one may exist.
    pub fn longest_line(&self) -> u32 {
        self.longest_line
    }

    /// Writes the proof as a file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = PROOF.create(out)?;
        self.heading.write(&mut out)?;
        for batch in self.journal.batches() {
            let mut bytes = Vec::new();
            for (number, mut record) in batch.map_err(io::Error::other)? {
                if self.numbers.get(number).is_some_and(|&place| place != UNUSED) {
                    for cited in &mut record.cites {
                        *cited = Reference::new(self.numbers[cited.number()], cited.is_mirrored());
                    }
                    record.encode(self.heading.position.size(), &mut bytes);
                }
            }
            out.bytes(&bytes)?;
        }
        out.finish()
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Proof({:?} wins, by {} lemmas)", self.winner(), self.lemmas())
    }
}
