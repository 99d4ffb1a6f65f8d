//! The k-peg game and the k-pebble game, solved exactly.
//!
//! ```
//! use saltus::game::{Control, Game};
//! use saltus::pegs::{Pegs, Solution, SolveOptions, Value};
//!
//! let game = Pegs::from_toml("pegs = 3\ndisks = 2\nrules = [[-1, 1, 0], [0, -1, 1]]")?;
//! let start = game.start();
//! let solution = Solution::solve(&game, &start, &SolveOptions::default(), &Control::default())?;
//! assert_eq!(solution.value(&start), Some(Value::Loss(4)));
//!
//! let best = solution.best_move(&start).expect("the game is not over");
//! assert_eq!(best.to_string(), "1");
//! assert_eq!(game.play(&start, &best).counts(), [1, 1, 0]);
//! # Ok::<(), saltus::pegs::Error>(())
//! ```

mod dense;
mod error;
mod game_file;
mod magnitude;
mod notation;
mod options;
mod pebbles;
mod piles;
mod reachable;
mod rule;
mod rules;
mod solo;
mod solution;
mod source;
mod table_file;

pub use crate::retrograde::{Tally, Value};
pub use crate::runtime::Stop;
pub use error::Error;
pub use options::{SolveOptions, Solver};
pub use pebbles::{PebblePosition, PebbleSolution, Pebbles};
pub use rules::{Move, Pegs, Position};
pub use solution::Solution;

use magnitude::Magnitude;

/// The most numbers that the rules of a game may hold when they are written out.
const MAX_ENTRIES: u64 = 50_000_000;
