//! Files that saltus writes. [`Outputs`] is the rule for which it may replace.

mod atomic;
mod container;
mod kind;
mod lock;
mod output;
mod sealed;
mod weights;

pub(crate) use atomic::{free_space, remove_drafts, write_atomically};
pub use container::Error;
pub(crate) use container::{ContainerReader, Format, Writer};
pub use kind::FileKind;
pub(crate) use lock::Lock;
pub use output::{Draft, Output, Outputs, WriteError, WriteFault};
pub(crate) use sealed::{Fields, Sealed};
pub(crate) use weights::checksum_of_weights;
