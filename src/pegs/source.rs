//! The TOML of a game, and the line that each fault is on.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::{Error, MAX_ENTRIES};

/// A plain list of numbers on one line is read apart if it has at least this many bytes.
const LONG_LIST: usize = 100;
/// The most bytes to give the TOML parser, which takes about 70 bytes of memory for each.
const MAX_PARSED: usize = 16 << 20;

/// A list of numbers, which [`Source::list`] reads.
pub(super) type List = Spanned<Vec<i64>>;

/// A list of such lists, which [`Source::rules`] reads.
pub(super) type Rules = Spanned<Vec<List>>;

pub(super) struct Source {
    /// The text with each long list emptied. A game of thousands of pegs is nearly all such lists,
    /// and would take the TOML parser gigabytes.
    text: String,
    /// The long lists, by where they now start.
    long_lists: BTreeMap<usize, Vec<i64>>,
}

impl Source {
    pub(super) fn new(original: &str) -> Result<Self, Error> {
        let mut source = Self { text: String::new(), long_lists: BTreeMap::new() };
        let mut entries = 0;
        for piece in original.split_inclusive([']', '\n']) {
            let (lead, list) = piece.split_at(piece.rfind('[').unwrap_or(piece.len()));
            source.push(lead)?;
            // A list of whole numbers in JSON means the same in TOML.
            if (LONG_LIST..MAX_PARSED).contains(&list.len())
                && let Ok(numbers) = serde_json::from_str::<Vec<i64>>(list)
            {
                entries += numbers.len() as u64;
                if entries > MAX_ENTRIES {
                    return Err(source.past_limit(format!("{MAX_ENTRIES} numbers")));
                }
                source.long_lists.insert(source.text.len(), numbers);
                source.push("[]")?;
            } else {
                source.push(list)?;
            }
        }
        Ok(source)
    }

    fn push(&mut self, text: &str) -> Result<(), Error> {
        if self.text.len() + text.len() > MAX_PARSED {
            return Err(self.past_limit(format!("{} MB", MAX_PARSED >> 20)));
        }
        self.text += text;
        Ok(())
    }

    fn past_limit(&self, limit: String) -> Error {
        let end = self.text.len();
        self.fault(end..end, format!("the game goes past the limit of {limit}"))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error: toml::de::Error| {
            let cause = error.message().replace("expected i64", "expected a whole number");
            self.fault(error.span().unwrap_or_default(), cause)
        })
    }

    pub(super) fn list<'a>(&'a self, list: &'a List) -> &'a [i64] {
        self.long_lists.get(&list.span().start).unwrap_or(list.get_ref())
    }

    /// A long list of numbers has been emptied, and must not pass for a game with no rules.
    pub(super) fn rules<'a>(&self, rules: &'a Rules) -> Result<&'a [List], Error> {
        if self.long_lists.get(&rules.span().start).is_some_and(|numbers| !numbers.is_empty()) {
            let cause = "`rules` must be a list of lists, even if there is only one rule";
            return Err(self.fault(rules.span(), cause.to_owned()));
        }
        Ok(rules.get_ref())
    }

    pub(super) fn fault(&self, place: Range<usize>, cause: String) -> Error {
        let line = 1 + self.text.bytes().take(place.start).filter(|&byte| byte == b'\n').count();
        Error::Game { line, cause }
    }

    pub(super) fn number(
        &self,
        key: &str,
        field: &Spanned<i64>,
        allowed: RangeInclusive<u64>,
    ) -> Result<u64, Error> {
        let (given, least, most) = (*field.get_ref(), allowed.start(), allowed.end());
        let bound = match u64::try_from(given) {
            Ok(number) if allowed.contains(&number) => return Ok(number),
            Ok(number) if number > *most => format!("at most {most}"),
            _ => format!("at least {least}"),
        };
        Err(self.fault(field.span(), format!("`{key}` must be {bound}, not {given}")))
    }
}
