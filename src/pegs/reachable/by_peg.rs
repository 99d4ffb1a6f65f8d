//! Keys with a field for each peg, on which a move is a subtraction and an addition.

use smallvec::SmallVec;

use super::{KeyFields, bits_for};
use crate::pegs::Pegs;
use crate::pegs::rule::Rule;
use crate::retrograde::Space;

pub(in crate::pegs) struct ByPeg {
    pub(super) fields: KeyFields,
    /// The spare top bit of each field. A subtraction borrows it if the peg has too few disks.
    guards: u64,
    goal: Vec<u64>,
    forward: Vec<Changes>,
    backward: Vec<Changes>,
}

/// What a rule does to each word that it touches.
type Changes = SmallVec<[Change; 2]>;

struct Change {
    word: usize,
    take: u64,
    give: u64,
}

impl ByPeg {
    pub(super) fn fields(game: &Pegs) -> KeyFields {
        KeyFields::new(game.pegs(), bits_for(game.disks) + 1)
    }

    pub(super) fn new(game: &Pegs) -> Self {
        let (fields, rules) = (Self::fields(game), game.distinct_rules());
        let (mut guards, mut goal) = ([0], vec![0; fields.words()]);
        fields.pack(std::iter::repeat(1 << (fields.bits - 1)), &mut guards);
        fields.pack(game.goal().counts.into_iter(), &mut goal);
        let compile = |rules: &[Rule]| rules.iter().map(|rule| changes(fields, rule)).collect();
        Self {
            fields,
            guards: guards[0],
            goal,
            forward: compile(&rules),
            backward: compile(&Rule::reverse_all(&rules)),
        }
    }

    fn apply(&self, rules: &[Changes], key: &[u64], found: &mut Vec<u64>) {
        let payable = |change: &Change| {
            ((key[change.word] | self.guards) - change.take) & self.guards == self.guards
        };
        for changes in rules.iter().filter(|changes| changes.iter().all(payable)) {
            let start = found.len();
            key.iter().for_each(|&word| found.push(word));
            for change in changes {
                found[start + change.word] = key[change.word] - change.take + change.give;
            }
        }
    }
}

fn changes(fields: KeyFields, rule: &Rule) -> Changes {
    let word = |peg: usize| peg / fields.per_word;
    let words = rule.changes().chunk_by(|left, right| word(left.0) == word(right.0));
    let change = |pegs: &[(usize, i64)]| {
        let packed = |sign: i64| {
            let shift = |peg: usize| peg % fields.per_word * fields.bits;
            pegs.iter().map(|&(peg, by)| ((sign * by).max(0) as u64) << shift(peg)).sum()
        };
        Change { word: word(pegs[0].0), take: packed(-1), give: packed(1) }
    };
    words.map(change).collect()
}

impl Space for ByPeg {
    fn words(&self) -> usize {
        self.goal.len()
    }

    fn most_moves(&self) -> usize {
        self.forward.len()
    }

    fn successors(&self, key: &[u64], found: &mut Vec<u64>) {
        if key != self.goal {
            self.apply(&self.forward, key, found);
        }
    }

    fn predecessors(&self, key: &[u64], found: &mut Vec<u64>) {
        self.apply(&self.backward, key, found);
    }
}
