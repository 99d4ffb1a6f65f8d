//! Plays a match's games side by side, and counts each as it ends.

use std::collections::HashSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::player::Player;
use super::schedule::Fixture;
use super::{Error, GameResult, Plan, Standings, referee, scoresheet};
use crate::game::NotationError;
use crate::openings::Opening;
use crate::record::Record;
use crate::runtime::Control;
use crate::search::STACK_BYTES;

/// How often the caller's control is looked at.
const POLL: Duration = Duration::from_millis(20);

/// A scheduler signals the engines as well as the runner, and an engine may die first. A forfeit
/// waits this long, so that it is not saved if the match turns out to be stopping.
const SIGNAL_GRACE: Duration = Duration::from_millis(60);

/// A game that has ended.
pub struct Finished {
    pub result: GameResult,
    pub record: Record,
}

/// Plays the games of `plan` that `standings` lacks, until the match is over, `control` is stopped
/// or `on_game` fails. `on_warning` is told once of each setting or rule that an outside engine has
/// no option for.
pub fn run<E: From<Error>>(
    plan: &Plan,
    standings: &mut Standings,
    control: &Control,
    on_warning: &(dyn Fn(&str) + Sync),
    on_game: &mut dyn FnMut(&Finished, &Standings) -> Result<(), E>,
) -> Result<(), E> {
    if standings.is_complete() {
        return Ok(());
    }
    plan.check_memory()?;
    let schedule = standings.manifest().schedule();
    let played: HashSet<u64> = standings.results().map(|result| result.game).collect();
    let queue = &Mutex::new(schedule.fixtures().filter(|game| !played.contains(&game.number)));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let (deal, given) = (&plan.deck.dealer(&plan.variant, plan.seed), Mutex::new(HashSet::new()));
    let warn = &|warning: String| {
        if given.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
            on_warning(&warning);
        }
    };
    let (halt, (sender, finished)) = (&Control::default(), mpsc::channel());
    thread::scope(|scope| {
        let spawned = (0..plan.concurrency).try_for_each(move |_| {
            let sender = sender.clone();
            let work = move || {
                let mut players: Vec<_> =
                    plan.entrants.iter().map(|entrant| Player::new(entrant, warn)).collect();
                while !halt.is_stopped()
                    && let Some(fixture) = next()
                    && let Some(game) = play(plan, fixture, deal, &mut players, halt).transpose()
                    && sender.send(game).is_ok()
                {}
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
        });
        // The scope waits for the games, so they must also stop if `on_game` panics.
        let _halt = StopOnDrop(halt);
        spawned.map_err(Error::Threads)?;
        while !standings.is_complete() {
            if control.is_stopped() {
                halt.stop();
            }
            let game = match finished.recv_timeout(POLL) {
                Ok(game) => game?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            standings.add(game.result.clone()).map_err(Error::Plan)?;
            on_game(&game, standings)?;
        }
        Ok(())
    })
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
    deal: impl Fn(u64) -> Result<Opening, NotationError>,
    players: &mut [Player],
    halt: &Control,
) -> Result<Option<Finished>, Error> {
    // In a large round robin, idle engines would hold far more memory than those at play.
    let idle = players.iter_mut().enumerate().filter(|(at, _)| !fixture.engines.contains(at));
    idle.for_each(|(_, player)| player.dismiss());
    let opening = deal(fixture.round)?;
    let board = opening.board(&plan.variant)?;
    let (mut replayed, mut replays) = (Vec::new(), [0; 2]);
    loop {
        let rivals = players.get_disjoint_mut(fixture.engines).expect("no engine meets itself");
        let Some(played) = referee::play(plan, &board, rivals, halt)? else { return Ok(None) };
        if let Some(offender) = played.verdict.offender().map(|side| side as usize) {
            thread::sleep(SIGNAL_GRACE);
            if halt.is_stopped() {
                return Ok(None);
            }
            if replays[offender] < plan.entrants[fixture.engines[offender]].replays {
                replays[offender] += 1;
                replayed.push(played.verdict);
                continue;
            }
        }
        let record = scoresheet::record(plan, fixture, &opening.name, &played, &replayed);
        let result = GameResult {
            game: fixture.number,
            verdict: played.verdict,
            plies: played.board.played().len() as u32,
            effort: played.effort,
            replayed,
        };
        return Ok(Some(Finished { result, record }));
    }
}
