//! Both ends of UGI and Hub.

use saltus::arena::{Entrant, Plan};
use saltus::engine::{Board, Variant};
use saltus::protocol::Server;
use saltus::runtime::{Control, Limits};

use super::{Target, frugal, seeds, variants};

pub(super) const TARGETS: &[Target] =
    &[Target { name: "protocols", run: protocols, seeds: || seeds(DIALOGUES) }];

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
        return client(is_hub, variant, &lines.collect::<Vec<_>>().join(&b'\n'));
    }
    let server = if is_hub { Server::Hub } else { Server::Ugi(variant) };
    let mut script = lines.filter(|line| !names_a_resource(line)).collect::<Vec<_>>().join(&b'\n');
    script.extend(b"\nisready\nquit\n");
    let mut said = Vec::new();
    server.run(frugal(), &script[..], &mut said).unwrap();
    let is_ready = String::from_utf8(said).unwrap().lines().any(|line| line == "readyok");
    assert!(is_ready || String::from_utf8_lossy(data).contains("quit"));
}

/// Whether the line might set an option that takes memory, starts threads or opens files.
fn names_a_resource(line: &[u8]) -> bool {
    let mut letters = String::from_utf8_lossy(line).to_lowercase();
    letters.retain(|letter| letter.is_ascii_alphabetic());
    ["hash", "threads", "endgames", "book", "weights"].iter().any(|name| letters.contains(name))
}

/// An engine that says the lines of a file in its introduction and in each search. It then ends
/// its answer itself, so that nothing waits for a timeout.
const PARROT: &str = r#"while read -r line; do case $line in
    ugi) cat "$0"; printf '\nugiok\n';;
    hub) cat "$0"; printf '\nwait\n';;
    go*) cat "$0"; printf '\nbestmove none\ndone move=none\n';;
    isready) echo readyok;;
    init) echo ready;;
    quit) exit;;
esac; done"#;

/// Whatever an engine says, its game has a record that can be played through.
fn client(is_hub: bool, variant: Variant, said: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, said).unwrap();
    let (command, limits) = (["sh", "-c", PARROT, file.path().to_str().unwrap()], Limits::depth(1));
    let outside = if is_hub { Entrant::hub } else { Entrant::ugi };
    let entrants =
        vec![outside("parrot", &command, &[], limits), Entrant::built_in("own", frugal(), limits)];
    let start = Board::start(&variant).unwrap();
    let mut plan = Plan::new(variant, entrants, 1);
    plan.set_openings(&[start]).unwrap();
    let played = plan.play(&Control::default(), |record, _| drop(Board::after(record).unwrap()));
    assert!(played.is_ok() || !DIALOGUES.iter().any(|seed| seed.as_bytes()[1..] == *said));
}
