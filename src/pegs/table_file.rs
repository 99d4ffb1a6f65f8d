//! A solution on disk: as a table to query later, and as CSV.

use std::io::{self, Read, Write};

use super::dense::Ranking;
use super::reachable::Packing;
use super::solution::Numbering;
use super::{Error, Pegs, Solution, SolveOptions, Solver, Stop};
use crate::retrograde::{KeySet, ValueTable};
use crate::runtime::Control;
use crate::store::{self, Format};

const FORMAT: Format = Format { tag: *b"PEGTABLE", name: "a k-peg table", version: 1 };
const DENSE: u64 = 0;
const REACHABLE: u64 = 1;

impl Solution {
    /// Writes the game and its values, for [`Solution::load`].
    pub fn save(&self, out: impl Write, control: &Control) -> io::Result<()> {
        let mut out = FORMAT.create(out)?;
        out.text(&self.game.to_toml())?;
        out.number(self.states())?;
        control.begin(Some(self.states()));
        out.number(if self.solver() == Solver::Dense { DENSE } else { REACHABLE })?;
        self.table.write(&mut out, |positions| advance(control, positions))?;
        if let Numbering::Reachable(_, keys) = &self.numbering {
            for number in 0..keys.len {
                keys.key(number).iter().try_for_each(|&word| out.number(word))?;
                if number % 4096 == 0 {
                    advance(control, 0)?;
                }
            }
        }
        out.finish()
    }

    /// Reads what [`Solution::save`] wrote, within the time and memory that `options` allow.
    pub fn load(
        input: impl Read,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Self, Error> {
        let damaged = |cause| Error::Table(store::Error::Damaged(cause));
        let mut budget = options.budget(control);
        budget.nodes = u64::MAX;
        let mut input = FORMAT.open(input)?;
        // A small file can unpack to a huge text, whose numbers take four times as much again.
        let length = input.number()?;
        budget.afford(length.saturating_mul(5))?;
        let game = Pegs::from_toml(&input.text(length as usize)?);
        let game = game.map_err(|_| damaged("its game is not valid"))?;
        let states = input.number()?;
        let len = usize::try_from(states).map_err(|_| Stop::Memory)?;
        let is_dense = match input.number()? {
            DENSE if game.positions().to_u64() == Some(states) => true,
            REACHABLE => false,
            _ => return Err(damaged("its positions do not match its game")),
        };
        let table = ValueTable::read::<Error>(&mut input, len, &budget)?;
        let numbering = if is_dense {
            Numbering::Dense(Ranking::new(&game))
        } else {
            let packing = Packing::new(&game);
            let mut key = vec![0; packing.space().words()];
            let mut keys = KeySet::new(key.len())?;
            for _ in 0..len {
                for word in &mut key {
                    *word = input.number()?;
                }
                if !packing.is_position(&game, &key) {
                    return Err(damaged("it lists a position of another game"));
                }
                keys.insert(&key, &budget)?;
            }
            if keys.len != len {
                return Err(damaged("it lists a position twice"));
            }
            Numbering::Reachable(packing, keys)
        };
        input.finish()?;
        Ok(Self { game, numbering, table })
    }

    /// Writes a row for each position: its counts, its result, its plies and its best move.
    pub fn write_csv(&self, mut out: impl Write, control: &Control) -> io::Result<()> {
        (1..=self.game.pegs()).try_for_each(|peg| write!(out, "peg{peg},"))?;
        writeln!(out, "result,plies,move")?;
        control.begin(Some(self.states()));
        let mut row = Vec::new();
        for (position, value) in self.entries() {
            row.clear();
            for &count in position.counts() {
                // Most counts have one digit, and the formatter would take most of the time.
                match count {
                    0..=9 => row.extend([b'0' + count as u8, b',']),
                    _ => write!(row, "{count},")?,
                }
            }
            match value.plies() {
                Some(plies) => write!(row, "{},{plies},", value.name())?,
                None => row.extend(b"draw,,"),
            }
            match self.best_move(&position) {
                Some(mv) => writeln!(row, "{mv}")?,
                None => row.push(b'\n'),
            }
            out.write_all(&row)?;
            advance(control, 1)?;
        }
        out.flush()
    }
}

fn advance(control: &Control, positions: u64) -> io::Result<()> {
    control.advance(positions);
    if control.is_stopped() { Err(io::Error::other(Stop::Interrupted)) } else { Ok(()) }
}
