//! `saltus jump-graph`: what one move of checkers can do, on a board of any size.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use saltus::checkers::Checkers;
use saltus::checkers::theorem::{Board, JumpGraph};
use saltus::engine::GameKind;
use saltus::engine::load::Loader;
use saltus::game::{Game, Notation, Side};
use saltus::store::FileKind;
use serde::Serialize;

use super::flags::OverwriteFlag;
use super::position::{Contents, RecordFlags};
use super::{input, output};

/// Decide whether this move can crown a man or capture everything, on a board of any size
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus jump-graph checkers --position B:W14,15,22,23:BK10 --svg graph.svg
  saltus jump-graph checkers --size 12 --file examples/checkers/lattice-12.fen")]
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
    /// Draw the graph, with the moves that were found
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Findings {
    crown: Option<String>,
    capture_all: Option<String>,
    vertices: usize,
    edges: usize,
    enemy_pieces: usize,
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
    pub fn run(self) -> Result<()> {
        let mut outputs = self.overwrite.outputs(&self.file);
        let svg = outputs.claim_any(self.svg.as_deref(), FileKind::Picture)?;
        let board = self.board()?;
        let graph = match self.piece {
            Some(square) => JumpGraph::of_piece(&board, square).context("--piece")?,
            None => JumpGraph::of_mover(&board),
        };
        if let Some(mut svg) = svg {
            svg.write_text(graph.svg())?;
        }
        let findings = Findings {
            crown: graph.crown().map(|route| route.to_string()),
            capture_all: graph.capture_all().map(|route| route.to_string()),
            vertices: graph.vertices(),
            edges: graph.edges(),
            enemy_pieces: board.count(board.side_to_move().opponent()),
        };
        if self.json {
            return output::json(&findings);
        }
        output::line(self.describe(&board, &graph, &findings))
    }

    fn board(&self) -> Result<Board> {
        let (size, moves) =
            (self.size, Loader::default().moves(&self.moves).map_err(input::in_moves)?);
        let read = |fen: &str| Board::new(size, fen).with_context(|| format!("with --size {size}"));
        let mut board = match (&self.position, &self.file) {
            (Some(fen), _) => read(fen)?,
            (None, Some(path)) => match self.record.read(path, GameKind::Checkers)? {
                Contents::Position(fen) => read(&fen).with_context(|| input::name(path))?,
                Contents::Game(game, _) => {
                    ensure!(size == 8, "--size is {size}, but games in PDN are on 8x8");
                    game.position().checkers().context("the game is not checkers")?.into()
                }
            },
            (None, None) => Board::start(size)?,
        };
        for (number, text) in (1..).zip(&moves) {
            play(&mut board, text).with_context(|| format!("move {number} of --moves"))?;
        }
        Ok(board)
    }

    fn describe(&self, board: &Board, graph: &JumpGraph, findings: &Findings) -> String {
        let mover = if board.side_to_move() == Side::First { "Black" } else { "White" };
        let count = |number: usize| output::grouped(number as u64);
        let (whose, odd) = match self.piece {
            Some(square) => (format!("piece on {square}"), odd_vertices(graph)),
            None => ("pieces".to_owned(), String::new()),
        };
        format!(
            "The jump graph of {mover}'s {whose}\n\
             Vertices:     {}{odd}\n\
             Edges:        {}\n\
             Enemy pieces: {}\n\
             Crown a man:  {}\n\
             Capture all:  {}",
            count(findings.vertices),
            count(findings.edges),
            count(findings.enemy_pieces),
            findings.crown.as_deref().unwrap_or("no"),
            findings.capture_all.as_deref().unwrap_or("no"),
        )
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
