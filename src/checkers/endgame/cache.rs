//! The tables that are there with no set-up.

use std::path::PathBuf;

use super::build::Build;
use super::{BuildPlan, Error, Tables};
use crate::runtime::Control;

/// The tables through so many pieces are built on first need.
pub const CACHED_PIECES: u32 = 4;

/// Where the tables are that saltus uses when none are named: `endgames` in the folder that
/// `SALTUS_CACHE` names, or else in `saltus` in the user's cache folder.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("SALTUS_CACHE").filter(|folder| !folder.is_empty());
    let cache = named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("saltus")))?;
    Some(cache.join("endgames"))
}

impl Tables {
    /// What the cache holds, unless its small tables have to be made or mended. Damage to its
    /// larger ones is an error, since those are the user's own.
    pub(crate) fn from_cache() -> Result<Option<Self>, Error> {
        let is_ready = |folder: &PathBuf| Self::open_complete(folder, Some(CACHED_PIECES)).is_ok();
        cache_folder().filter(is_ready).map(Self::open).transpose()
    }

    /// Completes or repairs the small tables of the cache, or failing that makes them in memory.
    pub(crate) fn fill_cache(control: &Control) -> Result<Self, Error> {
        let Some(folder) = cache_folder() else { return Self::in_memory(CACHED_PIECES, control) };
        let build = Build { folder: &folder, is_cache: true, control, on_event: &mut |_| () };
        match build.run(&BuildPlan::through(CACHED_PIECES)) {
            Ok(()) => Self::open(&folder),
            Err(Error::Unwritable(_) | Error::DiskFull { .. }) => {
                Self::in_memory(CACHED_PIECES, control)
            }
            Err(error) => Err(error),
        }
    }
}
