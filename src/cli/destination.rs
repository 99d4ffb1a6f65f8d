//! Where `book` and `train` put their result, and their checkpoint.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use saltus::store::{FileKind, Output};
use saltus::train::Checkpoint;

use super::flags::OverwriteFlag;
use super::output;

#[derive(clap::Args)]
pub struct Destination {
    /// Where to save the result; until it is finished, PATH.checkpoint lets the same command resume
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl Destination {
    /// For work that keeps no checkpoint.
    pub fn claim_result(&self, kind: FileKind) -> Result<Output> {
        Ok(self.overwrite.outputs(None::<&Path>).claim(&self.out, kind)?)
    }

    pub fn claim(&self, kind: FileKind, input: Option<&Path>) -> Result<(Output, Checkpoint)> {
        let mut outputs = self.overwrite.outputs(input);
        let result = outputs.claim(&self.out, kind)?;
        let Some(path) = result.file().map(|file| file.with_added_extension("checkpoint")) else {
            return Ok((result, Checkpoint::default()));
        };
        let saved = outputs.claim(&path, FileKind::TrainingCheckpoint)?;
        if saved.holds_its_kind() {
            output::note(format!("Found the checkpoint {}", path.display()));
        }
        Ok((result, Checkpoint::new(saved, self.overwrite.overwrite)))
    }
}

/// Saves the result, and says where: an unfinished one goes beside a file that was there before.
pub fn save(
    mut result: Output,
    checkpoint: Checkpoint,
    is_finished: bool,
    contents: &[u8],
) -> Result<PathBuf> {
    let mut draft = result.draft()?;
    draft.write_all(contents)?;
    if is_finished {
        draft.finish()?;
        checkpoint.remove();
        return Ok(result.path);
    }
    let path = draft.finish_partial()?;
    output::note(format!("Stopped, with the work so far in {}. {RESUME}", path.display()));
    Ok(path)
}

pub const RESUME: &str = "The same command goes on from here.";
