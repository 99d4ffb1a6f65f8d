//! Puts lemmas in an order in which each follows those that it cites, and writes them.

use std::fmt;
use std::io::{self, Write};

use super::deduce::Theory;
use super::library::Citation;
use super::pitch::{Pitch, Play, State};
use super::record::{Action, Header, PROOF, Record, Reference, Rows, rows_of};
use crate::game::Side;
use crate::phutball::bits::Bits;
use crate::phutball::direction::Direction;
use crate::phutball::{Options, Point, Setup};
use crate::store::Writer;

#[derive(Clone, Copy, Default)]
struct Place {
    number: u32,
    /// The plies in the lemma's longest line, or 0 while it has no place.
    plies: u32,
}

/// Some lemmas of a theory, and all that they rest on.
pub(super) struct Listing {
    order: Vec<Citation>,
    /// By shelf, and then by the number there.
    places: Vec<Vec<Place>>,
}

impl Listing {
    pub(super) fn new<const W: usize>(
        theory: &Theory<W>,
        wanted: impl Iterator<Item = Citation>,
    ) -> Self {
        let places =
            theory.library.shelf_lengths().map(|len| vec![Place::default(); len]).collect();
        let mut listing = Self { order: Vec::new(), places };
        let mut pending = Vec::new();
        for lemma in wanted {
            pending.push(lemma);
            while let Some(&lemma) = pending.last() {
                let shelf = theory.library.shelf(lemma.ball, lemma.turn);
                let (cites, waiting) = (&shelf.reasons[lemma.number as usize].cites, pending.len());
                pending.extend(cites.iter().filter(|&&cited| listing.place(cited).plies == 0));
                if pending.len() > waiting {
                    continue;
                }
                pending.pop();
                if listing.place(lemma).plies == 0 {
                    let rest = cites.iter().map(|&cited| listing.place(cited).plies).max();
                    let place =
                        Place { number: listing.len() as u32, plies: rest.unwrap_or(0) + 1 };
                    listing.places[lemma.shelf()][lemma.number as usize] = place;
                    listing.order.push(lemma);
                }
            }
        }
        listing
    }

    fn place(&self, lemma: Citation) -> Place {
        self.places[lemma.shelf()][lemma.number as usize]
    }

    pub(super) fn len(&self) -> u64 {
        self.order.len() as u64
    }

    pub(super) fn write<const W: usize>(
        &self,
        theory: &Theory<W>,
        out: &mut Writer<impl Write>,
    ) -> io::Result<()> {
        let Theory { pitch, library, .. } = theory;
        self.order.iter().try_for_each(|&Citation { number, ball, turn, .. }| {
            let shelf = library.shelf(ball, turn);
            let (pattern, reason) = (shelf.index.get(number), &shelf.reasons[number as usize]);
            let refer =
                |&cited: &Citation| Reference::new(self.place(cited).number, cited.mirrored);
            let record = Record {
                vacant: rows(pitch, pattern.vacant),
                action: action(pitch, reason.play),
                cites: reason.cites.iter().map(refer).collect(),
                ..blank_record(pitch, &State { men: pattern.men, ball, turn })
            };
            record.write(pitch.game.size, out)
        })
    }
}

fn rows<const W: usize>(pitch: &Pitch<W>, cells: Bits<W>) -> Rows {
    rows_of(cells.cells().map(|cell| pitch.game.point(cell)))
}

/// The record of a position, which claims nothing about it.
pub(super) fn blank_record<const W: usize>(pitch: &Pitch<W>, state: &State<W>) -> Record {
    let (mover, ball) = (pitch.side(state.turn), pitch.game.point(state.ball));
    let (men, vacant) = (rows(pitch, state.men), Rows::default());
    Record { mover, ball, men, vacant, action: Action::Any, cites: Vec::new() }
}

pub(super) fn action<const W: usize>(pitch: &Pitch<W>, play: Play) -> Action {
    match play.placement() {
        Some(cell) => Action::Place(pitch.game.point(cell)),
        None if play == Play::PASS => Action::Any,
        None => Action::Jump(play.hops().filter_map(|hop| Direction::all().nth(hop)).collect()),
    }
}

type WriteLemmas = dyn Fn(&mut Writer<&mut dyn Write>) -> io::Result<()> + Send + Sync;

/// A winning strategy, as lemmas that [`verify`](super::verify) can check.
pub struct Proof {
    heading: Header,
    longest_line: u32,
    write_lemmas: Box<WriteLemmas>,
}

impl Proof {
    pub(super) fn new<const W: usize>(theory: Theory<W>, position: Setup, root: Citation) -> Self {
        let listing = Listing::new(&theory, std::iter::once(root));
        let lemmas = listing.len();
        let (rules, winner) = (theory.pitch.game.options, theory.pitch.attacker);
        Self {
            heading: Header { position, rules, winner, lemmas, mirrored: root.mirrored },
            longest_line: listing.place(root).plies,
            write_lemmas: Box::new(move |out| listing.write(&theory, out)),
        }
    }

    /// The proof that the mover scores with one jump.
    pub(super) fn of_jump(position: Setup, rules: Options, landings: &[Point]) -> Self {
        let (size, ball, winner) = (position.size(), position.ball(), position.side_to_move());
        let (men, vacant) = (rows_of(position.men()), rows_of(position.vacant()));
        let hops = Direction::along(&[&[ball], landings].concat()).collect();
        let record =
            Record { mover: winner, ball, men, vacant, action: Action::Jump(hops), cites: vec![] };
        Self {
            heading: Header { position, rules, winner, lemmas: 1, mirrored: false },
            longest_line: 1,
            write_lemmas: Box::new(move |out| record.write(size, out)),
        }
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
        (self.write_lemmas)(&mut out)?;
        out.finish()
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Proof({:?} wins, by {} lemmas)", self.winner(), self.lemmas())
    }
}
