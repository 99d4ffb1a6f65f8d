//! Settings and rule options by name.

use saltus::engine::{Board, Engine, Error, GameKind, SettingError, Settings, Variant};
use saltus::game::{Control, Limits};

use crate::support::case_path;

fn case(name: &str) -> String {
    case_path(name).to_str().unwrap().to_owned()
}

fn nodes(engine: &mut Engine) -> u64 {
    let board = Board::start(&Variant::Checkers).unwrap();
    engine.search(&board, Limits::depth(7), &Control::default(), |_| ()).unwrap().nodes
}

#[test]
fn every_listed_value_can_be_set_again() {
    let mut settings = Settings::default();
    for (name, value) in [("Hash", "3"), ("multi-pv", "4"), ("LEVEL", "2"), ("book", "no")] {
        settings.set(name, value).unwrap();
        assert_eq!(settings.get(name).unwrap(), value);
    }
    settings.set("weights", &case("checkers-v1.weights")).unwrap();
    let mut copy = Settings::default();
    for setting in settings.list(GameKind::Checkers) {
        copy.set(setting.name, &setting.value).unwrap();
    }
    assert_eq!(copy, settings);
    let names = Vec::from_iter(settings.list(GameKind::Pegs).iter().map(|it| it.name));
    assert_eq!(names, ["hash", "threads", "multipv", "level", "seed"]);
}

#[test]
fn a_refusal_is_typed_and_changes_nothing() {
    let (mut engine, net) =
        (Engine::new(Settings::default()).unwrap(), case("phutball-v1.weights"));
    assert!(matches!(engine.set("hsah", "1"), Err(Error::Setting(SettingError::Unknown(_)))));
    assert!(matches!(engine.set("level", "7"), Err(Error::Setting(SettingError::Value { .. }))));
    assert!(matches!(engine.set("book", &net), Err(Error::Setting(SettingError::File { .. }))));
    assert!(matches!(engine.set("endgames", "no-such-folder"), Err(Error::Endgames(_))));
    assert_eq!(engine.settings(), &Settings::default());

    engine.set("weights", &net).unwrap();
    assert!(engine.settings().model.is_some() && engine.settings().network.is_none());
    assert!(Settings::default().set_for(GameKind::Checkers, "weights", &net).is_err());
}

#[test]
fn a_living_engine_keeps_its_table_unless_that_would_mislead() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    engine.set("hash", "1").unwrap();
    let fresh = nodes(&mut engine);
    for (name, value) in [("seed", "9"), ("book", "no"), ("hash", "1")] {
        engine.set(name, value).unwrap();
        assert!(nodes(&mut engine) < fresh, "{name}");
    }
    engine.set("weights", &case("checkers-v1.weights")).unwrap();
    nodes(&mut engine);
    engine.set("weights", "built-in").unwrap();
    assert_eq!(nodes(&mut engine), fresh);
}

#[test]
fn a_book_that_is_set_aside_comes_back() {
    let mut settings = Settings::default();
    settings.set("book", &case("checkers-book-v1.tsv")).unwrap();
    let own = settings.book.clone();
    for (value, positions) in [("none", 0), ("no", 0), ("yes", own.positions())] {
        settings.set("book", value).unwrap();
        assert_eq!(settings.book.positions(), positions);
    }
    assert!(settings.book == own && own != Settings::default().book);
}

#[test]
fn phutballs_rules_are_set_by_name() {
    let mut variant = Variant::phutball();
    for (name, value) in [("Size", "7x5"), ("goal", "on-landing"), ("CornerExit", "false")] {
        variant.set(name, value).unwrap();
    }
    assert!(variant.set("size", "99x99").is_err() && Variant::Checkers.set("size", "8").is_err());
    assert_eq!(variant.to_string(), "phutball 7x5, goal on-landing, corner exit no");
}
