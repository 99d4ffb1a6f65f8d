//! Guesses how large the proof of a position is. A guess orders the search and proves nothing.

use rand_xoshiro::Xoshiro256PlusPlus;
use smallvec::SmallVec;

use super::deduce::GLANCE;
use super::perceptron::{Perceptron, Sums};
use super::pitch::{Landing, Pitch, Play, State, Then, Turn};
use crate::phutball::Point;
use crate::phutball::bits::{Bits, Cell};

/// The natural logarithm of the size of a proof, counted as a tree. It is 0 when the attacker can
/// score at once, and infinite when the defender can.
pub(super) type Cost = f32;

pub(super) type Features = SmallVec<[u16; 96]>;

const SCALE: Cost = 12.0;

/// A cost as the networks learn it, from 0 to 1, so that a lost position has a target too.
pub(super) fn squashed(cost: Cost) -> f32 {
    1.0 - (-cost / SCALE).exp()
}

pub(super) fn unsquashed(target: f32) -> Cost {
    -SCALE * (1.0 - target).max(1e-6).ln()
}

/// The end of a jump, and the men that it leaves.
#[derive(Clone, Copy)]
struct Extreme<const W: usize> {
    to_go: u8,
    ball: Cell,
    men: Bits<W>,
}

/// Where the ball can go.
pub(super) struct Survey<const W: usize> {
    /// The landings on the board, and the ball's own point.
    stops: Bits<W>,
    /// The jumps that end nearest to the attacker's goal and farthest from it.
    extremes: [Extreme<W>; 2],
    jumps: u32,
}

impl<const W: usize> Survey<W> {
    /// Looks at the jumps of `state`, unless the mover can score.
    pub(super) fn of(pitch: &Pitch<W>, state: &State<W>) -> Option<Self> {
        let here = Extreme { to_go: pitch.to_go(state.ball), ball: state.ball, men: state.men };
        let stops = [state.ball].into_iter().collect();
        let mut survey = Self { stops, extremes: [here; 2], jumps: 0 };
        let (mover, mut scores) = (pitch.side(state.turn), false);
        pitch.walk(state, None, |landing| {
            let end =
                Extreme { to_go: pitch.to_go(landing.ball), ball: landing.ball, men: landing.men };
            let [nearest, farthest] = &mut survey.extremes;
            if end.to_go < nearest.to_go {
                *nearest = end;
            } else if end.to_go > farthest.to_go {
                *farthest = end;
            }
            survey.stops.insert(landing.ball);
            survey.jumps += 1;
            scores = pitch.scorer(landing.ball) == Some(mover);
            if scores || survey.jumps == GLANCE { Then::Stop } else { Then::JumpOn }
        });
        survey.stops = survey.stops & pitch.game.points;
        (!scores).then_some(survey)
    }

    /// The jumps, and the placements that change one or add one. The defender's other placements
    /// are summed up in a pass.
    pub(super) fn live_plays(
        &self,
        pitch: &Pitch<W>,
        state: &State<W>,
        jumps: &[Landing<W>],
    ) -> impl Iterator<Item = Play> {
        let pass = (state.turn == Turn::Defender).then_some(Play::PASS);
        pitch.plays(jumps, pitch.game.around(self.stops) & pitch.vacant(state)).chain(pass)
    }
}

/// Lists features, mirrored if need be so that the ball is not right of centre. They come in
/// planes. Some hold a number for each cell, and some a window round a point.
struct View<'a, const W: usize> {
    pitch: &'a Pitch<W>,
    mirrored: bool,
    features: Features,
}

impl<'a, const W: usize> View<'a, W> {
    const CELLS: u16 = 64 * W as u16;
    const RADIUS: i32 = 6;
    const SIDE: i32 = 2 * Self::RADIUS + 1;
    const WINDOW: u16 = (Self::SIDE * Self::SIDE) as u16;

    const MEN: u16 = 0;
    const STOPS: u16 = Self::CELLS;
    /// Three of each of these: for the ball and the two extremes.
    const ANCHORS: u16 = 2 * Self::CELLS;
    const WINDOWS: u16 = 5 * Self::CELLS;
    const ROWS: u16 = Self::WINDOWS + 3 * Self::WINDOW;
    const JUMPS: u16 = Self::ROWS + 3 * 32;
    const END: u16 = Self::JUMPS + 32;

    fn new(pitch: &'a Pitch<W>, ball: Cell) -> Self {
        Self { pitch, mirrored: pitch.mirror_cell(ball) < ball, features: Features::new() }
    }

    #[inline(always)]
    fn cell(&mut self, plane: u16, cell: Cell) {
        self.features.push(plane + if self.mirrored { self.pitch.mirror_cell(cell) } else { cell });
    }

    #[inline(always)]
    fn offset(&mut self, anchor: u16, centre: Point, man: Cell) {
        let (point, radius) = (self.pitch.game.point(man), Self::RADIUS);
        let (up, right) = (point.row - centre.row, point.column - centre.column);
        if up.abs().max(right.abs()) <= if anchor == 0 { radius } else { 4 } {
            let right = if self.mirrored { -right } else { right };
            let at = (up + radius) * Self::SIDE + right + radius;
            self.features.push(Self::WINDOWS + anchor * Self::WINDOW + at as u16);
        }
    }

    fn anchor(&mut self, anchor: u16, ball: Cell) {
        self.cell(Self::ANCHORS + anchor * Self::CELLS, ball);
        self.features.push(Self::ROWS + anchor * 32 + u16::from(self.pitch.to_go(ball)));
    }

    fn man(&mut self, ball: Cell, man: Cell) {
        self.cell(Self::MEN, man);
        self.offset(0, self.pitch.game.point(ball), man);
    }

    /// The features that a placement only adds to.
    fn board(&mut self, state: &State<W>) {
        self.anchor(0, state.ball);
        state.men.cells().for_each(|man| self.man(state.ball, man));
    }

    fn jumps(&mut self, survey: &Survey<W>) {
        survey.stops.cells().for_each(|stop| self.cell(Self::STOPS, stop));
        self.features.push(Self::JUMPS + (survey.jumps + 1).pow(2).ilog2() as u16);
        for (anchor, end) in (1..).zip(&survey.extremes) {
            self.anchor(anchor, end.ball);
            let centre = self.pitch.game.point(end.ball);
            end.men.cells().for_each(|man| self.offset(anchor, centre, man));
        }
    }
}

pub(super) fn features<const W: usize>(
    pitch: &Pitch<W>,
    state: &State<W>,
    survey: &Survey<W>,
) -> Features {
    let mut view = View::new(pitch, state.ball);
    view.board(state);
    view.jumps(survey);
    view.features
}

/// A network for each turn.
#[derive(Clone)]
pub(super) struct Estimator(pub(super) [Perceptron; 2]);

impl Estimator {
    pub(super) fn new<const W: usize>(random: &mut Xoshiro256PlusPlus) -> Self {
        Self(std::array::from_fn(|_| Perceptron::new(View::<W>::END.into(), random)))
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = &f32> {
        self.0.iter().flat_map(Perceptron::weights).flatten()
    }

    pub(super) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(Perceptron::weights_mut).flatten()
    }

    /// Prepares to judge the moves of `state`.
    pub(super) fn after<'a, const W: usize>(
        &'a self,
        pitch: &'a Pitch<W>,
        state: &'a State<W>,
    ) -> Judge<'a, W> {
        let network = &self.0[state.turn.next() as usize];
        let mut view = View::new(pitch, state.ball);
        view.board(state);
        Judge { pitch, state, network, board: network.sums(&view.features) }
    }
}

pub(super) struct Judge<'a, const W: usize> {
    pitch: &'a Pitch<W>,
    state: &'a State<W>,
    network: &'a Perceptron,
    board: Sums,
}

impl<const W: usize> Judge<'_, W> {
    /// The cost of the position after `play`, which does not end the game.
    pub(super) fn cost(&self, play: Play) -> Cost {
        let next = self.pitch.play(self.state, play);
        let Some(survey) = Survey::of(self.pitch, &next) else {
            return if next.turn == Turn::Attacker { 0.0 } else { f32::INFINITY };
        };
        let mut view = View::new(self.pitch, next.ball);
        let mut sums = &self.board;
        if let Some(man) = play.placement() {
            view.man(next.ball, man);
        } else if play != Play::PASS {
            view.board(&next);
            sums = &Perceptron::NOTHING;
        }
        view.jumps(&survey);
        let logit = self.network.logit(sums, &view.features).clamp(-8.0, 12.0);
        SCALE * logit.exp().ln_1p()
    }
}
