//! The one rule for every file that a user names as an output.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::atomic::{self, behind_links, folder_of, is_stream};
use super::kind::FileKind;
use super::lock::Lock;

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {fault}", path.display())]
#[non_exhaustive]
pub struct WriteError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What stood in the way.
    pub fault: WriteFault,
}

/// The cause of a [`WriteError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteFault {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The path is `-`, which elsewhere means a standard stream.
    #[error("name a file")]
    Dash,
    /// The path leads through a folder that is not there.
    #[error("its folder does not exist")]
    NoFolder,
    /// The path is that of a folder.
    #[error("it is a folder")]
    Folder,
    /// The run reads it.
    #[error("it is also an input")]
    Input,
    /// The run has already claimed it.
    #[error("two outputs name the same file")]
    Twice,
    /// Another run has claimed it.
    #[error("another run is writing it")]
    Busy,
    /// It holds games, or something other than this kind.
    #[error("it already exists{}; --overwrite replaces it", match .0 {
        FileKind::Games => String::new(),
        kind => format!(" and does not hold {}", kind.name()),
    })]
    Occupied(FileKind),
    /// Something else was put there during the run, whose result is at this path instead.
    #[error("another file has taken its place, so the result is in {}", .0.display())]
    Displaced(PathBuf),
}

/// The files that one run writes. Claim each of them before the work begins.
///
/// - An input is never replaced.
/// - Games, or a file of another kind than the new one, are replaced only with `overwrite`.
/// - A file belongs to one output of one run at a time.
/// - A file is replaced whole, and never by [the result of a stopped run](Draft::finish_partial).
#[derive(Debug)]
pub struct Outputs {
    overwrite: bool,
    inputs: Vec<Handle>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// For a run that reads `inputs`, among which `-` is standard input.
    pub fn new(overwrite: bool, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let open = |path: &Path| match path == "-" {
            true => Handle::stdin().ok(),
            // Opening a pipe would wait for its writer.
            false => Handle::from_path(Some(path).filter(|path| path.is_file())?).ok(),
        };
        let inputs = inputs.into_iter().filter_map(|path| open(path.as_ref())).collect();
        Self { overwrite, inputs, claimed: Vec::new() }
    }

    /// Makes sure that `path` can and may be written, and keeps other runs off it.
    pub fn claim(&mut self, path: &Path, kind: FileKind) -> Result<Output, WriteError> {
        let target = behind_links(path);
        let refuse = |fault| WriteError { path: path.to_owned(), fault };
        let lock = self.lock(path, &target).map_err(refuse)?;
        let (was_filled, may_replace) = (is_filled(&target), self.overwrite);
        let output = Output { path: path.to_owned(), target, kind, was_filled, may_replace, lock };
        if output.is_blocked() { Err(refuse(WriteFault::Occupied(kind))) } else { Ok(output) }
    }

    /// [Claims](Outputs::claim) a file, if one was asked for.
    pub fn claim_any(
        &mut self,
        path: Option<&Path>,
        kind: FileKind,
    ) -> Result<Option<Output>, WriteError> {
        path.map(|path| self.claim(path, kind)).transpose()
    }

    fn lock(&mut self, path: &Path, target: &Path) -> Result<Option<Lock>, WriteFault> {
        let is_input = || Handle::from_path(target).is_ok_and(|file| self.inputs.contains(&file));
        if path == "-" {
            return Err(WriteFault::Dash);
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(WriteFault::Folder);
        } else if is_stream(path) {
            return Ok(None);
        } else if !folder_of(target).is_dir() {
            return Err(WriteFault::NoFolder);
        } else if is_input() {
            return Err(WriteFault::Input);
        } else if self.claimed.iter().any(|claimed| claimed == target) {
            return Err(WriteFault::Twice);
        }
        let lock = Lock::try_new(target.with_file_name(atomic::hidden_name(target, "lock")))?;
        let lock = lock.ok_or(WriteFault::Busy)?;
        if lock.is_enforced {
            atomic::remove_drafts(target);
        }
        atomic::begin(target)?;
        self.claimed.push(target.to_owned());
        Ok(Some(lock))
    }
}

fn is_filled(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// A claimed file. No other run can claim it until this is dropped, or the process dies.
#[derive(Debug)]
pub struct Output {
    /// The path as it was named.
    pub path: PathBuf,
    /// Whether the file held anything when it was claimed.
    pub was_filled: bool,
    target: PathBuf,
    kind: FileKind,
    /// The user has allowed it, or the file is this run's own.
    may_replace: bool,
    lock: Option<Lock>,
}

impl Output {
    /// The file behind any links, unless it is a device or a pipe, which is only written to.
    pub fn file(&self) -> Option<&Path> {
        self.lock.as_ref().map(|_| &*self.target)
    }

    /// Whether the file is now one of the kind that was claimed, such as a checkpoint to resume.
    pub fn holds_its_kind(&self) -> bool {
        is_filled(&self.target) && self.kind.may_replace(&self.target)
    }

    /// Replaces the file with what `fill` writes, unless that fails.
    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let mut draft = self.draft()?;
        fill(&mut draft.writer).map_err(|error| draft.output.error(error))?;
        draft.finish()
    }

    /// Replaces the file with `text`.
    pub fn write_text(&mut self, text: impl std::fmt::Display) -> Result<(), WriteError> {
        self.write(|out| write!(out, "{text}"))
    }

    /// Begins new contents, for work that writes as it goes.
    pub fn draft(&mut self) -> Result<Draft<'_>, WriteError> {
        let (writer, path) = atomic::begin(&self.target).map_err(|error| self.error(error))?;
        Ok(Draft { output: self, writer, path })
    }

    /// Opens the file itself, for what must be seen as it is written. It starts empty, unless it is
    /// to be `continued` and is of its kind.
    pub fn open_in_place(&self, continued: bool) -> Result<File, WriteError> {
        let keeps = continued && self.holds_its_kind();
        let mut options = File::options();
        options.create(true).write(true).append(keeps).truncate(!keeps);
        options.open(&self.path).map_err(|error| self.error(error))
    }

    fn is_blocked(&self) -> bool {
        !self.may_replace && is_filled(&self.target) && !self.holds_its_kind()
    }

    fn error(&self, fault: impl Into<WriteFault>) -> WriteError {
        WriteError { path: self.path.clone(), fault: fault.into() }
    }

    /// Gives a draft the first free name like `games.partial.pdn` or `games.partial-2.pdn`.
    fn put_beside(&self, mut draft: TempPath, label: &str) -> io::Result<PathBuf> {
        let ending = self.target.extension().map(|ending| format!(".{}", ending.display()));
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let ending = format!("{label}{suffix}{}", ending.as_deref().unwrap_or_default());
            let path = self.target.with_extension(ending);
            match draft.persist_noclobber(&path) {
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    (draft, number) = (taken.path, number + 1);
                }
                moved => return Ok(moved.map(|()| path)?),
            }
        }
    }
}

/// The new contents of an [`Output`]. Dropping it leaves the file as it was.
#[derive(Debug)]
pub struct Draft<'a> {
    output: &'a mut Output,
    writer: BufWriter<File>,
    path: Option<TempPath>,
}

impl Draft<'_> {
    /// Replaces the file.
    pub fn finish(self) -> Result<(), WriteError> {
        self.put_in_place(false).map(drop)
    }

    /// Saves the work of a stopped run, and says where: in the file if that was new, and
    /// otherwise beside it, as `games.partial.pdn` is beside `games.pdn`.
    pub fn finish_partial(self) -> Result<PathBuf, WriteError> {
        self.put_in_place(true)
    }

    fn put_in_place(self, is_partial: bool) -> Result<PathBuf, WriteError> {
        let Self { output, writer, path } = self;
        let place = || {
            match atomic::complete(writer, path)? {
                Some(draft) if is_partial && output.was_filled => {
                    return Ok(output.put_beside(draft, "partial")?);
                }
                Some(draft) if output.is_blocked() => {
                    return Err(WriteFault::Displaced(output.put_beside(draft, "new")?));
                }
                Some(draft) => draft.persist(&output.target).map_err(io::Error::from)?,
                None => {}
            }
            output.may_replace = true;
            Ok(output.path.clone())
        };
        place().map_err(|fault| output.error(fault))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes);
        written.map_err(|error| io::Error::new(error.kind(), self.output.error(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
