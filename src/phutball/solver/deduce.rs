//! Makes new lemmas from old. Soundness rests on this file: the search only suggests what to try.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::export::Proof;
use super::graph::lock;
use super::journal::LemmaJournal;
use super::library::{Citation, Library};
use super::pattern::Pattern;
use super::pitch::{GLANCE, Landing, Pitch, Play, ProverPosition, Then};
use super::question::PosedProblem;
use super::record::{LemmaMove, Reference};
use super::survey::Survey;
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell, stepped};
use crate::phutball::board::hop;
use crate::store;

/// A position in which the defender has more distinct jumps than this is left unproved.
pub(super) const MOST_JUMPS: usize = 20_000;

/// Why the defender is not yet shown to lose.
pub(super) enum Gap {
    /// No lemma answers these moves.
    Open(Vec<Play>),
    /// The defender scores, or has too many jumps.
    Hopeless,
}

pub(super) struct Theory<const W: usize> {
    pub(super) pitch: Pitch<W>,
    pub(super) library: Library<W>,
    journal: Mutex<LemmaJournal>,
    /// The position that is to be proved.
    pub(super) root: ProverPosition<W>,
    /// Positions that would be drawn by repetition, and their mirror images. No lemma fits one.
    pub(super) drawn: Vec<ProverPosition<W>>,
}

impl<const W: usize> Theory<W> {
    pub(super) fn new(question: &PosedProblem<W>, attacker: Side) -> Self {
        let pitch = Pitch::new(question.game.clone(), attacker);
        let states = question.drawn.iter().map(|position| pitch.state(position));
        let drawn = states.flat_map(|state| [state, pitch.mirror(&state)]).collect();
        let journal = Mutex::new(LemmaJournal::new(pitch.game.size, attacker));
        Self {
            root: pitch.state(&question.position),
            pitch,
            library: Library::new(),
            journal,
            drawn,
        }
    }

    pub(super) fn journal(&self) -> MutexGuard<'_, LemmaJournal> {
        lock(&self.journal)
    }

    /// The proof of the root, if there is one.
    pub(super) fn proof(self, question: &PosedProblem<W>) -> Result<Option<Proof>, store::Error> {
        let (root, game) = (self.conclusion(), &question.game);
        let journal = self.journal.into_inner().unwrap_or_else(PoisonError::into_inner);
        let claim = (game.setup(&question.position), game.options, self.pitch.attacker);
        root.map(|root| Proof::new(journal, root, claim)).transpose()
    }

    /// The lemma that proves the root. Play from the oldest only meets older ones, so it never
    /// returns there.
    pub(super) fn conclusion(&self) -> Option<Citation> {
        self.library.oldest(&self.pitch, &self.root)
    }

    /// The lemma that answers `state`, on the attacker's turn, and adds least to `zone`.
    pub(super) fn answer(
        &self,
        state: &ProverPosition<W>,
        zone: Bits<W>,
    ) -> Option<(Citation, Pattern<W>)> {
        let known = self.library.best(&self.pitch, state, zone);
        let kept = self.pitch.canonical(state);
        let Some((play, needed)) = self.shot(&kept) else { return known };
        if known.is_some_and(|(_, pattern)| pattern.zone().len() <= needed.len()) {
            return known;
        }
        self.record(&kept, needed, play, &[])?;
        self.library.best(&self.pitch, state, zone)
    }

    /// The scoring jump that depends on the fewest points, and those points.
    pub(super) fn shot(&self, state: &ProverPosition<W>) -> Option<(Play, Bits<W>)> {
        let (mut best, mut left) = (None::<(Play, Bits<W>)>, GLANCE);
        self.pitch.walk(state, Some(self.pitch.attacker), |landing| {
            left -= 1;
            let scores = self.pitch.scorer(landing.ball) == Some(self.pitch.attacker);
            if scores {
                let zone = self.path(state, landing.play);
                if best.is_none_or(|(_, least)| zone.len() < least.len()) {
                    best = Some((landing.play, zone));
                }
            }
            match left {
                0 => Then::Stop,
                _ if scores => Then::TurnBack,
                _ => Then::JumpOn,
            }
        });
        best
    }

    /// The points on which a move of the attacker depends.
    fn path(&self, state: &ProverPosition<W>, play: Play) -> Bits<W> {
        let Pitch { game, attacker, steps, .. } = &self.pitch;
        let mut zone: Bits<W> = play.placement().into_iter().collect();
        let ProverPosition { mut men, mut ball, .. } = *state;
        let mut hops = play.hops().peekable();
        while let Some(direction) = hops.next() {
            let step = steps[direction];
            ball = hop(&mut men, ball, step, |man| zone.insert(man));
            // A man on the last landing does not matter if the ball would score over him too.
            let scores_anyway = hops.peek().is_none()
                && self.pitch.scorer(ball) == Some(*attacker)
                && !game.points.contains(stepped(ball, step))
                && game.may_land(stepped(ball, step), step, Some(*attacker));
            if game.points.contains(ball) && !scores_anyway {
                zone.insert(ball);
            }
        }
        zone
    }

    /// Records that `play` wins `state` for the attacker, if it scores or a lemma takes over.
    pub(super) fn attack(&self, state: &ProverPosition<W>, play: Play) -> Option<Citation> {
        let path = self.path(state, play);
        let next = self.pitch.play(state, play);
        if self.pitch.scorer(next.ball) == Some(self.pitch.attacker) {
            return self.record(state, path, play, &[]);
        }
        let (cited, rest) = self.library.best(&self.pitch, &next, path)?;
        self.record(state, path | rest.zone(), play, &[cited])
    }

    /// The placement, or the one of `jumps`, that leads into a lemma and has the smallest zone.
    pub(super) fn known_attack(
        &self,
        state: &ProverPosition<W>,
        jumps: impl Iterator<Item = Play>,
    ) -> Option<Play> {
        let Self { pitch, library, .. } = self;
        let vacant = pitch.vacant(state);
        let won = vacant & !library.uncovered(pitch, &pitch.play(state, Play::PASS), vacant);
        let sized = jumps.chain(won.cells().map(Play::place)).filter_map(|play| {
            let path = self.path(state, play);
            let (_, rest) = library.best(pitch, &pitch.play(state, play), path)?;
            Some(((path | rest.zone()).len(), play))
        });
        sized.min().map(|(_, play)| play)
    }

    /// The defender's moves after which no lemma fits and the attacker cannot score.
    fn open_defences(&self, state: &ProverPosition<W>, jumps: &[Landing<W>]) -> Vec<Play> {
        let (Self { pitch, library, .. }, passed) = (self, self.pitch.play(state, Play::PASS));
        let threat = self.answer(&passed, Bits::EMPTY);
        let points = threat.map_or(pitch.vacant(state), |(_, pattern)| pattern.vacant);
        let is_open = |play: &Play| {
            let next = pitch.play(state, *play);
            (play.placement().is_some() || !library.covers(pitch, &next, &mut 0))
                && Survey::of(pitch, &next).is_some()
        };
        pitch.plays(jumps, library.uncovered(pitch, &passed, points)).filter(is_open).collect()
    }

    /// Records that the defender loses `state`, if lemmas cover every move.
    pub(super) fn defend(&self, state: &ProverPosition<W>) -> Result<Citation, Gap> {
        let pitch = &self.pitch;
        let (jumps, complete) = pitch.jumps(state, MOST_JUMPS);
        let defender = Some(pitch.attacker.opponent());
        if !complete || jumps.iter().any(|jump| pitch.scorer(jump.ball) == defender) {
            return Err(Gap::Hopeless);
        }
        // Most calls end here, and are spared the choice of the best lemma for each move.
        let open = self.open_defences(state, &jumps);
        if !open.is_empty() {
            return Err(Gap::Open(open));
        }
        let mut zone = self.lookout(state.men, state.ball);
        for jump in &jumps {
            zone = zone | self.lookout(jump.men, jump.ball);
        }
        let mut cites = Vec::new();
        let mut cover = |play, zone: &mut Bits<W>| {
            let answer = self.answer(&pitch.play(state, play), *zone);
            let (cited, pattern) = answer.ok_or_else(|| Gap::Open(vec![play]))?;
            *zone = *zone | pattern.zone();
            if !cites.contains(&cited) {
                cites.push(cited);
            }
            Ok(pattern)
        };
        for jump in pitch.plays(&jumps, Bits::EMPTY) {
            cover(jump, &mut zone)?;
        }
        // A lemma that survives a pass answers a man on any point that it does not need vacant.
        let mut must_play = match cover(Play::PASS, &mut zone) {
            Ok(pattern) => pattern.vacant,
            Err(_) => {
                zone = pitch.game.points;
                pitch.vacant(state)
            }
        };
        while let Some(cell) = must_play.pop() {
            let pattern = cover(Play::place(cell), &mut zone)?;
            if !pattern.men.contains(cell) {
                must_play = must_play & pattern.vacant;
            }
        }
        self.record(state, zone, Play::PASS, &cites).ok_or(Gap::Hopeless)
    }

    /// The points that decide which hops the defender has from `ball`.
    fn lookout(&self, men: Bits<W>, ball: Cell) -> Bits<W> {
        let (game, defender) = (&self.pitch.game, Some(self.pitch.attacker.opponent()));
        let mut zone = Bits::EMPTY;
        if game.openings(&game.points, ball).is_empty() {
            return zone;
        }
        for step in self.pitch.steps {
            let mut cell = stepped(ball, step);
            if !game.points.contains(cell) || !game.may_land(stepped(cell, step), step, defender) {
                continue;
            }
            zone.insert(cell);
            while men.contains(cell) {
                cell = stepped(cell, step);
                zone.insert(cell);
            }
        }
        zone & game.points
    }

    /// Adds the lemma for a canonical `state`, with a zone that tells it from every drawn position.
    fn record(
        &self,
        state: &ProverPosition<W>,
        mut zone: Bits<W>,
        play: Play,
        cites: &[Citation],
    ) -> Option<Citation> {
        zone.remove(state.ball);
        while let Some(drawn) = self.fits_drawn(state, zone) {
            zone.insert((drawn.men & !state.men | state.men & !drawn.men).pop()?);
        }
        Some(self.enter(state, zone, self.pitch.action(play), cites))
    }

    /// A drawn position that agrees with `state` on `zone`.
    pub(super) fn fits_drawn(
        &self,
        state: &ProverPosition<W>,
        zone: Bits<W>,
    ) -> Option<&ProverPosition<W>> {
        let alike =
            |drawn: &&ProverPosition<W>| (drawn.ball, drawn.turn) == (state.ball, state.turn);
        self.drawn.iter().filter(alike).find(|drawn| Pattern::of(state.men, zone).fits(drawn.men))
    }

    /// Puts a lemma that is known to hold in the journal and the library.
    pub(super) fn enter(
        &self,
        state: &ProverPosition<W>,
        zone: Bits<W>,
        action: LemmaMove,
        cites: &[Citation],
    ) -> Citation {
        let mut record = self.pitch.pack(state, zone, action);
        record.cites.extend(cites.iter().map(|cited| cited.reference));
        let number = self.journal().push(&record);
        self.shelve(state, zone, number, cites)
    }

    /// Puts a lemma of the journal in the library.
    pub(super) fn shelve(
        &self,
        state: &ProverPosition<W>,
        zone: Bits<W>,
        number: u32,
        cites: &[Citation],
    ) -> Citation {
        let plies = 1 + cites.iter().map(|cited| cited.plies).max().unwrap_or(0);
        let lemma = Citation { reference: Reference::new(number, false), plies };
        self.library.add(&self.pitch, state, zone, lemma);
        lemma
    }
}
