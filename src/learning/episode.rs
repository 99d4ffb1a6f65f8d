//! One game in its own types. A step makes no text, and keeps no `Board` up to date.

use std::sync::Arc;

use crate::engine::playable::Playable;
use crate::engine::{Board, Move};
use crate::game::{ActionSet, History, Outcome, Side, Stepwise};
use crate::runtime::cpu::prefetch;

#[derive(Clone)]
pub(super) struct Episode<G: Playable> {
    pub game: Arc<G>,
    pub history: History<G>,
    pub outcome: Option<Outcome>,
    /// None once the game is over or cut short.
    pub legal: Option<ActionSet>,
    so_far: Option<G::Move>,
    /// The actions so far, which in a large batch stay in the cache as moves would not.
    taken: Vec<u16>,
    plies: usize,
    max_plies: usize,
    start: Arc<Shown<G::Position>>,
    shown: Option<Box<Shown<G::Position>>>,
}

/// The game as far as anyone has asked to see it.
#[derive(Clone)]
struct Shown<P> {
    board: Board,
    at: P,
    actions: usize,
}

impl<G: Playable + Stepwise> Episode<G> {
    pub fn new(game: G, board: Board, start: G::Position, max_plies: usize) -> Self {
        let mut episode = Self {
            game: Arc::new(game),
            history: History::new(start.clone()),
            outcome: None,
            legal: None,
            so_far: None,
            taken: Vec::new(),
            plies: 0,
            max_plies,
            start: Arc::new(Shown { board, at: start, actions: 0 }),
            shown: None,
        };
        episode.find_actions();
        episode
    }

    pub fn restart(&mut self) {
        (self.so_far, self.shown, self.plies) = (None, None, 0);
        self.history.restart(self.start.at.clone());
        self.taken.clear();
        self.find_actions();
    }

    /// Starts to fetch the memory that the next action will write.
    pub fn prefetch(&self) {
        self.taken.last().into_iter().for_each(prefetch);
        self.history.earlier().last().into_iter().for_each(prefetch);
    }

    /// Takes an action that is known to be legal.
    pub fn act(&mut self, action: usize) {
        let (game, at) = (&*self.game, self.history.position());
        self.taken.push(action as u16);
        match game.extend(at, self.so_far.take().as_ref(), action) {
            (mv, false) => self.so_far = Some(mv),
            (mv, true) => {
                // What came before cannot count for a draw, so it need not be indexed.
                if game.is_irreversible(at, &mv) {
                    self.history.restart(game.play(at, &mv));
                } else {
                    self.history.play(game, &mv);
                }
                self.plies += 1;
            }
        }
        self.find_actions();
    }

    fn find_actions(&mut self) {
        self.outcome = self.history.outcome(&self.game);
        let goes_on = self.outcome.is_none() && self.plies < self.max_plies;
        self.legal =
            goes_on.then(|| self.game.actions(self.history.position(), self.so_far.as_ref()));
    }

    pub fn observe(&self, viewer: Side, planes: &mut [i8]) {
        let shape = self.game.shape();
        self.game.marks(self.history.position(), self.so_far.as_ref(), viewer, |point, plane| {
            planes[shape.turned(point, viewer) * shape.planes + plane] = 1;
        });
    }

    pub fn board(&mut self) -> &Board {
        let shown = self.shown.get_or_insert_with(|| Box::new((*self.start).clone()));
        let (Shown { board, at, actions }, mut so_far) = (&mut **shown, None);
        for (count, &action) in (*actions + 1..).zip(&self.taken[*actions..]) {
            let (mv, is_whole) = self.game.extend(at, so_far.take().as_ref(), action.into());
            if !is_whole {
                so_far = Some(mv);
                continue;
            }
            board.push(&self.game.typed_move(at, &mv)).expect("legal actions make a legal move");
            (*at, *actions) = (self.game.play(at, &mv), count);
        }
        board
    }

    pub fn move_so_far(&self) -> Option<Move> {
        Some(self.game.typed_move(self.history.position(), self.so_far.as_ref()?))
    }

    pub fn actions_for(&self, target: &Move) -> Option<Vec<usize>> {
        let (game, at) = (&*self.game, self.history.position());
        let (mut so_far, mut actions) = (self.so_far.clone(), Vec::new());
        let mut options = self.legal.clone()?;
        loop {
            let (action, mv, is_whole) = options.iter().find_map(|action| {
                let (mv, is_whole) = game.extend(at, so_far.as_ref(), action);
                let path = game.action(at, &mv);
                let rest = target.path().strip_prefix(path.points())?;
                (rest.is_empty() || !is_whole).then_some((action, mv, is_whole))
            })?;
            actions.push(action);
            if is_whole {
                return Some(actions);
            }
            options = game.actions(at, Some(so_far.insert(mv)));
        }
    }
}
