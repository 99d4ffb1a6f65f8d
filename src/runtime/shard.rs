//! The parts into which a match or a count is split.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of several parts of a job, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// Counted from 0.
    pub(crate) index: u32,
    pub(crate) count: u32,
}

/// Shards that do not make up one whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    /// The text is not `I/N`.
    #[error("a shard is I/N with I from 1 to N, such as 2/8")]
    Malformed,
    /// The job was cut in two different ways.
    #[error("mismatched shards: {0} and {1} are parts of different splits")]
    Mismatched(Shard, Shard),
    /// One part was given twice.
    #[error("shard {0} is repeated")]
    Repeated(Shard),
    /// The first part that is absent, and how many are.
    #[error("shard {0} is missing ({1} missing in all)")]
    Missing(Shard, usize),
}

impl Shard {
    /// A job that is not split.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Checks that each part of one split is there exactly once.
    pub fn check_complete(shards: impl IntoIterator<Item = Self>) -> Result<(), ShardError> {
        let mut shards: Vec<Self> = shards.into_iter().collect();
        shards.sort_by_key(|shard| (shard.count, shard.index));
        let first = *shards.first().ok_or(ShardError::Missing(Self::WHOLE, 1))?;
        if let Some(&other) = shards.iter().find(|shard| shard.count != first.count) {
            return Err(ShardError::Mismatched(first, other));
        }
        if let Some(twins) = shards.windows(2).find(|twins| twins[0] == twins[1]) {
            return Err(ShardError::Repeated(twins[0]));
        }
        let mut wanted = (0..first.count).map(|index| Self { index, ..first });
        match wanted.find(|shard| shards.get(shard.index as usize) != Some(shard)) {
            Some(gap) => Err(ShardError::Missing(gap, first.count as usize - shards.len())),
            None => Ok(()),
        }
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => {
                Ok(Self { index: number - 1, count })
            }
            _ => Err(ShardError::Malformed),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Self, ShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
