//! What a quiet position is worth: a count of rows, corrected by a net with one hidden layer.
//!
//! Nearly every feature is relative to the ball or to the end of a side's best jump, so the same
//! weights serve every size of board.

use super::view::{Group, PATTERNS, Vicinity};
use super::{Feature, HIDDEN, ONE, SCORE_PER_LOGIT, View};

static AROUND_BALL: Vicinity = Vicinity::of_radius(8);
static AROUND_TIP: Vicinity = Vicinity::of_radius(4);
const DISTANCES: usize = 20;
const ROOM: i32 = 6;

const MAN_BY_BALL: Group = Group::first(AROUND_BALL.len);
const MAN_BY_OWN_TIP: Group = MAN_BY_BALL.then(AROUND_TIP.len);
const MAN_BY_ENEMY_TIP: Group = MAN_BY_OWN_TIP.then(AROUND_TIP.len);
/// The men around a man, who is behind the ball, about level with it, or ahead.
const MAN_SHAPE: Group = MAN_BY_ENEMY_TIP.then(3 * PATTERNS);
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
pub(super) const FEATURES: usize = ENEMY_TIP_ROOM.end();

impl<const WORDS: usize> View<'_, WORDS> {
    /// The value for the mover.
    #[inline(always)]
    pub(in crate::phutball) fn value(&self) -> i32 {
        let (weights, mut sums) = (self.weights, [0i16; HIDDEN]);
        self.value_features(
            #[inline(always)]
            |feature| {
                for (sum, weight) in sums.iter_mut().zip(&weights.input[usize::from(feature)]) {
                    *sum = sum.saturating_add(*weight);
                }
            },
        );
        let units = sums.iter().zip(&weights.output);
        let logit: i32 = units
            .map(|(&sum, &weight)| i32::from(sum.clamp(0, ONE as i16)) * i32::from(weight))
            .sum();
        self.baseline() + logit / ONE * SCORE_PER_LOGIT / ONE
    }

    /// The mover can take the ground within reach at once, while the opponent's can still be
    /// blocked. This keeps the value sensible on boards unlike any that the net has seen.
    #[inline(always)]
    pub(in crate::phutball) fn baseline(&self) -> i32 {
        let height = 30 * self.ball.y + 45 * self.own_tip.y + 25 * self.enemy_tip.y;
        height - 50 * (self.rows + 1)
    }

    #[inline(always)]
    pub(in crate::phutball) fn value_features(&self, mut add: impl FnMut(Feature)) {
        let (ball, own, enemy) = (self.ball, self.own_tip, self.enemy_tip);
        for cell in self.position.men.cells() {
            let man = self.spot(cell);
            add(MAN_BY_BALL.at(AROUND_BALL.offset(man, ball)));
            add(MAN_BY_OWN_TIP.at(AROUND_TIP.offset(man, own)));
            add(MAN_BY_ENEMY_TIP.at(AROUND_TIP.offset(man, enemy)));
            let zone = usize::from(man.y >= ball.y - 1) + usize::from(man.y > ball.y + 1);
            add(MAN_SHAPE.at(zone * PATTERNS + self.pattern(&self.position.men, cell)));
        }
        // The ball's own point is always a landing, so its row of weights is the bias.
        for cell in self.reach.landings.cells() {
            add(LANDING_BY_BALL.at(AROUND_BALL.offset(self.spot(cell), ball)));
        }
        add(BALL_TO_GOAL.counting(self.rows - ball.y));
        add(BALL_TO_HOME.counting(ball.y));
        add(OWN_TIP_TO_GOAL.counting(self.rows + 1 - own.y));
        add(ENEMY_TIP_TO_HOME.counting(enemy.y));
        add(OWN_GAIN.counting(own.y - ball.y));
        add(ENEMY_GAIN.counting(ball.y - enemy.y));
        add(OWN_HOPS.counting(self.reach.best(self.position.side).steps.len() as i32));
        add(ENEMY_HOPS.counting(self.reach.best(self.position.side.opponent()).steps.len() as i32));
        add(BALL_ROOM.at(self.room(ball, ROOM)));
        add(OWN_TIP_ROOM.at(self.room(own, ROOM)));
        add(ENEMY_TIP_ROOM.at(self.room(enemy, ROOM)));
    }
}
