//! Proves a win, a loss or a draw above the tables, by the position alone.
//!
//! Each side in turn is the attacker, and is asked whether it can force a win. The position is
//! drawn when both answers are no.

mod attack;
mod foresight;

use super::{Tables, Wdl};
use crate::checkers::{Move, Position};
use crate::runtime::Meter;
use crate::runtime::memory;
use attack::{Attack, ProofStatus};
use foresight::Foresight;

/// A proof in progress.
pub(crate) struct EndingProver<'a> {
    /// The mover's attack, and the opponent's.
    attacks: [Attack<'a>; 2],
}

impl<'a> EndingProver<'a> {
    /// For a `root` that has a move and is above the tables. No line is followed past `depth`.
    pub(crate) fn new(
        root: Position,
        tables: Option<&'a Tables>,
        depth: Option<u32>,
        memory_mb: usize,
    ) -> Self {
        // Its memory is taken bit by bit, so a refusal would come too late to be reported.
        let free = usize::try_from(memory::available()).unwrap_or(usize::MAX);
        let bytes = memory_mb.max(1).saturating_mul(1 << 20).min(free) / 2;
        let attack = |attacker| Attack::new(root, Foresight { tables, attacker }, depth, bytes);
        Self { attacks: [root.side, root.side.opponent()].map(attack) }
    }

    /// Goes on with the proof. It gives the result for the mover, and a move that keeps it.
    pub(crate) fn prove(&mut self, meter: &mut Meter) -> Option<(Wdl, Move)> {
        loop {
            let [own, theirs] = &self.attacks;
            match (own.status, theirs.status) {
                (ProofStatus::Wins, _) => return Some((Wdl::Win, own.root_move())),
                (_, ProofStatus::Wins) => return Some((Wdl::Loss, theirs.root_move())),
                (ProofStatus::Fails, ProofStatus::Fails) => {
                    return Some((Wdl::Draw, theirs.root_move()));
                }
                _ => {}
            }
            let open = self.attacks.iter_mut().filter(|attack| attack.status == ProofStatus::Open);
            open.min_by_key(|attack| attack.work)?.advance(meter)?;
        }
    }
}
