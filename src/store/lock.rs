//! Keeps two runs from writing one file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

/// The system's lock on a file of its own, which lasts until it is dropped or the process dies.
///
/// The file that it guards cannot carry the lock, since a rename replaces that.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
    /// Some clusters' file systems have no locks, and work must still be possible there.
    pub(crate) is_enforced: bool,
}

impl Lock {
    /// `None` if another holds it.
    pub(crate) fn try_new(path: PathBuf) -> io::Result<Option<Self>> {
        loop {
            // Windows will not lock a file that is open only for appending.
            let file = File::options().create(true).write(true).truncate(false).open(&path)?;
            let is_enforced = match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Ok(None),
                locked => locked.is_ok(),
            };
            // The last holder may have removed the file after it was opened here.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => {
                    return Ok(Some(Self { path, _held: held, is_enforced }));
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays does no harm: the next run takes it over.
        let _ = fs::remove_file(&self.path);
    }
}
