//! What a quiet position is worth: a count of rows, corrected by the net.
//!
//! Nearly every feature is relative to the ball or to the end of a side's best jump, so the same
//! weights serve every size of board.

use super::prospects::Prospects;
use super::view::{Group, PATTERNS, Vicinity};
use super::{Anchors, Feature, ONE, SCORE_PER_LOGIT, View};
use crate::phutball::bits::{Bits, Cell};

pub(super) static AROUND_BALL: Vicinity = Vicinity::of_radius(8);
pub(super) static AROUND_TIP: Vicinity = Vicinity::of_radius(4);
const DISTANCES: usize = 20;
const ROOM: i32 = 6;
/// A pair of gains has as many values as there are points around a tip.
const GAINS: i32 = 9;

const MAN_BY_BALL: Group = Group::first(AROUND_BALL.len);
const MAN_BY_OWN_TIP: Group = MAN_BY_BALL.then(AROUND_TIP.len);
const MAN_BY_ENEMY_TIP: Group = MAN_BY_OWN_TIP.then(AROUND_TIP.len);
/// The men around a man, who is behind the ball, about level with it, or ahead.
const MAN_SHAPE: Group = MAN_BY_ENEMY_TIP.then(3 * PATTERNS);
/// The ball's own point is always a landing, so its row of weights is the bias.
const LANDING_BY_BALL: Group = MAN_SHAPE.then(AROUND_BALL.len);
const BALL_TO_GOAL: Group = LANDING_BY_BALL.then(DISTANCES);
const BALL_TO_HOME: Group = BALL_TO_GOAL.then(DISTANCES);
const OWN_TIP_TO_GOAL: Group = BALL_TO_HOME.then(DISTANCES);
const ENEMY_TIP_TO_HOME: Group = OWN_TIP_TO_GOAL.then(DISTANCES);
const OWN_GAIN: Group = ENEMY_TIP_TO_HOME.then(DISTANCES);
const ENEMY_GAIN: Group = OWN_GAIN.then(DISTANCES);
const OWN_HOPS: Group = ENEMY_GAIN.then(8);
const ENEMY_HOPS: Group = OWN_HOPS.then(8);
const BALL_ROOM: Group = ENEMY_HOPS.then((ROOM * ROOM) as usize);
const OWN_TIP_ROOM: Group = BALL_ROOM.then((ROOM * ROOM) as usize);
const ENEMY_TIP_ROOM: Group = OWN_TIP_ROOM.then((ROOM * ROOM) as usize);
const OWN_PATH_BY_BALL: Group = ENEMY_TIP_ROOM.then(AROUND_BALL.len);
const ENEMY_PATH_BY_BALL: Group = OWN_PATH_BY_BALL.then(AROUND_BALL.len);
/// The landings, the men that the tip's own jump takes, and those that the other jump takes.
const BY_OWN_TIP: [Group; 3] = ENEMY_PATH_BY_BALL.then_each(AROUND_TIP.len);
const BY_ENEMY_TIP: [Group; 3] = BY_OWN_TIP[2].then_each(AROUND_TIP.len);
const MEN_AROUND_BALL: Group = BY_ENEMY_TIP[2].then(PATTERNS);
const LEFT_AROUND_OWN_TIP: Group = MEN_AROUND_BALL.then(PATTERNS);
const LEFT_AROUND_ENEMY_TIP: Group = LEFT_AROUND_OWN_TIP.then(PATTERNS);
/// The two best gains, the next two, and where the best man stands.
const OWN_PROSPECTS: [Group; 3] = LEFT_AROUND_ENEMY_TIP.then_each(AROUND_TIP.len);
const ENEMY_PROSPECTS: [Group; 3] = OWN_PROSPECTS[2].then_each(AROUND_TIP.len);
pub(super) const FEATURES: usize = ENEMY_PROSPECTS[2].end();

/// For each anchor, the group of each set of points that it sees.
pub(super) const PLANES: [[Group; 4]; 3] = [
    [MAN_BY_BALL, LANDING_BY_BALL, OWN_PATH_BY_BALL, ENEMY_PATH_BY_BALL],
    [MAN_BY_OWN_TIP, BY_OWN_TIP[0], BY_OWN_TIP[1], BY_OWN_TIP[2]],
    [MAN_BY_ENEMY_TIP, BY_ENEMY_TIP[0], BY_ENEMY_TIP[1], BY_ENEMY_TIP[2]],
];

/// The features that every position has one of.
pub(super) type Summary = [Feature; 20];

impl<const WORDS: usize> View<'_, WORDS> {
    /// The value for the mover.
    #[inline(always)]
    pub(in crate::phutball) fn value(&self, anchors: &mut Anchors<WORDS>) -> i32 {
        let logit = self.layers.value(self.units(anchors), self.game.cpu);
        self.baseline() + logit * SCORE_PER_LOGIT / ONE
    }

    /// The mover can take the ground within reach at once, while the opponent's can still be
    /// blocked. This keeps the value sensible on boards unlike any that the net has seen.
    #[inline(always)]
    pub(in crate::phutball) fn baseline(&self) -> i32 {
        let height = 30 * self.ball.y + 45 * self.own_tip.y + 25 * self.enemy_tip.y;
        height - 50 * (self.rows + 1)
    }

    /// The feature for the men around a `man`.
    #[inline(always)]
    pub(super) fn shape(&self, men: &Bits<WORDS>, man: Cell) -> Feature {
        let ahead = self.spot(man).y - self.ball.y;
        let zone = usize::from(ahead >= -1) + usize::from(ahead > 1);
        MAN_SHAPE.at(zone * PATTERNS + self.pattern(men, man))
    }

    #[inline(always)]
    pub(super) fn summary(&self, prospects: &[Prospects<WORDS>; 2]) -> Summary {
        let Self { position, reach, ball, own_tip: own, enemy_tip: enemy, .. } = *self;
        let [own_jump, enemy_jump] =
            [reach.best(position.side), reach.best(position.side.opponent())];
        let [own_hopes, enemy_hopes] = prospects;
        let pair =
            |gains: &[i32]| (GAINS * gains[0].min(GAINS - 1) + gains[1].min(GAINS - 1)) as usize;
        [
            BALL_TO_GOAL.counting(self.rows - ball.y),
            BALL_TO_HOME.counting(ball.y),
            OWN_TIP_TO_GOAL.counting(self.rows + 1 - own.y),
            ENEMY_TIP_TO_HOME.counting(enemy.y),
            OWN_GAIN.counting(own.y - ball.y),
            ENEMY_GAIN.counting(ball.y - enemy.y),
            OWN_HOPS.counting(own_jump.steps.len() as i32),
            ENEMY_HOPS.counting(enemy_jump.steps.len() as i32),
            BALL_ROOM.at(self.room(ball, ROOM)),
            OWN_TIP_ROOM.at(self.room(own, ROOM)),
            ENEMY_TIP_ROOM.at(self.room(enemy, ROOM)),
            MEN_AROUND_BALL.at(self.pattern(&position.men, position.ball)),
            LEFT_AROUND_OWN_TIP.at(self.pattern(&own_hopes.left, own_jump.landing)),
            LEFT_AROUND_ENEMY_TIP.at(self.pattern(&enemy_hopes.left, enemy_jump.landing)),
            OWN_PROSPECTS[0].at(pair(&own_hopes.gains)),
            OWN_PROSPECTS[1].at(pair(&own_hopes.gains[2..])),
            OWN_PROSPECTS[2].at(AROUND_TIP.offset(self.spot(own_hopes.man), own)),
            ENEMY_PROSPECTS[0].at(pair(&enemy_hopes.gains)),
            ENEMY_PROSPECTS[1].at(pair(&enemy_hopes.gains[2..])),
            ENEMY_PROSPECTS[2].at(AROUND_TIP.offset(self.spot(enemy_hopes.man), enemy)),
        ]
    }
}
