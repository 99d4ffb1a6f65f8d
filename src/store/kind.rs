//! The kinds of file that a user can ask for, told apart by their contents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::container::MAGIC;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Recorded games. People add to them, so other games are no replacement.
    Games,
    /// An SVG picture.
    Picture,
    /// A Phutball proof.
    Proof,
    /// The saved search of the Phutball solver.
    ProofCheckpoint,
    /// The values of a Phutball board, as CSV.
    PhutballCsv,
    /// The net that guides the Phutball solver.
    CostNet,
    /// A solved peg game.
    PegTable,
    /// A solved peg game, as CSV.
    PegCsv,
    /// A checkers opening book.
    Book,
    /// The weights of the checkers net.
    CheckersWeights,
    /// The weights of the Phutball net.
    PhutballWeights,
    /// The work so far on a book or on weights.
    TrainingCheckpoint,
    /// The lines to and from the engines of a match.
    Log,
}

impl FileKind {
    /// What messages call it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Picture => "a picture",
            Self::Proof => "a proof",
            Self::ProofCheckpoint | Self::TrainingCheckpoint => "a checkpoint",
            Self::PhutballCsv => "a Phutball table's CSV",
            Self::CostNet => "a cost net",
            Self::PegTable => "a peg table",
            Self::PegCsv => "a peg table's CSV",
            Self::Book => "a book",
            Self::Log => "a log",
            Self::CheckersWeights => "checkers weights",
            Self::PhutballWeights => "Phutball weights",
        }
    }

    /// Whether the file at `path` is one that another of this kind may replace.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let mut head = Vec::new();
        // What cannot be read is of no known kind.
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
        let is_tagged = |tag: &[u8; 8]| head.starts_with(&[MAGIC, *tag].concat());
        let text = String::from_utf8_lossy(&head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match self {
            Self::Games => false,
            Self::Picture => {
                text.starts_with("<svg") || text.starts_with("<?xml") && text.contains("<svg")
            }
            Self::Proof => is_tagged(b"PHUTPROF"),
            Self::ProofCheckpoint => is_tagged(b"PHUTCHCK"),
            Self::PhutballCsv => text.starts_with("position,result,plies\n"),
            Self::CostNet => is_tagged(b"PHUTCOST"),
            Self::PegTable => is_tagged(b"PEGTABLE"),
            Self::PegCsv => text.starts_with("peg1,peg2,"),
            Self::Book => text.starts_with("saltus checkers book"),
            Self::Log => text.starts_with("# saltus log"),
            Self::CheckersWeights => is_tagged(b"CHEKNET\0"),
            Self::PhutballWeights => is_tagged(b"PHUTNET\0"),
            Self::TrainingCheckpoint => is_tagged(b"TRAINING"),
        }
    }
}
