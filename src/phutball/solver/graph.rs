//! The positions that are being searched. Any of them may be forgotten at any time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;

use super::estimate::Cost;
use super::pitch::{Play, ProverPosition, Turn};
use crate::runtime::hash;

/// Estimates of the work to prove the attacker's win, and to see the attempt fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

impl Numbers {
    pub(super) const PROVED: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    /// The attempt is given up, which proves nothing.
    pub(super) const FAILED: Self = Self { proof: f32::INFINITY, disproof: 0.0 };

    /// The numbers of a position that has not been searched.
    pub(super) fn of(cost: Cost) -> Self {
        match cost {
            0.0 => Self::PROVED,
            f32::INFINITY => Self::FAILED,
            _ => {
                // Lemmas are shared, so a proof grows more slowly than its tree.
                let cost = cost.min(70.0);
                Self { proof: (0.4 * cost).exp(), disproof: (-0.15 * cost).exp() }
            }
        }
    }

    /// The numbers of the mover's own aim, from the attacker's; or back again.
    pub(super) fn seen_by(self, turn: Turn) -> Self {
        match turn {
            Turn::Attacker => self,
            Turn::Defender => Self { proof: self.disproof, disproof: self.proof },
        }
    }

    pub(super) fn is_possible(self) -> bool {
        [Self::PROVED, Self::FAILED].contains(&self)
            || [self.proof, self.disproof].iter().all(|number| (1e-30..=1e30).contains(number))
    }

    pub(super) fn is_settled(self) -> bool {
        self.proof == 0.0 || self.disproof == 0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) play: Play,
    /// As they were when the move was last searched.
    pub(super) numbers: Numbers,
}

/// An edge that a thread is searching now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) edge: u32,
    pub(super) thread: u32,
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) edges: Vec<Edge>,
    pub(super) busy: smallvec::SmallVec<[Claim; 2]>,
    /// The positions visited from here.
    pub(super) work: u32,
    /// How many lemmas of its shelf are known not to fit.
    pub(super) checked: u32,
}

impl Node {
    /// Takes the result of a thread's search of an edge, unless another has settled it meanwhile.
    pub(super) fn release(&mut self, claim: Claim, found: Numbers) {
        self.busy.retain(|other| *other != claim);
        let numbers = &mut self.edges[claim.edge as usize].numbers;
        if !numbers.is_settled() {
            *numbers = found;
        }
    }
}

pub(super) type Shared = Arc<Mutex<Node>>;

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct ProofGraph<const W: usize> {
    shards: Vec<Mutex<AHashMap<ProverPosition<W>, Shared>>>,
    bytes: AtomicU64,
}

impl<const W: usize> ProofGraph<W> {
    const SHARDS: usize = 256;
    /// A node, its slot in a table that is half full, and what the allocator adds.
    const NODE_BYTES: usize =
        2 * size_of::<(ProverPosition<W>, Shared)>() + size_of::<Mutex<Node>>() + 48;

    pub(super) fn new() -> Self {
        let shards = std::iter::repeat_with(Mutex::default).take(Self::SHARDS).collect();
        Self { shards, bytes: AtomicU64::new(0) }
    }

    fn shard(
        &self,
        state: &ProverPosition<W>,
    ) -> MutexGuard<'_, AHashMap<ProverPosition<W>, Shared>> {
        let key =
            state.men.0.iter().fold(state.ball.into(), |key: u64, word| key.rotate_left(7) ^ word);
        lock(&self.shards[hash::slot(hash::mix(key), Self::SHARDS)])
    }

    fn weight(node: &Node) -> u64 {
        (Self::NODE_BYTES + node.edges.capacity() * size_of::<Edge>()) as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    pub(super) fn get(&self, state: &ProverPosition<W>) -> Option<Shared> {
        self.shard(state).get(state).cloned()
    }

    /// Adds a node, unless another thread has just done so.
    pub(super) fn insert(&self, state: &ProverPosition<W>, mut node: Node) -> Shared {
        node.edges.shrink_to_fit();
        let mut shard = self.shard(state);
        Arc::clone(shard.entry(*state).or_insert_with(|| {
            self.bytes.fetch_add(Self::weight(&node), Relaxed);
            Arc::new(Mutex::new(node))
        }))
    }

    pub(super) fn extend(&self, node: &mut Node, edges: &[Edge]) {
        let before = Self::weight(node);
        node.edges.reserve_exact(edges.len());
        node.edges.extend_from_slice(edges);
        self.bytes.fetch_add(Self::weight(node) - before, Relaxed);
    }

    pub(super) fn remove(&self, state: &ProverPosition<W>, node: &Node) {
        if self.shard(state).remove(state).is_some() {
            let less = |bytes: u64| Some(bytes.saturating_sub(Self::weight(node)));
            let _ = self.bytes.fetch_update(Relaxed, Relaxed, less);
        }
    }

    /// Visits every node, while no search runs.
    pub(super) fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&ProverPosition<W>, &Node) -> Result<(), E>,
    ) -> Result<(), E> {
        self.shards.iter().try_for_each(|shard| {
            lock(shard).iter().try_for_each(|(state, node)| visit(state, &lock(node)))
        })
    }

    /// Takes back all that rests on lemmas, some of which have been forgotten.
    pub(super) fn reopen(&self) {
        for shard in &self.shards {
            for node in lock(shard).values() {
                let mut node = lock(node);
                node.checked = 0;
                let proved = node.edges.iter_mut().filter(|edge| edge.numbers == Numbers::PROVED);
                proved.for_each(|edge| edge.numbers = Numbers::of(1.0));
            }
        }
    }

    /// Forgets the nodes that took least work until `bytes` hold the rest, while no search runs.
    pub(super) fn shrink_to(&self, bytes: u64) {
        let mut least_work = if bytes == 0 { u64::MAX } else { 2 };
        while self.bytes() > bytes {
            let mut kept = 0;
            for shard in &self.shards {
                let mut shard = lock(shard);
                shard.retain(|_, node| {
                    let node = lock(node);
                    let stays = u64::from(node.work) >= least_work;
                    kept += if stays { Self::weight(&node) } else { 0 };
                    stays
                });
                shard.shrink_to_fit();
            }
            self.bytes.store(kept, Relaxed);
            least_work = least_work.saturating_mul(2);
        }
    }
}
