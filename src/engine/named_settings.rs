//! An engine's settings by name: the one list that the command, the protocols and matches use.

use std::fs::File;
use std::mem;

use super::{GameKind, Settings};
use crate::checkers::{Book, Network};
use crate::game::setting::{self, Setting, SettingError, Values, is_same_name};
use crate::phutball::Weights;
use crate::{store, text};

/// A line takes under 90 bytes, so this is room for the largest book in UTF-16.
const MAX_BOOK_MB: u64 = 256;

type Cause = Box<dyn std::error::Error + Send + Sync>;

impl Settings {
    /// The settings that bear on `game`, each with its value.
    pub fn list(&self, game: GameKind) -> Vec<Setting> {
        let bearing = self.all().filter(|setting| match setting.name {
            "endgames" | "book" => game == GameKind::Checkers,
            "weights" => game != GameKind::Pegs,
            _ => true,
        });
        bearing.collect()
    }

    /// The value of the setting with this name.
    pub fn get(&self, name: &str) -> Result<String, SettingError> {
        Ok(self.find(name)?.value)
    }

    fn find(&self, name: &str) -> Result<Setting, SettingError> {
        let found = self.all().find(|setting| is_same_name(setting.name, name));
        found.ok_or_else(|| SettingError::Unknown(name.to_owned()))
    }

    fn all(&self) -> impl Iterator<Item = Setting> {
        let is_built_in = self.model.is_none() && self.network.is_none();
        let file = self.weights_file.as_deref().unwrap_or("custom");
        let all = [
            ("hash", Values::Range(0..=1 << 20), self.hash_mb.to_string()),
            ("threads", Values::Range(1..=Self::MAX_THREADS as u64), self.threads.to_string()),
            ("multipv", Values::Range(1..=Self::MAX_MULTIPV as u64), self.multipv.to_string()),
            ("level", Values::Text, self.level.to_string()),
            ("seed", Values::Range(0..=u64::MAX), self.seed.to_string()),
            ("endgames", Values::Text, self.endgames.to_string()),
            ("book", Values::SWITCH, setting::write_switch(self.book != Book::empty())),
            ("weights", Values::Text, if is_built_in { "built-in" } else { file }.to_owned()),
        ];
        all.into_iter().map(|(name, values, value)| Setting { name, values, value })
    }

    /// Changes a setting by name. A refusal changes nothing.
    ///
    /// | name | value |
    /// | --- | --- |
    /// | `hash` | megabytes, or a size such as `4GB` |
    /// | `threads`, `multipv`, `seed` | a whole number |
    /// | `level` | any number from 0 to 6 |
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
        let Setting { name, values, .. } = self.find(name)?;
        let units = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
        let number = match values {
            Values::Range(range) if name == "hash" => {
                let megabytes = units.parse_size(value.trim()).map(|it| (it >> 20).to_string());
                setting::parse_number(name, megabytes.as_deref().unwrap_or(value), range)?
            }
            Values::Range(range) => setting::parse_number(name, value, range)?,
            _ => 0,
        };
        let unusable = |cause| SettingError::File { path: value.into(), cause };
        match name {
            "hash" => (self.hash_mb, self.solver_mb) = (number as usize, Some(number as usize)),
            "threads" => self.threads = number as usize,
            "multipv" => self.multipv = number as usize,
            "level" => self.level = setting::parse(name, value)?,
            "seed" => self.seed = number,
            "endgames" => self.endgames = setting::parse(name, value)?,
            "book" => self.set_book(value).map_err(unusable)?,
            "weights" if game == Some(GameKind::Pegs) => {
                let cause = "a peg game is solved, so it has no weights";
                return Err(SettingError::value(name, value, cause));
            }
            "weights" => self.set_weights(game, value).map_err(unusable)?,
            _ => return Err(SettingError::Unknown(name.to_owned())),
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
            Some(GameKind::Phutball) => self.model = Some(Weights::read(file()?)?),
            _ => match Network::read(file()?) {
                Err(store::Error::WrongKind(_)) if game.is_none() => {
                    self.model = Some(Weights::read(file()?)?);
                }
                network => self.network = Some(network?),
            },
        }
        self.weights_file = Some(value.to_owned());
        Ok(())
    }
}
