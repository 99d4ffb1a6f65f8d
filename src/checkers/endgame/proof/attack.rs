//! Whether one side can force a win, by a local fixed point (Liu and Smolka, 1998).
//!
//! It follows every move of the attacker, and in each position one defence until that is shown to
//! lose. A win is built only from wins. If nothing is left to follow, the defences have closed a
//! set of positions that the attacker can neither leave nor win. So a repetition needs no rule of
//! its own, and nothing depends on the path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::foresight::Foresight;
use crate::checkers::{Move, Position};
use crate::runtime::Meter;
use crate::runtime::hash::Memo;

const ROOT: u32 = 0;
const NO_EDGE: u32 = u32::MAX;
/// A node with its share of the map, the edges and the queue, and their room to grow.
const BYTES_A_NODE: usize = 160;
/// The nodes that are expanded at a time, before the other side has its turn.
const TURN: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProofStatus {
    Open,
    Wins,
    Fails,
    /// The memory or the depth does not allow an answer.
    GivenUp,
}

struct ProofNode {
    position: Position,
    is_won: bool,
    /// The winning move, or the defence in use.
    choice: Option<u8>,
    /// The round that last reached it. The fields below belong to that round.
    round: u32,
    /// The node that first reached it.
    parent: u32,
    plies: u32,
    delay: u32,
    /// The first edge that leads here.
    edges: u32,
}

struct ProofEdge {
    from: u32,
    choice: u8,
    next: u32,
}

pub(super) struct Attack<'a> {
    pub(super) status: ProofStatus,
    /// The nodes expanded so far.
    pub(super) work: u64,
    foresight: Foresight<'a>,
    most_plies: u32,
    most_nodes: usize,
    nodes: Vec<ProofNode>,
    numbers: Memo<[u64; 2], u32>,
    /// Each round starts again from the root, which sheds the lines of defences since given up.
    round: u32,
    /// The work at which this round ends.
    round_ends: u64,
    edges: Vec<ProofEdge>,
    /// By delay, and then by number.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// Whether this round has passed over a node below a win, or one that lay too deep.
    has_shed: bool,
    has_cut: bool,
}

impl<'a> Attack<'a> {
    pub(super) fn new(
        root: Position,
        foresight: Foresight<'a>,
        depth: Option<u32>,
        bytes: usize,
    ) -> Self {
        let mut attack = Self {
            status: ProofStatus::Open,
            work: 0,
            foresight,
            most_plies: depth.unwrap_or(u32::MAX),
            most_nodes: (bytes / BYTES_A_NODE).min(1 << 28),
            nodes: Vec::new(),
            numbers: Memo::default(),
            round: 0,
            round_ends: 0,
            edges: Vec::new(),
            queue: BinaryHeap::new(),
            has_shed: false,
            has_cut: false,
        };
        attack.number(root);
        attack
    }

    /// The winning move or the defence, once there is a status. A loser has only its first move.
    pub(super) fn root_move(&self) -> Move {
        let root = &self.nodes[ROOT as usize];
        root.position.legal_moves()[usize::from(root.choice.unwrap_or(0))]
    }

    /// Takes one turn, unless the meter runs out.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Option<()> {
        for _ in 0..TURN {
            meter.admit().ok()?;
            if self.work >= self.round_ends {
                self.start_round();
            }
            match self.queue.pop() {
                Some(Reverse((_, number))) => self.expand(number),
                None if self.has_shed => self.start_round(),
                None => {
                    self.status =
                        if self.has_cut { ProofStatus::GivenUp } else { ProofStatus::Fails }
                }
            }
            if self.nodes[ROOT as usize].is_won {
                self.status = ProofStatus::Wins;
            } else if self.status == ProofStatus::Open && self.nodes.len() >= self.most_nodes {
                self.status = ProofStatus::GivenUp;
            }
            if self.status != ProofStatus::Open {
                break;
            }
        }
        Some(())
    }

    fn start_round(&mut self) {
        (self.round, self.round_ends) = (self.round + 1, 2 * self.work + 1000);
        (self.has_shed, self.has_cut) = (false, false);
        self.edges.clear();
        self.queue = BinaryHeap::from([Reverse((0, ROOT))]);
        let root = &mut self.nodes[ROOT as usize];
        (root.round, root.edges) = (self.round, NO_EDGE);
    }

    fn number(&mut self, position: Position) -> u32 {
        *self.numbers.entry(position.packed()).or_insert_with(|| {
            let (is_won, choice, edges) = (false, None, NO_EDGE);
            self.nodes.push(ProofNode {
                position,
                is_won,
                choice,
                round: 0,
                parent: ROOT,
                plies: 0,
                delay: 0,
                edges,
            });
            self.nodes.len() as u32 - 1
        })
    }

    fn is_won(&self, position: &Position) -> bool {
        self.foresight
            .known(position)
            .unwrap_or_else(|| self.find(position).is_some_and(|it| it.is_won))
    }

    fn find(&self, position: &Position) -> Option<&ProofNode> {
        self.numbers.get(&position.packed()).map(|&number| &self.nodes[number as usize])
    }

    fn is_below_a_win(&self, mut number: u32) -> bool {
        while number != ROOT && !self.nodes[number as usize].is_won {
            number = self.nodes[number as usize].parent;
        }
        number != ROOT
    }

    fn expand(&mut self, number: u32) {
        let ProofNode { position, choice, plies, is_won, .. } = self.nodes[number as usize];
        if is_won || self.is_below_a_win(number) {
            self.has_shed |= !is_won;
            return;
        }
        if plies >= self.most_plies {
            self.has_cut = true;
            return;
        }
        self.work += 1;
        let moves = position.legal_moves();
        let mut choices = (0..=u8::MAX).zip(moves.iter().map(|&mv| position.after(mv)));
        if position.side == self.foresight.attacker {
            if let Some((choice, _)) = choices.clone().find(|(_, next)| self.is_won(next)) {
                return self.win(number, Some(choice));
            }
            for (choice, next) in choices {
                self.follow(number, choice, next, |foresight| {
                    foresight.delay(&next, moves.len() == 1)
                });
            }
            return;
        }
        let kept = choice.and_then(|choice| choices.clone().nth(choice.into()));
        let defence = kept.filter(|(_, next)| !self.is_won(next)).or_else(|| {
            // A position that has been seen before adds nothing to the set that must be closed.
            choices.by_ref().filter(|(_, next)| !self.is_won(next)).min_by_key(|(_, next)| {
                let danger = if moves.len() == 1 { 0 } else { self.foresight.danger(next) };
                (danger, self.find(next).is_none(), next.capturers() == 0)
            })
        });
        match defence {
            Some((choice, next)) => {
                self.nodes[number as usize].choice = Some(choice);
                self.follow(number, choice, next, |_| 0);
            }
            None => self.win(number, choice),
        }
    }

    /// Makes node `from` wait for news of `next`, which is not known to be won.
    fn follow(
        &mut self,
        from: u32,
        choice: u8,
        next: Position,
        delay: impl FnOnce(Foresight) -> u32,
    ) {
        if self.foresight.known(&next).is_some() {
            return;
        }
        let number = self.number(next);
        let ProofNode { plies, delay: so_far, .. } = self.nodes[from as usize];
        let node = &mut self.nodes[number as usize];
        if node.round != self.round {
            (node.round, node.parent, node.edges) = (self.round, from, NO_EDGE);
            (node.plies, node.delay) = (plies + 1, so_far + delay(self.foresight));
            self.queue.push(Reverse((node.delay, number)));
        }
        let next = std::mem::replace(&mut node.edges, self.edges.len() as u32);
        self.edges.push(ProofEdge { from, choice, next });
    }

    /// Marks a win. The attacker's nodes that lead to it are won too, and the defender's must
    /// choose again.
    fn win(&mut self, number: u32, choice: Option<u8>) {
        let node = &mut self.nodes[number as usize];
        (node.is_won, node.choice) = (true, choice);
        let mut edge = node.edges;
        while let Some(&ProofEdge { from, choice, next }) = self.edges.get(edge as usize) {
            let waiting = &self.nodes[from as usize];
            if waiting.position.side != self.foresight.attacker {
                self.queue.push(Reverse((0, from)));
            } else if !waiting.is_won {
                self.win(from, Some(choice));
            }
            edge = next;
        }
    }
}
