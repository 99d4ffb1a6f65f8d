//! How likely a move is to be best, judged by what it does to the jumps of both sides.

use smallvec::SmallVec;

use super::view::{Group, PATTERNS, Vicinity};
use super::{Anchors, Context, MoveFeatures, View};
use crate::game::Game;
use crate::phutball::Move;
use crate::phutball::bits::{Bits, Cell, Step, stepped};
use crate::phutball::jumps::Jumps;

/// How many of a position's jumps are ranked. The rest follow in the generator's order.
const LEADING_JUMPS: usize = 16;

static AROUND_BALL: Vicinity = Vicinity::of_radius(7);
static AROUND_TIP: Vicinity = Vicinity::of_radius(3);
/// Three lengths of each side's best jump, or a threat to be met.
const SITUATIONS: usize = 10;
/// Whether a point is a landing of the mover's best jump, and of the opponent's.
const ROLES: usize = 4;
/// From four rows short of a tip to four beyond it, with or without a way on; or no new landing.
const EXTENSIONS: usize = 19;
/// The hop's slope, how far short of the tip it would end, and its ways on; or no landing.
const DETOURS: usize = 3 * 16 * 8 + 1;

const BY_BALL: Group = Group::first(AROUND_BALL.len);
const BY_OWN_TIP: Group = BY_BALL.then(SITUATIONS * AROUND_TIP.len);
const BY_ENEMY_TIP: Group = BY_OWN_TIP.then(SITUATIONS * AROUND_TIP.len);
const MEN_AROUND: Group = BY_ENEMY_TIP.then(ROLES * PATTERNS);
const LANDINGS_AROUND: Group = MEN_AROUND.then(ROLES * PATTERNS);
const OWN_EXTENSION: Group = LANDINGS_AROUND.then(SITUATIONS * EXTENSIONS);
const ENEMY_EXTENSION: Group = OWN_EXTENSION.then(SITUATIONS * EXTENSIONS);
const EDGES: Group = ENEMY_EXTENSION.then(4 * 4 * 9);
const JUMP_SHORTFALL: Group = EDGES.then(SITUATIONS * 8);
const JUMP_GAIN: Group = JUMP_SHORTFALL.then(16 * 10);
const JUMP_TO_GOAL: Group = JUMP_GAIN.then(SITUATIONS * 16);
const JUMP_TO_HOME: Group = JUMP_TO_GOAL.then(SITUATIONS * 16);
const JUMP_MEN_AROUND: Group = JUMP_TO_HOME.then(PATTERNS);
const JUMP_TAKES: Group = JUMP_MEN_AROUND.then(8 * 16);
const JUMP_BY_BALL: Group = JUMP_TAKES.then(AROUND_BALL.len);
const JUMP_ROOM: Group = JUMP_BY_BALL.then(25);
/// What a man on a landing does to each side's best jump.
const OWN_DETOUR: Group = JUMP_ROOM.then(DETOURS);
const ENEMY_DETOUR: Group = OWN_DETOUR.then(DETOURS);
const JUMP_LEFT_BEHIND: Group = ENEMY_DETOUR.then(16 * 8);
const JUMP_LEFT_AHEAD: Group = JUMP_LEFT_BEHIND.then(16 * 8);
pub(super) const FEATURES: usize = JUMP_LEFT_AHEAD.end();

impl<const WORDS: usize> View<'_, WORDS> {
    #[inline(always)]
    pub(in crate::phutball) fn context(&self, anchors: &mut Anchors<WORDS>) -> Context {
        self.layers.context(self.units(anchors), self.game.cpu)
    }
}

pub(in crate::phutball) struct Policy<'a, const WORDS: usize> {
    view: &'a View<'a, WORDS>,
    /// For each cell, its detour for each side, which is 0 off the path of that side's best jump.
    detours: [[[u16; 2]; 64]; WORDS],
    situation: usize,
    /// For each cell, how far past each side's tip a hop over a new man there would land, at best.
    extensions: [[[u8; 2]; 64]; WORDS],
}

impl<'a, const WORDS: usize> Policy<'a, WORDS> {
    #[inline(always)]
    pub(in crate::phutball) fn new(view: &'a View<'a, WORDS>) -> Self {
        let View { ball, own_tip, enemy_tip, .. } = *view;
        let length = |rows: i32| usize::from(rows > 0) + usize::from(rows > 3);
        let lengths = 3 * length(own_tip.y - ball.y) + length(ball.y - enemy_tip.y);
        let mut policy = Self {
            view,
            detours: [[[0; 2]; 64]; WORDS],
            situation: if enemy_tip.y <= 1 { SITUATIONS - 1 } else { lengths },
            extensions: [[[0; 2]; 64]; WORDS],
        };
        policy.rate_extensions();
        policy.rate_detours();
        policy
    }

    /// Where a man changes some jump, which is on or beside a landing, or comes within one more
    /// man of lengthening a best jump.
    #[inline(always)]
    pub(in crate::phutball) fn near(&self) -> Bits<WORDS> {
        let View { game, position, reach, .. } = *self.view;
        let tips = [position.side, position.side.opponent()].map(|side| reach.best(side).landing);
        game.around(reach.landings | game.around(tips.into_iter().collect()))
    }

    /// The mover's best jump, and the first that `jumps` gives.
    #[inline(always)]
    pub(in crate::phutball) fn leading_jumps(
        &self,
        jumps: &mut Jumps<WORDS>,
    ) -> SmallVec<[Move; 8]> {
        let mut leading = SmallVec::new();
        while leading.len() < LEADING_JUMPS && jumps.advance().is_some() {
            leading.push(jumps.current());
        }
        let best = self.view.reach.best(self.view.position.side).as_move();
        leading.extend(best.filter(|best| !leading.contains(best)));
        leading
    }

    /// In units of [`ONE`](super::ONE).
    #[inline(always)]
    pub(in crate::phutball) fn logit(&self, context: &Context, features: MoveFeatures) -> i32 {
        self.view.layers.logit(context, features, self.view.game.cpu)
    }

    #[inline(always)]
    pub(in crate::phutball) fn placement_features(&self, cell: Cell) -> MoveFeatures {
        let view = self.view;
        let spot = view.spot(cell);
        let detours = self.detours.as_flattened()[usize::from(cell)].map(usize::from);
        let role = 2 * usize::from(detours[0] != 0) + usize::from(detours[1] != 0);
        let by_tip = |tip| self.situation * AROUND_TIP.len + AROUND_TIP.offset(spot, tip);
        let [own, enemy] = self.extensions.as_flattened()[usize::from(cell)].map(usize::from);
        let goal_lines = 4 * (view.rows - spot.y).min(3) + (spot.y - 1).min(3);
        [
            BY_BALL.at(AROUND_BALL.offset(spot, view.ball)),
            BY_OWN_TIP.at(by_tip(view.own_tip)),
            BY_ENEMY_TIP.at(by_tip(view.enemy_tip)),
            MEN_AROUND.at(role * PATTERNS + view.pattern(&view.position.men, cell)),
            LANDINGS_AROUND.at(role * PATTERNS + view.pattern(&view.reach.landings, cell)),
            OWN_EXTENSION.at(self.situation * EXTENSIONS + own),
            ENEMY_EXTENSION.at(self.situation * EXTENSIONS + enemy),
            EDGES.at(9 * goal_lines as usize + view.room(spot, 3)),
            OWN_DETOUR.at(detours[0]),
            ENEMY_DETOUR.at(detours[1]),
        ]
    }

    /// Rates, for each landing of a best jump, where a man there would send the ball instead.
    #[inline(always)]
    fn rate_detours(&mut self) {
        let view = self.view;
        let View { game, position, reach, own_tip, enemy_tip, .. } = *view;
        let sides = [(position.side, own_tip, 1), (position.side.opponent(), enemy_tip, -1)];
        for (half, (side, tip, forward)) in sides.into_iter().enumerate() {
            let detours = self.detours.as_flattened_mut();
            reach.best(side).follow(
                position,
                #[inline(always)]
                |step, cell| {
                    let mut landing = stepped(cell, step);
                    while position.men.contains(landing) {
                        landing = stepped(landing, step);
                    }
                    let row = |cell| forward * view.spot(cell).y;
                    let slope = (row(cell) - row(stepped(cell, -step))).signum() + 1;
                    let (short, ways) = match game.may_land(landing, step, None) {
                        true => (
                            (forward * tip.y - row(landing) + 4).clamp(0, 14),
                            game.openings(&position.men, landing).without(game, -step).len().min(7),
                        ),
                        false => (15, (forward * tip.y - row(cell)).clamp(0, 7) as u32),
                    };
                    detours[usize::from(cell)][half] =
                        1 + ((slope * 16 + short) * 8) as u16 + ways as u16;
                },
            );
        }
    }

    /// Rates, for each point beside a landing, the hop that a man there would allow.
    #[inline(always)]
    fn rate_extensions(&mut self) {
        let View { game, position, reach, own_tip, enemy_tip, .. } = *self.view;
        let rate = |rows: i32| 2 * (rows + 4).clamp(0, 8) as u8 + 1;
        let ratings = self.extensions.as_flattened_mut();
        let stride = game.stride as Step;
        for start in (reach.landings & game.points).cells() {
            for step in [1, stride - 1, stride, stride + 1, -1, 1 - stride, -stride, -stride - 1] {
                let man = stepped(start, step);
                let mut landing = stepped(man, step);
                while position.men.contains(landing) {
                    landing = stepped(landing, step);
                }
                if let Some([own, enemy]) = ratings.get_mut(usize::from(man))
                    && game.may_land(landing, step, None)
                {
                    let y = self.view.spot(landing).y;
                    let onward = game.openings(&position.men, landing).without(game, -step);
                    *own = (*own).max(rate(y - own_tip.y) + u8::from(!onward.is_empty()));
                    *enemy = (*enemy).max(rate(enemy_tip.y - y) + u8::from(!onward.is_empty()));
                }
            }
        }
    }

    #[inline(always)]
    pub(in crate::phutball) fn jump_features(&self, jump: &Move) -> MoveFeatures {
        let view = self.view;
        let after = view.game.play(view.position, jump);
        let end = view.spot(after.ball);
        let within = |value: i32, most: i32| value.clamp(0, most - 1) as usize;
        let gain = within(end.y - view.ball.y + 4, 16);
        let taken = view.position.men.len() - after.men.len();
        let (mut behind, mut ahead) = (0, 0);
        let near = view.game.around(view.game.around([after.ball].into_iter().collect()));
        for man in (near & after.men).cells() {
            behind += i32::from(view.spot(man).y < end.y);
            ahead += i32::from(view.spot(man).y > end.y);
        }
        [
            JUMP_SHORTFALL.at(self.situation * 8 + within(view.own_tip.y - end.y, 8)),
            JUMP_GAIN.at(gain * 10 + within(view.ball.y - view.enemy_tip.y, 10)),
            JUMP_TO_GOAL.at(self.situation * 16 + within(view.rows - end.y, 16)),
            JUMP_TO_HOME.at(self.situation * 16 + within(end.y, 16)),
            JUMP_MEN_AROUND.at(view.pattern(&after.men, after.ball)),
            JUMP_TAKES.at(within(taken as i32 - 1, 8) * 16 + gain),
            JUMP_BY_BALL.at(AROUND_BALL.offset(end, view.ball)),
            JUMP_ROOM.at(view.room(end, 5)),
            JUMP_LEFT_BEHIND.at(gain * 8 + within(behind, 8)),
            JUMP_LEFT_AHEAD.at(gain * 8 + within(ahead, 8)),
        ]
    }
}
