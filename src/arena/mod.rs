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
//! [`Plan::resume`] goes on with a match that a [`saved::Folder`] holds.

mod adjudication;
mod agenda;
mod deck;
mod entrant;
mod error;
mod json;
mod ladder;
mod manifest;
mod names;
mod placement;
mod plan;
mod rating;
mod referee;
mod result;
mod runner;
pub mod saved;
mod schedule;
mod score;
mod scoresheet;
mod seat;
mod spec;
mod sprt;
mod standings;

pub use adjudication::{Adjudication, Streak};
pub use deck::Deck;
pub use entrant::Entrant;
pub use error::Error;
pub use ladder::{Ladder, Rung};
pub use manifest::{Design, Listing, Manifest};
pub use placement::{Place, Placement};
pub use plan::Plan;
pub use rating::Rating;
pub use result::{Ending, FinishedGame, GameResult, SearchStats, Termination};
pub use score::{Elo, Score};
pub use spec::{EngineSpec, SpecError};
pub use sprt::{Hypothesis, Model, Sprt, SprtError};
pub use standings::{Standing, Standings};
