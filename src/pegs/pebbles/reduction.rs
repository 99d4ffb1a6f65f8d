//! From k pebbles to k + 1 disks: a peg game with the same winner.
//!
//! A disk on a node's peg is a pebble. The extra disk is a token, whose peg says which step of a
//! pebble move comes next. The names of the rules are Khan's.

use super::{Jump, Pebbles};
use crate::pegs::rule::Rule;
use crate::pegs::rules::all_on_peg;
use crate::pegs::{Error, MAX_ENTRIES, Pegs};

impl Pebbles {
    /// A peg game with the same result. It takes more plies, so distances differ.
    pub fn to_pegs(&self) -> Result<Pegs, Error> {
        let (m, n) = (self.nodes as u64, self.rules.len() as u64);
        let punishable = self.rules.iter().filter(|jump| jump.to != self.target).count() as u64;
        let (pegs, rules) = (2 * m + 4 * n + 3, 3 + m + 5 * n + punishable);
        if pegs.saturating_mul(rules) > MAX_ENTRIES {
            let cause = format!(
                "it reduces to {pegs} pegs and {rules} rules, over the limit of {MAX_ENTRIES} entries"
            );
            return Err(Error::TooLarge { cause });
        }

        let (m, pegs, disks) = (self.nodes, pegs as usize, self.start.len() as i64 + 1);
        let [turn, collect, goal] = [pegs - 3, pegs - 2, pegs - 1];
        // The construction wants the target last, so the two swap numbers.
        let target = m - 1;
        let peg = |node| match node {
            _ if node == self.target => target,
            _ if node == target => self.target,
            _ => node,
        };
        let set_up = self.start.iter().map(|&node| (peg(node), 1));
        let mut rules = vec![
            // u: the first player opens. v: the second sets up the pebbles.
            Rule::new([(0, -disks), (collect, disks)]),
            Rule::new(set_up.chain([(collect, -disks), (turn, 1)])),
        ];
        for (c, &Jump { from, over, to }) in (2 * m..).step_by(4).zip(&self.rules) {
            let [x, y, z] = [from, over, to].map(peg);
            // r1: the mover names a rule.
            rules.push(moving(&[turn], &[c]));
            // r2: the opponent punishes an occupied z. r3: or lets it pass.
            rules.extend((z != target).then(|| moving(&[z, c], &[target, goal])));
            rules.push(moving(&[c], &[c + 1]));
            // r4: the mover shows both pebbles. r5: the opponent waits. r6: the move is done.
            rules.push(moving(&[x, y, c + 1], &[m + x, m + y, c + 2]));
            rules.push(moving(&[c + 2], &[c + 3]));
            let token = if z == target { goal } else { turn };
            rules.push(moving(&[m + x, m + y, c + 3], &[y, z, token]));
        }
        // w: the loser's only move. v_j: the winner collects.
        rules.push(moving(&[goal], &[collect]));
        rules.extend((0..m).map(|j| Rule::new([(j, -1), (collect, -1), (goal, 2)])));
        let disks = disks.unsigned_abs();
        Ok(Pegs { disks, rules: rules.into(), start: all_on_peg(0, pegs, disks) })
    }
}

/// Takes a disk from each of `sources`, and puts one on each of `targets`.
fn moving(sources: &[usize], targets: &[usize]) -> Rule {
    Rule::new(sources.iter().map(|&peg| (peg, -1)).chain(targets.iter().map(|&peg| (peg, 1))))
}
