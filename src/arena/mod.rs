//! Matches between engines, and the difference in strength that they show.
//!
//! ```
//! use saltus::arena::{Entrant, Plan};
//! use saltus::engine::{Settings, Variant};
//! use saltus::game::{Control, Limits};
//!
//! let engine = |name, depth| Entrant::built_in(name, Settings::default(), Limits::depth(depth));
//! let plan = Plan::new(Variant::Checkers, vec![engine("deep", 6), engine("shallow", 1)], 4);
//! let standings = plan.play(&Control::default(), |record, _| print!("{record}"))?;
//! assert!(standings.engines()[0].score.elo().difference > 0.0);
//! # Ok::<(), saltus::arena::Error>(())
//! ```
//!
//! Saving, resuming, sharding and adjudication by score belong to the command, `saltus match`.

mod adjudication;
mod deck;
mod entrant;
mod error;
mod manifest;
mod plan;
mod player;
mod referee;
mod result;
mod runner;
pub mod saved;
mod schedule;
mod score;
mod scoresheet;
mod sprt;
mod standings;

pub use entrant::Entrant;
pub use error::Error;
pub use plan::Plan;
pub use score::{Elo, Score};
pub use sprt::{Hypothesis, Model, Sprt, SprtError};
pub use standings::{Standing, Standings};

pub use adjudication::{Adjudication, Streak};
pub use deck::Deck;
pub use entrant::Mind;
pub use manifest::{Manifest, check_format};
pub use result::{Effort, Ending, GameResult, Verdict};
pub use runner::{Finished, run};
