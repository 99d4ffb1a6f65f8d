//! Fast, varied games, and what each of their positions turned out to be worth.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::game::{Game, History, Notation, Outcome};
use crate::phutball::model::SCORE_PER_LOGIT;
use crate::phutball::{Move, Options, Phutball, Player, Position, Size, Weights};
use crate::runtime::Limits;
use crate::search::{Favourites, Ordering, Picker, Searchable};
use crate::train::arithmetic::sigmoid;
use crate::train::learner::TrainingGame;

/// Each board, with its games in 13: mostly the two usual ones, and enough others to learn what
/// the edges mean. The total is a prime, so that the games held out are of every size.
const SIZES: [((u64, u64), usize); 4] = [((19, 15), 9), ((19, 19), 2), ((15, 11), 1), ((13, 7), 1)];
const MAX_PLIES: usize = 160;

/// How often another move replaces the best. The search asks mostly about positions that follow
/// a poor move, so the net has to have seen some.
const EXPLORATION: f64 = 0.12;

/// How much of a position's target comes from later in the game, rather than from its own search.
const LAMBDA: f32 = 0.7;

#[derive(Clone)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) best: Move,
    /// The mover's chance of winning.
    pub(super) target: f32,
    /// In a lost position the best move only delays, which is nothing to imitate.
    pub(super) is_lost: bool,
}

impl Sample {
    pub(super) fn line(&self, rules: &Phutball) -> String {
        let Self { position, best, target, is_lost } = self;
        let (setup, best) = (rules.setup(position), rules.write_move(position, best));
        format!("{setup}\t{best}\t{target}\t{is_lost}\n")
    }

    pub(super) fn read(line: &str, rules: &Phutball) -> Option<Self> {
        let [setup, best, target, is_lost] = Vec::from_iter(line.split('\t')).try_into().ok()?;
        let position = rules.position(&setup.parse().ok()?).ok()?;
        let best = rules.parse_move(&position, best).ok()?;
        Some(Self { position, best, target: target.parse().ok()?, is_lost: is_lost.parse().ok()? })
    }
}

/// A player for each of 13 games, by the [`SIZES`].
pub(super) fn boards(weights: &Weights) -> Vec<Player> {
    let sizes = SIZES.into_iter().flat_map(|(size, games)| std::iter::repeat_n(size, games));
    let boards = sizes.filter_map(|(rows, columns)| {
        let rules = Phutball::new(Size::new(rows, columns).ok()?, Options::default()).ok()?;
        Some(Player::new(rules, weights.clone()))
    });
    boards.collect()
}

pub(super) fn game(play: TrainingGame<Player>) -> Vec<Sample> {
    let TrainingGame { player, nodes, searcher, random, control } = play;
    let game = &player.rules;
    let mut history = History::new(game.start());
    let spread = random.random_range(2..=6);
    for _ in 0..random.random_range(1..=2 * spread) {
        let opening = random_move(game, history.position(), spread, random);
        opening.iter().for_each(|mv| history.play(game, mv));
    }
    // What came later says something of a position only if the game went on with its best move.
    let (mut samples, mut followed) = (Vec::new(), Vec::new());
    while history.outcome(game).is_none() && samples.len() < MAX_PLIES {
        let found =
            searcher.run(game, player, &history, Limits::nodes(nodes), control, &mut |_| ());
        let (score, best) = (found.lines[0].score, found.lines[0].moves[0].clone());
        let position = *history.position();
        let explores = score.win_in().is_none() && random.random_bool(EXPLORATION);
        let other = explores.then(|| stray_move(player, &position, random)).flatten();
        let other = other.filter(|other| *other != best);
        history.play(game, other.as_ref().unwrap_or(&best));
        followed.push(other.is_none());
        let target = sigmoid(score.value() as f32 / SCORE_PER_LOGIT as f32);
        let is_lost = score.win_in().is_some_and(|plies| plies < 0);
        samples.push(Sample { position, best, target, is_lost });
    }
    let mut later = (history.outcome(game) == Some(Outcome::Draw)).then_some(0.5);
    for (sample, followed) in samples.iter_mut().zip(followed).rev() {
        if let Some(later) = later.filter(|_| followed) {
            sample.target += LAMBDA * (1.0 - later - sample.target);
        }
        later = Some(sample.target);
    }
    samples
}

/// Mostly a move that the search would try early, and at times any near the ball.
fn stray_move(
    player: &Player,
    position: &Position,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Move> {
    if random.random_ratio(1, 6) {
        return random_move(&player.rules, position, 4, random);
    }
    let (glance, ordering) =
        (player.survey(position, 1, 1, &mut Default::default()), Ordering::new());
    let mut picker = player.picker(position, &glance, Favourites::NONE);
    std::iter::from_fn(|| picker.next(&ordering)).find(|_| random.random_ratio(1, 5))
}

/// A placement or a jump that ends within `spread` of the ball, and does not end the game.
fn random_move(
    game: &Phutball,
    position: &Position,
    spread: u32,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Move> {
    let near = |mv: &Move| game.distance_from_ball(position, mv) <= spread;
    let goes_on = |mv: &Move| !mv.is_jump() || game.outcome(&game.play(position, mv)).is_none();
    let mut moves: Vec<Move> =
        game.moves(position).take(400).filter(near).filter(goes_on).collect();
    (!moves.is_empty()).then(|| moves.swap_remove(random.random_range(0..moves.len())))
}
