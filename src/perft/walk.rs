//! One thread's depth-first count.

use super::table::CountTable;
use super::{CountContext, CountError, Countable};
use crate::runtime::cpu::Cpu;

pub(super) struct Walk<'a, G> {
    pub(super) game: &'a G,
    pub(super) context: CountContext<'a>,
    pub(super) table: &'a CountTable,
    pub(super) cpu: Cpu,
}

type Visit<'a, P> = &'a mut dyn FnMut(&P) -> Result<(), CountError>;

impl<G: Countable> Walk<'_, G> {
    pub(super) fn count(&self, position: &G::Position, depth: u32) -> Result<u128, CountError> {
        self.context.keep_going()?;
        if depth == 0 {
            return Ok(1);
        }
        // A single ply is counted faster than the table can be read.
        if depth == 1 || self.table.is_off() {
            return self.count_afresh(position, depth);
        }
        let bucket = self.table.bucket(self.game.key(position), depth);
        if let Some(nodes) = bucket.find(|| self.game.exact_key(position)) {
            return Ok(nodes);
        }
        let nodes = self.count_afresh(position, depth)?;
        bucket.store(self.game.exact_key(position), nodes);
        Ok(nodes)
    }

    #[inline(always)]
    fn count_afresh(&self, position: &G::Position, depth: u32) -> Result<u128, CountError> {
        let is_off = self.table.is_off();
        if depth <= if is_off { G::SHALLOW_DEPTH_WITHOUT_TABLE } else { G::SHALLOW_DEPTH } {
            return self.cpu.run(
                #[inline(always)]
                || self.game.count_shallow(position, depth, &self.context),
            );
        }
        let mut nodes = 0u128;
        self.game.for_each_move(position, &self.context, |mv| {
            let below = self.count(&self.game.play(position, &mv), depth - 1)?;
            nodes = nodes.checked_add(below).ok_or(CountError::Overflow)?;
            Ok(())
        })?;
        Ok(nodes)
    }

    /// Visits the end of every line of `depth` moves, in a fixed order.
    pub(super) fn for_each_descendant(
        &self,
        position: &G::Position,
        depth: u32,
        visit: Visit<G::Position>,
    ) -> Result<(), CountError> {
        if depth == 0 {
            return visit(position);
        }
        self.game.for_each_move(position, &self.context, |mv| {
            self.for_each_descendant(&self.game.play(position, &mv), depth - 1, visit)
        })
    }
}
