//! An engine as text: what `--engine` takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::engine::{GameKind, SettingError, Settings};
use crate::game::setting::{parse, parse_number};
use crate::protocol::{OutsideEngine, Protocol};
use crate::runtime::{Limits, parse_duration};
use crate::search::MAX_DEPTH;

/// Why the text of an [`EngineSpec`] was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SpecError {
    #[error(transparent)]
    Value(#[from] SettingError),
    #[error("`{0}` is given twice")]
    Twice(String),
    #[error("`{0}`: the keys are name, clock, time, nodes, depth, {own}, cmd, dir, proto and option.NAME", own = own_keys())]
    Unknown(String),
    #[error("`{0}` is for saltus's own engine; with `cmd`, use option.NAME=VALUE")]
    NotOutside(String),
    #[error("`dir`, `proto` and `option.NAME` are for an outside engine, which needs `cmd`")]
    NoCommand,
}

fn own_keys() -> String {
    let settings = Settings::default().list(GameKind::Checkers);
    Vec::from_iter(settings.iter().map(|setting| setting.name)).join(", ")
}

/// An engine, read from `KEY=VALUE` pairs with commas between them, such as `level=3,depth=6` or
/// `name=old,cmd=./saltus ugi checkers,option.Hash=16`. The default is saltus's own engine.
#[derive(Clone, Debug, Default)]
pub struct EngineSpec {
    pub(super) name: Option<String>,
    pub(super) limits: Limits,
    pub(super) command: Vec<String>,
    folder: Option<PathBuf>,
    protocol: Option<Protocol>,
    options: Vec<(String, String)>,
    /// Every key that is neither the name nor a limit, as it was given.
    pub(super) setup: BTreeMap<String, String>,
    /// The pairs that may go in its name.
    pub(super) words: Vec<String>,
}

impl FromStr for EngineSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (mut spec, pairs) = (Self::default(), pairs(text));
        for (at, (key, value)) in pairs.iter().enumerate() {
            if pairs[..at].iter().any(|(earlier, _)| earlier == key) {
                return Err(SpecError::Twice(key.clone()));
            }
            spec.set(key, value.trim())?;
            spec.words.extend((key != "cmd").then(|| format!("{key}={}", value.trim())));
        }
        let needs_command =
            spec.folder.is_some() || spec.protocol.is_some() || !spec.options.is_empty();
        match spec.setup.keys().find(|key| Settings::default().get(key).is_ok()) {
            Some(own) if spec.is_outside() => Err(SpecError::NotOutside(own.clone())),
            _ if !spec.is_outside() && needs_command => Err(SpecError::NoCommand),
            _ => Ok(spec),
        }
    }
}

/// Splits at each comma that comes before a `KEY=`, so that a command or a value may have commas.
fn pairs(text: &str) -> Vec<(String, String)> {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for piece in text.split(',').filter(|piece| !piece.trim().is_empty()) {
        let keyed = piece.split_once('=').and_then(|(key, value)| Some((plain_key(key)?, value)));
        match (keyed, pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key, value.to_owned())),
            (None, Some((_, value))) => *value += &format!(",{piece}"),
            (None, None) if piece.trim() == "saltus" => {}
            (None, None) => pairs.push(("cmd".to_owned(), piece.to_owned())),
        }
    }
    pairs
}

/// A key in its one spelling, if the text could be a key at all.
fn plain_key(text: &str) -> Option<String> {
    let text = text.trim();
    match text.split_once('.') {
        Some((head, name)) if head.eq_ignore_ascii_case("option") => Some(format!("option.{name}")),
        _ if !text.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)) => None,
        _ => Some(match &*text.to_lowercase() {
            "tc" => "clock".to_owned(),
            "protocol" => "proto".to_owned(),
            key => key.to_owned(),
        }),
    }
}

impl EngineSpec {
    fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let refused = |key, cause: &str| SettingError::value(key, value, cause);
        let Limits { clock, time, nodes, depth } = &mut self.limits;
        match key {
            "clock" => *clock = Some(parse("clock", value)?),
            "time" => {
                *time = Some(parse_duration(value).map_err(|it| refused("time", &it.to_string()))?)
            }
            "nodes" => *nodes = Some(parse_number("nodes", value, 1..=u64::MAX)?),
            "depth" => *depth = Some(parse_number("depth", value, 1..=MAX_DEPTH.into())? as u32),
            // What follows a comma is a pair that has lost its `=`.
            "name" if value.is_empty() || value.contains(|c: char| c == ',' || c.is_control()) => {
                Err(refused("name", "it needs one line of text, with no comma"))?
            }
            "name" => self.name = Some(value.to_owned()),
            "cmd" => {
                self.command =
                    command_words(value, cfg!(windows)).map_err(|it| refused("cmd", it))?
            }
            "dir" if !Path::new(value).is_dir() => Err(refused("dir", "there is no such folder"))?,
            "dir" => self.folder = Some(value.into()),
            "proto" if value.eq_ignore_ascii_case("ugi") => self.protocol = Some(Protocol::Ugi),
            "proto" if value.eq_ignore_ascii_case("hub") => self.protocol = Some(Protocol::Hub),
            "proto" => Err(refused("proto", "the protocols are `ugi` and `hub`"))?,
            // Files are opened once the game is known.
            "weights" | "book" => {}
            _ => match key.strip_prefix("option.").filter(|name| !name.is_empty()) {
                Some(name) => self.options.push((name.into(), value.into())),
                None => Settings::default().set(key, value).map_err(|error| match error {
                    SettingError::Value { .. } => error.into(),
                    _ => SpecError::Unknown(key.to_owned()),
                })?,
            },
        }
        if !["name", "clock", "time", "nodes", "depth"].contains(&key) {
            self.setup.insert(key.to_owned(), value.to_owned());
        }
        Ok(())
    }

    /// Gives saltus's own engine a setting, unless it has that already.
    pub fn fill(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let is_wanted = !self.is_outside() && !self.setup.contains_key(key);
        if is_wanted { self.set(key, value) } else { Ok(()) }
    }

    /// How to run it, if it is another program.
    pub fn outside(&self) -> Option<OutsideEngine> {
        let says_hub = self.command.get(1..)?.iter().any(|word| word == "hub");
        let protocol =
            self.protocol.unwrap_or(if says_hub { Protocol::Hub } else { Protocol::Ugi });
        let Self { command, options, folder, .. } = self.clone();
        Some(OutsideEngine { protocol, command, options, folder })
    }

    /// The words in it that may name files which it reads.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self.folder.clone().unwrap_or_default();
        self.command.iter().chain(self.setup.values()).map(move |word| folder.join(word))
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        !self.command.is_empty()
    }
}

/// A program and its arguments, quoted as in a shell. No shell runs them. On Windows a backslash
/// parts a path, and escapes nothing.
fn command_words(text: &str, is_windows: bool) -> Result<Vec<String>, &'static str> {
    if Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    // No argument can hold a zero, so it is free to stand in for the backslash.
    let text = if is_windows { text.replace('\\', "\0") } else { text.to_owned() };
    let words = shlex::split(&text).ok_or("a quotation mark is not closed")?;
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "\\")).collect();
    if words.is_empty() { Err("it needs a program to run") } else { Ok(words) }
}

#[cfg(test)]
mod tests {
    use super::command_words;

    #[test]
    fn a_backslash_escapes_nothing_on_windows() {
        let words = command_words(r#""C:\My Engines\old.exe" ugi --endgames \\host\db\"#, true);
        assert_eq!(words.unwrap(), [r"C:\My Engines\old.exe", "ugi", "--endgames", r"\\host\db\"]);
        assert_eq!(command_words(r"./my\ engine ugi", false).unwrap(), ["./my engine", "ugi"]);
    }
}
