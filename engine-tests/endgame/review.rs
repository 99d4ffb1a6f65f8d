//! The review under its defaults, against tables that it does not have.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::endgame::{Tables, Wdl};
use saltus::engine::{Board, Endgames, Engine, Move, Position, Settings, Variant};
use saltus::game::{Control, Limits};
use saltus::study::Review;

const ENDINGS: usize = 300;
const PLIES: usize = 12;

/// Play from a random position of six pieces, by players who look from one to four plies ahead.
fn ending(random: &mut Xoshiro256PlusPlus) -> Board {
    let start = Position::Checkers(super::random_position(6, random));
    let mut board = Board::at(&Variant::Checkers, start).unwrap();
    let mut settings = Settings::default();
    settings.hash_mb = 0;
    let mut player = Engine::new(settings).unwrap();
    while board.played().len() < PLIES && board.outcome().is_none() {
        let limits = Limits::depth(random.random_range(1..=4));
        let report = player.search(&board, limits, &Control::default(), |_| ()).unwrap();
        board.push(&report.best().moves[0]).unwrap();
    }
    board
}

fn changes_result(tables: &Tables, board: &Board, mv: &Move) -> bool {
    let result = |board: &Board| tables.result(&board.position().checkers().unwrap()).unwrap();
    let mut after = board.clone();
    after.push(mv).unwrap();
    let results = (result(board), result(&after));
    !matches!(results, (Wdl::Win, Wdl::Loss) | (Wdl::Draw, Wdl::Draw) | (Wdl::Loss, _))
}

#[test]
#[ignore = "needs the tables of six pieces, and minutes"]
fn the_review_finds_the_moves_that_change_the_result() {
    let tables = Tables::open(super::named_tables()).unwrap();
    let mut settings = Settings::default();
    settings.endgames = Endgames::Automatic;
    let mut engine = Engine::new(settings).unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let [mut plies, mut changing, mut found, mut mended, mut false_alarms] = [0u32; 5];
    let [mut turned, mut named, mut misnamed] = [0u32; 3];
    for _ in 0..ENDINGS {
        let game = ending(&mut random);
        let mut record = game.blank_record();
        game.played().iter().for_each(|mv| record.push(mv.as_str(), None));
        let review = Review::of(&record, &mut engine, Limits::default(), &Control::default());
        let (review, earlier) = (review.unwrap(), changing);
        let mut board = review.start.clone();
        for (index, mv) in review.moves.iter().enumerate() {
            let changes = changes_result(&tables, &board, &mv.played);
            (plies, changing) = (plies + 1, changing + u32::from(changes));
            if let Some(mistake) = &mv.mistake {
                *if changes { &mut found } else { &mut false_alarms } += 1;
                mended +=
                    u32::from(changes && !changes_result(&tables, &board, &mistake.better[0]));
            }
            if review.turning_point() == Some(index) {
                *if changes { &mut named } else { &mut misnamed } += 1;
            }
            board.push(&mv.played).unwrap();
        }
        turned += u32::from(changing > earlier);
    }
    println!(
        "{ENDINGS} endings, {plies} moves: {changing} change the result, {found} of those are \
         marked, {mended} with a move that keeps it; {false_alarms} false alarms.\n\
         The result changes in {turned} endings; the turning point is such a move in {named}, \
         and another move in {misnamed}."
    );
    assert!(changing >= 50 && 100 * found >= 85 * changing && 100 * mended >= 95 * found);
    assert!(200 * false_alarms <= plies);
}
