//! Replaces a file whole or not at all, by renaming a draft over it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes a file whole or not at all: a failure leaves what was at `path` untouched.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) {
        let mut writer = BufWriter::new(File::create(path)?);
        return fill(&mut writer).and_then(|()| writer.flush());
    }
    let path = behind_links(path);
    let mut draft = draft_for(&path)?;
    let mut writer = BufWriter::new(draft.as_file_mut());
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Fails if [`write_atomically`] could not even begin, so that long work need not be lost.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { draft_for(&behind_links(path)).map(drop) }
}

/// Removes what killed writers of `path` have left. No other writer of it may be at work.
pub fn remove_drafts(path: &Path) {
    let path = behind_links(path);
    let prefix = draft_prefix(&path);
    for entry in folder_of(&path).read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            // A draft that stays only takes up room.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A device or a pipe cannot be replaced, only written to.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

/// A rename would replace a link, and leave the file that the user meant as it was.
fn behind_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file beside `path`, with the permissions that a plain write would leave.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let kept = path.metadata().ok().map(|found| found.permissions());
    if kept.as_ref().is_some_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = tempfile::Builder::new()
        .prefix(&draft_prefix(path))
        .make_in(folder_of(path), |name| File::create_new(name))?;
    if let Some(permissions) = kept {
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(permissions);
    }
    Ok(draft)
}

/// Only the start of the name is used, so that the draft's is never too long.
fn draft_prefix(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!(".{}.draft", name.chars().take(32).collect::<String>())
}
