//! The answer of `perft`: printed by a shard, and read back and added up by `merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use saltus::runtime::Shard;
use serde::{Deserialize, Serialize};

use crate::cli::input;
use crate::cli::output::{self, grouped};

/// The count below one first move.
#[derive(Serialize, Deserialize)]
pub struct Branch {
    #[serde(rename = "move")]
    pub first: String,
    pub nodes: u128,
}

/// What was counted. Shards add up only if they agree on all of it.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub format: u32,
    pub saltus: String,
    pub rules: String,
    pub position: String,
    pub depth: u32,
    pub distinct: bool,
    pub divide: bool,
}

impl Job {
    pub const FORMAT: u32 = 1;

    fn settings(&self) -> [(&str, String); 6] {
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

#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// Null if the count was stopped.
    pub nodes: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u128>,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<Vec<Branch>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub perft: Job,
}

impl Answer {
    pub fn print(&self, json: bool) -> Result<()> {
        if json {
            return output::json(self);
        }
        let (depth, seconds) = (self.perft.depth, self.seconds);
        let part = self.shard.map(|shard| format!("shard {shard} of ")).unwrap_or_default();
        output::stream(|out| {
            let Some(nodes) = self.nodes else {
                let nodes = grouped(self.at_least.unwrap_or(0));
                return writeln!(
                    out,
                    "Stopped after {seconds:.3} s: {part}perft({depth}) >= {nodes}"
                );
            };
            for Branch { first, nodes } in self.divide.iter().flatten() {
                writeln!(out, "{first} {nodes}")?;
            }
            writeln!(out, "{part}perft({depth}) = {} in {seconds:.3} s", grouped(nodes))
        })
    }

    /// The whole count, from each shard's answer and the file that it came from.
    pub fn merge(parts: Vec<(PathBuf, Self)>) -> Result<Self> {
        let shards: Vec<_> = parts.iter().map(|(_, part)| part.shard).collect();
        let mut whole: Option<Self> = None;
        for (path, part) in parts {
            let name = input::name(&path);
            ensure!(part.nodes.is_some(), "{name} is unfinished, so run that shard again");
            match &mut whole {
                Some(whole) => {
                    whole.add(part).with_context(|| format!("mismatched shard in {name}"))?
                }
                None => whole = Some(Self { shard: None, ..part }),
            }
        }
        Shard::check_complete(shards.into_iter().map(|shard| shard.unwrap_or(Shard::WHOLE)))?;
        whole.context("no shards were given")
    }

    fn add(&mut self, part: Self) -> Result<()> {
        for ((what, wanted), (_, found)) in self.perft.settings().iter().zip(part.perft.settings())
        {
            ensure!(found == *wanted, "{what} is {found}, not {wanted}");
        }
        let same_moves = self.first_moves().eq(part.first_moves());
        ensure!(same_moves, "its first moves differ");
        let ours = self.divide.iter_mut().flatten().map(|branch| &mut branch.nodes);
        let theirs = part.divide.iter().flatten().map(|branch| branch.nodes);
        for (sum, more) in
            self.nodes.iter_mut().chain(ours).zip(part.nodes.into_iter().chain(theirs))
        {
            *sum = sum.checked_add(more).context("the sum does not fit in 128 bits")?;
        }
        self.seconds += part.seconds;
        Ok(())
    }

    fn first_moves(&self) -> impl Iterator<Item = &str> {
        self.divide.iter().flatten().map(|branch| branch.first.as_str())
    }
}
