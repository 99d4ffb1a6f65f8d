//! The measured strength of saltus's levels, which is the scale that engines are rated on.

use std::fmt;

use super::rating::{self, Pairing};
use super::{Deck, Entrant, Error, Plan, Rating, Score};
use crate::engine::{Level, Variant};
use crate::openings;
use crate::runtime::Control;

const MEASURED: &str = include_str!("../../ratings/ladder.tsv");

/// One level of a [`Ladder`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rung {
    /// Which.
    pub level: Level,
    /// Against the level 0.2 below.
    pub score: Score,
    /// Above level 0.
    pub rating: Rating,
}

/// The levels from 0 in steps of 0.2, for one game. It displays as the table that saltus ships.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// What it was measured on: `checkers`, or as in `phutball 19x15`.
    pub board: String,
    /// From level 0 up.
    pub rungs: Vec<Rung>,
}

impl Ladder {
    const HEADER: &str = "board\tlevel\trating\tlow\thigh\tscore\tgames\trepeats\tpairs";

    /// The built-in ladder of a game, or that of the nearest Phutball board which has one.
    pub fn nearest(variant: &Variant) -> Result<Self, Error> {
        let rows = Vec::from_iter(MEASURED.lines().filter_map(read_row));
        let distance = |board: &str| match (variant, board.split_once(' ')) {
            (Variant::Checkers, None) => Some(0),
            (Variant::Phutball { size, .. }, Some((_, other))) => {
                let other: crate::phutball::Size = other.parse().ok()?;
                // The way to the goal tells far more than the width.
                Some(
                    8 * size.rows().abs_diff(other.rows())
                        + size.columns().abs_diff(other.columns()),
                )
            }
            _ => None,
        };
        let nearest = rows.iter().filter_map(|&(board, _)| Some((distance(board)?, board))).min();
        let unlevelled = || Error::Plan("a peg game is solved, so it has no levels".to_owned());
        let (_, board) = nearest.ok_or_else(unlevelled)?;
        let rungs = rows.iter().filter(|row| row.0 == board).map(|row| row.1).collect();
        Ok(Self { board: board.to_owned(), rungs })
    }

    /// Plays each level against the one below, as many games as `games` asks for, and fits the
    /// ratings again. A rung that is given none keeps its score, if it is of this very board.
    pub fn measure(
        mut self,
        variant: &Variant,
        games: impl Fn(&Rung) -> u32,
        concurrency: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let games = Vec::from_iter(self.rungs[1..].iter().map(games));
        let board = match variant {
            Variant::Phutball { size, .. } => format!("phutball {size}"),
            _ => variant.kind().to_string(),
        };
        if std::mem::replace(&mut self.board, board) != self.board {
            self.rungs.iter_mut().for_each(|rung| rung.score = Score::default());
        }
        let mut plan = Plan { concurrency, ..Plan::new(variant.clone(), Vec::new(), 0) };
        if openings::default_book(variant).is_none() {
            // Made once, since an opening can cost more than the games that start from it.
            let pairs = games.iter().max().map_or(0, |games| games.div_ceil(2)) as usize;
            let made = openings::balanced(variant, plan.seed, pairs, control)?;
            plan.deck = Deck::new("balanced", made).unshuffled();
        }
        control.begin(Some(games.iter().copied().map(u64::from).sum()));
        for (step, games) in (1..).zip(games).filter(|&(_, games)| games > 0) {
            let rivals = [step, step - 1].map(|at: usize| Entrant::rung(self.rungs[at].level));
            (plan.entrants, plan.games, plan.seed) = (rivals.into(), games, step as u64);
            self.rungs[step].score =
                plan.play(control, |_, _| control.advance(1))?.engines()[0].score;
        }
        let link =
            |at: usize| Pairing { engines: [at, at - 1], score: self.rungs[at].score, offset: 0.0 };
        let links = Vec::from_iter((1..self.rungs.len()).map(link));
        let ratings = rating::fit(self.rungs.len(), &links, Some(0));
        self.rungs.iter_mut().zip(ratings).for_each(|(rung, rating)| rung.rating = rating);
        Ok(self)
    }
}

fn read_row(line: &str) -> Option<(&str, Rung)> {
    let [board, level, elo, low, high, _, _, repeats, pairs] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let pairs: Vec<u64> = pairs.split(' ').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let mut score = Score::of_pairs(pairs.try_into().ok()?);
    score.repeats = repeats.parse().ok()?;
    let rating = Rating { elo: elo.parse().ok(), interval: (low.parse().ok(), high.parse().ok()) };
    Some((board, Rung { level: level.parse().ok()?, score, rating }))
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::HEADER)?;
        self.rungs.iter().try_for_each(|&Rung { level, score, rating }| {
            let elo = [rating.elo, rating.interval.0, rating.interval.1];
            let elo = elo.map(|it| it.map_or("-".to_owned(), |it| format!("{it:.0}"))).join("\t");
            let (games, repeats) = (score.games(), score.repeats);
            let share =
                if games > 0 { format!("{:.1}%", 100.0 * score.share()) } else { "-".into() };
            let pairs = score.pentanomial.map(|it| it.to_string()).join(" ");
            write!(f, "\n{}\t{level}\t{elo}\t{share}\t{games}\t{repeats}\t{pairs}", self.board)
        })
    }
}
