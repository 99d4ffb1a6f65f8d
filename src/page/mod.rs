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
mod explorer;
mod files;
mod game;
mod job;
mod pegs;
mod picture;
mod puzzle;
mod refusal;
mod review;
mod sat;

pub use assets::asset;
pub use refusal::Refusal;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::Settings;
use crate::runtime::Control;
use job::Job;
use refusal::Result;

/// Answers the page's requests, from any number of threads at once. All that it keeps is caches.
pub struct Page {
    settings: Settings,
    analysts: analysis::Analysts,
    index: explorer::GameIndex,
    peg_games: pegs::LastSolved,
}

impl Page {
    /// The size of the largest request, in megabytes.
    pub const MAX_MEGABYTES: usize = 64;
    /// The routes that answer at once.
    pub const QUICK: [&str; 9] =
        ["position", "ballots", "entry", "compose", "save", "read", "picture", "index", "explore"];
    /// The routes that search, and so may report progress and should be stopped when abandoned.
    pub const SLOW: [&str; 9] = [
        "move",
        "analyse",
        "review",
        "open",
        "puzzle",
        "puzzle/hint",
        "puzzle/defend",
        "pegs",
        "sat",
    ];

    /// Each search starts from `settings`, and the page chooses its level and its number of lines.
    pub fn new(settings: Settings) -> Self {
        let (analysts, index, peg_games) = Default::default();
        Self { settings, analysts, index, peg_games }
    }

    /// The refusal of a request that passes [`Page::MAX_MEGABYTES`].
    pub fn too_large() -> Refusal {
        Refusal::new(format!("that is too large: the board takes up to {} MB", Self::MAX_MEGABYTES))
    }

    /// The JSON that answers a request. A search gives `on_progress` its answers so far.
    pub fn answer(
        &self,
        route: &str,
        body: &[u8],
        control: &Control,
        on_progress: impl Fn(String),
    ) -> Result<String> {
        if body.len() > Self::MAX_MEGABYTES << 20 {
            return Err(Self::too_large());
        }
        let job = &Job { settings: &self.settings, control, on_progress: &on_progress };
        match route {
            "position" => write(game::describe(read(body)?)),
            "ballots" => write(game::ballots(read(body)?)),
            "entry" => write(entry::continuations(read(body)?)),
            "compose" => write(editor::compose(read(body)?)),
            "save" => write(files::save(read(body)?)),
            "read" => write(files::read(body)),
            "picture" => write(game::picture(read(body)?)),
            "index" => write(self.index.add(read(body)?)),
            "explore" => write(self.index.explore(read(body)?)),
            "move" => write(analysis::choose_move(read(body)?, job)),
            "analyse" => write(analysis::analyse(read(body)?, &self.analysts, job)),
            "review" => write(review::review(read(body)?, job)),
            "open" => write(files::open(body, job)),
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
