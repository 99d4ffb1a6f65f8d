//! `saltus pdn find`: the games that reach a position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use saltus::engine::load::Loader;
use saltus::engine::{Board, GameKind, Variant};
use saltus::game::{Outcome, Side};
use saltus::openings;
use saltus::record::{ReadError, Record};
use saltus::store::FileKind;
use saltus::study::{Finder, Found, Hit, IndexedGame, Query, Results};
use serde_json::{Value, json};

use super::PdnFile;
use crate::cli::flags::OverwriteFlag;
use crate::cli::position::{RecordFlags, Recorded};
use crate::cli::{UsageError, input, output, progress};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("place").multiple(true))]
pub struct Args {
    #[command(flatten)]
    source: PdnFile,
    /// The position to reach [default: the start]
    #[arg(long, value_name = "TEXT", group = "place")]
    position: Option<String>,
    /// Moves that lead to the position, such as "11-15 23-19"; games may get there by others
    #[arg(long, value_name = "MOVES", group = "place")]
    moves: Option<String>,
    /// Also find the position with the colours reversed
    #[arg(long, requires = "place", aliases = ["reverse", "colours-reversed", "colors-reversed"])]
    reversed: bool,
    /// Only the games of this player; the words of a name may come in any order
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only where this player has Black, or Up
    #[arg(long, value_name = "NAME", alias = "up")]
    black: Option<String>,
    /// Only where this player has White, or Down
    #[arg(long, value_name = "NAME", alias = "down")]
    white: Option<String>,
    /// Only games with this result; `win` and `loss` are for --player
    #[arg(long, value_enum, ignore_case = true)]
    result: Option<ResultName>,
    /// Only this opening: its number in the three-move deck, its moves, or such as eleven-man:12
    #[arg(long)]
    ballot: Option<String>,
    /// Only games whose tags have all these words, in any order
    #[arg(long, value_name = "TEXT")]
    words: Option<String>,
    /// Write the games that are found to this file
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ResultName {
    #[value(name = "1-0", aliases = ["2-0", "black", "up"])]
    First,
    #[value(name = "0-1", aliases = ["0-2", "white", "down"])]
    Second,
    #[value(aliases = ["1/2-1/2", "1/2", "½-½", "1-1", "drawn"])]
    Draw,
    #[value(alias = "*")]
    Unfinished,
    Win,
    Loss,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let PdnFile { path, columns } = &self.source;
        let mut out =
            self.overwrite.outputs([path]).claim_any(self.out.as_deref(), FileKind::Games)?;
        let mut draft = out.as_mut().map(|out| out.draft()).transpose()?;
        let (name, mut faulty) = (input::name(path), 0);
        let games = columns.games(path)?.map(|game| match game {
            Ok(record) => Ok(Some(record)),
            Err(ReadError::Game(fault)) => {
                faulty += 1;
                output::note(format!("warning: {fault}"));
                Ok(fault.legal_part.as_ref().map(|_| fault.salvaged()))
            }
            Err(ReadError::Io(error)) => bail!("cannot read {name}: {error}"),
        });
        let (mut query, mut searched, mut listed) = (self.filters()?, 0, Vec::new());
        let mut search = None;
        for game in games {
            ensure!(!progress::interruptible().is_stopped(), "stopped after {searched} games");
            searched += 1;
            let Some(record) = game? else { continue };
            let (finder, _) = match &mut search {
                Some(search) => search,
                None => {
                    let board = self.board(&record)?;
                    let is_given = self.position.is_some() || self.moves.is_some();
                    query.position = is_given.then(|| board.position());
                    search.insert((Finder::new(&query), board))
                }
            };
            if let Some(hit) = finder.offer(&IndexedGame::of(&record)?) {
                draft.iter_mut().try_for_each(|draft| write!(draft, "{record}"))?;
                listed.push(Listed::of(searched, hit, &record));
            }
        }
        let (finder, board) = search.with_context(|| format!("{name} holds no legal games"))?;
        match draft {
            Some(_) if listed.is_empty() => output::note("No game was found, so none is written."),
            draft => draft.into_iter().try_for_each(|draft| draft.finish())?,
        }
        let found = finder.finish();
        if !json {
            return output::line(describe(&found, &listed, searched, &board));
        }
        let next = found.next.iter().map(|mv| with_results(json!({ "move": mv.text }), mv.results));
        output::json(&json!({
            "found": listed.len(),
            "searched": searched,
            "faulty": faulty,
            "results": found.results,
            "next": Vec::from_iter(next),
            "games": listed,
        }))
    }

    fn filters(&self) -> Result<Query> {
        let mut query = Query::default();
        [query.player, query.black, query.white, query.words] =
            [&self.player, &self.black, &self.white, &self.words]
                .map(|text| text.clone().unwrap_or_default());
        query.either_colour = self.reversed;
        query.ballot =
            self.ballot.as_deref().map(openings::ballot).transpose().context("--ballot")?;
        match self.result {
            Some(ResultName::Win | ResultName::Loss) if query.player.trim().is_empty() => {
                bail!(UsageError("--result win and --result loss need --player".into()))
            }
            Some(ResultName::Win) => query.winner.clone_from(&query.player),
            Some(ResultName::Loss) => query.loser.clone_from(&query.player),
            Some(ResultName::First) => query.result = Some(Some(Outcome::Win(Side::First))),
            Some(ResultName::Second) => query.result = Some(Some(Outcome::Win(Side::Second))),
            Some(ResultName::Draw) => query.result = Some(Some(Outcome::Draw)),
            Some(ResultName::Unfinished) => query.result = Some(None),
            None => {}
        }
        Ok(query)
    }

    /// The position is read under the rules of the file's `first` game, unless it is of another.
    fn board(&self, first: &Record) -> Result<Board> {
        let own = Board::before(first)?.variant();
        let others = [Variant::Checkers, Variant::phutball()];
        let other = || others.iter().find_map(|other| self.board_of(other).ok());
        self.board_of(&own).or_else(|error| other().ok_or(error))
    }

    fn board_of(&self, variant: &Variant) -> Result<Board> {
        let loader = Loader { variant: Some(variant.clone()), ..self.source.columns.loader() };
        let read = |text: &str| match variant.kind() {
            GameKind::Pegs => Ok(Recorded::Position(text.to_owned())),
            kind => RecordFlags::default().take(&loader, text.as_bytes(), kind),
        };
        let mut board =
            match self.position.as_deref().map(read).transpose().context("--position")? {
                Some(Recorded::Position(text)) => Board::new(variant, &text)?,
                Some(Recorded::Game(board, _)) => *board,
                None => Board::start(variant)?,
            };
        let moves = loader.moves(self.moves.as_deref().unwrap_or_default());
        moves.and_then(|moves| board.play_all(&moves)).map_err(input::in_moves)?;
        Ok(board)
    }
}

/// A game that was found.
#[derive(serde::Serialize)]
struct Listed {
    game: u64,
    ply: usize,
    reversed: bool,
    players: [Option<String>; 2],
    event: Option<String>,
    result: Option<String>,
}

impl Listed {
    fn of(game: u64, Hit { ply, reversed, .. }: Hit, record: &Record) -> Self {
        let tag = |name| record.tag(name).map(str::to_owned);
        let players = [["Black", "Up", "First"], ["White", "Down", "Second"]];
        let players = players.map(|names| names.into_iter().find_map(tag));
        Self { game, ply, reversed, players, event: tag("Event"), result: tag("Result") }
    }
}

fn with_results(mut object: Value, results: Results) -> Value {
    if let (Some(object), Value::Object(counts)) = (object.as_object_mut(), json!(results)) {
        object.extend(counts);
    }
    object
}

fn describe(found: &Found, listed: &[Listed], searched: u64, board: &Board) -> String {
    let total = format!("Found {} of {}.", listed.len(), output::counted(searched, "game"));
    if listed.is_empty() {
        return total;
    }
    let [first, second] = [Side::First, Side::Second].map(|side| board.side_title(side));
    let titles = ["game", "ply", &first, &second, "result", "event"].map(str::to_owned);
    let games = listed.iter().map(|Listed { game, ply, reversed, players, event, result }| {
        let [first, second, result, event] =
            [&players[0], &players[1], result, event].map(|tag| tag.clone().unwrap_or_default());
        let ply = format!("{ply}{}", if *reversed { ", reversed" } else { "" });
        [game.to_string(), ply, first, second, result, event]
    });
    let games = output::table(titles.len(), [titles].into_iter().chain(games));
    let (first, second) = (format!("{first} wins"), format!("{second} wins"));
    let titles = ["next", "games", &first, "drawn", &second, "unfinished"].map(str::to_owned);
    let moves = found.next.iter().map(|mv| (mv.text.as_str(), mv.results));
    let moves = moves.chain([("in all", found.results)]).map(|(text, it)| {
        let counts = [it.games, it.first_wins, it.draws, it.second_wins, it.unfinished];
        Vec::from_iter([text.to_owned()].into_iter().chain(counts.map(output::grouped)))
    });
    let moves = output::table(1, [titles.to_vec()].into_iter().chain(moves));
    format!("{games}\n\n{moves}\n\n{total}")
}
