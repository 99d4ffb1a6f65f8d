//! A match as a program that uses the library plays it.

use saltus::arena::{Entrant, Error, Plan, Score};
use saltus::engine::{Board, Settings, Variant};
use saltus::game::{Clock, Control, Limits, Outcome, Side};

use super::workspace::{RIVALS, Workspace};

const SALTUS: &str = env!("CARGO_BIN_EXE_saltus");

fn own(name: &str, limits: Limits) -> Entrant {
    let mut settings = Settings::default();
    settings.hash_mb = 1;
    Entrant::built_in(name, settings, limits)
}

#[test]
fn the_library_plays_the_games_that_the_command_does() {
    let entrants = vec![own("a", Limits::nodes(400)), own("b", Limits::nodes(150))];
    let mut records = String::new();
    let plan = Plan::new(Variant::Checkers, entrants, 3);
    let standings = plan.play(&Control::default(), |record, _| records += &record.to_string());
    let here = Workspace::new();
    let report = here.json(&format!("match {RIVALS} --games 3 --out m"));
    assert_eq!(records, here.read("m/games.pdn"));
    assert_eq!(report["wins"], standings.unwrap().engines()[0].score.wins);
}

#[test]
fn outside_engines_play_from_the_boards_given() {
    let (limits, hash) = (Limits::depth(1), [("Hash", "1")]);
    let ugi = Entrant::ugi("u", &[SALTUS, "ugi", "checkers", "--endgames", "none"], &hash, limits);
    let hub = Entrant::hub("h", &[SALTUS, "hub", "--endgames", "none"], &hash, limits);
    let mut plan = Plan::new(Variant::Checkers, vec![ugi, hub], 2);
    plan.set_openings(&[Board::new(&Variant::Checkers, "B:W18:B14").unwrap()]).unwrap();
    let standings = plan.play(&Control::default(), |record, _| {
        assert_eq!(record.result(), Some(Outcome::Win(Side::First)));
    });
    let standings = standings.unwrap();
    let totals = standings.engines().iter().map(|it| (&*it.name, it.score.wins, it.forfeits));
    assert_eq!(totals.collect::<Vec<_>>(), [("u", 1, 0), ("h", 1, 0)]);
}

#[test]
fn a_plan_that_makes_no_sense_is_an_error() {
    let plan = |rival| Plan::new(Variant::Checkers, vec![own("a", Limits::depth(1)), rival], 2);
    let flaw = |plan: Plan| plan.play(&Control::default(), |_, _| ()).unwrap_err().to_string();
    let second = std::time::Duration::from_secs(1);
    let mut clock = Clock::new(second, second);
    clock.moves_to_go = Some(40);
    assert!(flaw(plan(own("b", Limits::clock(clock)))).contains("moves_to_go"));
    assert!(flaw(plan(own("b", Limits::default()))).contains("`b` has no limit"));
    assert!(flaw(plan(Entrant::ugi("b", &[], &[], Limits::depth(1)))).contains("is empty"));
    assert!(flaw(Plan::new(Variant::Checkers, Vec::new(), 2)).contains("from 2 to 64 engines"));

    let mut sound = plan(own("b", Limits::depth(1)));
    let lost = Board::new(&Variant::Checkers, "W:W29:B22,25").unwrap();
    for boards in [vec![], vec![lost], vec![Board::start(&Variant::phutball()).unwrap()]] {
        assert!(matches!(sound.set_openings(&boards), Err(Error::Plan(_))), "{boards:?}");
    }
    sound.concurrency = usize::MAX;
    assert!(flaw(sound).contains("from 1 to 256"));
    assert!(Score::of_pairs([u64::MAX; 5]).elo().difference.is_finite());
}
