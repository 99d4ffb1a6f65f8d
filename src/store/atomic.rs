//! Replaces a file whole or not at all, by renaming a draft over it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Writes a file whole or not at all: a failure leaves what was at `path` untouched.
///
/// It asks no questions, so a path that a user named must first be [claimed](super::Outputs).
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = behind_links(path);
    let (mut writer, draft) = begin(&path)?;
    fill(&mut writer)?;
    let Some(draft) = complete(writer, draft)? else { return Ok(()) };
    Ok(draft.persist(path)?)
}

/// An empty draft beside `path`, with the permissions that a plain write would leave. A device or
/// a pipe cannot be replaced, so it has no draft and is written to.
pub(super) fn begin(path: &Path) -> io::Result<(BufWriter<File>, Option<TempPath>)> {
    if is_stream(path) {
        return Ok((BufWriter::new(File::create(path)?), None));
    }
    let kept = path.metadata().ok().map(|found| found.permissions());
    if kept.as_ref().is_some_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let (file, draft) = tempfile::Builder::new()
        .prefix(&hidden_name(path, "draft"))
        .make_in(folder_of(path), |name| File::create_new(name))?
        .into_parts();
    if let Some(permissions) = kept {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(permissions);
    }
    Ok((BufWriter::new(file), Some(draft)))
}

/// Puts all of a draft on the disk, so that it may be renamed.
pub(super) fn complete(
    writer: BufWriter<File>,
    draft: Option<TempPath>,
) -> io::Result<Option<TempPath>> {
    let file = writer.into_inner()?;
    draft.map(|draft| file.sync_all().map(|()| draft)).transpose()
}

/// Removes what killed writers of `path` have left. No other writer of it may be at work.
pub(crate) fn remove_drafts(path: &Path) {
    let path = behind_links(path);
    let prefix = hidden_name(&path, "draft");
    for entry in folder_of(&path).read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            // A draft that stays only takes up room.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// The bytes that this user can still write in `folder`, if the system says.
pub(crate) fn free_space(_folder: &Path) -> Option<u64> {
    #[cfg(not(target_family = "wasm"))]
    return fs4::available_space(_folder).ok();
    #[cfg(target_family = "wasm")]
    None
}

pub(super) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file())
}

/// The one name of the file at `path`, which need not exist yet. A rename would replace a link,
/// and leave the file that the user meant as it was.
pub(super) fn behind_links(path: &Path) -> PathBuf {
    if is_stream(path) {
        return path.to_owned();
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    // Links may form a circle.
    let end = std::iter::successors(Some(path.to_owned()), follow).take(40).last();
    let end = end.unwrap_or_default();
    match (folder_of(&end).canonicalize(), end.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => end,
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name of a helper file of `path`. A name that could grow too long gives way to its checksum.
pub(super) fn hidden_name(path: &Path, ending: &str) -> String {
    match path.file_name().unwrap_or_default().to_string_lossy() {
        name if name.len() <= 128 => format!(".{name}.{ending}"),
        name => format!(".{:08x}.{ending}", crc32fast::hash(name.as_bytes())),
    }
}
