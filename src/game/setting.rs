//! Choices that are made by name: an engine's settings, and a game's rule options.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use crate::text::excerpt;

/// A setting or a rule option as it stands, for a menu or a protocol's handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// In lower case. Letter case, hyphens and spaces do not matter when it is set.
    pub name: &'static str,
    /// What it can be set to.
    pub values: Values,
    /// What it is now.
    pub value: String,
}

/// What a [`Setting`] can be set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values {
    /// A whole number.
    Range(RangeInclusive<u64>),
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// Anything else, such as a path.
    Text,
}

/// Why a [`Setting`] was not changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// There is none of this name.
    #[error("unknown option `{}`", excerpt(.0))]
    Unknown(String),
    /// It does not take this value.
    #[error("{name} cannot be `{}`: {cause}", excerpt(value))]
    Value {
        /// The setting.
        name: &'static str,
        /// The value that was refused.
        value: String,
        /// What it takes instead.
        cause: String,
    },
    /// The file that the value names is missing, damaged or of another kind.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl SettingError {
    pub(crate) fn value(name: &'static str, value: &str, cause: impl Display) -> Self {
        Self::Value { name, value: value.to_owned(), cause: cause.to_string() }
    }
}

impl Values {
    pub(crate) const SWITCH: Self = Self::OneOf(&["yes", "no"]);
}

/// Whether two spellings name one setting, as `corner-exit` and `CornerExit` do.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

pub(crate) fn parse<T: FromStr<Err: Display>>(
    name: &'static str,
    value: &str,
) -> Result<T, SettingError> {
    value.trim().parse().map_err(|cause| SettingError::value(name, value, cause))
}

pub(crate) fn parse_number(
    name: &'static str,
    value: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, SettingError> {
    value.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let cause = format!("it is a whole number from {} to {}", range.start(), range.end());
        SettingError::value(name, value, cause)
    })
}

pub(crate) fn parse_switch(name: &'static str, value: &str) -> Result<bool, SettingError> {
    match &*value.trim().to_ascii_lowercase() {
        "yes" | "true" | "on" | "1" => Ok(true),
        "no" | "false" | "off" | "0" => Ok(false),
        _ => Err(SettingError::value(name, value, "it is `yes` or `no`")),
    }
}

pub(crate) fn write_switch(is_on: bool) -> String {
    if is_on { "yes" } else { "no" }.to_owned()
}
