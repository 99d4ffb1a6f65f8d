//! A count as JSON: what each shard of it prints, and how shards add up.

use serde::{Deserialize, Serialize};

use super::{Count, Counting, Options};
use crate::runtime::{Shard, ShardError};

/// The count below one first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// The move.
    #[serde(rename = "move")]
    pub first: String,
    /// The lines that begin with it.
    pub nodes: u128,
}

/// What was counted. Shards add up only if they agree on all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    format: u32,
    saltus: String,
    rules: String,
    position: String,
    /// The length of the lines.
    pub depth: u32,
    distinct: bool,
    divide: bool,
}

impl Question {
    /// The version of the JSON.
    pub const FORMAT: u32 = 1;

    /// The count of `depth` moves from `position`, under `rules`.
    pub fn new(rules: String, position: String, depth: u32, options: Options) -> Self {
        let (format, saltus) = (Self::FORMAT, env!("CARGO_PKG_VERSION").to_owned());
        let distinct = options.counting == Counting::Distinct;
        Self { format, saltus, rules, position, depth, distinct, divide: options.divide }
    }

    fn settings(&self) -> [(&'static str, String); 6] {
        [
            ("the version of saltus", self.saltus.clone()),
            ("the game", self.rules.clone()),
            ("the position", self.position.clone()),
            ("the depth", self.depth.to_string()),
            ("--distinct", self.distinct.to_string()),
            ("--divide", self.divide.to_string()),
        ]
    }
}

/// The result of a count, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The number of lines, unless the count was stopped.
    pub nodes: Option<u128>,
    /// How far a stopped count came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u128>,
    /// The time taken, by all shards together.
    pub seconds: f64,
    /// Each first move's share, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<Vec<Branch>>,
    /// The part that was counted, unless it is the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// What was counted.
    #[serde(rename = "perft")]
    pub question: Question,
}

/// Why shards do not add up. A shard goes by the name that it was given with.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// This shard was stopped.
    #[error("{0} is unfinished, so run that shard again")]
    Unfinished(String),
    /// This shard does not go with those before it, and how it differs.
    #[error("mismatched shard in {0}: {1}")]
    Mismatched(String, String),
    /// A shard is missing, or there twice.
    #[error(transparent)]
    Shards(#[from] ShardError),
}

impl Answer {
    /// The answer that `count` gives, which took `seconds`.
    pub fn new(
        question: Question,
        shard: Option<Shard>,
        count: Count<String>,
        seconds: f64,
    ) -> Self {
        let branches = count.divide.into_iter().map(|(first, nodes)| Branch { first, nodes });
        Self {
            nodes: count.complete.then_some(count.nodes),
            at_least: (!count.complete).then_some(count.nodes),
            seconds,
            divide: (question.divide && count.complete).then(|| branches.collect()),
            shard,
            question,
        }
    }

    /// The whole count, from each shard's name and answer.
    pub fn merge(parts: impl IntoIterator<Item = (String, Self)>) -> Result<Self, MergeError> {
        let (mut whole, mut shards) = (None::<Self>, Vec::new());
        for (name, mut part) in parts {
            // A stored shard may list them in the order in which they were generated.
            part.divide.iter_mut().for_each(|it| it.sort_by(|a, b| a.first.cmp(&b.first)));
            shards.push(part.shard.unwrap_or(Shard::WHOLE));
            match &mut whole {
                _ if part.nodes.is_none() => return Err(MergeError::Unfinished(name)),
                Some(whole) => whole.add(part).map_err(|how| MergeError::Mismatched(name, how))?,
                None => whole = Some(Self { shard: None, ..part }),
            }
        }
        Shard::check_complete(shards)?;
        Ok(whole.ok_or(ShardError::Missing(Shard::WHOLE, 1))?)
    }

    /// Adds `part`, or says how it differs.
    fn add(&mut self, part: Self) -> Result<(), String> {
        let mut settings = self.question.settings().into_iter().zip(part.question.settings());
        if let Some(((what, wanted), (_, found))) = settings.find(|(ours, theirs)| ours != theirs) {
            return Err(format!("{what} is {found}, not {wanted}"));
        }
        if !self.first_moves().eq(part.first_moves()) {
            return Err("its first moves differ".to_owned());
        }
        let ours = self.divide.iter_mut().flatten().map(|branch| &mut branch.nodes);
        let theirs = part.divide.iter().flatten().map(|branch| branch.nodes);
        for (sum, more) in
            self.nodes.iter_mut().chain(ours).zip(part.nodes.into_iter().chain(theirs))
        {
            *sum = sum.checked_add(more).ok_or("the sum does not fit in 128 bits")?;
        }
        self.seconds += part.seconds;
        Ok(())
    }

    fn first_moves(&self) -> impl Iterator<Item = &str> {
        self.divide.iter().flatten().map(|branch| branch.first.as_str())
    }
}
