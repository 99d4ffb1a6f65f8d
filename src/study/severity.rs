//! How bad it is to give away some of one's chances.

/// A side with this chance or less, both before and after a move, was lost anyway.
const HOPELESS: f64 = 0.15;

/// How much of the point a move gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A tenth or more.
    Inaccuracy,
    /// A fifth or more.
    Mistake,
    /// Three tenths or more.
    Blunder,
}

impl Severity {
    /// The mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move that leaves the mover the chance `played`, where `best` was to be had.
    pub fn of(best: f64, played: f64) -> Option<Self> {
        match best - played {
            _ if best <= HOPELESS || played >= 1.0 - HOPELESS => None,
            0.3.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// As in `2 inaccuracies`.
    pub fn counted(self, count: u64) -> String {
        let plural = ["inaccuracies", "mistakes", "blunders"][self as usize];
        format!("{count} {}", if count == 1 { self.name() } else { plural })
    }
}
