//! Where the ball can go, for either side.

use smallvec::SmallVec;

use super::pitch::{GLANCE, Landing, Pitch, Play, ProverPosition, Turn};
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell, Step, stepped};
use crate::phutball::board::hop;

/// The end of a jump, and the men that it leaves.
#[derive(Clone, Copy)]
pub(super) struct End<const W: usize> {
    pub(super) men: Bits<W>,
    pub(super) ball: Cell,
    pub(super) to_go: u8,
    hops: u8,
}

pub(super) type Ends<const W: usize> = SmallVec<[End<W>; 24]>;

#[derive(Clone, Copy)]
pub(super) struct Survey<const W: usize> {
    /// The landings, and the ball's own point.
    pub(super) stops: Bits<W>,
    /// The jumps that end nearest to the attacker's goal and farthest from it, in fewest hops.
    pub(super) extremes: [End<W>; 2],
    pub(super) jumps: u32,
    /// Whether the mover can score, which ends the survey.
    pub(super) scores: bool,
    mover: Side,
}

impl<const W: usize> Survey<W> {
    /// Looks at the jumps of `state`, unless the mover can score.
    pub(super) fn of(pitch: &Pitch<W>, state: &ProverPosition<W>) -> Option<Self> {
        Some(Self::listing(pitch, state, |_| ())).filter(|survey| !survey.scores)
    }

    /// Gives `list` the ball where it is, and the end of each jump that is looked at.
    #[inline(always)]
    pub(super) fn listing(
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        mut list: impl FnMut(&End<W>),
    ) -> Self {
        let &ProverPosition { men, ball, turn } = state;
        let here = End { men, ball, to_go: pitch.to_go(ball), hops: 0 };
        let (stops, mover) = ([ball].into_iter().collect(), pitch.side(turn));
        let mut survey = Self { stops, extremes: [here; 2], jumps: 0, scores: false, mover };
        list(&here);
        survey.jump_on(pitch, &here, &here.men, &mut list);
        survey
    }

    /// The survey after a man is placed on a point that is no stop. That leaves every jump as it
    /// is, and adds those that go on from one of `ends` over the new man.
    #[inline(always)]
    pub(super) fn with_man(mut self, pitch: &Pitch<W>, ends: &[End<W>], cell: Cell) -> Self {
        let man: Bits<W> = [cell].into_iter().collect();
        self.extremes.iter_mut().for_each(|end| end.men = end.men | man);
        for end in ends.iter().filter(|end| end.ball.abs_diff(cell) <= pitch.game.stride + 1) {
            if !pitch.game.openings(&man, end.ball).is_empty() {
                self.jump_on(pitch, &End { men: end.men | man, ..*end }, &man, &mut |_| ());
            }
        }
        self
    }

    /// Looks at the jumps from `from` that begin over one of `first`.
    fn jump_on(
        &mut self,
        pitch: &Pitch<W>,
        from: &End<W>,
        first: &Bits<W>,
        list: &mut impl FnMut(&End<W>),
    ) {
        let mut openings = pitch.game.openings(first, from.ball);
        while !self.scores
            && self.jumps < GLANCE
            && let Some(step) = pitch.game.next_step(&mut openings, self.mover)
        {
            let mut end = *from;
            if self.land(pitch, &mut end, step) {
                list(&end);
                if !pitch.game.openings(&end.men, end.ball).is_empty() {
                    self.jump_on(pitch, &end, &end.men, list);
                }
            }
        }
    }

    /// Makes one more hop, if it is legal.
    #[inline(always)]
    fn land(&mut self, pitch: &Pitch<W>, end: &mut End<W>, step: Step) -> bool {
        end.ball = hop(&mut end.men, end.ball, step, |_| ());
        if !pitch.game.may_land(end.ball, step, None) {
            return false;
        }
        (end.to_go, end.hops) = (pitch.to_go(end.ball), end.hops.saturating_add(1));
        let [nearest, farthest] = &mut self.extremes;
        let order = |end: &End<W>, rows: u8| {
            u32::from(rows) << 24 | u32::from(end.hops) << 16 | u32::from(end.ball)
        };
        if order(end, end.to_go) < order(nearest, nearest.to_go) {
            *nearest = *end;
        } else if order(end, !end.to_go) < order(farthest, !farthest.to_go) {
            *farthest = *end;
        }
        self.stops.insert(end.ball);
        self.jumps += 1;
        self.scores = pitch.scorer(end.ball) == Some(self.mover);
        true
    }

    /// The points where a man would change a jump or add one.
    pub(super) fn live_points(&self, pitch: &Pitch<W>, state: &ProverPosition<W>) -> Bits<W> {
        pitch.game.around(self.stops & pitch.game.points) & pitch.vacant(state)
    }

    /// Those of the live points that are stops, or one step from a stop towards the attacker's goal.
    pub(super) fn forward_points(&self, pitch: &Pitch<W>, state: &ProverPosition<W>) -> Bits<W> {
        let steps =
            if pitch.attacker == Side::First { &pitch.steps[5..] } else { &pitch.steps[..3] };
        let mut points = self.stops;
        for stop in (self.stops & pitch.game.points).cells() {
            steps.iter().for_each(|&step| points.insert(stepped(stop, step)));
        }
        points & pitch.vacant(state)
    }

    /// The points where a man changes no jump as yet, but soon may: those within three steps of a
    /// stop, or next to a man.
    pub(super) fn quiet_points(&self, pitch: &Pitch<W>, state: &ProverPosition<W>) -> Bits<W> {
        let around = |cells| pitch.game.around(cells);
        let near = around(self.stops & pitch.game.points);
        around(around(near) | state.men) & !near & pitch.vacant(state)
    }

    /// Those of the quiet points that the attacker tries: none is over a row behind the ball.
    pub(super) fn preparing_points(&self, pitch: &Pitch<W>, state: &ProverPosition<W>) -> Bits<W> {
        let (points, farthest) = (self.quiet_points(pitch, state), pitch.to_go(state.ball) + 1);
        points.cells().filter(|&cell| pitch.to_go(cell) <= farthest).collect()
    }

    /// The jumps and the live placements. The defender's other placements are summed up in a pass.
    pub(super) fn live_plays(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        jumps: &[Landing<W>],
    ) -> impl Iterator<Item = Play> {
        let pass = (state.turn == Turn::Defender).then_some(Play::PASS);
        pitch.plays(jumps, self.live_points(pitch, state)).chain(pass)
    }
}
