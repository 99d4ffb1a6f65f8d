//! The ladder of levels, and `match --rate`.

use saltus::arena::{Entrant, Ladder, Plan};
use saltus::engine::{Level, Settings, Variant};
use saltus::game::{Control, Limits};
use serde_json::{Value, json};

use super::workspace::{Workspace, untimed};
use crate::support::case_path;

const SHIPPED: &str = include_str!("../../ratings/ladder.tsv");
const RATE: &str = "match checkers --rate --hash 1 --engine level=0.9";

fn interval(report: &Value, field: &str) -> [f64; 2] {
    [0, 1].map(|end| report[field][end].as_f64().unwrap())
}

#[test]
fn the_shipped_ratings_follow_from_the_shipped_games() {
    let mut boards = Vec::from_iter(SHIPPED.lines().skip(1).filter_map(|it| it.split('\t').next()));
    boards.dedup();
    let mut table = SHIPPED.lines().next().unwrap().to_owned();
    for board in boards {
        let mut variant = if board == "checkers" { Variant::Checkers } else { Variant::phutball() };
        board.split_once(' ').inspect(|(_, size)| variant.set("size", size).unwrap());
        let ladder = Ladder::nearest(&variant).unwrap();
        let fitted = ladder.measure(&variant, |_| 0, 1, &Control::default()).unwrap();
        assert!(fitted.rungs[..=25].iter().all(|rung| rung.rating.elo.is_some()), "{board}");
        table.extend(fitted.to_string().lines().skip(1).flat_map(|row| ["\n", row]));
    }
    assert_eq!(table, SHIPPED.trim_end());
}

#[test]
fn the_steps_of_the_two_main_ladders_are_as_the_manual_says() {
    for (variant, first) in [(Variant::Checkers, 1), (Variant::phutball(), 6)] {
        for rung in &Ladder::nearest(&variant).unwrap().rungs[first..=25] {
            assert!((0.55..=0.85).contains(&rung.score.share()), "{variant}: {rung:?}");
        }
    }
}

#[test]
fn another_board_has_the_nearest_ladder_and_can_be_measured() {
    let here = Workspace::new();
    assert_eq!(here.json("ladder phutball --size 7x9")["ladder"], "phutball 9x9");
    let own = here.json("ladder phutball --size 7x9 --measure --games 4 --to 0.2");
    assert_eq!((&own["ladder"], &own["levels"][1]["games"]), (&json!("phutball 7x9"), &json!(4)));
    assert_eq!(own["levels"][2]["rating"], Value::Null, "the other board's games do not count");
    here.refuses("ladder checkers --measure --from 3 --to 2", 2, "no step");
}

#[test]
fn a_rating_is_as_narrow_as_asked_whatever_the_concurrency_and_interruptions() {
    let (here, line) = (Workspace::new(), format!("{RATE} --precision 110"));
    let whole = untimed(here.json(&format!("{line} --out whole")));
    let ([low, high], levels) =
        (interval(&whole, "rating_interval"), interval(&whole, "level_interval"));
    assert!(
        (160.0..=220.0).contains(&(high - low)) && levels[0] < 0.9 && 0.9 < levels[1],
        "{whole}"
    );
    assert_eq!(
        (&whole["complete"], &whole["engines"][0]["rating"]),
        (&json!(true), &whole["rating"])
    );

    // A match that was killed with games 1 to 14 and 17 saved.
    let journal = here.read("whole/journal.jsonl");
    let kept = journal.split_inclusive('\n').enumerate().filter(|(at, _)| *at < 14 || *at == 16);
    here.write("cut/journal.jsonl", String::from_iter(kept.map(|(_, line)| line)));
    here.write("cut/match.json", here.read("whole/match.json"));
    here.refuses("merge cut", 1, "game 15 is missing");
    assert_eq!(untimed(here.json(&format!("{line} --out cut --resume --concurrency 3"))), whole);
    assert_eq!(here.read("cut/games.pdn"), here.read("whole/games.pdn"));
}

#[test]
fn the_shards_of_a_rating_merge_and_go_on_together() {
    let (here, line) = (Workspace::new(), format!("{RATE} --precision 80"));
    let games = |report: &Value| report["total_games"].as_u64().unwrap();
    let shard = |index| here.json(&format!("{line} --shard {index}/2 --out run/{index}"));
    let shards = [1, 2].map(shard);
    let merged = untimed(here.json("merge run --out whole"));
    let [low, high] = interval(&merged, "rating_interval");
    assert!(high - low <= 160.0 && games(&merged) == games(&shards[0]) + games(&shards[1]));
    (0..2).for_each(|at| here.write(&format!("json/{at}.json"), shards[at].to_string()));
    assert_eq!(untimed(here.json("merge json")), merged);
    assert_eq!(untimed(here.json("merge whole")), merged);
    assert!(
        games(&here.json(&format!("{RATE} --precision 60 --out whole --resume"))) > games(&merged)
    );
}

#[test]
fn a_rating_takes_one_engine_and_a_board_game() {
    let here = Workspace::new();
    here.refuses(&format!("{RATE} --engine level=2"), 2, "one --engine");
    here.refuses(&format!("{RATE} --gauntlet"), 2, "--gauntlet");
    for precision in ["0", "NaN", "inf"] {
        here.refuses(&format!("{RATE} --precision {precision}"), 2, "precision");
    }
    here.write("g.toml", include_str!("../../examples/pegs/small.toml"));
    here.refuses("match pegs --file g.toml --rate", 2, "no levels");
}

#[test]
fn saved_matches_of_both_formats_open_and_resume() {
    let here = Workspace::new();
    for (name, games) in [("rating-2", 4), ("weak-levels-1", 2)] {
        for file in ["match.json", "journal.jsonl"] {
            here.write(
                &format!("{name}/{file}"),
                std::fs::read(case_path(name).join(file)).unwrap(),
            );
        }
        assert_eq!(here.json(&format!("merge {name}"))["total_games"], games);
    }
    // It was begun when these levels got 20,000 nodes by default, and this board random openings.
    let line = "match phutball --size 7 --hash 1 --engine level=2 --engine level=1";
    let resumed = here.json(&format!("{line} --games 4 --out weak-levels-1 --resume"));
    assert_eq!(
        (&resumed["total_games"], &resumed["match"]["openings"]),
        (&json!(4), &json!("random"))
    );
}

/// How many of `trials` ratings, of levels between `low` and `high`, hold the level.
fn coverage(variant: &Variant, [low, high]: [f64; 2], precision: f64, trials: u32) -> u32 {
    let holds = |&trial: &u32| {
        let level = low + (high - low) * f64::from(trial) / f64::from(trials);
        let mut settings = Settings::default();
        (settings.level, settings.seed) = (Level::new(level).unwrap(), trial.into());
        settings.hash_mb = 1;
        let limits = settings.level.limits_or_usual(Limits::default());
        let unknown = Entrant::built_in("unknown", settings, limits);
        let mut plan = Plan::rate(variant.clone(), unknown, precision, 10_000).unwrap();
        plan.seed = 1000 + u64::from(trial);
        let place = plan.play(&Control::default(), |_, _| ()).unwrap().place().unwrap();
        assert!(place.rating.margin() <= precision);
        let (from, to) = place.level_interval;
        from.is_none_or(|from| from <= level) && to.is_none_or(|to| level <= to)
    };
    let held = (0..trials).filter(holds).count() as u32;
    println!("{variant}: {held} of {trials}");
    held
}

#[test]
#[ignore = "takes seven minutes"]
fn a_rating_holds_an_unknown_level_19_times_in_20() {
    // At 95% each count is in its range more than 99 times in 100.
    assert!((181..=198).contains(&coverage(&Variant::Checkers, [0.0, 3.0], 50.0, 200)));
    assert!(coverage(&Variant::phutball(), [0.0, 2.5], 100.0, 60) >= 52);
}

#[test]
fn the_manual_shows_the_random_player_as_it_is() {
    let player = include_str!("../../examples/engines/random_player.py");
    assert!(include_str!("../../docs/ratings.md").contains(player));
}
