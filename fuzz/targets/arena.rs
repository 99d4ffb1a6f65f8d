//! Openings, and a match's flags and files.

use std::path::Path;

use saltus::arena::saved::{Shards, Whole};
use saltus::arena::{EngineSpec, Model, Plan, Sprt};
use saltus::engine::{GameKind, Variant};
use saltus::openings::{self, Opening};
use saltus::runtime::{Limits, Shard};

use super::{Target, seeds, text, variants};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "openings", run: openings, seeds: || seeds(OPENINGS) },
    Target { name: "match-flags", run: flags, seeds: || seeds(FLAGS) },
    Target { name: "shards", run: shards, seeds: saved_shards },
];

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
