//! Counts the replies to all the steps of a position at once, without making any of them.
//!
//! A step changes only the replies that touch its two squares. So each kind of change is a set of
//! steps, and the total is the replies that there are now, times the steps, plus and minus those
//! sets. This holds for men only.

use super::hops::{Known, Sets, Way, if_empty};

/// What the opponent could do if it were to move, for each of its two ways.
struct Threats {
    ways: [Way; 2],
    /// The squares next to its men.
    reached: [u32; 2],
    /// Those of them on which a man is or would be jumped.
    deadly: [u32; 2],
    /// The squares, empty or not, beyond the mover's men that it has reached.
    beyond: [u32; 2],
}

/// The number of replies to `steps`, which are the squares stepped to by each way. The few after
/// which a capture may fork, or that parry two captures in two ways, stay there uncounted.
#[inline(always)]
pub(super) fn count_replies(known: Known, sets: Sets, steps: &mut [u32; 4]) -> u32 {
    let ([mover, opponent, _], reply) = (sets, known.after_a_move());
    let (empty, ways) = (!(mover | opponent), [reply.way(0), reply.way(1)]);
    let mut threats = Threats { ways, reached: [0; 2], deadly: [0; 2], beyond: [0; 2] };
    for (at, way) in ways.into_iter().enumerate() {
        threats.reached[at] = way.ahead(opponent);
        threats.deadly[at] = way.ahead(opponent) & way.onward().behind(empty);
        threats.beyond[at] = way.onward().ahead(way.ahead(opponent) & mover);
    }
    let (forks_if_left, forks_if_entered) = threats.forks(sets, steps[0] | steps[1]);
    let Threats { reached, deadly, beyond, .. } = threats;
    let (victims, landings) = ((deadly[0] | deadly[1]) & mover, (beyond[0] | beyond[1]) & empty);

    // A set of empty squares and a set of men have none in common, so they are counted as one.
    let (mut all, mut quiet, mut blocking, mut gained, mut lost) = (0, 0, 0, 0, 0);
    for (at, way) in ways.into_iter().enumerate() {
        // A man that steps up to one of the opponent's leaves room behind it to be jumped.
        let offers = [reached[1 - at], deadly[at]];
        let parries = if_empty(victims) | way.behind(if_alone(victims)) | if_alone(landings);
        let is_quiet = parries & !(offers[0] | offers[1] | way.behind(beyond[0] | beyond[1]));
        let is_hard = way.behind(forks_if_left) | forks_if_entered | landings & way.behind(victims);
        let to = steps[at] & (is_quiet | !is_hard);
        steps[at] ^= to;
        let (from, quiet_to, quiet_from) = (way.ahead(to), to & is_quiet, way.ahead(to & is_quiet));
        for other in 0..2 {
            let freed = from & beyond[other] | quiet_from & reached[other];
            gained += (to & offers[other] | freed).count_ones();
            lost += (from & deadly[other] | to & beyond[other]).count_ones();
        }
        let blocks = quiet_to & reached[at];
        all |= if at == 0 { to } else { from };
        quiet |= if at == 0 { quiet_to } else { quiet_from };
        blocking |= if at == 0 { blocks } else { way.ahead(blocks) };
    }
    let captures = (deadly[0] & mover | beyond[1] & empty).count_ones();
    let slides = (reached[0] & empty | ways[1].behind(reached[1] & empty)).count_ones();
    let unchanged = all.count_ones() * captures + quiet.count_ones() * slides;
    unchanged + gained - lost - blocking.count_ones()
}

/// The set, if it has only one square.
#[inline(always)]
fn if_alone(set: u32) -> u32 {
    set & if_empty(set & set.wrapping_sub(1))
}

impl Threats {
    /// The squares that a step may make a fork by leaving, and by entering.
    #[inline(always)]
    fn forks(&self, [mover, opponent, _]: Sets, targets: u32) -> (u32, u32) {
        let ([left, right], empty) = (self.ways, !(mover | opponent));
        // It matters only where some step might let a first or a second jump land.
        let first = self.jump(opponent, mover | targets) & !opponent;
        let in_reach = first | self.jump(first, mover | targets);
        let by_left = left.behind(mover & right.behind(empty)) & in_reach;
        let by_right = right.behind(mover & left.behind(empty)) & in_reach;
        let missing = [left.ahead(by_right & empty), right.ahead(by_left & empty)];
        let blocked = right.ahead(missing[0] & mover) | left.ahead(missing[1] & mover);
        let if_already = !if_empty(by_left & by_right & empty);
        (by_left & by_right | blocked, if_already | missing[0] | missing[1])
    }

    #[inline(always)]
    fn jump(&self, from: u32, over: u32) -> u32 {
        let [left, right] = self.ways;
        right.ahead(left.ahead(from) & over) | left.ahead(right.ahead(from) & over)
    }
}
