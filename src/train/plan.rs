//! How much to train, and what each generation gives.

/// How much to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainingPlan {
    /// Decides every random choice.
    pub seed: u64,
    /// Rounds of playing and fitting.
    pub generations: u32,
    /// Games in each generation.
    pub games: u32,
    /// The search for each move, in the last generation. Earlier ones search less.
    pub nodes: u64,
    /// How many games are played at once.
    pub threads: usize,
}

impl TrainingPlan {
    /// The plan that made Phutball's built-in weights.
    pub const PHUTBALL: Self =
        Self { seed: 1, generations: 40, games: 6240, nodes: 450, threads: 1 };

    /// About as much as went into the built-in weights for checkers.
    pub const CHECKERS: Self =
        Self { seed: 1, generations: 12, games: 100_000, nodes: 1200, threads: 1 };

    /// The flags of `saltus train` that decide the weights.
    pub(super) fn flags(&self) -> String {
        let Self { generations, games, nodes, seed, .. } = self;
        format!("--generations {generations} --games {games} --nodes {nodes} --seed {seed}")
    }

    /// The share of the plan that is done with generation `number`.
    pub(super) fn progress(&self, number: u32) -> f32 {
        number as f32 / self.generations as f32
    }
}

/// The result of one round.
#[derive(Clone, Debug)]
pub struct Generation<W> {
    /// From 1.
    pub number: u32,
    /// The positions that its games added.
    pub positions: usize,
    /// On games that were not fitted.
    pub held_out: Loss,
    /// The weights so far.
    pub weights: W,
}

/// How well the weights predict a set of positions, if it had any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// The mean squared error in the chance of winning, a draw being half a win.
    pub value: Option<f64>,
    /// The mean cross-entropy of the search's move, in nats, where moves are learnt.
    pub policy: Option<f64>,
}
