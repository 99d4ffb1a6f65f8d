//! How time is shared: among the moves of a game, and among the kinds of work within one move.

use std::time::Duration;

use super::{Clock, Limits};

/// Kept back from a game clock. A move may pass through two processes and several threads, and on
/// a busy machine each may wait for a core.
const RESERVE: Duration = Duration::from_millis(300);
/// Time for a few plies, which are far better than a blind move.
const LEAST: Duration = Duration::from_millis(1);
/// A clock is spent as if it had to last only so many more moves.
const MOVES_TO_PLAN_FOR: u32 = 20;
/// The same, in a game that is decided early.
const FEWER_MOVES_TO_PLAN_FOR: u32 = 12;
/// In less time than this a build of tables might never get any further.
const WORTH_A_BUILD: Duration = Duration::from_millis(500);
/// More than one thread searches in an opening of checkers, so that doubt goes against the book.
const NODES_A_MICROSECOND: u128 = 10;
/// The hardest of 80,000 random Phutball boards took a third of this to check for a win in one.
const NODES_TO_CHECK: u64 = 20_000;
/// Twice what that board took. A safe move is worth overrunning a shorter limit than this.
const LEAST_TO_CHECK: Duration = Duration::from_millis(50);

impl Clock {
    /// A move's usual share, and the most that it may take.
    fn shares(self) -> (Duration, Duration) {
        let spare = self.remaining.saturating_sub(RESERVE);
        // All that is spent within the reserve. It is less than the increment, so the clock recovers.
        let trickle = (self.remaining - spare) / 100 + self.increment / 2;
        let moves = self.moves_to_go.map_or(MOVES_TO_PLAN_FOR, |moves| moves.clamp(1, 40) + 1);
        let most = (spare / 2).saturating_add(trickle).min(self.remaining / 2).max(LEAST);
        let usual = (spare / moves).saturating_add(trickle).clamp(LEAST, most);
        (usual, usual.saturating_mul(3).min(most))
    }
}

impl Limits {
    /// When a search stops, whatever it is doing.
    pub(crate) fn deadline(self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.map(|clock| clock.shares().1)).min()
    }

    /// An iteration takes about as long as all before it, so none starts after half the share.
    pub(crate) fn has_time_for_another_depth(self, elapsed: Duration) -> bool {
        self.clock.is_none_or(|clock| elapsed < clock.shares().0 / 2)
    }

    /// What is left after so much time and so many nodes.
    pub(crate) fn less(mut self, elapsed: Duration, nodes: u64) -> Self {
        self.time = self.time.map(|time| time.saturating_sub(elapsed));
        self.nodes = self.nodes.map(|most| most.saturating_sub(nodes));
        if let Some(clock) = &mut self.clock {
            clock.remaining = clock.remaining.saturating_sub(elapsed);
        }
        self
    }

    /// One of so many `parts` of the time and the nodes.
    pub(crate) fn share(self, parts: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        Self { time: self.time.map(|time| time / parts), nodes, ..self }
    }

    /// The same, with at most so many nodes.
    pub(crate) fn capped(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |most| most.min(nodes))), ..self }
    }

    /// For a second look: four times the time or nodes, or two more plies.
    pub(crate) fn harder(self) -> Self {
        Self {
            time: self.time.map(|time| time.saturating_mul(4)),
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(4)),
            depth: self.depth.map(|depth| depth.saturating_add(2)),
            ..self
        }
    }

    /// For a game that is decided early.
    pub(crate) fn front_loaded(mut self) -> Self {
        if let Some(clock) = &mut self.clock {
            clock.moves_to_go.get_or_insert(FEWER_MOVES_TO_PLAN_FOR);
        }
        self
    }

    /// For a position with one move, where the search only finds a score to report.
    pub(crate) fn for_only_move(self) -> Self {
        Self { time: self.time.map(|time| time / 16), ..self }
    }

    /// What is granted before the search, once to find a win in one and once to allow none.
    pub(crate) fn for_checking(self) -> Self {
        let of_time = self.time.map(|time| (time / 2).max(LEAST_TO_CHECK));
        let time = of_time.into_iter().chain(self.clock.map(|clock| clock.remaining / 4)).min();
        Self { time, ..Self::nodes(NODES_TO_CHECK) }
    }

    /// Keeps one hard check from holding up a search to a depth for ever.
    pub(crate) fn most_nodes_to_check(self) -> u64 {
        self.depth.map_or(u64::MAX, |depth| NODES_TO_CHECK << depth.min(32))
    }

    /// For working out a move from endgame tables, which leaves something for a search.
    pub(crate) fn for_tables(self) -> Self {
        let of_clock = self.clock.map(|clock| clock.shares().0 / 2);
        let time = self.time.map(|time| time / 4 * 3).into_iter().chain(of_clock).min();
        Self { time, nodes: self.nodes.map(|nodes| nodes / 4 * 3), ..Self::default() }
    }

    /// The time for building tables before a single search, which on a clock is none.
    pub(crate) fn for_building_tables(self) -> Option<Duration> {
        let is_hurried = self.clock.is_some() || self.time.is_some_and(|it| it < WORTH_A_BUILD);
        if is_hurried { Some(Duration::ZERO) } else { self.for_tables().time }
    }

    /// The most nodes that `threads` can search in a move's usual time, if there is such a time.
    pub(crate) fn most_nodes_in_time(self, threads: usize) -> Option<u64> {
        let time = self.time.into_iter().chain(self.clock.map(|clock| clock.shares().0)).min()?;
        let nodes = time.as_micros() * NODES_A_MICROSECOND * threads as u128;
        Some(nodes.min(self.nodes.unwrap_or(u64::MAX).into()) as u64)
    }

    /// The megabytes of table that one thread can fill before the deadline.
    pub(crate) fn fillable_megabytes(self) -> Option<u128> {
        self.deadline().map(|time| time.as_millis() / 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// The clock after each move of a player who always runs to the deadline, and is `lag` late.
    fn worst_game(mut clock: Clock, lag: Duration, moves: usize) -> Vec<Duration> {
        let mut play = |number| {
            let taken = Limits::clock(clock).front_loaded().deadline().unwrap() + lag;
            assert!(taken < clock.remaining, "the flag falls at move {number}");
            clock.remaining = clock.remaining - taken + clock.increment;
            clock.remaining
        };
        (1..=moves).map(&mut play).collect()
    }

    #[test]
    fn a_move_gets_a_twentieth_of_the_spare_time_and_half_the_increment() {
        let clock = Clock::new(ms(60_300), ms(1000));
        assert_eq!(clock.shares(), (ms(3503), ms(10_509)));
        assert!(Limits::clock(clock).has_time_for_another_depth(ms(1751)));
        assert!(!Limits::clock(clock).has_time_for_another_depth(ms(1752)));
    }

    #[test]
    fn the_last_move_before_more_time_takes_at_most_half_of_the_clock() {
        let clock = Clock { moves_to_go: Some(1), ..Clock::new(ms(10_000), ms(60_000)) };
        assert_eq!(clock.shares(), (ms(5000), ms(5000)));
    }

    #[test]
    fn an_increment_keeps_a_pause_in_hand_for_ever() {
        for (start, increment) in [(1000, 10), (10_000, 100), (60_000, 1000), (300, 30)] {
            let clocks = worst_game(Clock::new(ms(start), ms(increment)), ms(1), 1000);
            assert!(clocks.iter().all(|&left| left > ms(10)), "{start}+{increment}");
        }
    }

    #[test]
    fn sudden_death_lasts_a_long_game() {
        for start in [1000, 60_000, 600_000] {
            worst_game(Clock::new(ms(start), ms(0)), Duration::from_micros(100), 60);
        }
    }

    #[test]
    fn the_check_of_a_move_outlasts_a_short_limit_but_not_the_clock() {
        let on_clock = Limits::clock(Clock::new(ms(40), ms(0)));
        let limits = [Limits::time(ms(1)), Limits::time(ms(120)), on_clock];
        assert_eq!(limits.map(|it| it.for_checking().time), [50, 60, 10].map(|it| Some(ms(it))));
    }

    #[test]
    fn an_empty_clock_still_allows_a_look() {
        assert_eq!(Limits::clock(Clock::new(ms(0), ms(0))).deadline(), Some(LEAST));
    }
}
