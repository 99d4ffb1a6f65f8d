//! The TOML of a game, and the line that each fault is on.

use std::ops::{Range, RangeInclusive};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::Error;
use crate::runtime::memory;

/// The most memory that the TOML parser takes for each byte of a list of small numbers.
const PARSER_BYTES: u64 = 85;
/// A shorter text is parsed without asking how much memory is free.
const SMALL: usize = 1 << 20;

pub(super) type List = Spanned<Vec<i64>>;

pub(super) struct TomlText<'a>(pub(super) &'a str);

impl TomlText<'_> {
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let needed = self.0.len() as u64 * PARSER_BYTES;
        if self.0.len() > SMALL && needed > memory::available() {
            let cause =
                format!("reading it takes about {} MB, which is more than is free", needed >> 20);
            return Err(Error::TooLarge { cause });
        }
        toml::from_str(self.0).map_err(|error: toml::de::Error| {
            let place = error.span().unwrap_or_default();
            let at_fault =
                self.0.get(place.start..).and_then(|rest| rest.split(['\n', '#']).next());
            let cause = match at_fault
                .and_then(|rest| rest.chars().find(|letter| !letter.is_ascii()))
            {
                Some(letter) => format!(
                    "`{letter}` (U+{:04X}) is not TOML: type a plain minus sign, quote or space",
                    u32::from(letter)
                ),
                None => error
                    .message()
                    .replace("expected i64", "expected a whole number")
                    .replace("expected a sequence", "expected a list; `rules` is a list of lists"),
            };
            self.fault(place, cause)
        })
    }

    pub(super) fn fault(&self, place: Range<usize>, cause: String) -> Error {
        let line = 1 + self.0.bytes().take(place.start).filter(|&byte| byte == b'\n').count();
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
