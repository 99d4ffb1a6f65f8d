//! Environments, batches and self-play. The Python package's tests hold them to the manual's tables.

use std::collections::BTreeSet;

use saltus::engine::{Agent, Board, Engine, Settings, Variant};
use saltus::game::{Control, Limits, Outcome, Side};
use saltus::learning::{Batch, BatchOptions, Environment, Error, SelfPlay};

fn phutball(options: &[(&str, &str)]) -> Board {
    let mut variant = Variant::phutball();
    options.iter().for_each(|(name, value)| variant.set(name, value).unwrap());
    Board::start(&variant).unwrap()
}

fn checkers(position: &str) -> Board {
    Board::new(&Variant::Checkers, position).unwrap()
}

fn level(number: &str) -> Settings {
    let mut settings = Settings::default();
    settings.set("level", number).and(settings.set("hash", "1")).unwrap();
    settings
}

/// Every move that some run of actions makes, with that run.
fn whole_moves(game: &Environment, so_far: &[usize], found: &mut Vec<(String, Vec<usize>)>) {
    for action in game.legal_actions() {
        let (mut next, actions) = (game.clone(), [so_far, &[action]].concat());
        next.act(action).unwrap();
        match next.move_so_far() {
            Some(_) => whole_moves(&next, &actions, found),
            None => found.push((next.board().played().last().unwrap().to_string(), actions)),
        }
    }
}

#[test]
fn actions_make_exactly_the_legal_moves_and_the_same_ends() {
    let starts = [
        Board::start(&Variant::Checkers).unwrap(),
        checkers("B:W14,15,22,23,K1:BK10"),
        checkers("W:WK32,K29:BK1,K4"),
        phutball(&[("size", "5x3")]),
        phutball(&[("size", "6x4"), ("goal", "on-landing"), ("corner-exit", "no")]),
        phutball(&[("size", "7x1")]),
    ];
    let mut draws = 0;
    for start in starts {
        let mut batch =
            Batch::new(Environment::new(&start, None).unwrap(), 12, BatchOptions::default())
                .unwrap();
        batch.reset(Some(1), &Control::default()).unwrap();
        while batch.games().iter().any(|game| !game.is_over()) {
            for game in batch.games().iter_mut().filter(|game| game.move_so_far().is_none()) {
                let (board, mut found) = (game.board().clone(), Vec::new());
                assert_eq!(game.outcome(), board.outcome());
                if board.played().len() < 40 {
                    whole_moves(game, &[], &mut found);
                    let legal = BTreeSet::from_iter(board.moves().map(|mv| mv.to_string()));
                    assert_eq!(found.len(), legal.len(), "{board:?}");
                    for (text, actions) in found {
                        assert!(legal.contains(&text), "{text} after {board:?}");
                        assert_eq!(
                            game.actions_for(&board.parse_move(&text).unwrap()),
                            Some(actions)
                        );
                    }
                }
            }
            let actions = batch.sample();
            batch.step(&actions, &Control::default()).unwrap();
        }
        draws += batch.games().iter().filter(|game| game.outcome() == Some(Outcome::Draw)).count();
    }
    assert!(draws > 0, "no game tried the rules for draws");
}

#[test]
fn a_refused_action_changes_no_game() {
    let game = Environment::new(&Board::start(&Variant::Checkers).unwrap(), None).unwrap();
    let (mut batch, control) =
        (Batch::new(game, 2, BatchOptions::default()).unwrap(), Control::default());
    assert!(matches!(batch.step(&[32, 32], &control), Err(Error::NeedsReset)));
    batch.reset(None, &control).unwrap();
    let refusal = batch.step(&[8, -1], &control).unwrap_err();
    assert_eq!(refusal.to_string(), "action -1 is illegal in game 1");
    assert!(batch.games()[0].board().played().is_empty());
}

#[test]
fn an_opponent_answers_and_its_win_is_the_agents_loss() {
    // Black's only move is taken.
    let game = Environment::new(&checkers("B:W14:B5"), None).unwrap();
    let opponent = Some((level("2"), Limits::default()));
    let options = BatchOptions { restarts: true, opponent, side: Some(Side::First) };
    let mut batch = Batch::new(game, 1, options).unwrap();
    let first = batch.reset(Some(0), &Control::default()).unwrap();
    let actions = batch.sample();
    let step = batch.step(&actions, &Control::default()).unwrap();
    assert_eq!(
        (step.rewards, step.terminated, step.truncated),
        (vec![-1.0], vec![true], vec![false])
    );
    assert_eq!(step.observations, first.observations);
    assert_eq!(step.final_observations.iter().sum::<i8>(), 1);
}

#[test]
fn self_play_does_not_depend_on_the_threads() {
    let game = Environment::new(&phutball(&[("size", "7x5")]), Some(30)).unwrap();
    let play = |seed, concurrency| {
        let (settings, limits) = (level("2"), Limits::default());
        let plan = SelfPlay { games: 20, settings, limits, opening_plies: 2, seed, concurrency };
        plan.play(&game, &Control::default()).unwrap()
    };
    let samples = play(1, 1);
    assert_eq!(samples, play(1, 2));
    assert_ne!(samples, play(2, 1));
    let masks = samples.masks.chunks(game.shape().actions);
    assert!(masks.zip(&samples.moves).all(|(mask, &action)| mask[action as usize]));
    assert!(samples.results.contains(&1) && samples.results.contains(&-1));
}

#[test]
fn an_agent_takes_the_place_of_the_search_and_the_book() {
    let (board, mut settings) = (Board::start(&Variant::Checkers).unwrap(), level("6"));
    let mut choose = |agent| {
        settings.agent = Some(agent);
        let limits = Limits::time(std::time::Duration::from_secs(60));
        Engine::new(settings.clone())?.choose(&board, limits, &Control::default(), |_| ())
    };
    assert_eq!(
        choose(Agent::new(|board| board.parse_move("9-13").ok())).unwrap().best_move(),
        Some("9-13")
    );
    assert_eq!(choose(Agent::new(|_| None)).unwrap_err().to_string(), "the agent gave no move");
    assert!(choose(Agent::new(|_| checkers("B:W18:B14").moves().next())).is_err());
}
