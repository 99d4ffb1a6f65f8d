//! Plays a match's games side by side, and counts each as it ends.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::referee::Referee;
use super::schedule::Fixture;
use super::seat::{Failure, Seat};
use super::{Design, Error, FinishedGame, GameResult, Plan, Standings, scoresheet};
use crate::engine::{self, Board};
use crate::openings::Opening;
use crate::protocol::Log;
use crate::record::Record;
use crate::runtime::Control;
use crate::search::STACK_BYTES;

/// A scheduler signals the engines as well as the runner, and an engine may die first. A forfeit
/// waits this long, so that it is not saved if the match turns out to be stopping.
const SIGNAL_GRACE: Duration = Duration::from_millis(60);

/// How often the wait for a game looks whether the match has been stopped.
const POLL: Duration = Duration::from_millis(25);

impl Plan {
    /// Plays until the match is over or `control` is stopped, and gives `on_game` each game as it
    /// ends, with the standings so far. Games that are under way at a stop are dropped.
    pub fn play(
        &self,
        control: &Control,
        mut on_game: impl FnMut(&Record, &Standings),
    ) -> Result<Standings, Error> {
        let mut standings = self.blank_standings()?;
        self.resume(&mut standings, control, &|_| (), &mut |game, so_far| {
            on_game(&game.record, so_far);
            Ok::<_, Error>(())
        })?;
        Ok(standings)
    }

    /// Plays the games that `standings` lacks, until the match is over, `control` is stopped or
    /// `on_game` fails. `on_warning` is told once of each setting or rule that an outside engine
    /// has no option for.
    pub fn resume<E: From<Error>>(
        &self,
        standings: &mut Standings,
        control: &Control,
        on_warning: &(dyn Fn(&str) + Sync),
        on_game: &mut dyn FnMut(&FinishedGame, &Standings) -> Result<(), E>,
    ) -> Result<(), E> {
        if standings.is_complete() {
            return Ok(());
        }
        self.check_memory()?;
        let (feed, queue) = mpsc::channel();
        let queue = &Mutex::new(queue);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let (deal, given) =
            (&self.deck.dealer(&self.variant, self.seed), Mutex::new(HashSet::new()));
        let warn = &|warning: String| {
            if given.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
                on_warning(&warning);
            }
        };
        let started = Vec::from_iter(self.entrants.iter().map(|_| AtomicBool::new(false)));
        let (halt, (sender, finished)) = (&control.child(), mpsc::channel());
        let seats = |table: usize| {
            self.entrants.iter().zip(&started).map(move |(entrant, has_started)| Seat {
                entrant,
                seated: None,
                plan: self,
                control: halt,
                has_started,
                warn,
                log: self.log.as_ref().map(|log| log.of(format!("{}[{table}]", entrant.name))),
                game: 0,
            })
        };
        // The first game starts two engines. A third must not be found broken hours later.
        for mut seat in seats(0).filter(|seat| self.entrants.len() > 2 && seat.entrant.is_outside())
        {
            let start = Board::start(&self.variant).map_err(Error::from)?;
            if let Err(Failure::Failed(error)) = seat.get_ready(&start) {
                return Err(error.into());
            }
        }
        thread::scope(|scope| {
            let spawned = (1..=self.concurrency).try_for_each(move |table| {
                let sender = sender.clone();
                let work = move || {
                    let mut seats = Vec::from_iter(seats(table));
                    // Nothing would come of the games that this thread has been given.
                    let _halt = StopOnDrop(halt);
                    while let Some(fixture) = next()
                        && !halt.is_stopped()
                        && let Some(game) = play(self, fixture, deal, &mut seats, halt).transpose()
                        && sender.send(game).is_ok()
                    {}
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
            });
            // The scope waits for the games, so they must also stop if `on_game` panics.
            let (feed, _halt) = (feed, StopOnDrop(halt));
            spawned.map_err(Error::Threads)?;
            let (mut agenda, mut under_way) = (standings.agenda(), 0);
            while !standings.is_test_over {
                let mut unplayed = agenda.by_ref().filter(|it| !standings.results.contains_key(it));
                // More are handed out than can be played, so that none waits while a game is saved.
                while under_way < 4 * self.concurrency
                    && let Some(fixture) =
                        unplayed.next().and_then(|it| standings.schedule.fixture(it))
                {
                    under_way += usize::from(feed.send(fixture).is_ok());
                }
                if under_way == 0 && standings.is_complete() {
                    break;
                } else if under_way == 0 {
                    agenda = standings.agenda();
                } else if let Ok(game) = finished.recv_timeout(POLL) {
                    let game = game?;
                    under_way -= 1;
                    standings.add(game.result.clone()).map_err(Error::Plan)?;
                    on_game(&game, standings)?;
                    self.log.iter().try_for_each(Log::check).map_err(Error::Log)?;
                } else if halt.is_stopped() {
                    break;
                }
            }
            Ok(())
        })
    }
}

struct StopOnDrop<'a>(&'a Control);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Plays one game of the schedule, again if a forfeit is to be replayed.
fn play(
    plan: &Plan,
    fixture: Fixture,
    deal: impl Fn(u64) -> Result<Opening, engine::Error>,
    players: &mut [Seat],
    halt: &Control,
) -> Result<Option<FinishedGame>, Error> {
    // In a large round robin, idle engines would hold far more memory than those at play.
    let idle = players.iter_mut().enumerate().filter(|(at, _)| !fixture.engines.contains(at));
    idle.for_each(|(_, player)| player.seated = None);
    let opening = deal(fixture.round)?;
    let board = opening.board(&plan.variant)?;
    let mut rivals = players.get_disjoint_mut(fixture.engines).expect("no engine meets itself");
    let (mut replayed, mut replays) = (Vec::new(), [0; 2]);
    loop {
        for player in &mut rivals {
            player.game = fixture.number;
            player.note(format_args!("game {} begins", fixture.number));
        }
        let limits = rivals.each_ref().map(|player| player.entrant.limits);
        let mut referee = Referee::new(plan, board.clone(), limits);
        let Some(termination) = referee.play(&mut rivals)? else { return Ok(None) };
        let Referee { board, mut record, stats, .. } = referee;
        let result = GameResult {
            game: fixture.number,
            rung: matches!(plan.design, Design::Rate(_)).then_some(fixture.pairing),
            fingerprint: Some(termination.fingerprint(&board)),
            termination,
            plies: board.played().len() as u32,
            stats,
            replayed,
        };
        rivals[0].note(format_args!("game {} ends: {}", result.game, result.termination));
        scoresheet::tag(&mut record, &result, &board, &opening.name, &rivals);
        if let Some(offender) = result.termination.offender().map(|side| side as usize) {
            // An engine that has misbehaved may be in any state, so it starts afresh.
            rivals[offender].seated = None;
            thread::sleep(SIGNAL_GRACE);
            if halt.is_stopped() {
                return Ok(None);
            }
            if replays[offender] < rivals[offender].entrant.replays {
                replays[offender] += 1;
                replayed = [result.replayed, vec![result.termination]].concat();
                continue;
            }
        }
        return Ok(Some(FinishedGame { result, record }));
    }
}
