//! What all long work needs: a handle that stops it, limits, a clock, memory and shards.
//!
//! This is the only module that knows whether it runs as WebAssembly.

mod budget;
mod clock;
mod control;
pub(crate) mod cpu;
pub(crate) mod hash;
mod lanes;
mod limits;
pub(crate) mod memory;
mod shard;
mod time_policy;

pub use budget::Stop;
pub(crate) use budget::{Budget, Meter};
pub(crate) use clock::Instant;
#[cfg(target_family = "wasm")]
pub use clock::set_clock;
pub use control::Control;
pub use cpu::MAX_THREADS;
pub use limits::{Clock, Limits, TimeError, parse_duration};
pub use memory::usable_memory;
pub use shard::{Shard, ShardError};
