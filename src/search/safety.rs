//! The move to play if there is no time to search. It takes a win in one, and allows none if that
//! can be avoided. The search replaces it only by moves that it has checked as exactly.

use super::negamax::Worker;
use super::{Favourites, Findings, Ordering, Picker, Score, Searchable, Status};
use crate::game::{Game, Outcome};
use crate::runtime::{Budget, Control, Stop};

/// So many moves are tried whatever the limits: more than any board has placements.
const MOVES_TO_TRY: u32 = 1024;

impl<G: Game, P: Searchable<G>> Worker<'_, G, P> {
    /// The findings before any search, and whether there is more than one move.
    pub(super) fn first_impression(&mut self, root: &G::Position) -> (Findings<G::Move>, bool) {
        let (player, limits) = (self.player, self.counter.shared.limits.for_checking());
        let unstoppable = Control::default();
        let grace = || Budget::new(&unstoppable, limits);
        let survey = player.survey(root, 0, 0, &mut self.scratch);
        if !self.only.is_empty() {
            return self.first_of_given(root, &survey, grace());
        }
        let win = match player.status(root, &survey, 0) {
            Status::Wins(mv) => Ok(Some(mv)),
            _ => self.winning_move(root, &mut grace()),
        };
        if let Ok(Some(mv)) = win {
            self.root_win = Some(mv.clone());
            return (Findings::new(Score::win(1), Some(mv)), true);
        }
        let favourites = Favourites::NONE;
        let mut picker = player.picker(root, &survey, favourites);
        let (first, second) = (picker.next(&self.ordering), picker.next(&self.ordering));
        let (has_choice, mut picker) = (second.is_some(), player.picker(root, &survey, favourites));
        let (mv, is_settled) = match self.safe_move(root, |it| picker.next(it), grace()) {
            Ok(safe) => (safe.or_else(|| self.saving_repetition(root, &survey, 0)).or(first), true),
            Err(doubtful) => (Some(doubtful), false),
        };
        let mut findings = Findings::new(player.evaluate(root, &survey, &mut self.scratch), mv);
        findings.unchecked = win.is_err() || !is_settled;
        (findings, has_choice)
    }

    /// The same when only some moves may be played.
    fn first_of_given(
        &mut self,
        root: &G::Position,
        survey: &P::Survey,
        grace: Budget,
    ) -> (Findings<G::Move>, bool) {
        let (game, has_choice) = (self.game, self.only.len() > 1);
        let win = Some(Outcome::Win(game.side_to_move(root)));
        self.root_win =
            self.only.iter().find(|mv| game.outcome(&game.play(root, mv)) == win).cloned();
        if self.root_win.is_some() {
            return (Findings::new(Score::win(1), self.root_win.clone()), has_choice);
        }
        let mut moves = self.only.clone().into_iter();
        let safe = self.safe_move(root, |_| moves.next(), grace);
        let unchecked = safe.is_err();
        let mv = safe.unwrap_or_else(Some).or_else(|| self.only.first().cloned());
        let score = self.player.evaluate(root, survey, &mut self.scratch);
        (Findings { unchecked, ..Findings::new(score, mv) }, has_choice)
    }

    /// The first move that does not lose at once, or as an error the one at which the limits ended.
    fn safe_move(
        &mut self,
        root: &G::Position,
        mut next: impl FnMut(&Ordering) -> Option<G::Move>,
        mut grace: Budget,
    ) -> Result<Option<G::Move>, G::Move> {
        let mut tried = 0u32;
        while let Some(mv) = next(&self.ordering) {
            tried = tried.saturating_add(1);
            if tried > MOVES_TO_TRY && !self.counter.admit() {
                return Err(mv);
            }
            match self.has_won(&self.game.play(root, &mv), &mut grace) {
                Ok(true) => {}
                Ok(false) => return Ok(Some(mv)),
                Err(_) => return Err(mv),
            }
        }
        Ok(None)
    }

    /// Whether the side to move has been given the game, or can take it at once.
    fn has_won(&mut self, position: &G::Position, grace: &mut Budget) -> Result<bool, Stop> {
        let game = self.game;
        Ok(match game.outcome(position) {
            Some(outcome) => outcome == Outcome::Win(game.side_to_move(position)),
            None if self.path.is_seen_twice(game.key(position)) => false,
            None => self.winning_move(position, grace)?.is_some(),
        })
    }

    /// What `grace` does not settle is asked again, at the search's own cost.
    fn winning_move(
        &mut self,
        at: &G::Position,
        grace: &mut Budget,
    ) -> Result<Option<G::Move>, Stop> {
        let mut ask = |budget: &mut Budget| self.player.winning_move(at, &mut self.scratch, budget);
        ask(grace).or_else(|_| self.counter.lend(ask))
    }
}
