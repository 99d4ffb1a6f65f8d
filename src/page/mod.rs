//! The browser board: its files, and its handlers from a request to JSON.
//!
//! The page knows no rules, and the handlers keep no games: each request carries a start and its
//! moves. How a request gets here is the host's business; `saltus serve` uses HTTP. The routes are
//! the page's own, and may change in any release.
//!
//! ```
//! use saltus::page::Page;
//!
//! let page = Page::new(Default::default());
//! let request = br#"{"start": {"game": "checkers"}, "moves": ["11-15"]}"#;
//! let answer = page.answer("position", request, &Default::default(), |_| ());
//! assert!(answer.is_ok_and(|json| json.contains(r#""turn":1"#)));
//! ```

mod analysis;
mod assets;
mod editor;
mod entry;
mod files;
mod game;
mod job;
mod pegs;
mod picture;
mod puzzle;
mod refusal;
mod sat;

pub use assets::asset;
pub use refusal::Refusal;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::Settings;
use crate::runtime::Control;
use job::Job;
use refusal::Result;

/// Answers the page's requests, from any number of threads at once.
pub struct Page {
    settings: Settings,
    peg_games: pegs::LastSolved,
}

impl Page {
    /// The routes that answer at once.
    pub const QUICK: [&str; 6] = ["position", "ballot", "entry", "compose", "save", "open"];
    /// The routes that search, and so may report progress and should be stopped when abandoned.
    pub const SLOW: [&str; 7] =
        ["move", "analyse", "puzzle", "puzzle/hint", "puzzle/defend", "pegs", "sat"];

    /// Each search starts from `settings`, and the page chooses its level and its number of lines.
    pub fn new(settings: Settings) -> Self {
        Self { settings, peg_games: pegs::LastSolved::default() }
    }

    /// The JSON that answers a request. A search gives `on_progress` its answers so far.
    pub fn answer(
        &self,
        route: &str,
        body: &[u8],
        control: &Control,
        on_progress: impl Fn(String),
    ) -> Result<String> {
        let job = &Job { settings: &self.settings, control, on_progress: &on_progress };
        match route {
            "position" => write(game::describe(read(body)?)),
            "ballot" => write(game::ballot(read(body)?)),
            "entry" => write(entry::continuations(read(body)?)),
            "compose" => write(editor::compose(read(body)?)),
            "save" => write(files::save(read(body)?)),
            "open" => write(files::open(body)),
            "move" => write(analysis::choose_move(read(body)?, job)),
            "analyse" => write(analysis::analyse(read(body)?, job)),
            "puzzle" => write(puzzle::compose(read(body)?, job)),
            "puzzle/hint" => write(puzzle::hint(read(body)?, job)),
            "puzzle/defend" => write(puzzle::defend(read(body)?, job)),
            "pegs" => write(self.peg_games.describe(read(body)?, job)),
            "sat" => write(sat::reduce(read(body)?, job)),
            _ => Err(Refusal::new("the board has no such route")),
        }
    }
}

fn read<Q: DeserializeOwned>(body: &[u8]) -> Result<Q> {
    serde_json::from_slice(body).map_err(|error| match error.to_string() {
        // The parser stops at 128 levels. Only variations nest, and each takes four.
        cause if cause.starts_with("recursion limit") => {
            Refusal::new("the board saves variations that are nested up to 30 deep")
        }
        cause => Refusal::new(cause),
    })
}

fn write(answer: Result<impl Serialize>) -> Result<String> {
    Ok(serde_json::to_string(&answer?)?)
}
