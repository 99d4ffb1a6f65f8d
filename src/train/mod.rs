//! Fits each game's weights to the engine's own games, and builds the checkers opening book.
//!
//! Each generation plays games with the last one's weights, and then fits new weights to the most
//! recent games. The same plan gives the same weights on any number of threads.

mod adam;
mod arithmetic;
mod book;
mod checkers;
mod checkpoint;
mod error;
mod learner;
mod phutball;
mod plan;

pub use book::{BookPlan, build_book};
pub use checkers::train_checkers;
pub use checkpoint::Checkpoint;
pub use error::Error;
pub use phutball::train_phutball;
pub use plan::{Generation, Loss, TrainingPlan};
