//! Principal variation search, with quiescence below depth zero.

use super::busy::Busy;
use super::limits::NodeCounter;
use super::path::Path;
use super::table::{Bound, TranspositionTable};
use super::{
    Favourites, Futility, MAX_PLY, MoveKey, Ordering, Picker, Root, Score, Searchable, Selection,
    Status,
};
use crate::game::Game;
use crate::runtime::cpu::Cpu;

/// How many of the moves that failed before a cut-off are debited for it.
const FAILURES_KEPT: usize = 16;

/// With this much depth left, as at the root, a move is checked exactly before it is trusted.
const DEPTH_TO_CHECK: i32 = 8;

/// With less depth left, a move takes too little work to be worth claiming.
const DEPTH_TO_SHARE: i32 = 3;

/// Keeps the entries of the selective search away from the exhaustive one.
const EXHAUSTIVE_SALT: u64 = 0x6a09_e667_f3bc_c908;

/// Scores outside `alpha..beta` need only be bounds.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) fn full() -> Self {
        Self { alpha: -Score::INFINITE, beta: Score::INFINITE }
    }

    /// Asks only whether a move beats `alpha`.
    #[inline(always)]
    fn null(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha.plus(1) }
    }

    #[inline(always)]
    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline(always)]
    fn is_open(self) -> bool {
        self.alpha.plus(1) < self.beta
    }
}

/// One thread's search.
pub(super) struct Worker<'a, G: Game, P: Searchable<G>> {
    pub(super) game: &'a G,
    pub(super) player: &'a P,
    pub(super) counter: NodeCounter<'a>,
    pub(super) ordering: Ordering,
    /// The best line from each ply.
    pub(super) variations: Vec<Vec<G::Move>>,
    /// The score of `variations[0]`, which stays valid if the search is then cut short.
    pub(super) root_score: Score,
    pub(super) root_move: MoveKey,
    /// A move that wins at once.
    pub(super) root_win: Option<G::Move>,
    /// Root moves that better lines have already taken.
    pub(super) excluded: Vec<G::Move>,
    /// The only root moves to search, or all if it is empty.
    pub(super) only: Vec<G::Move>,
    pub(super) scratch: P::Scratch,
    table: &'a TranspositionTable,
    busy: Option<&'a Busy>,
    salt: u64,
    pub(super) path: Path,
    killers: [MoveKey; MAX_PLY + 1],
    /// Counts the draws that held only on the path that found them.
    path_draws: u64,
    exhaustive: bool,
    cpu: Cpu,
}

impl<'a, G: Game, P: Searchable<G>> Worker<'a, G, P> {
    pub(super) fn new(
        game: &'a G,
        player: &'a P,
        &Root { history, only }: &Root<G>,
        table: &'a TranspositionTable,
        busy: Option<&'a Busy>,
        counter: NodeCounter<'a>,
        scratch: P::Scratch,
    ) -> Self {
        let path = Path::new(game, history);
        Self {
            game,
            player,
            counter,
            ordering: Ordering::new(),
            variations: vec![Vec::new(); MAX_PLY + 1],
            root_score: Score::DRAW,
            root_move: MoveKey::NONE,
            root_win: None,
            excluded: Vec::new(),
            only: only.to_vec(),
            scratch,
            table,
            busy,
            salt: path.salt() ^ player.salt(),
            path,
            killers: [MoveKey::NONE; MAX_PLY + 1],
            path_draws: 0,
            exhaustive: false,
            cpu: Cpu::detect(),
        }
    }

    /// An exhaustive search asks only for proofs: it reduces, prunes and evaluates nothing.
    pub(super) fn set_exhaustive(&mut self, exhaustive: bool) {
        self.exhaustive = exhaustive;
        self.salt =
            self.path.salt() ^ self.player.salt() ^ if exhaustive { EXHAUSTIVE_SALT } else { 0 };
    }

    /// The score is meaningless if the counter has expired.
    pub(super) fn search_root(&mut self, root: &G::Position, depth: i32, window: Window) -> Score {
        self.variations[0].clear();
        if !self.counter.admit() {
            return Score::DRAW;
        }
        if let Some(mv) = self.root_win.clone().filter(|_| self.excluded.is_empty()) {
            self.root_score = Score::win(1);
            self.variations[0].push(mv);
            return self.root_score;
        }
        self.only.sort_by_key(|mv| self.player.move_key(mv) != self.root_move);
        let survey = self.player.survey(root, 0, depth, &mut self.scratch);
        self.expand(root, &survey, self.root_move, depth, 0, window)
    }

    /// Settles a position below the root if it can. Most are leaves, so this part is inlined
    /// into the parent's loop, and only those with moves to search cost a call.
    #[inline(always)]
    fn visit(
        &mut self,
        position: &G::Position,
        mut depth: i32,
        ply: usize,
        window: Window,
    ) -> Score {
        let open = window.is_open();
        if open {
            self.variations[ply].clear();
        }
        if !self.counter.admit() {
            return Score::DRAW;
        }
        let mover = self.game.side_to_move(position);
        if self.path.is_repetition(ply) || self.path.is_stalled(ply) {
            self.path_draws += 1;
            let outcome = self.game.outcome(position);
            return outcome.map_or(Score::DRAW, |end| Score::of_outcome(end, mover, ply));
        }
        // Nothing here can beat a faster win that is already known.
        if window.alpha >= Score::win(ply) {
            return Score::win(ply);
        }
        if window.beta <= Score::loss(ply) {
            return Score::loss(ply);
        }
        // This comes before the table, whose entry is meanwhile on its way from memory.
        if depth > 0 && !(open || self.exhaustive || window.beta.counts_plies()) {
            match self.player.futility(position, depth, window.beta, &mut self.scratch) {
                Some(Futility::Cutoff(score)) => return score,
                Some(Futility::Reduce(plies)) => depth = (depth - plies).max(0),
                None => {}
            }
        }
        let mut best_move = MoveKey::NONE;
        if depth > 0
            && let Some(entry) = self.table.probe(self.path.key(ply) ^ self.salt)
        {
            best_move = MoveKey(entry.best_move);
            if !open
                && let Some(score) = entry.cutoff(depth, ply, window.alpha, window.beta)
                && self.path.leaves_time_for(score, ply)
            {
                return score;
            }
        }
        if depth <= 0
            && !self.exhaustive
            && let Some(value) = self.player.recall(position, &self.scratch)
        {
            return value;
        }
        if depth >= self.player.habits().too_deep_to_guess
            && best_move == MoveKey::NONE
            && !self.exhaustive
        {
            depth -= 1;
        }
        let survey = self.player.survey(position, ply, depth, &mut self.scratch);
        match self.player.status(position, &survey, depth) {
            Status::Over(outcome) => Score::of_outcome(outcome, mover, ply),
            Status::Decided(outcome) => Score::of_decided(outcome, mover, ply),
            Status::Wins(mv) => {
                if open {
                    self.variations[ply].push(mv);
                }
                Score::win(ply + 1)
            }
            status if ply < MAX_PLY && (depth > 0 || status == Status::Forced) => {
                self.expand(position, &survey, best_move, depth, ply, window)
            }
            _ if self.exhaustive => Score::DRAW,
            _ => self.player.evaluate(position, &survey, &mut self.scratch),
        }
    }

    #[inline(always)]
    fn expand(
        &mut self,
        position: &G::Position,
        survey: &P::Survey,
        best_move: MoveKey,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Score {
        self.cpu.run(
            #[inline(always)]
            || self.search_moves(position, survey, best_move, depth, ply, window),
        )
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        survey: &P::Survey,
        mut best_move: MoveKey,
        depth: i32,
        ply: usize,
        mut window: Window,
    ) -> Score {
        let game = self.game;
        let open = window.is_open();
        let path_draws_before = self.path_draws;
        let favourites = Favourites { hash_move: best_move, killer: self.killers[ply] };
        let mut picker = self.player.picker(position, survey, favourites);
        let mut best = -Score::INFINITE;
        let mut bound = Bound::Upper;
        let mut failures = [MoveKey::NONE; FAILURES_KEPT];
        let mut searched = 0;
        let busy = self.busy.filter(|_| depth >= DEPTH_TO_SHARE);
        // Moves that another thread was searching, for when the list has ended.
        let (mut postponed, mut is_listing) = (Vec::new(), true);
        loop {
            let place = searched + postponed.len();
            let mut listed = None;
            if is_listing {
                listed = self.next_move(&mut picker, place, depth, ply, open, best);
                is_listing = listed.is_some();
            }
            let Some((mv, left, reduction)) = listed.or_else(|| postponed.pop()) else { break };
            if searched == 0 && depth > 1 {
                for listed in picker.listed() {
                    self.table.prefetch(game.key(&game.play(position, listed)) ^ self.salt);
                }
            }
            let child = game.play(position, &mv);
            let (key, busy) = (game.key(&child), busy.filter(|_| searched > 0 && is_listing));
            if busy.is_some_and(|busy| !busy.claim(key)) {
                postponed.push((mv, left, reduction));
                continue;
            }
            self.path.enter(ply + 1, key, game.is_irreversible(position, &mv));
            let mut score = self.search_child(&child, left, reduction, ply + 1, window, searched);
            busy.inspect(|busy| busy.release(key));
            if P::OVERLOOKS_WINS && score > window.alpha && (ply == 0 || depth >= DEPTH_TO_CHECK) {
                score = self.checked(score, &child, ply + 1);
            }
            if self.counter.is_expired {
                return Score::DRAW;
            }
            best = best.max(score);
            let tried = self.player.move_key(&mv);
            if score > window.alpha {
                (best_move, bound, window.alpha) = (tried, Bound::Exact, score);
                if open {
                    self.adopt(mv, score, ply);
                }
                if score >= window.beta {
                    bound = Bound::Lower;
                    break;
                }
            }
            if searched < FAILURES_KEPT {
                failures[searched] = tried;
            }
            searched += 1;
        }
        // A stalemate that the game's `outcome` forgot. No window holds an infinite score.
        if ply > 0 && best == -Score::INFINITE {
            return Score::DRAW;
        }
        if best.is_loss()
            && self.path.has_repeated()
            && let Some(mv) = self.saving_repetition(position, survey, ply)
        {
            best = Score::DRAW;
            self.path_draws += 1;
            if open && best > window.alpha {
                self.variations[ply + 1].clear();
                self.adopt(mv, best, ply);
            }
        }
        if depth > 0 && ply > 0 {
            if bound == Bound::Lower {
                let failures = &failures[..searched.min(FAILURES_KEPT)];
                let bonus = self.player.habits().record_step * depth * depth;
                self.ordering.reward(game.side_to_move(position), best_move, failures, bonus);
                self.killers[ply] = best_move;
            }
            // A draw by repetition would not hold on another path to this position.
            if self.path_draws != path_draws_before && (best == Score::DRAW || self.exhaustive) {
                bound = Bound::Unknown;
            }
            let key = self.path.key(ply) ^ self.salt;
            self.table.store(key, best_move, best.pack(ply), depth, bound);
        }
        best
    }

    /// The move to search after `place` others, which have given `best`. With it come the depth
    /// that is left below it, and the plies by which its first search is reduced.
    #[inline(always)]
    fn next_move(
        &self,
        picker: &mut impl Picker<G::Move>,
        place: usize,
        depth: i32,
        ply: usize,
        open: bool,
        best: Score,
    ) -> Option<(G::Move, i32, i32)> {
        let is_wanted = |mv: &G::Move| ply > 0 || !self.excluded.contains(mv);
        // Given moves bypass the picker, which leaves out some that are legal.
        if ply == 0 && !self.only.is_empty() {
            let given = self.only.iter().filter(|mv| is_wanted(mv)).nth(place)?;
            return Some((given.clone(), depth - 1, 0));
        }
        let mv = loop {
            let mv = picker.next(&self.ordering)?;
            if is_wanted(&mv) {
                break mv;
            }
        };
        // While every move so far loses, none may be left out: the loss would be unproven.
        let selective = !(best.is_loss() || self.exhaustive && depth > 0);
        match picker.select(depth, place as u32, open) {
            Selection::Stop if selective => None,
            Selection::Reduce(plies) if selective => Some((mv, depth - 1, plies)),
            Selection::Extend if !self.exhaustive => Some((mv, depth, 0)),
            _ => Some((mv, depth - 1, 0)),
        }
    }

    /// The child's score for its parent. Any but the first is expected to fail, so it is searched
    /// cheaply, and again with more depth and then a wider window only while it keeps succeeding.
    #[inline(always)]
    fn search_child(
        &mut self,
        child: &G::Position,
        depth: i32,
        mut reduction: i32,
        ply: usize,
        window: Window,
        searched: usize,
    ) -> Score {
        let mut scouting = searched > 0 && window.is_open();
        loop {
            let asked = if scouting { window.null() } else { window };
            let score = -self.visit(child, depth - reduction, ply, asked.for_opponent());
            if score <= window.alpha || self.counter.is_expired {
                return score;
            } else if reduction >= self.player.habits().great_reduction {
                reduction /= 2;
            } else if reduction > 0 {
                reduction = 0;
            } else if scouting {
                scouting = false;
            } else {
                return score;
            }
        }
    }

    /// The parent's `score` for a move to `child`, or a loss if the search overlooked a win there.
    #[inline(never)]
    fn checked(&mut self, score: Score, child: &G::Position, ply: usize) -> Score {
        if self.counter.is_expired || self.path.is_repetition(ply) {
            return score;
        }
        let reply = self.counter.lend(|it| self.player.winning_move(child, &mut self.scratch, it));
        let Ok(Some(reply)) = reply.inspect_err(|_| self.counter.expire()) else { return score };
        self.variations[ply] = vec![reply];
        Score::loss(ply + 1)
    }

    /// A move that would lose, were it not the third occurrence of a position.
    #[cold]
    pub(super) fn saving_repetition(
        &self,
        position: &G::Position,
        survey: &P::Survey,
        ply: usize,
    ) -> Option<G::Move> {
        self.player.losing_moves(position, survey).find(|mv| {
            self.path.is_seen_twice(self.game.key(&self.game.play(position, mv)))
                && !(ply == 0 && (self.excluded.contains(mv) || !self.only.is_empty()))
        })
    }

    /// Makes `mv`, with the line below it, the best line from `ply`.
    fn adopt(&mut self, mv: G::Move, score: Score, ply: usize) {
        let (above, below) = self.variations.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(mv);
        above[ply].append(&mut below[0]);
        if ply == 0 {
            self.root_score = score;
        }
    }
}
