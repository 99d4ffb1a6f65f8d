//! The packed board as one attacker sees it: heights, mirror images, and walks over the jumps.

use std::ops::ControlFlow;

use super::record::{LemmaMove, LemmaRecord, Rows, has, mirror, rows_of};
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell, Step};
use crate::phutball::board::{CELLS, hop};
use crate::phutball::direction::Direction;
use crate::phutball::{Phutball, Position};

/// How many jumps are looked at for one that scores, or to judge a position.
pub(super) const GLANCE: u32 = 2_000;

/// Who is to move. The attacker is the side whose win is being proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Turn {
    Attacker,
    Defender,
}

impl Turn {
    pub(super) fn next(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// A position. It is its own key, so no two are ever confused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ProverPosition<const W: usize> {
    pub(super) ball: Cell,
    pub(super) turn: Turn,
    pub(super) men: Bits<W>,
}

/// A move in one word. A jump is a leading one and then three bits a hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Play(pub(super) u64);

impl Play {
    /// Not a legal move: it stands for all the placements that change nothing.
    pub(super) const PASS: Self = Self(1);
    const PLACEMENT: u64 = 1 << 63;
    const MOST_HOPS: u32 = 20;

    pub(super) fn place(cell: Cell) -> Self {
        Self(Self::PLACEMENT | u64::from(cell))
    }

    pub(super) fn placement(self) -> Option<Cell> {
        (self.0 & Self::PLACEMENT != 0).then_some(self.0 as Cell)
    }

    /// The number of each hop's direction in [`Direction::all`].
    pub(super) fn hops(self) -> impl Iterator<Item = usize> {
        let count = if self.placement().is_some() { 0 } else { self.0.max(1).ilog2() / 3 };
        (0..count).rev().map(move |hop| (self.0 >> (3 * hop) & 7) as usize)
    }
}

/// Where a jump has brought the ball.
#[derive(Clone, Copy)]
pub(super) struct Landing<const W: usize> {
    pub(super) men: Bits<W>,
    pub(super) ball: Cell,
    pub(super) play: Play,
}

/// What a walk does after a landing.
pub(super) enum Then {
    JumpOn,
    TurnBack,
    Stop,
}

pub(super) struct Pitch<const W: usize> {
    pub(super) game: Phutball<W>,
    pub(super) attacker: Side,
    pub(super) steps: [Step; 8],
    /// The number of each step, by its bits.
    directions: [u8; 256],
    mirrored: Box<[Cell; CELLS]>,
}

impl<const W: usize> Pitch<W> {
    pub(super) fn new(game: Phutball<W>, attacker: Side) -> Self {
        let (mut steps, mut directions) = ([0; 8], [0; 256]);
        for (number, direction) in Direction::all().enumerate() {
            steps[number] = game.step(direction);
            directions[usize::from(steps[number] as u8)] = number as u8;
        }
        // A ball that has left the board stands for its own image.
        let mut mirrored = Box::new(std::array::from_fn(|cell| cell as Cell));
        for point in game.size.points() {
            mirrored[usize::from(game.cell(point))] = game.cell(mirror(game.size, point));
        }
        Self { game, attacker, steps, directions, mirrored }
    }

    pub(super) fn side(&self, turn: Turn) -> Side {
        if turn == Turn::Attacker { self.attacker } else { self.attacker.opponent() }
    }

    pub(super) fn turn(&self, mover: Side) -> Turn {
        if mover == self.attacker { Turn::Attacker } else { Turn::Defender }
    }

    pub(super) fn state(&self, position: &Position<W>) -> ProverPosition<W> {
        ProverPosition { men: position.men, ball: position.ball, turn: self.turn(position.side) }
    }

    pub(super) fn scorer(&self, cell: Cell) -> Option<Side> {
        self.game.terrain(cell).scorer
    }

    /// The rows between a cell and the attacker's goal: 0 on or over the line.
    #[inline(always)]
    pub(super) fn to_go(&self, cell: Cell) -> u8 {
        let (row, rows) = (self.game.terrain(cell).row, self.game.size.rows() as u8);
        if self.attacker == Side::First { rows.saturating_sub(row) } else { row.saturating_sub(1) }
    }

    pub(super) fn vacant(&self, state: &ProverPosition<W>) -> Bits<W> {
        let mut vacant = self.game.points & !state.men;
        vacant.remove(state.ball);
        vacant
    }

    pub(super) fn mirror_cell(&self, cell: Cell) -> Cell {
        self.mirrored[usize::from(cell) % CELLS]
    }

    pub(super) fn mirror_cells(&self, cells: Bits<W>) -> Bits<W> {
        cells.cells().map(|cell| self.mirror_cell(cell)).collect()
    }

    pub(super) fn mirror(&self, state: &ProverPosition<W>) -> ProverPosition<W> {
        ProverPosition {
            men: self.mirror_cells(state.men),
            ball: self.mirror_cell(state.ball),
            ..*state
        }
    }

    /// The one of a state and its mirror image that is searched. Its ball is not right of centre.
    pub(super) fn canonical(&self, state: &ProverPosition<W>) -> ProverPosition<W> {
        if state.ball < self.mirror_cell(state.ball) {
            return *state;
        }
        let image = self.mirror(state);
        if (image.ball, image.men.0) < (state.ball, state.men.0) { image } else { *state }
    }

    /// Maps each move to itself, but to the left one of two twins in a symmetric position.
    pub(super) fn stand_in(&self, state: &ProverPosition<W>) -> impl Fn(Play) -> Play {
        let is_symmetric =
            self.mirror_cell(state.ball) == state.ball && self.mirror_cells(state.men) == state.men;
        move |play| match play.placement() {
            Some(cell) if is_symmetric => Play::place(cell.min(self.mirror_cell(cell))),
            _ => play,
        }
    }

    /// The moves' stand-ins, in order and once each.
    pub(super) fn distinct(
        &self,
        state: &ProverPosition<W>,
        plays: impl Iterator<Item = Play>,
    ) -> Vec<Play> {
        let mut plays: Vec<_> = plays.map(self.stand_in(state)).collect();
        plays.sort_unstable();
        plays.dedup();
        plays
    }

    pub(super) fn action(&self, play: Play) -> LemmaMove {
        match play.placement() {
            Some(cell) => LemmaMove::Place(self.game.point(cell)),
            None if play == Play::PASS => LemmaMove::Any,
            None => {
                LemmaMove::Jump(play.hops().filter_map(|hop| Direction::all().nth(hop)).collect())
            }
        }
    }

    /// What `state` has on `zone`, as a record that cites nothing.
    pub(super) fn pack(
        &self,
        state: &ProverPosition<W>,
        zone: Bits<W>,
        action: LemmaMove,
    ) -> LemmaRecord {
        let rows = |cells: Bits<W>| rows_of(cells.cells().map(|cell| self.game.point(cell)));
        let (mover, ball) = (self.side(state.turn), self.game.point(state.ball));
        let (men, vacant) = (rows(zone & state.men), rows(zone & !state.men));
        LemmaRecord { mover, ball, men, vacant, action, cites: Vec::new() }
    }

    /// The position that has just the men of `record`, and its zone.
    pub(super) fn unpack(&self, record: &LemmaRecord) -> (ProverPosition<W>, Bits<W>) {
        let game = &self.game;
        let cells = |rows: &Rows| -> Bits<W> {
            game.points.cells().filter(|&cell| has(rows, game.point(cell))).collect()
        };
        let (men, ball) = (cells(&record.men), game.cell(record.ball));
        (ProverPosition { men, ball, turn: self.turn(record.mover) }, men | cells(&record.vacant))
    }

    pub(super) fn play(&self, state: &ProverPosition<W>, play: Play) -> ProverPosition<W> {
        let mut next = ProverPosition { turn: state.turn.next(), ..*state };
        if let Some(cell) = play.placement() {
            next.men.insert(cell);
        }
        for direction in play.hops() {
            next.ball = hop(&mut next.men, next.ball, self.steps[direction], |_| ());
        }
        next
    }

    /// A jump with one more hop, if that fits in a word.
    #[inline(always)]
    fn extended(&self, jump: Play, step: Step) -> Option<Play> {
        let direction = self.directions[usize::from(step as u8)];
        (jump.0 >> (3 * Play::MOST_HOPS) == 0).then(|| Play(jump.0 << 3 | u64::from(direction)))
    }

    /// Those of `jumps` that leave the ball in play, and a placement on each of `cells`.
    pub(super) fn plays(&self, jumps: &[Landing<W>], cells: Bits<W>) -> impl Iterator<Item = Play> {
        let in_play = jumps.iter().filter(|jump| self.scorer(jump.ball).is_none());
        in_play.map(|jump| jump.play).chain(cells.cells().map(Play::place))
    }

    /// Visits the jumps of `mover`, or of either side, towards the mover's goal first. Returns
    /// whether it saw them all: `visit` may stop it, and so does a jump of too many hops.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        state: &ProverPosition<W>,
        mover: Option<Side>,
        mut visit: impl FnMut(&Landing<W>) -> Then,
    ) -> bool {
        let start = Landing { men: state.men, ball: state.ball, play: Play::PASS };
        self.walk_on(&start, mover, self.side(state.turn), &mut visit).is_continue()
    }

    fn walk_on(
        &self,
        from: &Landing<W>,
        mover: Option<Side>,
        towards: Side,
        visit: &mut impl FnMut(&Landing<W>) -> Then,
    ) -> ControlFlow<()> {
        let mut openings = self.game.openings(&from.men, from.ball);
        while let Some(step) = self.game.next_step(&mut openings, towards) {
            let mut men = from.men;
            let ball = hop(&mut men, from.ball, step, |_| ());
            if !self.game.may_land(ball, step, mover) {
                continue;
            }
            let Some(play) = self.extended(from.play, step) else { return ControlFlow::Break(()) };
            let landing = Landing { men, ball, play };
            match visit(&landing) {
                Then::JumpOn => self.walk_on(&landing, mover, towards, visit)?,
                Then::TurnBack => {}
                Then::Stop => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }

    /// One jump for each outcome, and whether that is all of them.
    pub(super) fn jumps(&self, state: &ProverPosition<W>, most: usize) -> (Vec<Landing<W>>, bool) {
        /// Up to here a scan is quicker than a table.
        const FEW: usize = 48;
        let mut found: Vec<Landing<W>> = Vec::new();
        let mut later = ahash::AHashSet::new();
        let complete = self.walk(state, Some(self.side(state.turn)), |jump| {
            if found.iter().take(FEW).any(|seen| seen.ball == jump.ball && seen.men == jump.men)
                || found.len() >= FEW && !later.insert((jump.men, jump.ball))
            {
                return Then::TurnBack;
            }
            found.push(*jump);
            if found.len() > most { Then::Stop } else { Then::JumpOn }
        });
        (found, complete)
    }
}
