//! The turns of a game, and the commands between them.

use std::fmt::Display;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail, ensure};

use super::advice::{self, COMMANDS};
use super::console::Console;
use super::picture;
use super::players::Players;
use super::scorebook::Scorebook;
use crate::cli::position::status;
use crate::cli::{output, progress};
use saltus::engine::load::tidy_move;
use saltus::engine::{Board, Engine, Level, Report};
use saltus::game::{Limits, Outcome, Side};

/// A save writes the whole game, so past this length it comes ever less often.
const SAVED_AT_EVERY_PLY: usize = 512;
const REFUSAL: Style = AnsiColor::Red.on_default();

pub struct PlaySession {
    board: Board,
    resigned: Option<Side>,
    /// The side at the bottom of a checkers board.
    viewer: Side,
    players: Players,
    scorebook: Scorebook,
    engine: Engine,
    limits: Limits,
    console: Console,
    /// Whether the scorebook is behind the board.
    has_changed: bool,
}

impl PlaySession {
    pub fn new(
        board: Board,
        players: Players,
        scorebook: Scorebook,
        engine: Engine,
        limits: Limits,
    ) -> Self {
        Self {
            board,
            resigned: None,
            viewer: players.lone_human().unwrap_or(Side::Second),
            players,
            scorebook,
            engine,
            limits,
            console: Console::open(),
            has_changed: false,
        }
    }

    /// However play ends, the moves are kept unless the player has quit a game with no `--save`.
    pub fn run(mut self) -> Result<()> {
        let ended = self.take_turns();
        if self.has_changed {
            self.write_down();
        }
        let is_declined = matches!(ended, Ok(Break(()))) && self.scorebook.followed.is_none();
        if is_declined || !self.scorebook.is_unsaved() {
            return ended.map(drop);
        }
        let rescued = match self.scorebook.rescue() {
            Ok(path) => self.report_saved(&path),
            Err(error) => {
                output::note(&self.scorebook.record);
                return Err(error.context("the game above could not be saved"));
            }
        };
        ended.and(rescued)
    }

    /// Breaks if the player has quit, and not at the end of the input or on Ctrl-C.
    fn take_turns(&mut self) -> Result<ControlFlow<()>> {
        let control = progress::interruptible();
        if self.players.has_engine() {
            self.prepare()?;
        }
        let (players, how) = (self.players.introduction(&self.board), advice::how(&self.board));
        output::line(format!("{players}\n{how}\nType `help` for the commands."))?;
        self.draw()?;
        while !control.is_stopped() {
            let (mover, is_over) = (self.board.side_to_move(), self.outcome().is_some());
            if !is_over && !self.players.is_human(mover) {
                self.engine_move()?;
                continue;
            }
            if !self.players.has_human() {
                break;
            }
            let prompt = if is_over { String::new() } else { self.board.side_title(mover) };
            let Some(line) = self.console.read(prompt + ">")? else { break };
            match self.obey(&line) {
                Ok(Break(())) => return Ok(Break(())),
                Ok(Continue(())) => {}
                Err(error) => refuse(format!("{error:#}"))?,
            }
        }
        Ok(Continue(()))
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // No verb is a compass direction, since `n` and `s` are Phutball jumps.
        match &*verb.to_lowercase() {
            "" => {}
            "moves" | "m" | "rules" => output::line(advice::moves(self.live_board()?))?,
            "hint" => self.hint()?,
            "undo" | "u" | "back" | "takeback" => self.undo()?,
            "go" => self.go()?,
            "level" => {
                self.players.level = rest.trim().parse()?;
                output::line(self.players.introduction(&self.board))?;
            }
            "board" | "show" => self.draw()?,
            "flip" => {
                self.viewer = self.viewer.opponent();
                self.draw()?;
            }
            "history" => output::line(advice::history(&self.board))?,
            "save" => self.save(rest.trim())?,
            "resign" => {
                self.resigned = Some(self.live_board()?.side_to_move());
                self.changed()?;
            }
            "new" if self.may_leave()? => {
                while self.board.undo().is_some() {}
                self.resigned = None;
                self.scorebook = Scorebook::new(&self.board, None);
                self.draw()?;
            }
            "help" | "h" | "?" => {
                output::line(format!("{}\n\n  {COMMANDS}", advice::how(&self.board)))?;
            }
            "quit" | "q" | "exit" if self.may_leave()? => return Ok(Break(())),
            "new" | "quit" | "q" | "exit" => {}
            _ => self.human_move(&tidy_move(line))?,
        }
        Ok(Continue(()))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|side| Outcome::Win(side.opponent())).or_else(|| self.board.outcome())
    }

    fn live_board(&self) -> Result<&Board> {
        ensure!(
            self.outcome().is_none(),
            "The game is over: type `undo`, `save`, `new` or `quit`."
        );
        Ok(&self.board)
    }

    fn human_move(&mut self, text: &str) -> Result<()> {
        let mv = match self.live_board()?.without_history().play(text) {
            Ok(mv) => mv.clone(),
            Err(error) => {
                refuse(&error)?;
                return output::line(advice::instead(&self.board, text, &error));
            }
        };
        if self.board.is_own_goal(&mv) {
            let winner = self.board.side_title(self.board.side_to_move().opponent());
            let warning = format!("{mv} is an own goal, and {winner} would win. Play it anyway?");
            if self.console.ask(warning)? != Some(true) {
                return Ok(());
            }
        }
        self.board.push(&mv)?;
        self.changed()
    }

    fn prepare(&mut self) -> Result<()> {
        let Self { engine, board, limits, .. } = self;
        Ok(progress::watch("preparing", |control| engine.prepare_for(board, *limits, control))?)
    }

    /// The engine's answer, unless Ctrl-C has cut it short.
    fn think(&mut self, level: Level) -> Result<Option<Report>> {
        let mut settings = self.engine.settings().clone();
        settings.level = level;
        self.engine.configure(settings)?;
        // Two people have had no need of it.
        if !self.players.has_engine() {
            self.prepare()?;
        }
        let control = progress::interruptible();
        let limits = level.limits_or_usual(self.limits);
        let report = self.engine.choose(&self.board, limits, &control, |_| ())?;
        if control.is_stopped() {
            // The terminal has left `^C` on the line.
            return output::line("").map(|()| None);
        }
        if report.unchecked {
            output::line(format!("Note: {}.", Report::UNCHECKED))?;
        }
        Ok(Some(report))
    }

    fn engine_move(&mut self) -> Result<()> {
        let Some(report) = self.think(self.players.level)? else { return Ok(()) };
        self.board.push(report.best().moves.first().context("the engine has found no move")?)?;
        self.changed()
    }

    fn go(&mut self) -> Result<()> {
        self.live_board()?;
        if self.players.lone_human().is_none() {
            return self.engine_move();
        }
        self.players.humans.reverse();
        self.viewer = self.viewer.opponent();
        output::line(self.players.introduction(&self.board))
    }

    fn hint(&mut self) -> Result<()> {
        self.live_board()?;
        let Some(report) = self.think(Level::FULL)? else { return Ok(()) };
        output::line(advice::hint(&report))
    }

    /// Goes back to the last turn of a person.
    fn undo(&mut self) -> Result<()> {
        if self.resigned.take().is_none() {
            let plies =
                if self.players.is_human(self.board.side_to_move().opponent()) { 1 } else { 2 };
            let Some(kept) = self.board.played().len().checked_sub(plies) else {
                bail!("There is no move of yours to take back.");
            };
            output::line(format!("Took back {}.", self.board.played()[kept..].join(" and ")))?;
            (0..plies).for_each(|_| drop(self.board.undo()));
        }
        self.changed()
    }

    fn write_down(&mut self) {
        self.has_changed = false;
        self.scorebook.update(&self.board, self.outcome());
        self.players.sign(&self.board, &mut self.scorebook.record);
    }

    /// Records and shows the game as it now stands.
    fn changed(&mut self) -> Result<()> {
        self.has_changed = true;
        let plies = self.board.played().len();
        let is_due =
            plies <= SAVED_AT_EVERY_PLY || plies.is_multiple_of(plies.next_power_of_two() / 32);
        let saved = (self.scorebook.followed.is_some() && is_due).then(|| {
            self.write_down();
            self.scorebook.save()
        });
        self.draw()?;
        saved.and_then(Result::err).map_or(Ok(()), |error| refuse(format!("{error:#}")))
    }

    fn draw(&self) -> Result<()> {
        let board = &self.board;
        let last_move = board.played().last().map_or(String::new(), |mv| {
            format!("{} played {mv}. ", board.side_title(board.side_to_move().opponent()))
        });
        let state = match self.resigned {
            Some(side) => {
                let [loser, winner] = [side, side.opponent()].map(|side| board.side_title(side));
                format!("{loser} resigns. {winner} has won")
            }
            None => status(board),
        };
        output::styled(format!("\n{}\n{last_move}{state}.\n", picture::draw(board, self.viewer)))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        self.write_down();
        let path = if name.is_empty() {
            self.scorebook.save()?
        } else {
            let path = typed_path(name);
            let question = format!("{} already exists. Replace it?", path.display());
            let is_taken = path.is_file() && !self.scorebook.may_replace(&path);
            if is_taken && self.console.ask(question)? != Some(true) {
                return output::line("Not saved.");
            }
            self.scorebook.save_as(path)?
        };
        self.report_saved(&path)
    }

    fn report_saved(&self, path: &Path) -> Result<()> {
        let name = path.to_string_lossy();
        let quoted = shlex::try_quote(&name).unwrap_or(name.clone());
        let next = match self.outcome() {
            None => format!("To play on: saltus play {} --file", self.board.variant().kind()),
            Some(_) => "To study it: saltus annotate".to_owned(),
        };
        output::line(format!("Saved to {name}. {next} {quoted}"))
    }

    /// Offers to save the game. A script that says `quit` means it.
    fn may_leave(&mut self) -> Result<bool> {
        if self.has_changed {
            self.write_down();
        }
        if !self.scorebook.is_unsaved() || !self.console.is_keyboard() {
            return Ok(true);
        }
        let answer = self.console.ask("Save this game first?")?;
        if answer == Some(true) {
            self.save("")?;
        }
        Ok(answer.is_some())
    }
}

fn refuse(message: impl Display) -> Result<()> {
    output::styled(format!("{REFUSAL}{message}{REFUSAL:#}\n"))
}

/// Reads a path as a shell would: without its quotes, and with `~` as the home folder.
fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
