//! A pebble game as TOML, and its positions and moves as text.

use serde::Deserialize;
use toml::Spanned;

use super::{Jump, PebblePosition, Pebbles};
use crate::game::NotationError;
use crate::pegs::notation::{comma_separated, parse_numbers};
use crate::pegs::source::{List, TomlText};
use crate::pegs::{Error, Move};
use crate::text::excerpt;

const MAX_NODES: u64 = 1_000_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PebbleFields {
    nodes: Spanned<i64>,
    start: List,
    target: Spanned<i64>,
    rules: Vec<List>,
}

impl Pebbles {
    /// Reads a game with the keys `nodes`, `start`, `target` and `rules`.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let source = TomlText(text);
        let fields: PebbleFields = source.parse()?;
        let nodes = source.number("nodes", &fields.nodes, 1..=MAX_NODES)? as usize;
        let target = source.number("target", &fields.target, 1..=nodes as u64)? as usize - 1;
        let bad_start = |cause| source.fault(fields.start.span(), format!("`start`: {cause}"));
        let start = distinct_nodes(fields.start.get_ref(), nodes).map_err(bad_start)?;
        if start.contains(&target) {
            return Err(bad_start(format!("node {} is the target", target + 1)));
        }
        let rules = (1..).zip(&fields.rules).map(|(number, listed): (u32, &List)| {
            let bad_rule = |cause| source.fault(listed.span(), format!("rule {number}: {cause}"));
            match distinct_nodes(listed.get_ref(), nodes).map_err(bad_rule)?[..] {
                [from, over, to] => Ok(Jump { from, over, to }),
                ref other => Err(bad_rule(format!("it needs 3 nodes, not {}", other.len()))),
            }
        });
        Ok(Self { nodes, start, target, rules: rules.collect::<Result<_, _>>()? })
    }

    /// Reads the nodes that hold a pebble, such as `1,2`.
    pub fn parse_position(&self, text: &str) -> Result<PebblePosition, NotationError> {
        let (listed, side) = parse_numbers(text, "pebble")?;
        let bad = |cause| NotationError::position(format!("`{}`", excerpt(text)), cause);
        let (nodes, pebbles) =
            (distinct_nodes(&listed, self.nodes).map_err(bad)?, self.start.len());
        if nodes.len() != pebbles {
            return Err(bad(format!("the game has {pebbles} pebbles, not {}", nodes.len())));
        }
        Ok(PebblePosition::new(&nodes, side))
    }

    /// The nodes that hold a pebble, in rising order.
    pub fn write_position(&self, position: &PebblePosition) -> String {
        comma_separated(position.nodes.iter().map(|node| node + 1))
    }

    /// The legal move whose rule has this number.
    pub fn parse_move(&self, position: &PebblePosition, text: &str) -> Result<Move, NotationError> {
        let mv = Move::parse(text, self.rules.len())?;
        if position.holds(self.target) {
            return Err(NotationError::game_over(text));
        }
        let Some(node) = position.obstacle(self.rules[mv.index()]) else { return Ok(mv) };
        let holding = if position.holds(node) { "already has a" } else { "has no" };
        Err(NotationError::illegal(text, format!("node {} {holding} pebble", node + 1)))
    }
}

fn distinct_nodes(listed: &[i64], nodes: usize) -> Result<Vec<usize>, String> {
    let mut seen = std::collections::BTreeSet::new();
    let checked = listed.iter().map(|&node| {
        if !(1..=nodes as i64).contains(&node) {
            Err(format!("node {node} is not between 1 and {nodes}"))
        } else if !seen.insert(node) {
            Err(format!("node {node} is named twice"))
        } else {
            Ok(node as usize - 1)
        }
    });
    checked.collect()
}
