//! The engine's end of CheckerBoard's interface. `bindings/checkerboard` gives it its C types.

mod options;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::checkers::endgame::Tables;
use crate::engine::{self, Board, Endgames, Engine, Move, Position, Report, Variant};
use crate::game::{NotationError, Outcome};
use crate::runtime::{Control, Limits};
pub use options::CommandError;
use options::Options;

const NAME: &str = concat!("saltus ", env!("CARGO_PKG_VERSION"));
const PLIES_SHOWN: usize = 12;

/// saltus as an engine for CheckerBoard, whose window sends commands while another thread searches.
pub struct CheckerBoard {
    options: Mutex<Options>,
    /// What `set gamehist` gave for the next search.
    history: Mutex<Option<Board>>,
    /// The engine, and the game after its last move.
    player: Mutex<Option<(Engine, Board)>>,
}

impl CheckerBoard {
    /// An engine that looks for a book in `folder`, and keeps its options in the file `saved`.
    pub fn new(folder: PathBuf, saved: Option<PathBuf>) -> Self {
        let options = Mutex::new(Options::load(folder, saved));
        Self { options, history: Mutex::default(), player: Mutex::default() }
    }

    /// Obeys an `enginecommand`. It never waits for a search, and bears only on the next.
    pub fn command(&self, command: &str) -> Result<String, CommandError> {
        let (verb, rest) = first_word(command);
        let (name, value) = first_word(rest);
        Ok(match (&*verb, &*name) {
            ("name", "") => NAME.to_owned(),
            ("about", "") => format!("{NAME}\n\n{}.", env!("CARGO_PKG_DESCRIPTION")),
            ("help", "") => "saltus.htm".to_owned(),
            ("get", "protocolversion") => "2".to_owned(),
            ("get", "gametype") => "21".to_owned(),
            ("get", "cpus") => {
                std::thread::available_parallelism().map_or(1, usize::from).to_string()
            }
            ("get", _) => lock(&self.options).get(&name)?,
            ("set", "gamehist") => {
                let board = replay(value);
                *lock(&self.history) = board.as_ref().ok().cloned();
                format!("the history has {} moves", board.map_err(Box::from)?.played().len())
            }
            ("set", "check_wld_dir") => {
                let tables = Tables::open(value).map_err(Box::from)?;
                format!("the folder has saltus's tables through {} pieces", tables.pieces())
            }
            ("set", _) => lock(&self.options).set(&name, value)?,
            _ => return Err(CommandError::Unknown),
        })
    }

    /// Chooses a move for `getmove`, and gives `show` each new status line. `goes_on` says that the
    /// game has not been interrupted since the last move, which matters only with no history.
    pub fn choose(
        &self,
        position: Position,
        goes_on: bool,
        limits: Limits,
        control: &Control,
        mut show: impl FnMut(&str),
    ) -> Result<Report, engine::Error> {
        let (settings, warning) = lock(&self.options).for_search();
        let mut player = lock(&self.player);
        let (engine, last) = player.take().unzip();
        let known = lock(&self.history).take().or(last.filter(|_| goes_on));
        let mut board = match known.and_then(|board| continued(board, &position)) {
            Some(board) => board,
            None => Board::at(&Variant::Checkers, position)?,
        };
        show(&format!("{warning}thinking"));
        if engine.is_none() && settings.endgames == Endgames::Automatic {
            // No move waits for the small tables, which are needed only late in a game.
            let _ = std::thread::Builder::new().spawn(|| Tables::fill_cache(&Control::default()));
        }
        let mut engine = match engine {
            Some(mut engine) => engine.configure(settings).map(|()| engine),
            None => Engine::new(settings),
        }?;
        let limits = engine.prepare_within(&board, limits, control)?;
        let mut show = |report: &Report| show(&(warning.clone() + &status_line(report)));
        let report = engine.choose(&board, limits, control, &mut show)?;
        show(&report);
        report.best().moves.first().map(|mv| play_on(&mut board, mv)).transpose()?;
        *player = Some((engine, board));
        Ok(report)
    }
}

/// A panic leaves nothing half changed, and must not end the engine for the rest of the session.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

/// CheckerBoard lets people play on in a drawn game, so a draw starts the history afresh.
fn play_on(board: &mut Board, mv: &Move) -> Result<(), NotationError> {
    board.push(mv)?;
    if board.outcome() == Some(Outcome::Draw) {
        *board = board.without_history();
    }
    Ok(())
}

fn replay(history: &str) -> Result<Board, NotationError> {
    let mut words = history.split_whitespace();
    let mut board = Board::new(&Variant::Checkers, words.next().unwrap_or_default())?;
    words.try_for_each(|text| board.parse_move(text).and_then(|mv| play_on(&mut board, &mv)))?;
    Ok(board)
}

/// The game up to `position`, if that is at most a move away.
fn continued(board: Board, position: &Position) -> Option<Board> {
    let after = |mv: Move| {
        let mut next = board.clone();
        play_on(&mut next, &mv).is_ok().then_some(next)
    };
    let mut games = std::iter::once(board.clone()).chain(board.moves().filter_map(after));
    games.find(|game| game.position() == *position)
}

fn status_line(report: &Report) -> String {
    let Report { depth, nodes, elapsed, .. } = report;
    let scores = report
        .variations()
        .iter()
        .filter_map(|line| Some(format!("{} {}", line.moves.first()?, line.evaluation)));
    let (scores, line) = (Vec::from_iter(scores).join(", "), &report.best().moves);
    match (line.len(), nodes) {
        (0, _) => "there is no legal move".to_owned(),
        (_, 0) => format!("{scores}   without a search"),
        (plies, _) => {
            let (seconds, line) = (elapsed.as_secs_f64(), line[..plies.min(PLIES_SHOWN)].join(" "));
            format!("{scores}   depth {depth}   {seconds:.1} s   {nodes} nodes   pv {line}")
        }
    }
}
