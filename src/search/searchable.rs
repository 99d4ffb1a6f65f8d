//! What the search wants to know about a game, beyond its rules.

use super::{Favourites, MoveKey, Ordering, Score};
use crate::game::{Game, Outcome};
use crate::runtime::{Budget, Stop};

/// All that the search can be told of the game `G`. Games outside this crate tell it less,
/// through [`Evaluate`](super::Evaluate), so that this trait can change with the search.
pub(crate) trait Searchable<G: Game>: Sync {
    /// What one look at a position finds, kept so that the other methods need not look again.
    type Survey;
    /// What one thread's evaluations hand on to each other, to save work.
    type Scratch: Default + Send;

    /// Whether a survey may overlook a win in one, which [`Searchable::winning_move`] then finds.
    const OVERLOOKS_WINS: bool = false;

    /// Mixed into table keys, to keep apart scores that rest on different knowledge.
    fn salt(&self) -> u64 {
        0
    }

    /// The scratch of a helper thread, which may share with the main thread's what is costly.
    fn helper_scratch(&self, _main: &Self::Scratch) -> Self::Scratch {
        Self::Scratch::default()
    }

    fn habits(&self) -> Habits {
        Habits::PLAIN
    }

    /// Looks at a position that lies `ply` moves from the root, with `depth` still to search.
    fn survey(
        &self,
        position: &G::Position,
        ply: usize,
        depth: i32,
        scratch: &mut Self::Scratch,
    ) -> Self::Survey;

    /// Decides exactly whether a move wins at once, and takes the nodes spent out of the budget.
    fn winning_move(
        &self,
        _position: &G::Position,
        _scratch: &mut Self::Scratch,
        _budget: &mut Budget,
    ) -> Result<Option<G::Move>, Stop> {
        Ok(None)
    }

    /// An estimate for the side to move, in a game that is not over.
    fn evaluate(
        &self,
        position: &G::Position,
        survey: &Self::Survey,
        scratch: &mut Self::Scratch,
    ) -> Score;

    /// What may be saved of a search to `depth` that asks only whether the score reaches `beta`.
    /// It is asked before anything else, and must be `None` if the game is over.
    fn futility(
        &self,
        _position: &G::Position,
        _depth: i32,
        _beta: Score,
        _scratch: &mut Self::Scratch,
    ) -> Option<Futility> {
        None
    }

    /// What [`Searchable::evaluate`] gave for this position, if it was quiet and is remembered.
    fn recall(&self, _position: &G::Position, _scratch: &Self::Scratch) -> Option<Score> {
        None
    }

    /// Whether the position is decided, and if not, whether its evaluation can be trusted.
    /// `depth` is what remains to be searched, and goes below zero in quiescence.
    fn status(&self, position: &G::Position, survey: &Self::Survey, depth: i32) -> Status<G::Move>;

    /// The moves to search, the most promising first. It must give every move but those of
    /// [`Searchable::losing_moves`].
    fn picker<'a>(
        &'a self,
        position: &'a G::Position,
        survey: &'a Self::Survey,
        favourites: Favourites,
    ) -> impl Picker<G::Move>;

    /// The moves that the picker leaves out, because one that it gives is provably as good. The
    /// search still looks whether any of them draws by repetition.
    fn losing_moves(
        &self,
        _position: &G::Position,
        _survey: &Self::Survey,
    ) -> impl Iterator<Item = G::Move> {
        std::iter::empty()
    }

    /// A short name for the move, by which the picker can know it again.
    fn move_key(&self, mv: &G::Move) -> MoveKey;
}

/// Ways of searching that suit some players and not others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// Half the width of the first window tried around the last depth's score.
    pub(crate) aspiration: i32,
    /// A move that succeeds though reduced by this many plies first gets only half of them back.
    pub(crate) great_reduction: i32,
    /// With this much depth, a position for which the table has no move is searched a ply less.
    pub(crate) too_deep_to_guess: i32,
    /// How fast a move's record changes: by this much, times the square of the depth.
    pub(crate) record_step: i32,
}

impl Habits {
    pub(crate) const PLAIN: Self = Self {
        aspiration: 25,
        great_reduction: i32::MAX,
        too_deep_to_guess: i32::MAX,
        record_step: 16,
    };
}

/// What a glance at a position saves of its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Futility {
    /// All of it: the position is taken to be worth this, which is enough for the mover.
    Cutoff(Score),
    /// This many plies.
    Reduce(i32),
}

/// What kind of position the search has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status<M> {
    /// The game has ended.
    Over(Outcome),
    /// The result is known, but not how long it takes.
    Decided(Outcome),
    /// This move ends the game with a win for the mover.
    Wins(M),
    /// Something must be played out first, so the search goes on past its depth.
    Forced,
    /// The evaluation can be trusted.
    Quiet,
}

/// Hands out the moves of one position, each only when it is asked for.
pub(crate) trait Picker<M> {
    /// The next move. Each call does a bounded amount of work, so a search can always stop.
    fn next(&mut self, ordering: &Ordering) -> Option<M>;

    /// The moves that it has listed, if it keeps a short list. The search fetches their table
    /// entries from memory all at once, instead of waiting for each in turn.
    fn listed(&self) -> &[M] {
        &[]
    }

    /// How thoroughly to search the move just given, after `searched` others, at a node that is
    /// on the principal variation or not.
    fn select(&self, _depth: i32, _searched: u32, _is_principal: bool) -> Selection {
        Selection::Full
    }
}

/// How thoroughly a move deserves to be searched. The search overrules this where a proof needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// To the full depth.
    Full,
    /// One ply deeper.
    Extend,
    /// With this many plies less, unless it then looks best.
    Reduce(i32),
    /// Not at all, and no later move either.
    Stop,
}
