//! The rules on a board that is only partly known, and the check of one lemma.
//!
//! A point holds a man, is vacant, or is unknown. Whatever is concluded here without reading an
//! unknown point is true of every position that agrees with the known ones.

use std::collections::HashSet;

use crate::game::Side;
use crate::phutball::direction::Direction;
use crate::phutball::move_text::check_exit;
use crate::phutball::solver::record::{
    LemmaMove, LemmaRecord, Reference, Rows, has, mirror, rows_of,
};
use crate::phutball::{Goal, Options, Point, Setup, Size};

/// A lemma in which the loser has more distinct jumps is refused. The prover stops far sooner.
const MOST_JUMPS: usize = 100_000;

/// What is known of a position. The ball's point counts as vacant.
#[derive(Clone)]
pub(super) struct Knowledge {
    mover: Side,
    ball: Point,
    men: Rows,
    vacant: Rows,
}

impl Knowledge {
    /// All of a position in play.
    pub(super) fn of(setup: &Setup) -> Self {
        let men = rows_of(setup.men());
        Self { mover: setup.side_to_move(), ball: setup.ball(), men, vacant: men.map(|row| !row) }
    }

    fn set(&mut self, point: Point, has_man: bool) {
        let (row, bit) = (point.row as usize - 1, 1 << (point.column - 1));
        let (with, without) = match has_man {
            true => (&mut self.men, &mut self.vacant),
            false => (&mut self.vacant, &mut self.men),
        };
        with[row] |= bit;
        without[row] &= !bit;
    }

    fn turned(&self) -> Self {
        Self { mover: self.mover.opponent(), ..self.clone() }
    }

    /// After one hop, with the same mover.
    fn hopped(&self, direction: Direction, landing: Point) -> Self {
        let mut next = Self { ball: self.ball.step(direction), ..self.clone() };
        while next.ball != landing {
            next.set(next.ball, false);
            next.ball = next.ball.step(direction);
        }
        next
    }

    fn placed(&self, point: Point) -> Self {
        let mut next = self.turned();
        next.set(point, true);
        next
    }
}

enum Hop {
    Illegal,
    /// The ball comes to this point.
    Lands(Point),
    /// It depends on this unknown point, which is the first on its line.
    Unknown(Point),
}

struct Lemma {
    mover: Side,
    ball: Point,
    plies: u32,
}

/// The lemmas that have been checked.
pub(in crate::phutball::solver) struct Lemmas {
    size: Size,
    rules: Options,
    pub(super) winner: Side,
    lemmas: Vec<Lemma>,
    /// For each lemma and each row, the men and the vacant points that it needs.
    rows: Vec<[u32; 2]>,
}

impl Lemmas {
    pub(in crate::phutball::solver) fn new(size: Size, rules: Options, winner: Side) -> Self {
        Self { size, rules, winner, lemmas: Vec::new(), rows: Vec::new() }
    }

    /// The memory for one more lemma, with room for the lists to double.
    pub(in crate::phutball::solver) fn bytes_each(&self) -> u64 {
        2 * (size_of::<Lemma>() + self.size.rows() as usize * size_of::<[u32; 2]>()) as u64
    }

    pub(super) fn plies(&self, cited: Reference) -> u32 {
        self.lemmas[cited.number()].plies
    }

    /// Whether the lemma applies to every position of which `known` is true.
    pub(super) fn covers(&self, cited: Reference, known: &Knowledge) -> bool {
        let (lemma, height) = (&self.lemmas[cited.number()], self.size.rows() as usize);
        let ball = if cited.is_mirrored() { mirror(self.size, lemma.ball) } else { lemma.ball };
        let seen = |row: u32| match cited.is_mirrored() {
            true => row.reverse_bits() >> (32 - self.size.columns()),
            false => row,
        };
        (lemma.mover, ball) == (known.mover, known.ball)
            && self.rows[cited.number() * height..][..height].iter().enumerate().all(
                |(row, &[men, vacant])| {
                    seen(men) & !known.men[row] == 0 && seen(vacant) & !known.vacant[row] == 0
                },
            )
    }

    /// Adds a lemma if it follows from the earlier ones.
    pub(in crate::phutball::solver) fn admit(
        &mut self,
        record: &LemmaRecord,
    ) -> Result<(), String> {
        let &LemmaRecord { mover, ball, men, vacant, ref action, ref cites } = record;
        if let Some(cited) = cites.iter().find(|cited| cited.number() >= self.lemmas.len()) {
            return Err(format!(
                "it cites lemma {}, which does not come before it",
                cited.number()
            ));
        }
        let mut known = Knowledge { mover, ball, men, vacant };
        known.set(ball, false);
        match (mover == self.winner, action) {
            (true, &LemmaMove::Place(point)) => self.check_placement(&known, point, cites)?,
            (true, LemmaMove::Jump(hops)) if !hops.is_empty() => {
                self.check_jump(known, hops, cites)?
            }
            (false, LemmaMove::Any) => self.check_defences(known, cites)?,
            _ => return Err("the winner must name a move, and the loser must not".to_owned()),
        }
        let plies = 1 + cites.iter().map(|&cited| self.plies(cited)).max().unwrap_or(0);
        self.lemmas.push(Lemma { mover, ball, plies });
        self.rows.extend((0..self.size.rows() as usize).map(|row| [men[row], vacant[row]]));
        Ok(())
    }

    /// Whether the winner has scored, or one of `cites` takes over, after a move.
    fn is_won(&self, after: &Knowledge, cites: &[Reference]) -> bool {
        match self.size.scorer(after.ball) {
            Some(scorer) => scorer == self.winner,
            None => cites.iter().rev().any(|&cited| self.covers(cited, after)),
        }
    }

    fn may_end_on(&self, mover: Side, landing: Point) -> bool {
        self.size.contains(landing) || check_exit(self.size, self.rules, mover, landing).is_ok()
    }

    fn hop(&self, known: &Knowledge, direction: Direction) -> Hop {
        let (size, first) = (self.size, known.ball.step(direction));
        let has_ended = self.rules.goal == Goal::OnLanding && size.scorer(known.ball).is_some();
        if has_ended
            || !size.contains(known.ball)
            || !size.contains(first)
            || has(&known.vacant, first)
            // With or without a man there, the ball could not go this way.
            || !self.may_end_on(known.mover, first.step(direction))
        {
            return Hop::Illegal;
        }
        let mut point = first;
        while size.contains(point) && !has(&known.vacant, point) {
            if !has(&known.men, point) {
                return Hop::Unknown(point);
            }
            point = point.step(direction);
        }
        if self.may_end_on(known.mover, point) { Hop::Lands(point) } else { Hop::Illegal }
    }

    fn check_placement(
        &self,
        known: &Knowledge,
        point: Point,
        cites: &[Reference],
    ) -> Result<(), String> {
        let name = || self.size.point_name(point);
        if point == known.ball || !has(&known.vacant, point) {
            Err(format!("it places a man on {}, which need not be vacant", name()))
        } else if !self.is_won(&known.placed(point), cites) {
            Err(format!("nothing that it cites follows its move {}", name()))
        } else {
            Ok(())
        }
    }

    fn check_jump(
        &self,
        mut known: Knowledge,
        hops: &[Direction],
        cites: &[Reference],
    ) -> Result<(), String> {
        for (index, &direction) in hops.iter().enumerate() {
            known = match self.hop(&known, direction) {
                Hop::Lands(landing) => known.hopped(direction, landing),
                // The last hop may meet an unknown point on the goal line, if it scores either way.
                Hop::Unknown(point)
                    if index + 1 == hops.len()
                        && point != known.ball.step(direction)
                        && self.size.scorer(point) == Some(self.winner)
                        && !self.size.contains(point.step(direction))
                        && self.may_end_on(self.winner, point.step(direction)) =>
                {
                    return Ok(());
                }
                _ => return Err(format!("hop {} of its jump need not be legal", index + 1)),
            };
        }
        match self.is_won(&known.turned(), cites) {
            true => Ok(()),
            false => Err("its jump neither scores nor leads to a lemma that it cites".to_owned()),
        }
    }

    fn check_defences(&self, known: Knowledge, cites: &[Reference]) -> Result<(), String> {
        let name = |point| self.size.point_name(point);
        let mut latest = 0;
        for point in
            self.size.points().filter(|&point| point != known.ball && !has(&known.men, point))
        {
            // One lemma answers most placements, so the last that did is tried first.
            let after = known.placed(point);
            latest = (latest..cites.len())
                .chain(0..latest)
                .find(|&index| self.covers(cites[index], &after))
                .ok_or_else(|| format!("it has no answer to a man on {}", name(point)))?;
        }
        let (mut pending, mut seen) = (vec![known], HashSet::new());
        while let Some(known) = pending.pop() {
            for direction in Direction::all() {
                let next = match self.hop(&known, direction) {
                    Hop::Illegal => continue,
                    Hop::Lands(landing) => known.hopped(direction, landing),
                    Hop::Unknown(point) => {
                        return Err(format!(
                            "the loser's jumps depend on {}, outside its zone",
                            name(point)
                        ));
                    }
                };
                if !seen.insert((next.ball, next.men)) {
                    continue;
                }
                if seen.len() > MOST_JUMPS {
                    return Err(format!("the loser has more than {MOST_JUMPS} jumps"));
                }
                if !self.is_won(&next.turned(), cites) {
                    return Err(format!("it has no answer to a jump to {}", name(next.ball)));
                }
                pending.push(next);
            }
        }
        Ok(())
    }
}
