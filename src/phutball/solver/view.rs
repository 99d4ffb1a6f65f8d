//! What the cost net sees of a position, as a list of features.

use smallvec::SmallVec;

use super::pitch::Pitch;
use super::survey::Survey;
use crate::phutball::Point;
use crate::phutball::bits::{Bits, Cell};

pub(super) type Features = SmallVec<[u16; 96]>;

/// The points round which the net looks.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Ball,
    Nearest,
    Farthest,
}

pub(super) const EXTREMES: [Anchor; 2] = [Anchor::Nearest, Anchor::Farthest];

/// A map has a feature for each distance from the attacker's goal and each column from the ball's.
const MAP_ROWS: i32 = 14;
const MAP_REACH: i32 = 7;
const MAP: i32 = MAP_ROWS * (2 * MAP_REACH + 1);
/// A window has one for each point near an anchor. It reaches farther towards the attacker's goal.
const AHEAD: i32 = 6;
const BEHIND: i32 = 4;
const ASIDE: i32 = 5;
const WINDOW: i32 = (AHEAD + 1 + BEHIND) * (2 * ASIDE + 1);
/// The distances of an anchor from the four edges are told apart up to here.
const MARGINS: i32 = 10;

const MEN: i32 = 0;
const STOPS: i32 = MAP;
const ENDS: i32 = 2 * MAP;
const WINDOWS: i32 = 4 * MAP;
const EDGES: i32 = WINDOWS + 3 * WINDOW;
const JUMPS: i32 = EDGES + 3 * 4 * MARGINS;
pub(super) const FEATURES: usize = JUMPS as usize + 24;

/// Names features. They do not depend on the board's size or on who attacks, and are mirrored if
/// need be so that the ball is not right of centre.
pub(super) struct CostView<'a, const W: usize> {
    pitch: &'a Pitch<W>,
    ball: Cell,
    column: i32,
    /// -1 in a mirror, and otherwise 1.
    right: i32,
}

impl<'a, const W: usize> CostView<'a, W> {
    pub(super) fn new(pitch: &'a Pitch<W>, ball: Cell) -> Self {
        let right = if pitch.mirror_cell(ball) < ball { -1 } else { 1 };
        Self { pitch, ball, column: pitch.game.point(ball).column, right }
    }

    /// The rows to go, and the columns from the ball.
    #[inline(always)]
    fn point(&self, cell: Cell) -> Point {
        let right = (self.pitch.game.point(cell).column - self.column) * self.right;
        Point { row: self.pitch.to_go(cell).into(), column: right }
    }

    #[inline(always)]
    fn on_map(&self, map: i32, cell: Cell) -> u16 {
        let Point { row, column } = self.point(cell);
        let column = column.clamp(-MAP_REACH, MAP_REACH) + MAP_REACH;
        (map + column * MAP_ROWS + row.min(MAP_ROWS - 1)) as u16
    }

    #[inline(always)]
    pub(super) fn stops(&self, stops: Bits<W>, out: &mut Features) {
        for stop in stops.cells() {
            out.push(self.on_map(STOPS, stop));
        }
    }

    pub(super) fn jumps(&self, survey: &Survey<W>) -> u16 {
        JUMPS as u16 + (survey.jumps + 1).pow(2).ilog2() as u16
    }

    /// A man as he is seen from an anchor on `centre`.
    #[inline(always)]
    pub(super) fn man(&self, anchor: Anchor, centre: Cell, man: Cell, out: &mut Features) {
        if let Anchor::Ball = anchor {
            out.push(self.on_map(MEN, man));
        }
        let (centre, point) = (self.point(centre), self.point(man));
        let (ahead, right) = (centre.row - point.row, point.column - centre.column);
        if (-BEHIND..=AHEAD).contains(&ahead) & (right.abs() <= ASIDE) {
            let at = (ahead + BEHIND) * (2 * ASIDE + 1) + right + ASIDE;
            out.push((WINDOWS + anchor as i32 * WINDOW + at) as u16);
        }
    }

    #[inline(always)]
    pub(super) fn men(&self, anchor: Anchor, centre: Cell, men: Bits<W>, out: &mut Features) {
        for man in men.cells() {
            self.man(anchor, centre, man, out);
        }
    }

    /// An anchor's place on the board, and the men round it.
    #[inline(always)]
    pub(super) fn anchor(&self, anchor: Anchor, centre: Cell, men: Bits<W>, out: &mut Features) {
        let (size, to_go) = (self.pitch.game.size, self.point(centre).row);
        let column = self.pitch.game.point(centre).column;
        let sides = [column - 1, size.columns() as i32 - column];
        let [left, right] = if self.right > 0 { sides } else { [sides[1], sides[0]] };
        for (edge, margin) in (0..).zip([to_go, size.rows() as i32 - 1 - to_go, left, right]) {
            let margin = margin.clamp(0, MARGINS - 1);
            out.push((EDGES + (anchor as i32 * 4 + edge) * MARGINS + margin) as u16);
        }
        if !matches!(anchor, Anchor::Ball) {
            out.push(self.on_map(ENDS + (anchor as i32 - 1) * MAP, centre));
        }
        self.men(anchor, centre, men, out);
    }

    pub(super) fn all(&self, men: Bits<W>, survey: &Survey<W>) -> Features {
        let mut out = Features::new();
        self.anchor(Anchor::Ball, self.ball, men, &mut out);
        for (anchor, end) in EXTREMES.into_iter().zip(&survey.extremes) {
            self.anchor(anchor, end.ball, end.men, &mut out);
        }
        self.stops(survey.stops, &mut out);
        out.push(self.jumps(survey));
        out
    }
}
