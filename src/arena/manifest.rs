//! The description of a match that is saved with its games.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Adjudication, Placement, Sprt};
use crate::runtime::Shard;

/// An engine as a [`Manifest`] describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// Its name.
    pub name: String,
    /// Its settings.
    pub setup: String,
    /// Its limits.
    pub limits: String,
    /// How often a game that it forfeits is played again.
    pub replays: u32,
}

/// Which engines meet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Design {
    /// Each meets each other.
    #[default]
    RoundRobin,
    /// The first meets each of the others.
    Gauntlet,
    /// The first meets those of the others, the levels of a ladder, that are near its strength.
    Rate(Placement),
}

/// Everything that decides a match's games, and so must agree for two runs to be one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: u32,
    pub(super) saltus: String,
    /// The game and its rules.
    pub rules: String,
    /// What the game calls its first side and its second.
    pub sides: [String; 2],
    /// The engines, in order.
    pub engines: Vec<Listing>,
    /// Which of them meet.
    #[serde(default)]
    pub design: Design,
    /// The games between each two engines that meet, or the most in all when one is being rated.
    pub games: u32,
    /// Chooses the openings.
    pub seed: u64,
    /// Where the openings come from.
    pub openings: String,
    /// When games are ended early.
    pub adjudication: Adjudication,
    pub(super) margin_seconds: Option<f64>,
    pub(super) timeout_seconds: Option<f64>,
    /// The test that ends the match.
    pub sprt: Option<Sprt>,
    /// The part of the match that this run plays.
    pub shard: Shard,
}

impl Manifest {
    /// The latest version of the manifest and of the journal beside it. A round robin needs only 1.
    pub const FORMAT: u32 = 2;

    /// The most engines in a match.
    pub const MAX_ENGINES: usize = 64;

    /// Why no match can be like this, if that is so.
    pub(super) fn flaw(&self) -> Option<String> {
        let engines = &self.engines;
        let named = |name: &str| engines.iter().filter(|other| other.name == name).count();
        if let Err(flaw) = check_format(self.format, Self::FORMAT) {
            Some(flaw)
        } else if !(2..=Self::MAX_ENGINES).contains(&engines.len()) {
            Some(format!("a match needs from 2 to {} engines", Self::MAX_ENGINES))
        } else if let Some(twin) = engines.iter().find(|engine| named(&engine.name) > 1) {
            Some(format!("two engines are named `{}`", twin.name))
        } else if let Some(endless) = engines.iter().find(|engine| engine.limits.is_empty()) {
            Some(format!("`{}` has no limit on its thinking", endless.name))
        } else if self.sprt.is_some() && engines.len() != 2 {
            Some("an SPRT compares exactly two engines".to_owned())
        } else if let Design::Rate(placement) = &self.design {
            let Placement { precision, levels, searches, .. } = placement;
            let is_whole = levels.len() > 1 && levels.len() + 1 == engines.len() && *searches > 0;
            if !(is_whole && [1, *searches].contains(&self.shard.count)) {
                return Some("the engines or the shards are not those of the rating".to_owned());
            }
            let is_sound = precision.is_finite() && *precision > 0.0;
            (!is_sound).then(|| "the precision is a number of Elo above 0".to_owned())
        } else {
            self.sprt?.checked().err().map(|flaw| flaw.to_string())
        }
    }

    /// The first thing in which `other` differs, as in `seed is 2, not 1`.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        // Through text, so that a number compares as it would after being saved and read back.
        let stored = |manifest| serde_json::from_slice(&serde_json::to_vec(manifest).ok()?).ok();
        first_difference("", &stored(self)?, &stored(other)?)
    }
}

/// Refuses a stored format by its number, unless it is from 1 to the latest that is `known`.
pub(super) fn check_format(format: u32, known: u32) -> Result<(), String> {
    match format {
        _ if (1..=known).contains(&format) => Ok(()),
        _ if format > known => Err(format!("format {format} needs a newer saltus")),
        _ => Err(format!("there is no format {format}")),
    }
}

fn first_difference(path: &str, found: &Value, wanted: &Value) -> Option<String> {
    match (found, wanted) {
        (Value::Object(found), Value::Object(wanted)) => found.iter().find_map(|(key, value)| {
            first_difference(&format!("{path}{key} "), value, wanted.get(key)?)
        }),
        (Value::Array(found), Value::Array(wanted)) if found.len() == wanted.len() => {
            (1..).zip(found.iter().zip(wanted)).find_map(|(number, (found, wanted))| {
                first_difference(&format!("{path}#{number} "), found, wanted)
            })
        }
        _ => (found != wanted).then(|| format!("{path}is {found}, not {wanted}")),
    }
}
