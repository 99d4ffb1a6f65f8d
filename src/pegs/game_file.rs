//! A game as TOML.

use serde::Deserialize;
use toml::Spanned;

use super::rule::Rule;
use super::rules::{Counts, all_on_peg};
use super::source::{List, TomlText};
use super::{Error, Pegs};

const MAX_PEGS: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFields {
    pegs: Spanned<i64>,
    disks: Spanned<i64>,
    rules: Vec<List>,
    start: Option<List>,
}

impl Pegs {
    /// Reads a game with the keys `pegs`, `disks`, `rules` and, optionally, `start`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let source = TomlText(text);
        let fields: GameFields = source.parse()?;
        let pegs = source.number("pegs", &fields.pegs, 2..=MAX_PEGS as u64)? as usize;
        let disks = source.number("disks", &fields.disks, 1..=i64::MAX as u64)?;
        let rules = (1..).zip(&fields.rules).map(|(number, entries): (u32, &List)| {
            checked_rule(entries.get_ref(), pegs)
                .map_err(|cause| source.fault(entries.span(), format!("rule {number} {cause}")))
        });
        let rules = rules.collect::<Result<_, _>>()?;
        let start = match &fields.start {
            Some(counts) => checked_counts(counts.get_ref(), pegs, disks)
                .map_err(|cause| source.fault(counts.span(), format!("`start`: {cause}")))?,
            None => all_on_peg(0, pegs, disks),
        };
        Ok(Self { disks, rules, start })
    }

    /// The text that [`Pegs::from_toml`] reads back as this game.
    pub fn to_toml(&self) -> String {
        let mut text = format!("pegs = {}\ndisks = {}\n", self.pegs(), self.disks);
        if self.start[0] != self.disks {
            text += &format!("start = {:?}\n", self.start);
        }
        text += "rules = [\n";
        self.rules().for_each(|rule| text += &format!("  {rule:?},\n"));
        text + "]\n"
    }
}

fn total(entries: &[i64]) -> i128 {
    entries.iter().copied().map(i128::from).sum()
}

fn checked_rule(entries: &[i64], pegs: usize) -> Result<Rule, String> {
    if entries.len() != pegs {
        Err(format!("needs {pegs} entries, one for each peg, but has {}", entries.len()))
    } else if total(entries) != 0 {
        Err(format!("must sum to zero, but sums to {}", total(entries)))
    } else if entries.iter().all(|&entry| entry == 0) {
        Err("is all zero, so it moves no disk".to_owned())
    } else if entries.contains(&i64::MIN) {
        Err(format!("takes more than the limit of {} disks", i64::MAX))
    } else {
        Ok(Rule::new(entries.iter().copied().enumerate()))
    }
}

pub(super) fn checked_counts(counts: &[i64], pegs: usize, disks: u64) -> Result<Counts, String> {
    if counts.len() != pegs {
        Err(format!("{pegs} pegs need {pegs} counts, not {}", counts.len()))
    } else if let Some(peg) = counts.iter().position(|&count| count < 0) {
        Err(format!("peg {} has a negative count, {}", peg + 1, counts[peg]))
    } else if total(counts) != i128::from(disks) {
        Err(format!("the counts sum to {}, but `disks` is {disks}", total(counts)))
    } else {
        Ok(counts.iter().map(|count| count.unsigned_abs()).collect())
    }
}
