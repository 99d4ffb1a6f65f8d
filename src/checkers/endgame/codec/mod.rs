//! How tables are packed into files, and read back one entry at a time. `docs/formats.md` has
//! the layout.
//!
//! Only *quiet* positions are kept, those in which the mover has no capture. The other indices
//! take whichever value packs best.

mod conversions;
mod dictionary;
mod distances;
mod planes;
mod results;

pub(crate) use conversions::Conversion;
pub(super) use conversions::{ConversionReader, LateLanes, pack_conversions};
pub(super) use distances::{DistanceReader, pack_distances};
pub(super) use results::{ResultReader, pack_results};
