//! A Phutball pitch, with Up's goal at the top so that north is up.

use anstyle::Ansi256Color;

use super::{BLACK, WHITE, painted, plain_cell};
use saltus::phutball::{Point, Setup};

const GRASS: Ansi256Color = Ansi256Color(71);
const GOAL: Ansi256Color = Ansi256Color(29);
const GRID: Ansi256Color = Ansi256Color(22);
const BALL: Ansi256Color = Ansi256Color(160);
const CHANGED: Ansi256Color = Ansi256Color(178);

pub fn draw(now: &Setup, before: &Setup, colour: bool) -> String {
    let size = now.size();
    let (top, columns) = (size.rows() as i32, 1..=size.columns() as i32);
    let cell = |point: Point| {
        let contents = |setup: &Setup| (setup.ball() == point, setup.has_man(point));
        let (changed, is_goal) = (contents(now) != contents(before), [1, top].contains(&point.row));
        let ground = if is_goal { GOAL } else { GRASS };
        let ground = if changed { CHANGED } else { ground };
        let (letter, shape, style) = match contents(now) {
            (true, _) => ('O', " ◉ ", BALL.on(WHITE)),
            (_, true) => ('x', " ● ", BLACK.on(ground)),
            _ if is_goal => ('-', "─·─", GRASS.on(ground)),
            _ => ('.', " · ", GRID.on(ground)),
        };
        if colour { painted(shape, style.bold()) } else { plain_cell(letter, changed) }
    };
    let names = columns.clone().map(|column| format!("  {}", size.column_name(column)));
    let names = format!("  {}\n", names.collect::<String>());
    let rows = (1..=top).rev().map(|row| {
        let cells: String = columns.clone().map(|column| cell(Point { row, column })).collect();
        format!("{row:>2} {cells}").trim_end().to_owned() + "\n"
    });
    format!("{names}{}{names}", rows.collect::<String>())
}
