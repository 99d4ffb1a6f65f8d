//! Files that saltus writes.

mod atomic;
mod container;
mod sealed;
mod weights;

pub use atomic::{check_replaceable, remove_drafts, write_atomically};
pub use container::Error;
pub(crate) use container::{Format, Reader, Writer};
pub(crate) use sealed::{Fields, Sealed};
pub(crate) use weights::checksum_of_weights;
