//! Openings, a match's flags and files, both ends of the protocols, and the board's requests.

use std::time::Duration;

use super::{Target, text};
use crate::arena::openings::{self, Opening};
use crate::engine::{Board, PegGame, Settings, Variant};
use crate::game::{Clock, Control};
use crate::pegs::Pegs;
use crate::phutball::{Options, Size};
use crate::protocol::{Client, Fault, Go, Protocol, Server, Wire};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "openings", run: openings, seeds: || seeds(OPENINGS) },
    Target { name: "protocols", run: protocols, seeds: || seeds(DIALOGUES) },
    #[cfg(feature = "cli")]
    Target { name: "match-flags", run: command::flags, seeds: || seeds(command::FLAGS) },
    #[cfg(feature = "cli")]
    Target { name: "shards", run: command::shards, seeds: command::saved_shards },
    #[cfg(feature = "serve")]
    Target { name: "board-requests", run: board::request, seeds: || seeds(board::REQUESTS) },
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
        let Ok(read) = openings::parse(&text(data), &variant) else { continue };
        let again = openings::parse(&openings::write_table(&read), &variant).unwrap();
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

#[cfg(feature = "cli")]
mod command {
    use std::path::Path;

    use super::text;
    use crate::arena::saved::Part;
    use crate::arena::{Model, Plan, Shard, Sprt};
    use crate::cli::matches::spec::{self, Spec};
    use crate::cli::matches::{flags, report};
    use crate::cli::merge::{Shards, Whole};
    use crate::engine::Variant;
    use crate::game::Limits;

    pub const FLAGS: &[&str] = &[
        "name=new,hash=16,threads=2,level=3,endgames=none,tc=1s+10ms,time=0.2,nodes=9,depth=4",
        "cmd='./old engine' hub \"a b\",proto=hub,option.A b=1,2",
        "10+0.1",
        "-5,10.5",
        "2/8",
    ];

    /// Reads the input as the value of `--engine`, `--clock`, `--sprt` and `--shard`.
    pub fn flags(data: &[u8]) {
        let Ok(value) = str::from_utf8(data) else { return };
        let limits = spec::parse_clock(value).map_or(Limits::depth(1), Limits::clock);
        let specs = [value.parse().unwrap_or_default(), Spec::default()];
        let mut plan = Plan::new(Variant::phutball(), spec::entrants(&specs, limits), 9);
        if let Ok(shard) = value.parse::<Shard>() {
            assert_eq!(shard.to_string().parse(), Ok(shard));
            plan.shard = shard;
        }
        if let Ok((elo0, elo1)) = flags::parse_bounds(value) {
            let tests = [Model::Normalized, Model::Logistic].map(|it| Sprt::new(elo0, elo1, it));
            assert!(tests.iter().flatten().all(|test| test.llr([1, 0, 9, 4, 2]).is_finite()));
        }
        assert!(plan.blank_standings().is_ok_and(|standings| standings.scheduled() <= 9));
    }

    const BETWEEN_SHARDS: char = '\u{c}';
    /// Parts a folder's manifest from its journal.
    const BETWEEN_FILES: char = '\u{b}';

    pub fn saved_shards() -> Vec<Vec<u8>> {
        macro_rules! joined {
            ($between:expr, $($name:literal),*) => {
                [$(include_str!(concat!("../../engine-tests/cases/shards-1/", $name))),*]
                    .join(&$between.to_string())
                    .into_bytes()
            };
        }
        vec![
            joined!(BETWEEN_FILES, "match/match.json", "match/journal.jsonl"),
            joined!(BETWEEN_SHARDS, "results/1.json", "results/2.json"),
            joined!(BETWEEN_SHARDS, "perft/1.json", "perft/2.json"),
        ]
    }

    /// Merges folders or JSON. The whole is itself a shard that merges to the same.
    pub fn shards(data: &[u8]) {
        let mut shards = Shards::default();
        for shard in text(data).split(BETWEEN_SHARDS) {
            match shard.split_once(BETWEEN_FILES) {
                Some((manifest, journal)) => {
                    shards.matches.extend(Part::of_files(manifest, journal.as_bytes()));
                }
                None => drop(shards.add_json(Path::new("shard"), shard)),
            }
        }
        let Some((figure, json)) = merged(shards) else { return };
        let mut again = Shards::default();
        // A sum of times that is past all numbers is written as null.
        if again.add_json(Path::new("whole"), &json).is_ok() {
            assert_eq!(merged(again).unwrap().0, figure);
        }
    }

    fn merged(shards: Shards) -> Option<(Option<u128>, String)> {
        Some(match shards.merge(None).ok()? {
            Whole::Count(answer) => (answer.nodes, serde_json::to_string(&answer).unwrap()),
            Whole::Match(standings) => {
                report::describe(&standings, &mut std::io::sink()).unwrap();
                let json = serde_json::to_string(&report::as_json(&standings, true)).unwrap();
                (Some(standings.engines()[0].score.wins.into()), json)
            }
        })
    }
}

#[cfg(feature = "serve")]
mod board {
    use serde_json::Value;

    use crate::web::{QUICK, read_formula};

    /// The first byte chooses the route. Those that search take the same games, and numbers.
    pub const REQUESTS: &[&str] = &[
        r#"1{"start":{"game":"phutball","size":"7x5","goal":"on-landing"},"moves":["c5","N"]}"#,
        r#"2{"book":"three-move","number":"4","seed":7}"#,
        r#"3{"game":{"start":{"game":"phutball","position":"x1x/1xx/xox/1x1/x2 u"},"moves":[]},"path":[[2,3],[2,5]]}"#,
        r#"3{"game":{"start":{"game":"checkers","position":"B:W14,15,22,23:B10"},"moves":[]},"path":[[5,3]]}"#,
        r#"4{"start":{"game":"phutball"},"picture":{"rows":5,"columns":3,"turn":1,"pieces":[{"kind":"ball","at":[2,3]},{"kind":"black-king","at":[1,1]}]}}"#,
        r#"5{"start":{"game":"checkers"},"tags":[["Event","a"]],"line":{"comments":["b"],"plies":[{"text":"11-15","mark":"!","glyphs":[3],"comments":[],"variations":[]}]}}"#,
        "6[Event \"a\"] 1. 11-15 {b} 22-18 $2 (1... 23-19!?) * [GameType \"Phutball\"] h11 N *",
        "63/1ox/3 d",
        "0(a or not b) ∧ (b | c)\n!a",
    ];

    /// What is opened can be saved, unless it is nested deeper than a request may be.
    pub fn request(data: &[u8]) {
        let Some((choice, body)) = data.split_first() else { return };
        let Some((route, answer)) = QUICK.get(usize::from(choice.wrapping_sub(b'1') % 8)) else {
            return drop(read_formula(&String::from_utf8_lossy(body)));
        };
        let Ok(json) = answer(body) else { return };
        if let ("open", Ok(Value::Array(games))) = (*route, serde_json::from_str(&json)) {
            let (_, save) = QUICK.iter().find(|(route, _)| *route == "save").unwrap();
            for document in games.iter().map(|game| &game["document"]).filter(|it| !it.is_null()) {
                save(document.to_string().as_bytes()).unwrap();
            }
        }
    }
}
