//! Openings, a match's flags and files, and both ends of the protocols.

use std::path::Path;

use super::{Target, text};
use crate::arena::saved::{Shards, Whole};
use crate::arena::{EngineSpec, Model, Plan, Sprt};
use crate::engine::{Board, GameKind, PegGame, Settings, Variant};
use crate::openings::{self, Opening};
use crate::pegs::Pegs;
use crate::phutball::{Options, Size};
use crate::protocol::client::{Go, Info, Introduction};
use crate::protocol::{Protocol, Server};
use crate::runtime::{Limits, Shard};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "openings", run: openings, seeds: || seeds(OPENINGS) },
    Target { name: "protocols", run: protocols, seeds: || seeds(DIALOGUES) },
    Target { name: "match-flags", run: flags, seeds: || seeds(FLAGS) },
    Target { name: "shards", run: shards, seeds: saved_shards },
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
    "0ugi\nsetoption name Level value 1\nposition startpos moves 11-15\ngo p1time 9 p2time 9 p2inc 1",
    "0position fen B:W18,32:B1,15\nquery result\ngo infinite\nstop\nuginewgame\nisready\nquit",
    "1setoption name size value 7x5\nsetoption name MultiPV value 2\nposition startpos moves c5 N\ngo depth 2",
    "1setoption name goal value on-landing\nposition fen 3/1x1/1o1/3/3 u\ngo nodes 9 movetime 1",
    "2position fen 2,2,0 second moves 3\nquery p1turn\nquery gameover\ngo perft 2\ngo",
    "3hub\ninit\nset-param name=level value=2\nlevel time=1 inc=0.5 moves=9\ngo ponder\nponder-hit",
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
        let protocol = if is_hub { Protocol::Hub } else { Protocol::Ugi };
        return client(protocol, &variant, lines);
    }
    let server = if is_hub { Server::Hub } else { Server::Ugi(variant) };
    let mut script = lines.filter(|line| !names_a_resource(line)).collect::<Vec<_>>().join(&b'\n');
    script.extend(b"\nisready\nquit\n");
    let (settings, mut said) = (Settings { hash_mb: 0, ..Settings::default() }, Vec::new());
    server.run(settings, &script[..], &mut said).unwrap();
    let is_ready = String::from_utf8(said).unwrap().lines().any(|line| line == "readyok");
    assert!(is_ready || String::from_utf8_lossy(data).contains("quit"));
}

/// Whether the line might set an option that takes memory, starts threads or opens files.
fn names_a_resource(line: &[u8]) -> bool {
    let mut letters = String::from_utf8_lossy(line).to_lowercase();
    letters.retain(|letter| letter.is_ascii_alphabetic());
    ["hash", "threads", "endgames", "book", "weights"].iter().any(|name| letters.contains(name))
}

/// Hears each line as a part of the introduction, and of a search.
fn client<'a>(protocol: Protocol, variant: &Variant, lines: impl Iterator<Item = &'a [u8]>) {
    let (dialogue, mut board) = (protocol.dialogue(), Board::start(variant).unwrap());
    let (mut said, mut info) = (Introduction::default(), Info::default());
    for line in lines.map(String::from_utf8_lossy) {
        let _ = dialogue.hear_introduction(&line, &mut said);
        if let Ok(Some(mv)) = dialogue.hear_search(&line, &board, &mut info) {
            board.push(&mv).unwrap();
        }
        assert!(info.evaluation.is_none_or(|it| it.score().abs() <= 30_000));
    }
    dialogue.set_rules(variant, &said);
    dialogue.position(&board, &said);
    dialogue.go(&board, &Go::default());
}

const FLAGS: &[&str] = &[
    "name=new,hash=16,threads=2,level=3,tc=1s+10ms,time=0.2,nodes=9,depth=4",
    "cmd='./old engine' hub \"a b\",proto=hub,option.A b=1,2",
    "10+0.1",
    "-5,10.5",
    "2/8",
];

/// Reads the input as the value of `--engine`, `--clock`, `--sprt` and `--shard`.
fn flags(data: &[u8]) {
    let Ok(value) = str::from_utf8(data) else { return };
    let specs = [value.parse().unwrap_or_default(), EngineSpec::default()];
    if ["book", "weights", "endgames"].iter().any(|file| value.to_lowercase().contains(file)) {
        return;
    }
    let limits = value.parse().map_or(Limits::depth(1), Limits::clock);
    let Ok(entrants) = EngineSpec::entrants(&specs, GameKind::Checkers, limits) else { return };
    let mut plan = Plan::new(Variant::Checkers, entrants, 9);
    if let Ok(shard) = value.parse::<Shard>() {
        assert_eq!(shard.to_string().parse(), Ok(shard));
        plan.shard = shard;
    }
    if let Some((Ok(elo0), Ok(elo1))) = value.split_once(',').map(|(a, b)| (a.parse(), b.parse())) {
        let tests = [Model::Normalized, Model::Logistic].map(|it| Sprt::new(elo0, elo1, it));
        assert!(tests.iter().flatten().all(|test| test.llr([1, 0, 9, 4, 2]).is_finite()));
    }
    let twins = plan.entrants[0].name == plan.entrants[1].name;
    assert!(twins || plan.blank_standings().is_ok_and(|standings| standings.scheduled() <= 9));
}

/// Shards have `|` between them, and a folder has `^` between its files.
fn saved_shards() -> Vec<Vec<u8>> {
    macro_rules! joined {
        ($between:literal, $($name:literal),*) => {
            [$(include_str!(concat!("../../engine-tests/cases/shards-1/", $name))),*].join($between).into()
        };
    }
    vec![
        joined!("^", "match/match.json", "match/journal.jsonl", "match/games.pdn"),
        joined!("|", "results/1.json", "results/2.json"),
        joined!("|", "perft/1.json", "perft/2.json"),
    ]
}

/// Merges folders or JSON. The whole is itself a shard that merges to the same.
fn shards(data: &[u8]) {
    let (mut shards, folder) = (Shards::default(), tempfile::tempdir().unwrap());
    for shard in text(data).split('|') {
        for (name, content) in
            ["match.json", "journal.jsonl", "games.pdn"].iter().zip(shard.split('^'))
        {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let _ = shards.add(folder.path()).or_else(|_| shards.add_json(Path::new("shard"), shard));
    }
    let out = text(data).contains('^').then(|| folder.path().join("whole"));
    let Some((figure, json)) = merged(shards, out.as_deref()) else { return };
    let mut again = Shards::default();
    // A sum of times that is past all numbers is written as null.
    if again.add_json(Path::new("whole"), &json).is_ok() {
        assert_eq!(merged(again, None).unwrap().0, figure);
    }
}

fn merged(shards: Shards, out: Option<&Path>) -> Option<(Option<u128>, String)> {
    Some(match shards.merge(out).ok()? {
        Whole::Count(answer) => (answer.nodes, serde_json::to_string(&answer).unwrap()),
        Whole::Match(it) => (Some(it.engines()[0].score.wins.into()), it.to_json(true).to_string()),
    })
}
