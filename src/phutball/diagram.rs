//! Pictures of a position, in text and in SVG.

use std::fmt;

use super::{Point, Setup};
use crate::svg;

/// More rows or columns than this get no lines and no names, which would outweigh all the rest.
const MOST_LINES: i32 = 100_000;

/// The board with its coordinates, Up's goal at the top.
pub(super) fn text(setup: &Setup) -> String {
    let size = setup.size();
    let columns = 1..=size.columns() as i32;
    let width = size.column_name(*columns.end()).len() + 1;
    let margin = size.rows().to_string().len();
    let mut picture = String::new();
    for row in (1..=size.rows() as i32).rev() {
        picture += &format!("{row:>margin$} ");
        for point in columns.clone().map(|column| Point { row, column }) {
            let symbol = match point {
                _ if point == setup.ball() => 'O',
                _ if setup.has_man(point) => 'x',
                _ if size.scorer(point).is_some() => '-',
                _ => '.',
            };
            picture += &format!("{symbol:>width$}");
        }
        picture.push('\n');
    }
    picture += &" ".repeat(margin + 1);
    picture.extend(columns.map(|column| format!("{:>width$}", size.column_name(column))));
    picture.push('\n');
    picture
}

impl Setup {
    /// The board as an SVG document, with a line from the ball through the `landings` of a jump.
    /// It is made as it is written, since it may take gigabytes.
    pub fn svg(&self, landings: &[Point]) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write_pitch(f, self)?;
            write_pieces(f, self, landings)?;
            f.write_str("</svg>\n")
        })
    }
}

fn write_pitch(f: &mut fmt::Formatter<'_>, setup: &Setup) -> fmt::Result {
    let size = setup.size();
    let (rows, columns) = (size.rows() as i32, size.columns() as i32);
    let (width, height) = (columns + 3, rows + 3);
    let scale = (1600.0 / f64::from(width.max(height))).min(32.0);
    let lines = |count| 1..=if count > MOST_LINES { 0 } else { count };
    let pixels = [width, height].map(|length| (f64::from(length) * scale).round().max(1.0) as u64);
    f.write_str(&svg::root(pixels, [-1, -1, width.into(), height.into()]))?;
    write!(
        f,
        "<rect x=\"-1\" y=\"-1\" width=\"{width}\" height=\"{height}\" fill=\"#ecd9ae\"/>\n\
         <path stroke=\"#9a8557\" stroke-width=\".04\" d=\""
    )?;
    lines(rows).try_for_each(|row| write!(f, "M1 {row}H{columns}"))?;
    lines(columns).try_for_each(|column| write!(f, "M{column} 1V{rows}"))?;
    write!(
        f,
        "\"/>\n<path stroke=\"#2d6a4f\" stroke-width=\".14\" stroke-linecap=\"square\" \
         d=\"M1 1H{columns}M1 {rows}H{columns}\"/>\n\
         <g transform=\"scale(.01)\" font-size=\"42\" text-anchor=\"middle\" fill=\"#5c4d2c\">"
    )?;
    for row in lines(rows) {
        write!(f, "<text x=\"0\" y=\"{}15\">{row}</text>", rows + 1 - row)?;
    }
    for column in lines(columns) {
        let name = size.column_name(column);
        write!(f, "<text x=\"{column}00\" y=\"{}10\">{name}</text>", rows + 1)?;
    }
    f.write_str("</g>\n")
}

fn write_pieces(f: &mut fmt::Formatter<'_>, setup: &Setup, landings: &[Point]) -> fmt::Result {
    let (ball, y) = (setup.ball(), |row: i32| setup.size().rows() as i32 + 1 - row);
    // Round caps on empty segments draw the men at a third of the size of circles.
    f.write_str("<path stroke=\"#222\" stroke-width=\".88\" stroke-linecap=\"round\" d=\"")?;
    setup.men().try_for_each(|man| write!(f, "M{} {}h0", man.column, y(man.row)))?;
    f.write_str("\"/>\n")?;
    if !landings.is_empty() {
        f.write_str(
            "<polyline fill=\"none\" stroke=\"#e5383b\" stroke-width=\".3\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"",
        )?;
        [ball]
            .iter()
            .chain(landings)
            .try_for_each(|at| write!(f, "{},{} ", at.column, y(at.row)))?;
        f.write_str("\"/>\n")?;
    }
    writeln!(
        f,
        "<circle cx=\"{}\" cy=\"{}\" r=\".42\" fill=\"#fff\" stroke=\"#222\" stroke-width=\".06\"/>",
        ball.column,
        y(ball.row)
    )
}
