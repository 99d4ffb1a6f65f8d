//! Reads `--engine SPEC`.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use saltus::arena::{Entrant, Mind};
use saltus::checkers::endgame::Tables;
use saltus::engine::{Endgames, GameKind, Settings};
use saltus::protocol::Protocol;
use saltus::runtime::{Clock, Limits};
use saltus::search::MAX_DEPTH;

use crate::cli::flags::parse_duration;

/// Reads a key's value into a `T`.
type Key<T> = (&'static str, fn(&mut T, &str) -> Result<(), String>);

/// The keys that only saltus's own engine has.
const SETTINGS: &[Key<Settings>] = &[
    ("hash", |settings, text| number(text, 0, 1 << 24).map(|mb| settings.hash_mb = mb)),
    ("threads", |settings, text| {
        number(text, 1, Settings::MAX_THREADS).map(|threads| settings.threads = threads)
    }),
    ("level", |settings, text| {
        text.parse().map(|level| settings.level = level).map_err(|error| format!("{error}"))
    }),
    // These are read by `Spec::open_files`, once the game is known.
    ("weights", |_, _| Ok(())),
    ("book", |_, _| Ok(())),
    ("endgames", |settings, text| {
        let Ok(endgames) = text.parse();
        settings.endgames = endgames;
        Ok(())
    }),
];

/// The keys that limit any engine's thinking.
const LIMITS: &[Key<Limits>] = &[
    ("clock", |limits, text| parse_clock(text).map(|clock| limits.clock = Some(clock))),
    ("time", |limits, text| parse_duration(text).map(|time| limits.time = Some(time))),
    ("nodes", |limits, text| number(text, 1, u64::MAX).map(|nodes| limits.nodes = Some(nodes))),
    ("depth", |limits, text| number(text, 1, MAX_DEPTH).map(|depth| limits.depth = Some(depth))),
];

/// One engine, as far as its SPEC describes it.
#[derive(Clone, Default)]
pub struct Spec {
    name: Option<String>,
    settings: Settings,
    limits: Limits,
    command: Option<Vec<String>>,
    protocol: Option<Protocol>,
    options: Vec<(String, String)>,
    /// Every key that is neither the name nor a limit, as it was given.
    setup: BTreeMap<String, String>,
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut spec, pairs) = (Self::default(), pairs(text));
        for (at, (key, value)) in pairs.iter().enumerate() {
            if pairs[..at].iter().any(|(earlier, _)| earlier == key) {
                return Err(format!("`{key}` is given twice"));
            }
            spec.set(key, value.trim()).map_err(|cause| format!("`{key}`: {cause}"))?;
        }
        let own = SETTINGS.iter().find(|(key, _)| spec.setup.contains_key(*key));
        match (&spec.command, own) {
            (Some(_), Some((key, _))) => Err(format!(
                "`{key}` is for saltus's own engine; with `cmd`, use option.NAME=VALUE"
            )),
            (None, _) if spec.protocol.is_some() || !spec.options.is_empty() => {
                Err("`proto` and `option.NAME` are for an outside engine, which needs `cmd`".into())
            }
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

impl Spec {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if let Some((_, read)) = LIMITS.iter().find(|(name, _)| *name == key) {
            return read(&mut self.limits, value);
        }
        if key == "name" {
            // What follows a comma is a pair that has lost its `=`.
            let is_plain =
                !value.is_empty() && !value.contains(|c: char| c == ',' || c.is_control());
            self.name = Some(value.to_owned());
            return is_plain.then_some(()).ok_or("it needs one line of text, with no comma".into());
        }
        self.setup.insert(key.to_owned(), value.to_owned());
        if let Some((_, read)) = SETTINGS.iter().find(|(name, _)| *name == key) {
            return read(&mut self.settings, value);
        }
        match (key, key.strip_prefix("option.")) {
            ("cmd", _) => self.command = Some(command_words(value, cfg!(windows))?),
            ("proto", _) => self.protocol = Some(value.parse()?),
            (_, Some(name)) if !name.is_empty() => self.options.push((name.into(), value.into())),
            _ => {
                let keys = LIMITS.iter().map(|key| key.0).chain(SETTINGS.iter().map(|key| key.0));
                let keys = keys.collect::<Vec<_>>().join(", ");
                return Err(format!("the keys are name, {keys}, cmd, proto and option.NAME"));
            }
        }
        Ok(())
    }

    /// Gives saltus's own engine a setting, unless its SPEC has done so.
    pub fn fill(&mut self, key: &str, value: &str) -> Result<(), String> {
        if self.is_outside() || self.setup.contains_key(key) {
            Ok(())
        } else {
            self.set(key, value)
        }
    }

    /// Opens the files that are named, so that a match never starts without them. It may only be
    /// resumed or merged with the same weights and book, and tables of as many pieces, wherever
    /// they are kept.
    pub fn open_files(&mut self, game: GameKind) -> anyhow::Result<()> {
        if let Some(named) = self.setup.get_mut("weights") {
            self.settings.set_for(game, "weights", named)?;
            let model = self.settings.model.as_ref().map(|it| it.checksum());
            let checksum = self.settings.network.as_ref().map(|it| it.checksum()).or(model);
            *named = format!("{:08x}", checksum.unwrap_or(0));
        }
        if let Some(named) = self.setup.get_mut("book") {
            self.settings.set("book", named)?;
            *named = match self.settings.book.positions() {
                0 => "none".to_owned(),
                _ => format!("{:08x}", self.settings.book.checksum()),
            };
        }
        if let Endgames::Folder(folder) = &self.settings.endgames {
            let pieces = Tables::open(folder)?.pieces();
            self.setup.insert("endgames".to_owned(), format!("{pieces}-piece"));
        }
        Ok(())
    }

    fn own_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        if !self.setup.contains_key("endgames") {
            settings.endgames = Endgames::Automatic;
        }
        settings
    }

    pub fn is_outside(&self) -> bool {
        self.command.is_some()
    }

    fn base_name(&self) -> &str {
        let program = self.command.as_ref().and_then(|words| Path::new(&words[0]).file_stem());
        self.name.as_deref().or(program.and_then(|stem| stem.to_str())).unwrap_or("saltus")
    }
}

/// The engines of `specs`. Those with no limit of their own get `limits`, and those that would
/// share a default name are numbered.
pub fn entrants(specs: &[Spec], limits: Limits) -> Vec<Entrant> {
    let entrant = |(number, spec): (usize, &Spec)| {
        let base = spec.base_name();
        let is_shared = specs.iter().filter(|other| other.base_name() == base).count() > 1;
        let name =
            if is_shared && spec.name.is_none() { format!("{base}-{number}") } else { base.into() };
        let mind = match spec.command.clone() {
            None => Mind::BuiltIn(spec.own_settings()),
            Some(command) => {
                let says_hub = command[1..].iter().any(|word| word == "hub");
                let implied = if says_hub { Protocol::Hub } else { Protocol::Ugi };
                let protocol = spec.protocol.unwrap_or(implied);
                Mind::Outside { protocol, command, options: spec.options.clone() }
            }
        };
        let limits = if spec.limits == Limits::default() { limits } else { spec.limits };
        let mut entrant = Entrant::new(&name, mind, limits);
        let setup = spec.setup.iter().map(|(key, value)| format!("{key}={value}"));
        entrant.setup = setup.collect::<Vec<_>>().join(",");
        entrant
    };
    (1..).zip(specs).map(entrant).collect()
}

/// A program and its arguments, quoted as in a shell. No shell runs them. On Windows a backslash
/// parts a path, and escapes nothing.
fn command_words(text: &str, is_windows: bool) -> Result<Vec<String>, String> {
    if Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    // No argument can hold a zero, so it is free to stand in for the backslash.
    let text = if is_windows { text.replace('\\', "\0") } else { text.to_owned() };
    let words = shlex::split(&text).ok_or("a quotation mark is not closed")?;
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "\\")).collect();
    if words.is_empty() { Err("it needs a program to run".into()) } else { Ok(words) }
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    least: T,
    most: T,
) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| (&least..=&most).contains(&number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from {least} to {most}"))
}

/// Reads `10+0.1` or `1s+10ms`: the time for the game, and what is added after each move.
pub fn parse_clock(text: &str) -> Result<Clock, String> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let read = |part: &str| {
        parse_duration(part.trim()).map_err(|cause| format!("{cause}; a clock is like 10s+100ms"))
    };
    let clock = Clock { remaining: read(base)?, increment: read(increment)?, moves_to_go: None };
    if clock.remaining.is_zero() { Err("a clock must start above zero".into()) } else { Ok(clock) }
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
