//! The books that are built into the program.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Opening, file};
use crate::checkers::Position;
use crate::engine::{GameKind, Variant};
use crate::phutball::Size;
use crate::record::Record;

const THREE_MOVE: &str = include_str!("../../openings/three-move.tsv");
const ELEVEN_MAN: &str = include_str!("../../openings/eleven-man.tsv");
const PHUTBALL: &str = include_str!("../../openings/phutball.tsv");

/// A built-in set of openings.
#[derive(Clone, Copy, Debug)]
pub struct OpeningSet {
    /// What `--openings` calls it.
    pub name: &'static str,
    /// Its game.
    pub game: GameKind,
    /// What it holds, and whose work it is.
    pub about: &'static str,
    table: &'static str,
    /// The statuses of the table's rows that are left out.
    without: &'static [&'static str],
}

/// Every built-in book. The first of a game is its default.
pub const BOOKS: &[OpeningSet] = &[
    OpeningSet {
        name: "three-move",
        game: GameKind::Checkers,
        about: "The American Checker Federation's three-move deck",
        table: THREE_MOVE,
        without: &["barred"],
    },
    OpeningSet {
        name: "three-move-144",
        game: GameKind::Checkers,
        about: "That deck without the openings added from mail play",
        table: THREE_MOVE,
        without: &["barred", "added-mail-play"],
    },
    OpeningSet {
        name: "three-move-174",
        game: GameKind::Checkers,
        about: "That deck with the barred openings",
        table: THREE_MOVE,
        without: &[],
    },
    OpeningSet {
        name: "eleven-man",
        game: GameKind::Checkers,
        about: "The 11-man ballot, without those that Ed Gilbert found lost",
        table: ELEVEN_MAN,
        without: &["lost"],
    },
    OpeningSet {
        name: "eleven-man-all",
        game: GameKind::Checkers,
        about: "The whole 11-man ballot",
        table: ELEVEN_MAN,
        without: &[],
    },
    OpeningSet {
        name: "phutball",
        game: GameKind::Phutball,
        about: "Balanced 19x15 openings that saltus generated",
        table: PHUTBALL,
        without: &[],
    },
];

impl OpeningSet {
    /// The book of this name, in either letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        BOOKS.iter().find(|book| book.name.eq_ignore_ascii_case(name))
    }

    /// Refuses a game or a board that the book was not made for.
    pub fn check(&self, variant: &Variant) -> Result<(), String> {
        let Self { name, game, .. } = self;
        match variant {
            _ if variant.kind() != *game => Err(format!("the book `{name}` is for {game}")),
            Variant::Phutball { size, .. } if *size != Size::STANDARD => {
                Err(format!("the book `{name}` is for the {} board", Size::STANDARD))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn variant(&self) -> Variant {
        if self.game == GameKind::Phutball { Variant::phutball() } else { Variant::Checkers }
    }

    /// Its openings, in their published order.
    pub fn openings(&self) -> Vec<Opening> {
        let is_wanted =
            |row: &Record| row.tag("Status").is_none_or(|it| !self.without.contains(&it));
        let read = file::read_where(self.table.as_bytes(), &self.variant(), false, is_wanted);
        read.expect("the built-in books are sound").openings
    }
}

/// The openings of the book in [`BOOKS`] with this name.
pub fn builtin(name: &str) -> Option<Vec<Opening>> {
    OpeningSet::named(name).map(OpeningSet::openings)
}

/// The book that a match uses unless told otherwise. With none, its openings are random.
pub fn default_book(variant: &Variant) -> Option<&'static OpeningSet> {
    BOOKS.iter().find(|book| book.check(variant).is_ok())
}

/// The score of a ballot's position, which is the last cell of its row.
pub(super) fn score(position: &Position) -> Option<i32> {
    static SCORES: LazyLock<HashMap<Position, i32>> = LazyLock::new(|| {
        let decks =
            BOOKS.iter().filter(|it| it.game == GameKind::Checkers && it.without.is_empty());
        let rows =
            decks.flat_map(|deck| deck.openings().into_iter().zip(deck.table.lines().skip(1)));
        let scored = |(ballot, row): (Opening, &str)| {
            Some((ballot.checkers_position()?, row.rsplit_once('\t')?.1.parse().ok()?))
        };
        rows.filter_map(scored).collect()
    });
    SCORES.get(position).copied()
}
