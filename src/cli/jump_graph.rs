//! `saltus jump-graph`: what one move of checkers can do, on a board of any size.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use saltus::checkers::Checkers;
use saltus::checkers::theorem::{Board, JumpGraph};
use saltus::engine::GameKind;
use saltus::engine::load::Loader;
use saltus::game::{Game, Notation, Side};
use serde_json::json;

use super::flags::SvgFlags;
use super::position::{RecordFlags, Recorded};
use super::{input, output};

/// Decide whether this move can crown a man or capture everything, on a board of any size
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus jump-graph checkers --position B:W14,15,22,23:BK10 --svg graph.svg
  saltus jump-graph checkers --size 12 --file examples/checkers/lattice-12.fen")]
#[command(mut_arg("svg", |svg| svg.help("Draw the graph, with the moves that were found")))]
pub struct Args {
    /// The game
    #[arg(value_name = "GAME", value_parser = ["checkers"], ignore_case = true)]
    _game: String,
    /// The width of the board: even, up to 2000
    #[arg(long, value_name = "N", default_value = "8", value_parser = parse_width)]
    size: u32,
    /// The position, as a FEN [default: the start]
    #[arg(long, value_name = "TEXT", conflicts_with = "file")]
    position: Option<String>,
    /// A file with the position, or with 8x8 games in PDN; `-` is standard input
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    #[command(flatten)]
    record: RecordFlags,
    /// Moves to play first; on boards other than 8x8, write every landing
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
    /// Ask only about the piece on this square
    #[arg(long, value_name = "SQUARE")]
    piece: Option<usize>,
    #[command(flatten)]
    svg: SvgFlags,
}

/// Reads `10` or `10x10`.
fn parse_width(text: &str) -> Result<u32, String> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let width = rows.trim().parse::<u32>().ok().filter(|_| rows.trim() == columns.trim());
    let width = width.filter(|n| n.is_multiple_of(2) && (2..=Board::MAX_WIDTH).contains(n));
    width.ok_or_else(|| {
        format!("the board is square, with an even width from 2 to {}", Board::MAX_WIDTH)
    })
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let svg = self.svg.claim(self.file.as_ref())?;
        let board = self.board()?;
        let graph = match self.piece {
            Some(square) => JumpGraph::of_piece(&board, square).context("--piece")?,
            None => JumpGraph::of_mover(&board),
        };
        if let Some(mut svg) = svg {
            svg.write_text(graph.picture(&self.svg.style()))?;
        }
        let crown = graph.crown().map(|route| route.to_string());
        let capture_all = graph.capture_all().map(|route| route.to_string());
        let enemy_pieces = board.count(board.side_to_move().opponent());
        if json {
            return output::json(&json!({
                "crown": crown,
                "capture_all": capture_all,
                "vertices": graph.vertices(),
                "edges": graph.edges(),
                "enemy_pieces": enemy_pieces,
            }));
        }
        let mover = if board.side_to_move() == Side::First { "Black" } else { "White" };
        let count = |number: usize| output::grouped(number as u64);
        let (whose, odd) = match self.piece {
            Some(square) => (format!("piece on {square}"), odd_vertices(&graph)),
            None => ("pieces".to_owned(), String::new()),
        };
        output::line(format!(
            "The jump graph of {mover}'s {whose}\n\
             Vertices:     {}{odd}\n\
             Edges:        {}\n\
             Enemy pieces: {}\n\
             Crown a man:  {}\n\
             Capture all:  {}",
            count(graph.vertices()),
            count(graph.edges()),
            count(enemy_pieces),
            crown.as_deref().unwrap_or("no"),
            capture_all.as_deref().unwrap_or("no"),
        ))
    }

    fn board(&self) -> Result<Board> {
        let size = self.size;
        let read = |fen: &str| Board::new(size, fen).with_context(|| format!("with --size {size}"));
        let mut board = match (&self.position, &self.file) {
            (Some(fen), _) => read(fen)?,
            (None, Some(path)) => {
                match self.record.read(Loader::default(), path, GameKind::Checkers)? {
                    Recorded::Position(fen) => read(&fen).with_context(|| input::name(path))?,
                    Recorded::Game(game, _) => {
                        ensure!(size == 8, "--size is {size}, but games in PDN are on 8x8");
                        game.position().checkers().context("the game is not checkers")?.into()
                    }
                }
            }
            (None, None) => Board::start(size)?,
        };
        input::play_moves(&self.moves, |text| play(&mut board, text))?;
        Ok(board)
    }
}

fn odd_vertices(graph: &JumpGraph) -> String {
    const LISTED: usize = 12;
    let odd = graph.odd_vertices();
    let squares: Vec<String> = odd.iter().take(LISTED).map(usize::to_string).collect();
    match odd.len() {
        0 => " (none odd)".to_owned(),
        1..=LISTED => format!(" (odd: {})", squares.join(", ")),
        many => format!(" ({} odd)", output::grouped(many as u64)),
    }
}

/// On 8x8 the game's own rules read the move, so short captures work as in every other command.
fn play(board: &mut Board, text: &str) -> Result<()> {
    let Some(position) = board.position() else { return Ok(board.play(text)?) };
    *board = Checkers.play(&position, &Checkers.parse_move(&position, text)?).into();
    Ok(())
}
