//! `saltus show`: a position, drawn and written.

use std::fmt;

use anyhow::Result;
use saltus::game::{Outcome, Side};
use serde::Serialize;

use super::flags::SvgFlags;
use super::output;
use super::position::{AnyBoard, AnySize, PositionFlags, any_size, picture};

/// Draw a position, and say whose turn it is or who has won
#[derive(clap::Args)]
#[command(after_help = "Example:\n  saltus show checkers --moves \"11-15 22-18\" --svg board.svg")]
#[command(mut_arg("size", any_size))]
#[command(mut_arg("svg", |svg| svg.help("Also save the board as a picture")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    svg: SvgFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    /// Written as it is made, since it may take hundreds of megabytes.
    position: fmt::Arguments<'a>,
    outcome: Option<String>,
    side_to_move: String,
}

fn print_json(
    position: impl fmt::Display,
    outcome: Option<Outcome>,
    mover: Side,
    name: impl Fn(Side) -> &'static str,
) -> Result<()> {
    let outcome = outcome.map(|outcome| match outcome {
        Outcome::Win(winner) => name(winner).to_lowercase(),
        Outcome::Draw => "draw".to_owned(),
    });
    let side_to_move = name(mover).to_lowercase();
    output::json(&Json { position: format_args!("{position}"), outcome, side_to_move })
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let svg = self.svg.claim(self.position.game.file.as_ref())?;
        let style = self.svg.style();
        let AnySize { setup, outcome, .. } = match self.position.any_board()? {
            AnyBoard::Large(pitch) => pitch,
            AnyBoard::Playable(board) => {
                svg.map(|mut svg| svg.write_text(board.picture(&style))).transpose()?;
                if !json {
                    return output::line(format!("{}\n{}", picture(&board), board.position()));
                }
                let name = |side| board.side_name(side);
                return print_json(board.position(), board.outcome(), board.side_to_move(), name);
            }
        };
        svg.map(|mut svg| svg.write_text(setup.picture(&[], &style))).transpose()?;
        let (mover, name) = (setup.side_to_move(), AnySize::side_name);
        if json {
            return print_json(setup, outcome, mover, name);
        }
        let status = match outcome {
            None => format!("{} to move", name(mover)),
            Some(Outcome::Win(winner)) => format!("{} has won", name(winner)),
            Some(Outcome::Draw) => "Drawn by repetition".to_owned(),
        };
        output::line(format!(
            "The {} board is too large to print: --svg draws it, and --json gives the position.\n\n\
             {status}",
            setup.size()
        ))
    }
}
