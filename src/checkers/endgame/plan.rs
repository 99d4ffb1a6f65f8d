//! Which tables a build is to make, in what order, and what that will take.

use std::cmp::Reverse;
use std::path::Path;

use super::Error;
use super::material::Material;
use super::retrograde::working_memory;
use super::slice::Slice;
use crate::runtime::{Shard, memory};
use crate::store;

/// How much may be filled with finished slices: what was `asked` for, or 5 GB if that has no bound.
pub(super) fn memory_to_fill(asked: u64) -> u64 {
    if asked == u64::MAX { 5 << 30 } else { asked }.min(memory::usable_memory())
}

/// What a build is to make: the tables that are named, and all that they lead to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildPlan {
    /// Every table through so many pieces, from 2 to 8.
    pub pieces: Option<u32>,
    /// Single tables, in either colouring.
    pub materials: Vec<Material>,
    /// The share of the slices that this process sees to. It also makes those that they need,
    /// unless another process is at work on them, so shards may run in any order or all at once.
    pub shard: Shard,
    /// The most bytes to use, or by default 5 GB. With less, a build reads more back from its files.
    pub memory: u64,
}

impl Default for BuildPlan {
    fn default() -> Self {
        Self { pieces: None, materials: Vec::new(), shard: Shard::WHOLE, memory: u64::MAX }
    }
}

impl BuildPlan {
    /// Every table through `pieces`.
    pub fn through(pieces: u32) -> Self {
        Self { pieces: Some(pieces), ..Self::default() }
    }

    /// The slices, each after all that it leads to, and whether it is this shard's own.
    pub(super) fn slices(&self) -> Result<Vec<(Slice, bool)>, Error> {
        self.pieces.map(Error::unless_pieces).transpose()?;
        let is_wanted = |material: &Material| {
            Some(material.pieces()) <= self.pieces
                || self.materials.iter().any(|it| it.can_become(*material))
        };
        let most = self.materials.iter().map(|it| it.pieces()).chain(self.pieces).max();
        let materials = Material::through(most.unwrap_or(0)).into_iter().filter(is_wanted);
        let slices = materials.flat_map(in_building_order);
        Ok(slices.zip((0..).map(|number| number % self.shard.count == self.shard.index)).collect())
    }

    /// The bytes that the work on `slices` may take, unless it needs more than there are. Without
    /// files, every finished slice stays in memory.
    pub(super) fn memory_for(&self, slices: &[Slice], has_files: bool) -> Result<u64, Error> {
        let Some(last) = slices.last() else { return Ok(0) };
        let smaller = Material::through(last.material().pieces()).into_iter();
        let smaller =
            smaller.filter(|&it| slices.iter().any(|slice| slice.material().can_become(it)));
        let (mut results, mut distances, mut needed) = (0, 0, 0);
        for slice in smaller.flat_map(Slice::all) {
            let positions = 2 * slice.0.len();
            results += if has_files { 0 } else { positions / 4 };
            needed = needed.max(results + working_memory::<2>(slice));
            // Distances cannot be read back, since their files have only one side to move.
            if slice.material().has_distances() && slices[0].material().has_distances() {
                distances += positions;
                needed = needed.max(results + distances + working_memory::<8>(slice));
            }
        }
        Error::unless_room(last.material().pieces(), needed, self.memory)?;
        Ok(memory_to_fill(self.memory))
    }
}

/// A crowning leads to every band of the side that is crowned, which together fill the memory. So
/// a few of Black's bands go side by side through White's, and share what is read back for them.
fn in_building_order(material: Material) -> Vec<Slice> {
    const SIDE_BY_SIDE: u32 = 3;
    let mut slices = Slice::all(material);
    let top = slices.last().map_or(0, |slice| slice.bands()[0]);
    slices.sort_by_key(|slice| {
        let [black, white] = slice.bands();
        ((top - black) / SIDE_BY_SIDE, Reverse([white, black]))
    });
    slices
}

/// Refuses a build whose files would not fit.
pub(super) fn check_disk(folder: &Path, slices: &[Slice]) -> Result<(), Error> {
    let needed_mb = slices.iter().map(|&slice| file_bytes(slice)).sum::<u64>().div_ceil(1 << 20);
    // A file system that does not say is left to refuse the writing itself.
    match store::free_space(folder).map(|bytes| bytes >> 20) {
        Some(free_mb) if free_mb < needed_mb => {
            Err(Error::DiskFull { path: folder.to_owned(), needed_mb, free_mb })
        }
        _ => Ok(()),
    }
}

/// A little over the measured averages. The more one side leads, the fewer results are in doubt.
fn file_bytes(slice: Slice) -> u64 {
    let (material, len) = (slice.material(), slice.0.len());
    let lead = material.side(0).abs_diff(material.side(1));
    let stored = slice.tiles().iter().filter(|tile| !tile.is_derived()).count() as u64;
    let results = stored * len / [27, 50, 500, 2000][lead.min(3) as usize];
    let conversions = match (material.has_conversions(), lead) {
        (true, 1) if material.men == [0, 0] => len * 3 / 5,
        (true, 0 | 1) => len / [100, 20][lead as usize],
        _ => 0,
    };
    let distances = if material.has_distances() { len / 4 } else { 0 };
    results + conversions + distances + (1 << 14)
}
