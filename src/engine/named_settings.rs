//! An engine's settings by name: the one list that the command, the protocols and matches use.

use std::fs::File;
use std::mem;

use super::{GameKind, Level, Settings};
use crate::checkers::{Book, Network};
use crate::game::setting::{self, Setting, SettingError, Values, is_same_name};
use crate::phutball::Model;
use crate::{store, text};

/// A line takes under 90 bytes, so this is room for the largest book in UTF-16.
const MAX_BOOK_MB: u64 = 256;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone, Copy)]
enum Key {
    Hash,
    Threads,
    MultiPv,
    Level,
    Seed,
    Endgames,
    Book,
    Weights,
}

const KEYS: [(&str, Key, Values); 8] = [
    ("hash", Key::Hash, Values::Range(0..=1 << 20)),
    ("threads", Key::Threads, Values::Range(1..=Settings::MAX_THREADS as u64)),
    ("multipv", Key::MultiPv, Values::Range(1..=Settings::MAX_MULTIPV as u64)),
    ("level", Key::Level, Values::Range(1..=Level::FULL.number() as u64)),
    ("seed", Key::Seed, Values::Range(0..=u64::MAX)),
    ("endgames", Key::Endgames, Values::Text),
    ("book", Key::Book, Values::SWITCH),
    ("weights", Key::Weights, Values::Text),
];

fn find(name: &str) -> Result<(&'static str, Key, Values), SettingError> {
    let found = KEYS.into_iter().find(|(known, ..)| is_same_name(known, name));
    found.ok_or_else(|| SettingError::Unknown(name.to_owned()))
}

impl Settings {
    /// The settings that bear on `game`, each with its value.
    pub fn list(&self, game: GameKind) -> Vec<Setting> {
        let bearing = KEYS.into_iter().filter(|(_, key, _)| match key {
            Key::Endgames | Key::Book => game == GameKind::Checkers,
            Key::Weights => game != GameKind::Pegs,
            _ => true,
        });
        bearing
            .map(|(name, key, values)| Setting { name, values, value: self.value(key) })
            .collect()
    }

    /// The value of the setting with this name.
    pub fn get(&self, name: &str) -> Result<String, SettingError> {
        Ok(self.value(find(name)?.1))
    }

    fn value(&self, key: Key) -> String {
        match key {
            Key::Hash => self.hash_mb.to_string(),
            Key::Threads => self.threads.to_string(),
            Key::MultiPv => self.multipv.to_string(),
            Key::Level => self.level.to_string(),
            Key::Seed => self.seed.to_string(),
            Key::Endgames => self.endgames.to_string(),
            Key::Book => setting::write_switch(self.book != Book::empty()),
            Key::Weights if self.model.is_none() && self.network.is_none() => "built-in".to_owned(),
            Key::Weights => self.weights_file.clone().unwrap_or_else(|| "custom".to_owned()),
        }
    }

    /// Changes a setting by name. A refusal changes nothing.
    ///
    /// | name | value |
    /// | --- | --- |
    /// | `hash` | megabytes, or a size such as `4GB` |
    /// | `threads`, `multipv`, `level`, `seed` | a number |
    /// | `endgames` | a folder, `auto` or `none` |
    /// | `book` | a file, or `built-in`; `no` or `none` sets it aside, and `yes` brings it back |
    /// | `weights` | a file for either board game, or `built-in` |
    ///
    /// ```
    /// let mut settings = saltus::engine::Settings::default();
    /// settings.set("MultiPV", "3")?;
    /// assert_eq!((settings.multipv, settings.get("multipv")?), (3, "3".to_owned()));
    /// assert!(settings.set("threads", "0").is_err());
    /// # Ok::<(), saltus::engine::SettingError>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        self.change(None, name, value)
    }

    /// The same for an engine that is to play only `game`, which refuses another game's weights.
    pub fn set_for(&mut self, game: GameKind, name: &str, value: &str) -> Result<(), SettingError> {
        self.change(Some(game), name, value)
    }

    fn change(
        &mut self,
        game: Option<GameKind>,
        name: &str,
        value: &str,
    ) -> Result<(), SettingError> {
        let (name, key, values) = find(name)?;
        let units = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
        let number = match values {
            Values::Range(range) if matches!(key, Key::Hash) => {
                let megabytes = units.parse_size(value.trim()).map(|it| (it >> 20).to_string());
                setting::parse_number(name, megabytes.as_deref().unwrap_or(value), range)?
            }
            Values::Range(range) => setting::parse_number(name, value, range)?,
            _ => 0,
        };
        let unusable = |cause| SettingError::File { path: value.into(), cause };
        match key {
            Key::Hash => (self.hash_mb, self.solver_mb) = (number as usize, Some(number as usize)),
            Key::Threads => self.threads = number as usize,
            Key::MultiPv => self.multipv = number as usize,
            Key::Level => self.level = setting::parse(name, value)?,
            Key::Seed => self.seed = number,
            Key::Endgames => self.endgames = setting::parse(name, value)?,
            Key::Book => self.set_book(value).map_err(unusable)?,
            Key::Weights if game == Some(GameKind::Pegs) => {
                let cause = "a peg game is solved, so it has no weights";
                return Err(SettingError::value(name, value, cause));
            }
            Key::Weights => self.set_weights(game, value).map_err(unusable)?,
        }
        Ok(())
    }

    fn set_book(&mut self, value: &str) -> Result<(), Cause> {
        let is_on = self.book != Book::empty();
        let switch = setting::parse_switch("book", value).ok();
        match switch.or(value.eq_ignore_ascii_case("none").then_some(false)) {
            Some(wanted) if wanted == is_on => {}
            Some(true) => self.book = mem::take(&mut self.shelved_book),
            Some(false) => self.shelved_book = mem::replace(&mut self.book, Book::empty()),
            None if value.eq_ignore_ascii_case("built-in") => self.book = Book::default(),
            None => self.book = text::read_within(File::open(value)?, MAX_BOOK_MB)?.parse()?,
        }
        Ok(())
    }

    fn set_weights(&mut self, game: Option<GameKind>, value: &str) -> Result<(), Cause> {
        if value.eq_ignore_ascii_case("built-in") {
            (self.model, self.network, self.weights_file) = (None, None, None);
            return Ok(());
        }
        let file = || File::open(value);
        match game {
            Some(GameKind::Phutball) => self.model = Some(Model::read(file()?)?),
            _ => match Network::read(file()?) {
                Err(store::Error::WrongKind(_)) if game.is_none() => {
                    self.model = Some(Model::read(file()?)?);
                }
                network => self.network = Some(network?),
            },
        }
        self.weights_file = Some(value.to_owned());
        Ok(())
    }
}
