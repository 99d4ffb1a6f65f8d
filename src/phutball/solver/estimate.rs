//! Guesses how large the proof of a position is. A guess orders the search and proves nothing.

use std::io::{self, Read, Write};
use std::sync::{Arc, LazyLock};

use rand_xoshiro::Xoshiro256PlusPlus;

use super::perceptron::{Input, Perceptron, Sums};
use super::pitch::{Pitch, Play, ProverPosition, Turn};
use super::survey::{Ends, Survey};
use super::view::{Anchor, CostView, EXTREMES, FEATURES, Features};
use crate::phutball::bits::Cell;
use crate::store::{self, ContainerReader, Format, Writer};

const COST_NET: Format = Format { tag: *b"PHUTCOST", name: "a Phutball cost net", version: 1 };

/// The natural logarithm of the size of a proof, counted as a tree. It is 0 when the attacker can
/// score at once, and infinite when the defender can.
pub(super) type Cost = f32;

const SCALE: Cost = 20.0;

/// A win that costs less takes only two or three moves.
const SLOW: Cost = 5.0;

/// If every direct attack costs more, there may be time to prepare one with a man farther off.
pub(super) const UNHURRIED: Cost = 8.0;

/// A cost as the networks learn it, from 0 to 1, so that a lost position has a target too.
pub(super) fn squashed(cost: Cost) -> f32 {
    1.0 - (-cost / SCALE).exp()
}

pub(super) fn unsquashed(target: f32) -> Cost {
    -SCALE * (1.0 - target).max(1e-6).ln()
}

/// A network has a head for each number of rows that the ball's best jump leaves to go.
const HEADS: usize = 6;

fn head<const W: usize>(survey: &Survey<W>) -> usize {
    usize::from(survey.extremes[0].to_go).clamp(1, HEADS) - 1
}

/// So many weights are stored as a byte each, and share a scale.
const GROUP: usize = 32;

/// A position, and the squashed cost that the net should give it.
pub(super) struct CostSample {
    turn: Turn,
    head: u8,
    features: Features,
    pub(super) target: f32,
}

impl CostSample {
    pub(super) fn new<const W: usize>(
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        survey: &Survey<W>,
    ) -> Self {
        let features = CostView::new(pitch, state.ball).all(state.men, survey);
        Self { turn: state.turn, head: head(survey) as u8, features, target: 0.0 }
    }
}

/// The neural net that tells the prover which moves to try first, on a board of any size.
#[derive(Clone)]
pub struct CostNet([Perceptron; 2]);

impl CostNet {
    fn zeroed() -> Self {
        Self(std::array::from_fn(|_| Perceptron::zeroed(FEATURES, HEADS)))
    }

    pub(super) fn random(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut net = Self::zeroed();
        net.0.iter_mut().for_each(|network| network.randomise(random));
        net
    }

    pub(super) fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<CostNet>> = LazyLock::new(|| {
            let file = include_bytes!("costs.bin");
            Arc::new(CostNet::read(&file[..]).expect("the built-in net is whole"))
        });
        Arc::clone(&NET)
    }

    /// Reads a file that [`CostNet::write`] made.
    pub fn read(input: impl Read) -> Result<Self, store::Error> {
        let mut input = COST_NET.open(input)?;
        let net = Self::read_weights(&mut input)?;
        input.finish().map(|()| net)
    }

    /// Writes the net as a file, with its weights rounded to a byte each.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = COST_NET.create(out)?;
        self.write_weights(&mut out)?;
        out.finish()
    }

    pub(super) fn read_weights(
        input: &mut ContainerReader<impl Read>,
    ) -> Result<Self, store::Error> {
        let mut net = Self::zeroed();
        let parts = net.0.iter_mut().flat_map(Perceptron::weights_mut);
        for group in parts.flat_map(|part| part.as_chunks_mut::<GROUP>().0) {
            let (mut scale, mut bytes) = ([0; 4], [0; GROUP]);
            input.bytes(&mut scale).and_then(|()| input.bytes(&mut bytes))?;
            let scale = Some(f32::from_le_bytes(scale)).filter(|scale| (0.0..1e3).contains(scale));
            let scale = scale.ok_or(store::Error::Damaged("a weight is impossible"))?;
            *group = bytes.map(|byte| f32::from(byte as i8) * scale);
        }
        Ok(net)
    }

    pub(super) fn write_weights(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        let parts = self.0.iter().flat_map(Perceptron::weights);
        parts.flat_map(|part| part.as_chunks::<GROUP>().0).try_for_each(|group| {
            let scale = group.iter().fold(0.0, |most, weight| weight.abs().max(most)) / 127.0;
            out.bytes(&f32::to_le_bytes(scale))?;
            out.bytes(&group.map(|weight| (weight / scale).round() as i8 as u8))
        })
    }

    pub(super) fn learn(&mut self, sample: &CostSample, rate: f32) {
        let CostSample { turn, head, ref features, target } = *sample;
        self.0[turn as usize].learn(features, head.into(), target, rate);
    }

    /// Prepares to judge the moves of `state`.
    pub(super) fn after<'a, const W: usize>(
        &'a self,
        pitch: &'a Pitch<W>,
        state: &'a ProverPosition<W>,
    ) -> Estimator<'a, W> {
        let passed = pitch.play(state, Play::PASS);
        let (network, view) = (&self.0[passed.turn as usize], CostView::new(pitch, state.ball));
        let mut ends = Ends::new();
        let survey = Survey::listing(pitch, &passed, |end| ends.push(*end));
        let mut features = Features::new();
        view.anchor(Anchor::Ball, state.ball, state.men, &mut features);
        view.stops(survey.stops, &mut features);
        let mut sums = [network.sums(&Input::whole(&features)); 4];
        for (bit, (anchor, end)) in [1, 2].into_iter().zip(EXTREMES.iter().zip(&survey.extremes)) {
            features.clear();
            view.anchor(*anchor, end.ball, end.men, &mut features);
            for kept in 0..bit {
                let input = Input { summed: &sums[kept], added: &features, removed: &[] };
                sums[kept | bit] = network.sums(&input);
            }
        }
        Estimator { pitch, state, network, view, survey, ends, sums }
    }
}

/// A placement changes few features, so it is judged by how it differs from a pass.
pub(super) struct Estimator<'a, const W: usize> {
    pitch: &'a Pitch<W>,
    state: &'a ProverPosition<W>,
    network: &'a Perceptron,
    view: CostView<'a, W>,
    survey: Survey<W>,
    ends: Ends<W>,
    /// After a pass. Bit 0 of the index includes the nearest extreme, and bit 1 the farthest.
    sums: [Sums; 4],
}

impl<const W: usize> Estimator<'_, W> {
    /// The cost of the position after `play`, which does not end the game.
    pub(super) fn cost(&self, play: Play) -> Cost {
        let Self { pitch, state, survey: passed, .. } = self;
        let settled = if state.turn == Turn::Defender { 0.0 } else { f32::INFINITY };
        let survey = match play.placement().filter(|&cell| !passed.stops.contains(cell)) {
            Some(_) if passed.scores => return settled,
            Some(cell) => passed.with_man(pitch, &self.ends, cell),
            None => Survey::listing(pitch, &pitch.play(state, play), |_| ()),
        };
        if survey.scores {
            return settled;
        }
        let logit = if let Some(cell) = play.placement() {
            self.after_placement(cell, &survey)
        } else {
            let next = pitch.play(state, play);
            let features = CostView::new(pitch, next.ball).all(next.men, &survey);
            self.network.logit(&Input::whole(&features), head(&survey))
        };
        SCALE * (1.0 + logit.clamp(-8.0, 6.0).exp()).ln()
    }

    /// The defender's placements that change no jump as yet, but look stronger than a pass. They
    /// matter only if the attacker is slow to punish a pass.
    pub(super) fn ambushes(&self, after_pass: Cost) -> impl Iterator<Item = (Play, Cost)> {
        let Self { pitch, state, survey, .. } = self;
        let is_slow = after_pass >= SLOW && after_pass.is_finite();
        let points = is_slow.then(|| survey.quiet_points(pitch, state).cells());
        let plays = points.into_iter().flatten().map(Play::place);
        plays.map(|play| (play, self.cost(play))).filter(move |&(_, cost)| cost > after_pass + 1.0)
    }

    #[inline(always)]
    fn after_placement(&self, cell: Cell, survey: &Survey<W>) -> f32 {
        let Self { view, state, survey: passed, .. } = self;
        let (mut added, mut removed, mut kept) = (Features::new(), Features::new(), 0);
        view.man(Anchor::Ball, state.ball, cell, &mut added);
        view.stops(survey.stops & !passed.stops, &mut added);
        if passed.stops.contains(cell) {
            view.stops(passed.stops & !survey.stops, &mut removed);
        }
        added.push(view.jumps(survey));
        for (index, anchor) in EXTREMES.into_iter().enumerate() {
            let (mut old, new) = (passed.extremes[index], &survey.extremes[index]);
            old.men.insert(cell);
            if (old.ball, old.men) == (new.ball, new.men) {
                kept |= 1 << index;
                view.man(anchor, new.ball, cell, &mut added);
            } else {
                view.anchor(anchor, new.ball, new.men, &mut added);
            }
        }
        let input = Input { summed: &self.sums[kept], added: &added, removed: &removed };
        self.network.logit(&input, head(survey))
    }
}
