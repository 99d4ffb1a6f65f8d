//! What a checkpoint keeps that only steers the search: the tuned net, and the numbers of the
//! positions that took most work.

use std::io::{self, Read, Write};
use std::sync::Arc;

use super::estimate::CostNet;
use super::graph::{Edge, Numbers};
use super::pitch::{Play, Turn};
use super::record::{LemmaMove, LemmaRecord, read, read_flag};
use super::search::{Prover, Width};
use crate::store::{self, ContainerReader, Error::Damaged, Writer};

/// A position is searched again, instead of being saved, if it took less work than this, or a
/// smaller part of the whole than one in so many.
const WORTH_SAVING: u64 = 32;
const PARTS: u64 = 4096;

/// A position's work and the numbers of its moves.
pub(super) struct SavedNode(LemmaRecord, u32, Vec<Edge>);

impl SavedNode {
    /// The next one, unless the list has ended.
    pub(super) fn read<const W: usize>(
        prover: &Prover<W>,
        input: &mut ContainerReader<impl Read>,
    ) -> Result<Option<Self>, store::Error> {
        /// More than any position is given.
        const MOST_EDGES: u32 = 100_000;
        if !read_flag(input)? {
            return Ok(None);
        }
        let record = LemmaRecord::read(prover.theory.pitch.game.size, input)?;
        let (work, count, mut edges) = (read(input, 4)?, read(input, 4)?, Vec::new());
        for _ in 0..count {
            let play = Play(input.number()?);
            let mut float = || read(input, 4).map(f32::from_bits);
            let numbers = Numbers { proof: float()?, disproof: float()? };
            if !numbers.is_possible() || count > MOST_EDGES {
                return Err(Damaged("a proof number is impossible"));
            }
            edges.push(Edge { play, numbers });
        }
        Ok(Some(Self(record, work, edges)))
    }
}

impl<const W: usize> Prover<W> {
    pub(super) fn write_hints(&self, nodes: u64, out: &mut Writer<impl Write>) -> io::Result<()> {
        let (pitch, is_tuned) = (&self.theory.pitch, !Arc::ptr_eq(&self.net, &CostNet::built_in()));
        out.bytes(&[self.width == Width::Full, self.is_exhausted, is_tuned].map(u8::from))?;
        if is_tuned {
            self.net.write_weights(out)?;
        }
        self.graph.try_for_each(|state, node| {
            if u64::from(node.work) < WORTH_SAVING.max(nodes / PARTS) {
                return Ok(());
            }
            let mut bytes = vec![1];
            pitch.pack(state, state.men, LemmaMove::Any).encode(pitch.game.size, &mut bytes);
            bytes.extend([node.work, node.edges.len() as u32].map(u32::to_le_bytes).as_flattened());
            for &Edge { play, numbers: Numbers { proof, disproof } } in &node.edges {
                bytes.extend(play.0.to_le_bytes());
                bytes.extend([proof, disproof].map(f32::to_le_bytes).as_flattened());
            }
            out.bytes(&bytes)
        })?;
        out.bytes(&[0])
    }

    pub(super) fn read_width(
        &mut self,
        input: &mut ContainerReader<impl Read>,
    ) -> Result<(), store::Error> {
        self.width = if read_flag(input)? { Width::Full } else { Width::Threats };
        read_flag(input).map(|flag| self.is_exhausted = flag)
    }

    /// Positions are passed over once they have filled `most_bytes`.
    pub(super) fn read_hints(
        &mut self,
        input: &mut ContainerReader<impl Read>,
        most_bytes: u64,
    ) -> Result<(), store::Error> {
        self.read_width(input)?;
        if read_flag(input)? {
            self.net = Arc::new(CostNet::read_weights(input)?);
        }
        while let Some(saved) = SavedNode::read(self, input)? {
            if self.graph.bytes() < most_bytes {
                self.restore(saved);
            }
        }
        Ok(())
    }

    /// The moves are listed afresh, and only a lemma shows that one is proved.
    fn restore(&self, SavedNode(record, work, mut saved): SavedNode) {
        let (state, _) = self.theory.pitch.unpack(&record);
        let Ok(mut node) = self.expand(&state) else { return };
        if state.turn == Turn::Attacker {
            let others = self.other_attacks(&state, &mut node);
            node.edges.extend(others);
        }
        saved.retain(|edge| edge.numbers != Numbers::PROVED);
        saved.sort_by_key(|edge| edge.play);
        for edge in node.edges.iter_mut().filter(|edge| !edge.numbers.is_settled()) {
            if let Ok(at) = saved.binary_search_by_key(&edge.play, |edge| edge.play) {
                edge.numbers = saved[at].numbers;
            }
        }
        node.work = work;
        self.graph.insert(&state, node);
    }
}
