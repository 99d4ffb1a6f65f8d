//! What the search has learnt about which moves to try first.

use crate::game::Side;

/// A move in 32 bits. Moves may share one, since it only affects the order of the search.
///
/// Moves whose keys agree in the low 12 bits share their record in the [`Ordering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveKey(pub(crate) u32);

impl MoveKey {
    /// No move.
    pub(crate) const NONE: Self = Self(0);
}

/// Moves worth trying early. Neither need be legal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Favourites {
    /// The best move of an earlier search of this position.
    pub(crate) hash_move: MoveKey,
    /// The move that last refuted another position at this ply.
    pub(crate) killer: MoveKey,
}

impl Favourites {
    pub(crate) const NONE: Self = Self { hash_move: MoveKey::NONE, killer: MoveKey::NONE };
}

const RECORDS: usize = 1 << 12;
const BEST_RECORD: i32 = 1 << 14;

/// How often each move has caused a cut-off lately: the history heuristic.
pub(crate) struct Ordering {
    records: Box<[[i16; RECORDS]; 2]>,
}

impl Ordering {
    pub(crate) fn new() -> Self {
        Self { records: Box::new([[0; RECORDS]; 2]) }
    }

    /// The move's record, from -16,384 to 16,384.
    #[inline(always)]
    pub(crate) fn record(&self, mover: Side, key: MoveKey) -> i32 {
        self.records[mover as usize][key.0 as usize % RECORDS].into()
    }

    /// Credits the move that caused a cut-off, and debits those that were tried before it.
    #[inline(always)]
    pub(super) fn reward(&mut self, mover: Side, cause: MoveKey, failures: &[MoveKey], bonus: i32) {
        let bonus = bonus.min(BEST_RECORD / 8);
        self.adjust(mover, cause, bonus);
        for &failure in failures {
            self.adjust(mover, failure, -bonus);
        }
    }

    #[inline(always)]
    fn adjust(&mut self, mover: Side, key: MoveKey, change: i32) {
        let record = &mut self.records[mover as usize][key.0 as usize % RECORDS];
        // Decay in proportion to the record keeps it in range, and lets recent results lead.
        *record += (change - i32::from(*record) * change.abs() / BEST_RECORD) as i16;
    }
}
