//! Theorem 2 of *Phutball Endgames are Hard*: one move of checkers is easy, on a board of any size.
//!
//! A jump moves a piece two rows and two columns, so it never lands where it could capture, and
//! what it takes never opens a new way. Its jumps are therefore the trails of one fixed graph: the
//! squares that it can land on are the vertices, and the enemy pieces between them are the edges.
//!
//! ```
//! use saltus::checkers::theorem::{Board, JumpGraph};
//!
//! let board = Board::new(8, "B:W14,22:B10")?;
//! let graph = JumpGraph::of_mover(&board);
//! assert_eq!(graph.capture_all().unwrap().to_string(), "10x17x26");
//! assert_eq!(graph.crown(), None);
//! # Ok::<(), saltus::game::NotationError>(())
//! ```

mod board;
mod crown;
mod euler;
mod graph;
mod picture;
mod route;

pub use super::fen::Board;
pub use graph::JumpGraph;
pub use route::Route;
