//! Openings, a match's flags and files, both ends of the protocols, and the board's requests.

use std::time::Duration;

use super::Target;
use crate::engine::{Board, PegGame, Settings, Variant};
use crate::openings::{self, Opening};
use crate::pegs::Pegs;
use crate::phutball::{Options, Size};
use crate::protocol::{Client, Fault, Go, Protocol, Server, Wire};
use crate::runtime::{Clock, Control};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "openings", run: openings, seeds: || seeds(OPENINGS) },
    Target { name: "protocols", run: protocols, seeds: || seeds(DIALOGUES) },
];

fn seeds(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}

fn variants() -> [Variant; 3] {
    let pegs = Pegs::from_toml("pegs = 3\ndisks = 4\nrules = [[-1, 1, 0], [0, -1, 1], [1, -1, 0]]");
    let phutball =
        Variant::Phutball { size: Size::new(5, 3).unwrap(), options: Options::default() };
    [Variant::Checkers, phutball, Variant::Pegs(PegGame::new(pegs.unwrap()))]
}

const OPENINGS: &[&str] = &[
    "# mine\n1. 11-15 22-18\nW:WK19,K23:B12,K28 moves 23-27\nposition startpos moves 9-14",
    "number\tremove_black\tremove_white\tmoves\tstatus\n\"#1\"\t8\t24\t11-15\tlost",
    "name\tposition\tmoves\na\t3/3/xo1/3/3 d\tc2\nb\t\ta3 c2",
    "[Event \"a\"]\n1. 11-15 {x} 22-18 *\n[FEN \"W:WK19,K23:B12,K28\"]\n1... 23-27 *",
    "[GameType \"Phutball\"] [Size \"5x3\"] 1. a3 c2 *",
    "1 1 2\n2,2,0 second moves 3",
];

/// What is read is written as a table that gives the same games.
fn openings(data: &[u8]) {
    for variant in variants() {
        let Ok(read) = openings::read(data, &variant, false) else { continue };
        let (read, mut table) = (read.openings, Vec::new());
        openings::write_table(&read, &mut table).unwrap();
        let again = openings::read(&table[..], &variant, false).unwrap().openings;
        let game = |opening: &Opening| (opening.position.clone(), opening.moves.clone());
        assert!(read.iter().map(game).eq(again.iter().map(game)));
        assert!(read.iter().all(|opening| opening.board(&variant).unwrap().outcome().is_none()));
    }
}

/// The first byte chooses the game, the protocol and the end that hears the rest.
const DIALOGUES: &[&str] = &[
    "0ugi\nsetoption name Book value no\nposition startpos moves 11-15\ngo p1time 9 p2time 9 p2inc 1",
    "0position fen B:W18,32:B1,15\nquery result\ngo infinite\nstop\nuginewgame\nisready\nquit",
    "1setoption name size value 7x5\nsetoption name MultiPV value 2\nposition startpos moves c5 N\ngo depth 2",
    "1setoption name goal value on-landing\nposition fen 3/1x1/1o1/3/3 u\ngo nodes 9 movetime 1",
    "2position fen 2,2,0 second moves 3\nquery p1turn\nquery gameover\ngo",
    "3hub\ninit\nset-param name=rotate-moves value=true\nlevel time=1 inc=0.5 moves=9\ngo ponder\nponder-hit",
    "3pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"11-15 22-18 15x22x18\"\ngo think\nping",
    "4id name A\nugiok\nreadyok\nreadyok\ninfo depth 3 multipv 1 score cp 9 nodes 5\nbestmove 11-15",
    "5option name size type string\nugiok\nreadyok\nreadyok\ninfo score mate -2 string x\nbestmove b4",
    "7id name=A version=1\nparam name=variant\nwait\nready\ninfo score=99.95 depth=2\ndone move=11-15\n\
     done move=22-18\ndone move=15x22x18",
];

fn protocols(data: &[u8]) {
    const LINES: usize = 24;
    let Some((choice, data)) = data.split_first() else { return };
    let variant = variants().into_iter().cycle().nth(usize::from(choice % 4)).unwrap();
    let is_hub = choice % 4 == 3;
    let lines = data.split(|&byte| byte == b'\n').take(LINES);
    if choice % 8 >= 4 {
        let said = lines.map(|line| String::from_utf8_lossy(line).trim().to_owned());
        let protocol = if is_hub { Protocol::Hub } else { Protocol::Ugi };
        return client(protocol, &variant, said.collect());
    }
    let server = if is_hub { Server::Hub { rotate_moves: false } } else { Server::Ugi(variant) };
    let mut script = lines.filter(|line| !names_a_resource(line)).collect::<Vec<_>>().join(&b'\n');
    script.extend(b"\nisready\n");
    let said = server.rehearse(Settings { hash_mb: 0, ..Settings::default() }, &script).unwrap();
    let is_ready = String::from_utf8(said).unwrap().lines().any(|line| line == "readyok");
    assert!(is_ready || String::from_utf8_lossy(&script).contains("quit"));
}

/// Whether the line might set an option that takes memory, starts threads or opens files.
fn names_a_resource(line: &[u8]) -> bool {
    let mut letters = String::from_utf8_lossy(line).to_lowercase();
    letters.retain(|letter| letter.is_ascii_alphabetic());
    ["hash", "threads", "endgames"].iter().any(|name| letters.contains(name))
}

/// An engine that says its lines whatever it is told.
struct Script(std::vec::IntoIter<String>);

impl Wire for Script {
    fn allow(&mut self, _: Duration, _: &Control) {}

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn send(&mut self, _: &str) -> Result<(), Fault> {
        Ok(())
    }

    fn discard_pending(&mut self) {}

    fn receive(&mut self) -> Result<String, Fault> {
        self.0.next().ok_or(Fault::Hung)
    }
}

fn client(protocol: Protocol, variant: &Variant, said: Vec<String>) {
    let (time, control) = (Duration::from_secs(1), &Control::default());
    let wire = Box::new(Script(said.into_iter()));
    let Ok(mut client) = Client::open(protocol, wire, &[], variant, time, control) else { return };
    let clock = Clock::new(time, time);
    let go = Go { clocks: Some([clock; 2]), ..Go::default() };
    let mut board = Board::start(variant).unwrap();
    while let Ok(reply) = client.best_move(&board, &go, time, control) {
        assert!(reply.score.is_none_or(|score| score.abs() <= 30_000));
        let _ = board.play(&reply.mv);
    }
}
