//! What is asked: a position, its rules, and what its history forbids.

use std::fmt;
use std::io::{self, Read, Write};

use ahash::AHashMap;

use super::Problem;
use super::record::{read, read_position, read_rules, write_rules};
use crate::game::{Game, Notation, NotationError, Outcome};
use crate::phutball::{Options, Phutball, Position, Setup};
use crate::runtime::Shard;
use crate::store::{self, ContainerReader, Writer};

pub(super) struct PosedProblem<const W: usize> {
    pub(super) game: Phutball<W>,
    pub(super) position: Position<W>,
    /// The other positions that have occurred twice, so that reaching one draws. A win never needs
    /// to visit a position twice, so the rest of the history does not matter.
    pub(super) drawn: Vec<Position<W>>,
    pub(super) has_occurred_twice: bool,
    pub(super) outcome: Option<Outcome>,
}

impl<const W: usize> PosedProblem<W> {
    pub(super) fn new(problem: &Problem) -> Result<Self, NotationError> {
        let game = Phutball::new(problem.start.size(), problem.rules)?;
        let mut position = game.position(&problem.start)?;
        let mut visits = AHashMap::from([(position, 1)]);
        let mut drawn = Vec::new();
        for setup in &problem.played {
            position = game.position(setup)?;
            let count = visits.entry(position).or_insert(0);
            *count += 1;
            drawn.extend((*count == 2).then_some(position));
        }
        drawn.retain(|earlier| *earlier != position);
        let outcome = game.outcome(&position).or((visits[&position] > 2).then_some(Outcome::Draw));
        Ok(Self { game, position, drawn, has_occurred_twice: visits[&position] == 2, outcome })
    }

    /// A move as it is usually written, from any way of writing it.
    pub(super) fn move_text(&self, text: &str) -> Result<String, NotationError> {
        Ok(self.game.write_move(&self.position, &self.game.parse_move(&self.position, text)?))
    }

    pub(super) fn subject(&self, shard: Option<Shard>) -> Subject {
        let (position, rules) = (self.game.setup(&self.position), self.game.options);
        let mut drawn: Vec<_> = self.drawn.iter().map(|it| self.game.setup(it)).collect();
        drawn.extend((self.outcome == Some(Outcome::Draw)).then(|| position.clone()));
        Subject { position, rules, drawn, shard }
    }
}

/// What a checkpoint is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    position: Setup,
    rules: Options,
    drawn: Vec<Setup>,
    pub(super) shard: Option<Shard>,
}

impl Subject {
    /// A problem that asks the same. Its history is no game, but has each drawn position twice.
    pub(super) fn problem(&self) -> Problem {
        let twice = self.drawn.iter().flat_map(|drawn| [drawn, drawn]);
        let mut played: Vec<_> = twice.chain([&self.position]).cloned().collect();
        Problem { start: played.remove(0), rules: self.rules, played }
    }

    pub(super) fn write(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        out.text(&self.position.to_string())?;
        write_rules(self.rules, out)?;
        let [index, count] = self.shard.map_or([0; 2], |shard| [shard.index, shard.count]);
        out.bytes([index, count, self.drawn.len() as u32].map(u32::to_le_bytes).as_flattened())?;
        self.drawn.iter().try_for_each(|drawn| out.text(&drawn.to_string()))
    }

    pub(super) fn read(input: &mut ContainerReader<impl Read>) -> Result<Self, store::Error> {
        let (position, rules) = (read_position(input)?, read_rules(input)?);
        let (index, count) = (read(input, 4)?, read(input, 4)?);
        let shard = (index < count).then_some(Shard { index, count });
        let drawn = (0..read(input, 4)?).map(|_| read_position(input)).collect::<Result<_, _>>()?;
        Ok(Self { position, rules, drawn, shard })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` with {}", self.position, self.rules)?;
        self.drawn.iter().try_for_each(|drawn| write!(f, ", after `{drawn}` twice"))?;
        self.shard.map_or(Ok(()), |shard| write!(f, ", shard {shard}"))
    }
}
