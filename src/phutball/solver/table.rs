//! The value of every position of a small board, for export.

use std::io::{self, Write};

use super::question::PosedProblem;
use super::tablebase::Tablebase;
use super::{Error, Problem};
use crate::game::Side;
use crate::phutball::{Options, Setup, Size};
use crate::retrograde::Value;
use crate::runtime::{Budget, Control, Limits, Stop};

/// Every position of a board of up to 25 points, solved with no history.
pub struct Table {
    question: PosedProblem<5>,
    values: Tablebase<5>,
}

impl Table {
    /// Solves the board in at most `memory` bytes.
    pub fn new(size: Size, rules: Options, memory: u64, control: &Control) -> Result<Self, Error> {
        let (_, bytes) = Tablebase::<5>::needs(size).ok_or(Error::NoTable(size))?;
        let question = PosedProblem::new(&Problem::new(Setup::start(size), rules))?;
        let budget = Budget::new(control, Limits::default()).with_memory(memory);
        let values = budget.afford(bytes).and_then(|()| Tablebase::complete(&question, &budget))?;
        Ok(Self { question, values })
    }

    /// Writes `position,result,plies` for each position in play, and returns how many there are.
    pub fn write_csv(&self, out: &mut dyn Write, control: &Control) -> io::Result<u64> {
        self.write(out, |_| true, control)
    }

    /// Like [`Table::write_csv`], for only the drawn positions.
    pub fn write_draws(&self, out: &mut dyn Write, control: &Control) -> io::Result<u64> {
        self.write(out, |value| value == Value::Draw, control)
    }

    fn write(
        &self,
        out: &mut dyn Write,
        wanted: impl Fn(Value) -> bool,
        control: &Control,
    ) -> io::Result<u64> {
        let (game, mut position, mut rows) = (&self.question.game, self.question.position, 0);
        writeln!(out, "position,result,plies")?;
        control.begin(Tablebase::<5>::needs(game.size).map(|(positions, _)| positions));
        for ball in game.points.cells().filter(|&cell| game.terrain(cell).scorer.is_none()) {
            let others: Vec<_> = game.points.cells().filter(|&cell| cell != ball).collect();
            for set in 0..1u32 << others.len() {
                let men = others.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
                (position.men, position.ball) = (men.map(|(_, &man)| man).collect(), ball);
                for side in [Side::First, Side::Second] {
                    position.side = side;
                    let value = self.values.value(&position);
                    if wanted(value) {
                        let plies =
                            value.plies().map(|plies| plies.to_string()).unwrap_or_default();
                        writeln!(out, "{},{},{plies}", game.setup(&position), value.name())?;
                        rows += 1;
                    }
                }
                control.advance(2);
                if control.is_stopped() {
                    return Err(io::Error::other(Stop::Interrupted));
                }
            }
        }
        Ok(rows)
    }
}
