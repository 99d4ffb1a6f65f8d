//! Keeps a faulty game, in a form that is legal.

use super::{Cause, Fault, Record, comment};
use crate::checkers::Position;

/// The most text of one game that is held. Escaping can treble it, and a game is at most 16 MB.
pub(super) const MOST_KEPT: usize = 4 << 20;

/// The fault may be that there are too many. The comment has them all.
const MOST_TAGS: usize = 100;

/// What a faulty game is written from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Remains {
    /// The tags, if they give no game to replay.
    pub(super) tags: Vec<(String, String)>,
    /// The game as it was written, up to about [`MOST_KEPT`] bytes.
    pub(super) text: String,
    /// The line of the file that `text` starts on.
    pub(super) first_line: u64,
}

impl Fault {
    /// The game as far as it is legal, with the fault in a `Fault` tag and the text that could not
    /// be replayed in a last comment. A game whose tags are at fault has no moves.
    pub fn salvaged(&self) -> Record {
        let Remains { tags, text, first_line } = &self.remains;
        let mut record = self.legal_part.clone().unwrap_or_else(|| {
            let mut record = Record::checkers(Position::START);
            let harmless = tags.iter().filter(|(name, _)| !decides_play(name));
            record.tags.extend(harmless.take(MOST_TAGS).cloned());
            record.set_tag("Result", record.tag("Result").unwrap_or("*").to_owned());
            record
        });
        record.set_tag("Fault", &self.cause);
        // The lines before an illegal move have been replayed, unless a capture was left unsettled.
        let is_replayed = self.ply == Some(record.main_line.plies.len() + 1);
        let skipped = match self.cause {
            Cause::Move(_) | Cause::MaySkipI(_) if is_replayed => {
                self.line.saturating_sub(*first_line) as usize
            }
            _ => 0,
        };
        let rest = text.splitn(skipped + 1, '\n').last().unwrap_or_default().trim();
        let cut = if text.len() >= MOST_KEPT { " (the rest is too long to keep)" } else { "" };
        for piece in comment::pieces(&format!("As written: {rest}{cut}")) {
            record.main_line.comment(piece);
        }
        record
    }
}

fn decides_play(tag: &str) -> bool {
    ["GameType", "FEN", "SetUp"].iter().any(|name| name.eq_ignore_ascii_case(tag))
}
