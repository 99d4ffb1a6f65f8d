//! Stops work that grows with its input before it takes all the free memory.

use crate::runtime::memory;

/// Asking the system for its free memory takes longer than a job that needs less.
pub(super) const UNCHECKED_BYTES: u64 = 32 << 20;

/// Too little memory is free.
pub(super) struct NoRoom;

/// A count of the memory that a job has taken.
pub(super) struct Room {
    taken: u64,
    next_look: u64,
}

impl Room {
    pub(super) fn new() -> Self {
        Self { taken: 0, next_look: UNCHECKED_BYTES }
    }

    /// Counts memory about to be taken. Half as much again as the total must always be free, which
    /// covers growing vectors and all that is taken before the next look.
    pub(super) fn take(&mut self, bytes: u64) -> Result<(), NoRoom> {
        self.taken += bytes;
        if self.taken >= self.next_look {
            let is_addressable = self.taken <= isize::MAX as u64 / 2;
            if !is_addressable || memory::available() < self.taken / 2 + bytes {
                return Err(NoRoom);
            }
            self.next_look = self.taken + self.taken / 8;
        }
        Ok(())
    }
}

/// Checks that there is ample room for memory that is not counted now: it is soon given back, or
/// was counted in advance.
pub(super) fn check_free(bytes: usize) -> Result<(), NoRoom> {
    let needed = (bytes as u64).saturating_add(bytes as u64 / 2);
    if needed >= UNCHECKED_BYTES && memory::available() < needed { Err(NoRoom) } else { Ok(()) }
}
