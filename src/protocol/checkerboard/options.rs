//! The options in CheckerBoard's dialogs, which it leaves to each engine to remember.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use crate::checkers::Book;
use crate::checkers::endgame::Tables;
use crate::engine::{Endgames, Settings};
use crate::game::setting::parse_number;
use crate::search::Searcher;
use crate::{store, text};

const HEADING: &str = "saltus checkerboard options 1";
/// A warning must leave room in the status line for the search.
const LONGEST_CAUSE: usize = 200;
const DEFAULTS: [(&str, &str); 7] = [
    ("allscores", "0"),
    ("book", "3"),
    ("bookfile", ""),
    ("dbpath", ""),
    ("enable_wld", "1"),
    ("hashsize", "64"),
    ("searchthreads", "1"),
];

/// Why a command was not obeyed. It displays as the reply that CheckerBoard expects.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// saltus has no such command. This reply greys out the option in CheckerBoard's dialogs.
    #[error("?")]
    Unknown,
    /// Its argument was refused.
    #[error("error: {0}")]
    Refused(#[from] Box<dyn Error + Send + Sync>),
}

pub(super) struct Options {
    values: BTreeMap<String, String>,
    /// With the book and the tables open, whether or not they are switched on.
    settings: Settings,
    folder: PathBuf,
    saved: Option<PathBuf>,
    /// CheckerBoard drops most replies, so a refusal is also shown during the next search.
    warning: String,
}

impl Options {
    pub(super) fn load(folder: PathBuf, saved: Option<PathBuf>) -> Self {
        let values =
            DEFAULTS.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let settings = Settings { endgames: Endgames::Automatic, ..Settings::default() };
        let mut options = Self { values, settings, folder, saved: None, warning: String::new() };
        let Some(path) = saved else { return options };
        match File::open(&path).and_then(text::read) {
            Ok(text) if text.lines().next().map(str::trim) == Some(HEADING) => {
                for line in text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()) {
                    let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                    match options.set(name, value.trim()) {
                        Err(CommandError::Unknown) => {
                            options.warning = format!("{name} is no option; ")
                        }
                        // A folder on a drive that is unplugged today is still wanted tomorrow.
                        Err(_) if matches!(name, "dbpath" | "bookfile") => {
                            options.values.insert(name.into(), value.trim().into());
                        }
                        _ => {}
                    }
                }
                options.saved = Some(path);
            }
            Err(error) if error.kind() == ErrorKind::NotFound => options.saved = Some(path),
            _ => options.warning = format!("cannot read the options in {}; ", path.display()),
        }
        options
    }

    pub(super) fn get(&self, name: &str) -> Result<String, CommandError> {
        self.values.get(name).cloned().ok_or(CommandError::Unknown)
    }

    /// A refusal changes nothing.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<String, CommandError> {
        self.get(name)?;
        let refused = format!("{name} was refused");
        let warn = |cause: String| format!("{refused}: {cause:.LONGEST_CAUSE$}; ");
        let value =
            self.apply(name, value).inspect_err(|it| self.warning = warn(it.to_string()))?;
        if self.warning.starts_with(&refused) {
            self.warning.clear();
        }
        self.values.insert(name.into(), value.clone());
        if let Err(cause) = self.save() {
            self.warning = format!("the options were not saved: {cause}; ");
        }
        Ok(format!("{name} is now {value}"))
    }

    /// Returns the value as `get` will give it.
    fn apply(&mut self, name: &str, value: &str) -> Result<String, Box<dyn Error + Send + Sync>> {
        let mut settings = self.settings.clone();
        match (name, value) {
            _ if value.contains(char::is_control) => return Err("a value is one line".into()),
            ("hashsize", _) => {
                settings.set("hash", value)?;
                Searcher::new(settings.hash_mb)?;
                self.settings = settings;
                return Ok(self.settings.hash_mb.to_string());
            }
            ("searchthreads", _) => settings.set("threads", value)?,
            ("bookfile", "") => settings.book = Book::default(),
            ("bookfile", _) => settings.set("book", &self.folder.join(value).to_string_lossy())?,
            ("dbpath", "") => settings.endgames = Endgames::Automatic,
            ("dbpath", _) => settings.endgames = Endgames::Open(Tables::open(value)?),
            ("book", _) => return Ok(parse_number("book", value, 0..=3)?.to_string()),
            _ => return Ok(parse_number("a switch", value, 0..=1)?.to_string()),
        }
        self.settings = settings;
        Ok(value.to_owned())
    }

    fn save(&self) -> std::io::Result<()> {
        let Some(path) = &self.saved else { return Ok(()) };
        path.parent().map(fs::create_dir_all).transpose()?;
        store::write_atomically(path, |out| {
            writeln!(out, "{HEADING}")?;
            self.values.iter().try_for_each(|(name, value)| writeln!(out, "{name} {value}"))
        })
    }

    /// The settings, and any warning that has not been shown.
    pub(super) fn for_search(&mut self) -> (Settings, String) {
        let mut settings = self.settings.clone();
        if self.values["book"] == "0" {
            settings.book = Book::empty();
        }
        if self.values["enable_wld"] == "0" {
            settings.endgames = Endgames::None;
        }
        if self.values["allscores"] == "1" {
            settings.multipv = Settings::MAX_MULTIPV;
        }
        (settings, std::mem::take(&mut self.warning))
    }
}
