//! The engine's side of UGI.

use super::limits::{duration, number};
use super::output::Wording;
use super::session::{Session, unknown};
use super::worker::{Refusal, nodes_per_second, shown};
use crate::engine::{Board, Move, Report, Setting, Values};
use crate::game::{Outcome, Side};
use crate::runtime::{Clock, Limits};

/// The words of `go` that a number follows.
const LIMITS: [&str; 8] =
    ["p1time", "p2time", "p1inc", "p2inc", "movestogo", "movetime", "depth", "nodes"];

/// The most moves that are listed in one line. A Phutball position can have billions.
const MOST_MOVES: usize = 100_000;

pub(super) const WORDING: Wording = Wording {
    progress,
    // Always two words, since cutegames waits for ever on any other number.
    answer: |moves| format!("bestmove {}", moves.first().map_or("none", Move::as_str)),
    error: |cause| format!("info string error: {cause}"),
};

pub(super) fn obey(line: &str, session: &mut Session) -> Result<(), Refusal> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["ugi", ..] => {
            session.say(concat!("id name saltus ", env!("CARGO_PKG_VERSION")));
            session.say("id author the saltus developers");
            session.declare_options(describe);
            session.say("ugiok");
        }
        ["isready", ..] => session.prepare("readyok"),
        ["setoption", "name", ref words @ ..] => {
            let (name, value) = split_at_word(words, "value");
            session.set_option(&name.join(" "), &value.join(" "))?;
        }
        ["setoption", ..] => return Err("write `setoption name NAME value VALUE`".into()),
        ["uginewgame", ..] => {
            session.board = Some(Board::start(&session.variant)?);
            session.submit(|worker| worker.new_game());
        }
        ["position", ref words @ ..] => {
            let (start, moves) = split_at_word(words, "moves");
            let board = match start {
                ["startpos"] => Board::start(&session.variant)?,
                ["fen", position @ ..] => Board::new(&session.variant, &position.join(" "))?,
                _ => return Err("write `position startpos|fen POSITION [moves ...]`".into()),
            };
            session.set_position(board, moves, Board::parse_move)?;
        }
        ["go", "perft", depth] if let Ok(depth) = depth.parse() => session.perft(depth)?,
        ["go", ref words @ ..] if words.contains(&"perft") => Err("write `go perft DEPTH`")?,
        ["go", ref words @ ..] => go(words, session),
        ["d", ..] => {
            let board = session.board()?;
            let position = format!("Fen: {:#}", board.position());
            board.diagram().lines().chain([&*position]).for_each(|line| session.say(line));
        }
        ["moves", ref words @ ..] => {
            let most = words.first().map(|word| word.parse()).transpose();
            let most = most.map_err(|_| "write `moves`, or `moves COUNT` for only so many")?;
            session.say(format!("moves {}", legal_moves(session.board()?, most)?).trim_end())
        }
        ["query", ref words @ ..] => {
            let response = query(session.board()?, &words.join(" "))?;
            session.say(format!("response {response}").trim_end());
        }
        ["stop", ..] => session.stop(),
        _ => return Err(unknown("command", line)),
    }
    Ok(())
}

fn split_at_word<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|&word| word == keyword);
    at.map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

fn describe(Setting { name, values, value }: Setting) -> Option<String> {
    let name = match name {
        "size" | "goal" | "corner-exit" => name.to_owned(),
        "multipv" => "MultiPV".to_owned(),
        _ => name[..1].to_uppercase() + &name[1..],
    };
    let (kind, values) = match values {
        // Clients keep the value of a spin in an `int`.
        Values::Range(range) => {
            ("spin", format!(" min {} max {}", range.start(), range.end().min(&(i32::MAX as u64))))
        }
        Values::OneOf(values) => ("combo", format!(" var {}", values.join(" var "))),
        Values::Text => ("string", String::new()),
    };
    Some(format!("option name {name} type {kind} default {value}{values}"))
}

/// The client now waits for a move, so a word that makes no sense is reported and passed over.
fn go(words: &[&str], session: &mut Session) {
    let (mut rest, mut given) = (words.iter().copied().peekable(), Vec::new());
    let (mut only, mut strange) = (Vec::new(), Vec::new());
    while let Some(word) = rest.next() {
        if LIMITS.contains(&word) {
            match number(word, rest.next().unwrap_or_default()) {
                Ok(number) => given.push((word, number)),
                Err(cause) => session.complain(cause),
            }
        } else if word == "searchmoves" {
            let is_move = |word: &&str| !LIMITS.contains(word) && *word != "infinite";
            only.extend(std::iter::from_fn(|| rest.next_if(is_move)));
            if only.is_empty() {
                session.complain("`searchmoves` takes one move or more");
            }
        } else if word != "infinite" {
            strange.push(word);
        }
    }
    if !strange.is_empty() {
        session.complain(unknown("part of go", &strange.join(" ")));
    }
    let (own_time, own_increment) = match session.board().map(Board::side_to_move) {
        Ok(Side::Second) => ("p2time", "p2inc"),
        _ => ("p1time", "p1inc"),
    };
    let value = |name| given.iter().find(|pair| pair.0 == name).map(|pair| pair.1);
    let time = |name| value(name).map(|milliseconds| duration(milliseconds / 1000.0));
    let limits = Limits {
        time: time("movetime"),
        depth: value("depth").map(|depth| depth as u32),
        nodes: value("nodes").map(|nodes| nodes as u64),
        clock: time(own_time).map(|remaining| Clock {
            remaining,
            increment: time(own_increment).unwrap_or_default(),
            moves_to_go: value("movestogo").map(|moves| moves as u32).filter(|&moves| moves > 0),
        }),
    };
    session.search((!words.contains(&"infinite")).then_some(limits), &only);
}

/// All, or the `most` that are generated first, in the order of their text.
fn legal_moves(board: &Board, most: Option<usize>) -> Result<String, Refusal> {
    let most = most.unwrap_or(usize::MAX).min(MOST_MOVES + 1);
    let mut moves = Vec::from_iter(board.moves().take(most));
    if moves.len() > MOST_MOVES {
        return Err(
            format!("there are more than {MOST_MOVES} moves; `moves COUNT` gives some").into()
        );
    }
    moves.sort_by(|a, b| a.as_str().cmp(b.as_str()));
    Ok(moves.join(" "))
}

fn query(board: &Board, question: &str) -> Result<String, Refusal> {
    Ok(match (question, board.outcome()) {
        ("p1turn", _) => (board.side_to_move() == Side::First).to_string(),
        ("moves", _) => legal_moves(board, None)?,
        ("fen" | "position", _) => format!("{:#}", board.position()),
        ("gameover", outcome) => outcome.is_some().to_string(),
        ("result", Some(Outcome::Win(Side::First))) => "p1win".to_owned(),
        ("result", Some(Outcome::Win(Side::Second))) => "p2win".to_owned(),
        ("result", Some(Outcome::Draw)) => "draw".to_owned(),
        ("result", None) => "none".to_owned(),
        _ => return Err(unknown("query", question)),
    })
}

fn progress(report: &Report) -> Vec<String> {
    let Report { nodes, elapsed, .. } = *report;
    let (time, speed) = (elapsed.as_millis(), nodes_per_second(report));
    let lines = (1..).zip(report.variations()).filter(|(_, line)| !line.moves.is_empty());
    let lines = lines.map(|(rank, line): (usize, _)| {
        let score = match line.evaluation.win_in() {
            Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
            None => format!("cp {}", line.evaluation.score()),
        };
        let (depth, pv) = (line.depth, shown(&line.moves).join(" "));
        format!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} time {time} \
             nps {speed} pv {pv}"
        )
    });
    lines.chain(report.unchecked.then(|| format!("info string {}", Report::UNCHECKED))).collect()
}
