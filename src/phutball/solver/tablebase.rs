//! Exact values for a small board, by retrograde analysis of 64 positions at a time.
//!
//! For each point of the ball, a set of positions has one bit for each set of men. A hop or a
//! placement then maps whole words to words.

use super::question::PosedProblem;
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell};
use crate::phutball::direction::Direction;
use crate::phutball::move_text::check_exit;
use crate::phutball::{Goal, Phutball, Point, Position, Size};
use crate::retrograde::Value;
use crate::runtime::memory::Zeroed;
use crate::runtime::{Budget, Stop};

/// The men on this many points choose a bit within a word.
const LOW: usize = 6;

/// The jumps of this many words are worked out together.
const BLOCK: usize = 32;

/// The bits of a word whose sets of men avoid the low points of `points`.
fn avoiding(points: usize) -> u64 {
    (0..64).filter(|men| men & points == 0).fold(0, |bits, men| bits | 1 << men)
}

/// One jump over one run of men.
struct TableHop {
    from: usize,
    /// `None` leaves the board.
    to: Option<usize>,
    run: usize,
    /// The run and both ends, and the bits of a word that avoid them.
    line: usize,
    clear: u64,
}

/// How positions are numbered. Points count along the rows from the bottom.
#[derive(Clone, Copy)]
struct Layout {
    size: Size,
    points: usize,
    /// The words for one point of the ball.
    words: usize,
}

impl Layout {
    fn new(size: Size) -> Option<Self> {
        let points = (size.rows() * size.columns()) as usize;
        (points < 26).then(|| Self { size, points, words: 1 << points.saturating_sub(LOW) })
    }

    fn number(&self, point: Point) -> usize {
        ((point.row - 1) * self.size.columns() as i32 + point.column - 1) as usize
    }

    fn bit<const W: usize>(&self, game: &Phutball<W>, men: Bits<W>, ball: Cell) -> usize {
        let men: usize = men.cells().map(|man| 1 << self.number(game.point(man))).sum();
        self.number(game.point(ball)) * self.words * 64 + men
    }

    fn hops<const W: usize>(&self, game: &Phutball<W>, mover: Side) -> Vec<TableHop> {
        let (size, rules, mut hops) = (self.size, game.options, Vec::new());
        let goes_on = |&ball: &Point| rules.goal == Goal::EndOfMove || size.scorer(ball).is_none();
        for ball in size.points().filter(goes_on) {
            for direction in Direction::all() {
                let (mut point, mut run) = (ball.step(direction), 0);
                while size.contains(point) {
                    run |= 1 << self.number(point);
                    point = point.step(direction);
                    let to = size.contains(point).then(|| self.number(point));
                    if to.is_some() || check_exit(size, rules, mover, point).is_ok() {
                        let from = self.number(ball);
                        let line = run | 1 << from | to.map_or(0, |to| 1 << to);
                        hops.push(TableHop { from, to, run, line, clear: avoiding(line) });
                    }
                }
            }
        }
        hops
    }

    /// The positions in which `mover` can score, or move to one in `good`.
    fn reaching(&self, mover: Side, hops: &[TableHop], good: &[u64], found: &mut [u64]) {
        let Self { size, points, words } = *self;
        let scorers: Vec<_> = size.points().map(|point| size.scorer(point)).collect();
        let block = words.min(BLOCK);
        let apply = |hop: &TableHop, first: usize, found: &mut [u64]| {
            let (source, mut grown) = (first & !(hop.run >> LOW), false);
            for word in words_avoiding(hop.line, block).map(|word| source + word) {
                let after = match hop.to.map(|to| (scorers[to], to * words + word)) {
                    Some((None, after)) => found[after] | good[after],
                    Some((Some(scorer), after)) if scorer != mover => found[after],
                    _ => u64::MAX,
                };
                let before = &mut found[hop.from * words + (word | hop.run >> LOW)];
                let new = (after & hop.clear) << (hop.run % 64) & !*before;
                *before |= new;
                grown |= new != 0;
            }
            grown
        };
        found.fill(0);
        // A hop removes men, so it leads to an earlier block, which is complete, or to its own.
        let (within, back): (Vec<_>, Vec<_>) = hops.iter().partition(|hop| hop.run >> LOW < block);
        for first in (0..words).step_by(block) {
            let is_possible =
                |hop: &&&TableHop| ((first & hop.line >> LOW) ^ (hop.run >> LOW)) < block;
            back.iter().filter(is_possible).for_each(|hop| _ = apply(hop, first, found));
            while within.iter().filter(is_possible).filter(|hop| apply(hop, first, found)).count()
                > 0
            {}
        }
        let by_ball = found.chunks_mut(words).zip(good.chunks(words)).enumerate();
        for (ball, (found, good)) in by_ball.filter(|(ball, _)| scorers[*ball].is_none()) {
            (0..points).filter(|&man| man != ball).for_each(|man| place(man, good, found));
        }
    }
}

/// Those of the first `words` whose sets of men avoid the high points of `points`.
fn words_avoiding(points: usize, words: usize) -> impl Iterator<Item = usize> {
    let free = (words - 1) & !(points >> LOW);
    std::iter::successors(Some(0), move |&word: &usize| {
        (word != free).then(|| word.wrapping_sub(free) & free)
    })
}

/// Adds to `found` the sets of men that a new one on `man` turns into one of `good`.
fn place(man: usize, good: &[u64], found: &mut [u64]) {
    let Some(high) = man.checked_sub(LOW) else {
        let clear = avoiding(1 << man);
        return found.iter_mut().zip(good).for_each(|(to, from)| *to |= from >> (1 << man) & clear);
    };
    for (found, good) in found.chunks_mut(2 << high).zip(good.chunks(2 << high)) {
        found.iter_mut().zip(&good[1 << high..]).for_each(|(to, from)| *to |= from);
    }
}

/// The values of all the positions that end within some number of plies.
pub(super) struct Tablebase<const W: usize> {
    game: Phutball<W>,
    layout: Layout,
    /// For each side to move, the plies to the end, or 0.
    plies: [Zeroed<u8>; 2],
}

impl<const W: usize> Tablebase<W> {
    /// The positions and the bytes that a board takes, if it is small enough at all.
    pub(super) fn needs(size: Size) -> Option<(u64, u64)> {
        let Layout { points, words, .. } = Layout::new(size)?;
        let in_play = u64::from((size.rows() - 2) * size.columns());
        Some((in_play << points, (2 * 64 * in_play + 5 * 8 * points as u64) * words as u64))
    }

    /// The size of the board's table, if the limits allow one.
    pub(super) fn positions_within(size: Size, budget: &Budget) -> Option<u64> {
        let (positions, bytes) = Self::needs(size)?;
        (positions <= budget.nodes && bytes <= budget.bytes).then_some(positions)
    }

    /// Stops once the position that is asked about has its value.
    pub(super) fn new(question: &PosedProblem<W>, budget: &Budget) -> Result<Self, Stop> {
        Self::until(question, budget, |table| table.value(&question.position) != Value::Draw)
    }

    /// Has the value of every position.
    pub(super) fn complete(question: &PosedProblem<W>, budget: &Budget) -> Result<Self, Stop> {
        Self::until(question, budget, |_| false)
    }

    fn until(
        question: &PosedProblem<W>,
        budget: &Budget,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<Self, Stop> {
        let PosedProblem { game, drawn, .. } = question;
        let layout = Layout::new(game.size).ok_or(Stop::Memory)?;
        let words = layout.points * layout.words;
        let plies = [Zeroed::new(64 * words)?, Zeroed::new(64 * words)?];
        let mut table = Self { game: game.clone(), layout, plies };
        let sides = [Side::First, Side::Second];
        let hops = sides.map(|mover| layout.hops(game, mover));
        // For each mover, the positions known to be won after an odd ply, and lost after an even.
        let set = || Zeroed::<u64>::new(words);
        let (mut known, mut found) = ([[set()?, set()?], [set()?, set()?]], set()?);
        for ply in 1..=u8::MAX {
            let (parity, mut grown) = (usize::from(ply % 2), false);
            for mover in sides {
                budget.check()?;
                let theirs = &mut known[mover.opponent() as usize][1 - parity];
                let hops = &hops[mover as usize];
                if parity == 1 {
                    layout.reaching(mover, hops, theirs, &mut found);
                } else {
                    // A loss cannot reach anything but their wins.
                    invert(theirs);
                    layout.reaching(mover, hops, theirs, &mut found);
                    invert(theirs);
                    invert(&mut found);
                }
                for repeated in drawn.iter().filter(|repeated| repeated.side == mover) {
                    let bit = layout.bit(game, repeated.men, repeated.ball);
                    found[bit / 64] &= !(1 << (bit % 64));
                }
                grown |= table.enter(mover, ply, &found, &mut known[mover as usize][parity]);
            }
            if !grown || is_enough(&table) {
                return Ok(table);
            }
        }
        Err(Stop::Memory)
    }

    /// Adds the positions in play of `found` to `known`, and returns whether any was new.
    fn enter(&mut self, mover: Side, ply: u8, found: &[u64], known: &mut [u64]) -> bool {
        let (layout, plies, mut grown) = (self.layout, &mut *self.plies[mover as usize], false);
        for point in layout.size.points().filter(|&point| layout.size.scorer(point).is_none()) {
            let ball = layout.number(point);
            let clear = avoiding(1 << ball);
            for word in
                words_avoiding(1 << ball, layout.words).map(|word| ball * layout.words + word)
            {
                let mut new = found[word] & clear & !known[word];
                known[word] |= new;
                grown |= new != 0;
                while new != 0 {
                    plies[word * 64 + new.trailing_zeros() as usize] = ply;
                    new &= new - 1;
                }
            }
        }
        grown
    }

    /// A position that lasts longer than the table has looked is given as a draw.
    pub(super) fn value(&self, position: &Position<W>) -> Value {
        self.value_of(position.men, position.ball, position.side)
    }

    pub(super) fn value_of(&self, men: Bits<W>, ball: Cell, mover: Side) -> Value {
        match self.game.terrain(ball).scorer {
            Some(scorer) if scorer == mover => Value::Win(0),
            Some(_) => Value::Loss(0),
            None => {
                let plies = self.plies[mover as usize][self.layout.bit(&self.game, men, ball)];
                Value::from_plies((plies > 0).then_some(plies.into()))
            }
        }
    }
}

fn invert(set: &mut [u64]) {
    set.iter_mut().for_each(|word| *word = !*word);
}
