//! Pictures of a position, in text and in SVG.

use std::fmt;

use super::{Point, Setup};
use crate::svg::{Style, escaped};

/// More rows or columns than this get no lines and no names, which would outweigh all the rest.
const MOST_LINES: i32 = 100_000;

/// The letters of a label that are shown, and the points' worth of room that each takes.
const LONGEST_LABEL: usize = 16;
const LABEL_LETTER: f64 = 1.1;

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

/// Words in the margins of a picture.
#[derive(Default)]
pub(super) struct Labels {
    pub(super) rows: Vec<(i32, String)>,
    pub(super) columns: Vec<(i32, String)>,
    /// Each spans the labels from one column to another.
    pub(super) brackets: Vec<([i32; 2], String)>,
}

impl Setup {
    /// The board as an SVG document, with a line from the ball through the `landings` of a jump.
    /// It is made as it is written, since it may take gigabytes.
    pub fn svg(&self, landings: &[Point]) -> impl fmt::Display {
        fmt::from_fn(move |f| fmt::Display::fmt(&self.picture(landings, &Style::default()), f))
    }

    /// The same, flipped, captioned or in black and white.
    pub fn picture<'a>(
        &'a self,
        landings: &'a [Point],
        style: &'a Style,
    ) -> impl fmt::Display + 'a {
        self.labelled_picture(landings, style, Labels::default())
    }

    pub(super) fn labelled_picture<'a>(
        &'a self,
        landings: &'a [Point],
        style: &'a Style,
        labels: Labels,
    ) -> impl fmt::Display + 'a {
        let (rows, columns) = (self.size().rows() as i32, self.size().columns() as i32);
        let picture = SvgBoard { setup: self, style, labels, rows, columns };
        fmt::from_fn(move |f| {
            picture.write_pitch(f)?;
            picture.write_labels(f)?;
            picture.write_pieces(f, landings)?;
            f.write_str("</svg>\n")
        })
    }
}

/// Its unit is the distance between two points.
struct SvgBoard<'a> {
    setup: &'a Setup,
    style: &'a Style,
    labels: Labels,
    rows: i32,
    columns: i32,
}

/// The room that the longest of these labels takes.
fn margin(labels: &[(i32, String)]) -> i32 {
    let letters = labels.iter().map(|(_, text)| text.chars().count().min(LONGEST_LABEL + 1));
    letters.max().map_or(0, |most| (most as f64 * LABEL_LETTER).ceil() as i32 + 1)
}

impl SvgBoard<'_> {
    fn x(&self, column: i32) -> i32 {
        if self.style.flipped { self.columns + 1 - column } else { column }
    }

    fn y(&self, row: i32) -> i32 {
        if self.style.flipped { row } else { self.rows + 1 - row }
    }

    fn write_pitch(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, columns, style, ref labels, .. } = *self;
        let left = -1 - margin(&labels.rows);
        let top = -1 - margin(&labels.columns) - if labels.brackets.is_empty() { 0 } else { 3 };
        let (width, height) = (columns + 2 - left, rows + 2 - top);
        let scale = (1600.0 / f64::from(width.max(height))).min(32.0);
        let lines = |count| 1..=if count > MOST_LINES { 0 } else { count };
        let pixels = [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as u64);
        let [ground, grid, goal, ink] = style
            .pick(["#ecd9ae", "#9a8557", "#2d6a4f", "#5c4d2c"], ["#fff", "#000", "#000", "#000"]);
        f.write_str(&style.root(pixels, [left, top, width, height].map(i64::from)))?;
        write!(
            f,
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"{ground}\"/>\n\
             <path stroke=\"{grid}\" stroke-width=\"{}\" d=\"",
            style.pick(".04", ".025")
        )?;
        lines(rows).try_for_each(|row| write!(f, "M1 {row}H{columns}"))?;
        lines(columns).try_for_each(|column| write!(f, "M{column} 1V{rows}"))?;
        write!(
            f,
            "\"/>\n<path stroke=\"{goal}\" stroke-width=\".14\" stroke-linecap=\"square\" \
             d=\"M1 1H{columns}M1 {rows}H{columns}\"/>\n\
             <g transform=\"scale(.01)\" font-size=\"42\" text-anchor=\"middle\" fill=\"{ink}\">"
        )?;
        for row in lines(rows) {
            write!(f, "<text x=\"0\" y=\"{}15\">{row}</text>", self.y(row))?;
        }
        for column in lines(columns) {
            let name = self.setup.size().column_name(column);
            write!(f, "<text x=\"{}00\" y=\"{}10\">{name}</text>", self.x(column), rows + 1)?;
        }
        f.write_str("</g>\n")
    }

    fn write_labels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Labels { rows, columns, brackets } = &self.labels;
        let shown = |text| escaped(text, LONGEST_LABEL);
        f.write_str("<g transform=\"scale(.1)\" font-size=\"16\">")?;
        for (row, text) in rows {
            let y = self.y(*row);
            writeln!(f, "<text x=\"-8\" y=\"{y}5\" text-anchor=\"end\">{}</text>", shown(text))?;
        }
        for (column, text) in columns {
            let place = format!("translate({}5 -4) rotate(-90)", self.x(*column));
            writeln!(f, "<g transform=\"{place}\"><text>{}</text></g>", shown(text))?;
        }
        let y = -10 * margin(columns) - 8;
        for (ends, text) in brackets {
            let [from, to] = ends.map(|column| 10 * i64::from(self.x(column)));
            let (from, to) = (from.min(to) - 10, from.max(to) + 10);
            writeln!(
                f,
                "<path d=\"M{from} {y}v-4H{to}v4\" fill=\"none\" stroke=\"#000\"/>\
                 <text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
                (from + to) / 2,
                y - 10,
                shown(text)
            )?;
        }
        f.write_str("</g>\n")
    }

    fn write_pieces(&self, f: &mut fmt::Formatter<'_>, landings: &[Point]) -> fmt::Result {
        let (ball, ink) = (self.setup.ball(), self.style.pick("#222", "#000"));
        // Round caps on empty segments draw the men at a third of the size of circles.
        write!(f, "<path stroke=\"{ink}\" stroke-width=\".88\" stroke-linecap=\"round\" d=\"")?;
        self.setup
            .men()
            .try_for_each(|man| write!(f, "M{} {}h0", self.x(man.column), self.y(man.row)))?;
        f.write_str("\"/>\n")?;
        // In print the jump is a white line with black edges, to show over both men and paper.
        let strokes = self.style.pick(&[("#e5383b", 0.3)][..], &[("#000", 0.46), ("#fff", 0.28)]);
        for (colour, width) in strokes.iter().filter(|_| !landings.is_empty()) {
            write!(
                f,
                "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" \
                 stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\""
            )?;
            for at in [ball].iter().chain(landings) {
                write!(f, "{},{} ", self.x(at.column), self.y(at.row))?;
            }
            f.write_str("\"/>\n")?;
        }
        writeln!(
            f,
            "<circle cx=\"{}\" cy=\"{}\" r=\".42\" fill=\"#fff\" stroke=\"{ink}\" stroke-width=\".06\"/>",
            self.x(ball.column),
            self.y(ball.row)
        )
    }
}
