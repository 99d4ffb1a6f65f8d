//! The winning chances of each game as an SVG graph, one under another.

use super::{Review, Severity};
use crate::game::Side;
use crate::record::Record;
use crate::svg::{Style, escaped};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 360.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 288.0;
const MIDDLE: f64 = (TOP + BOTTOM) / 2.0;

const INK: &str = "#222";
const FAINT: &str = "#707070";

/// The room for the label of a marked move.
const LABEL_WIDTH: f64 = 76.0;

/// A picture of how the chances went in each of some games.
#[derive(Debug, Default)]
pub struct ChanceGraph {
    style: Style,
    panels: Vec<String>,
}

impl ChanceGraph {
    /// Viewers fail on a much taller picture.
    pub const MAX_GAMES: usize = 1000;

    /// One with no games yet. If it is flipped, the second side's wins are at the top.
    pub fn new(style: Style) -> Self {
        Self { style, panels: Vec::new() }
    }

    /// Draws game `number` under the others. False if there is no room for it.
    pub fn add(&mut self, number: u64, record: &Record, review: &Review) -> bool {
        let panel = Panel { record, review, style: &self.style };
        let has_room = self.panels.len() < Self::MAX_GAMES;
        self.panels.extend(has_room.then(|| {
            [panel.heading(number), panel.axes(), panel.curve(), panel.marks(), panel.key()]
                .concat()
        }));
        has_room
    }

    /// The SVG document.
    pub fn svg(&self) -> String {
        let height = HEIGHT * self.panels.len().max(1) as f64;
        let pixels = [WIDTH as u64, height as u64];
        let mut svg = self.style.root(pixels, [0, 0, WIDTH as i64, height as i64]);
        svg += &format!("<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n");
        for (index, panel) in self.panels.iter().enumerate() {
            let y = HEIGHT * index as f64;
            svg += &format!(
                "<g transform=\"translate(0 {y})\" font-size=\"12\" fill=\"{FAINT}\">\n{panel}</g>\n"
            );
        }
        svg + "</svg>\n"
    }
}

struct Panel<'a> {
    record: &'a Record,
    review: &'a Review,
    style: &'a Style,
}

impl Panel<'_> {
    fn x(&self, ply: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * ply as f64 / self.review.moves.len().max(1) as f64
    }

    /// The side whose wins are at the top, and the other.
    fn sides(&self) -> [Side; 2] {
        let top = if self.style.flipped { Side::Second } else { Side::First };
        [top, top.opponent()]
    }

    fn side_colour(&self, side: Side) -> &'static str {
        self.style.pick(["#52606d", "#e3c08d"], ["#555", "#ccc"])[side as usize]
    }

    fn mark_colour(&self, severity: Severity) -> &'static str {
        self.style.pick(["#2b8fd6", "#e8890c", "#d7263d"], ["#888", "#555", "#000"])
            [severity as usize]
    }

    /// The place of the position after `ply` plies.
    fn point(&self, ply: usize) -> (f64, f64) {
        let Review { evaluation, moves, .. } = self.review;
        let value = ply.checked_sub(1).map_or(*evaluation, |index| moves[index].evaluation);
        (
            self.x(ply),
            BOTTOM - (BOTTOM - TOP) * self.review.chance(value.turned_for(self.sides()[0])),
        )
    }

    fn side(&self, side: Side) -> String {
        self.review.start.side_title(side)
    }

    /// The number that the record gives the move of this ply, and whether it is the reply.
    fn move_number(&self, ply: usize) -> (usize, bool) {
        let half_moves = ply - 1 + usize::from(self.record.starts_on_half_move());
        (half_moves / 2 + 1, half_moves % 2 == 1)
    }

    fn heading(&self, number: u64) -> String {
        let tag = |name: &str| self.record.tag(name).filter(|value| !value.starts_with(['?', '*']));
        let [first, second] = [Side::First, Side::Second].map(|side| {
            let title = self.side(side);
            tag(&title).map_or(title.clone(), |name| escaped(name, 28))
        });
        let details = ["Event", "Date", "Result"].into_iter().filter_map(tag);
        let details: String = details.map(|value| format!(" · {}", escaped(value, 50))).collect();
        format!(
            "<text x=\"{LEFT}\" y=\"34\" font-size=\"18\" font-weight=\"bold\" fill=\"{INK}\">\
             {first} – {second}</text>\n\
             <text x=\"{LEFT}\" y=\"54\" font-size=\"13\">Game {number}{details}</text>\n"
        )
    }

    fn axes(&self) -> String {
        let mut svg = format!(
            "<rect x=\"{LEFT}\" y=\"{TOP}\" width=\"{}\" height=\"{}\" fill=\"#f7f7f7\"/>\n",
            RIGHT - LEFT,
            BOTTOM - TOP
        );
        let [first, second] = self.sides().map(|side| self.side(side));
        for (step, label) in (0..).zip([&first, "75%", "even", "75%", &second]) {
            let y = TOP + (BOTTOM - TOP) * f64::from(step) / 4.0;
            svg += &format!("<path d=\"M{LEFT} {y}H{RIGHT}\" stroke=\"#e0e0e0\"/>");
            svg += &text(LEFT - 8.0, y + 4.0, "end", "", label);
        }
        let plies = self.review.moves.len();
        let step = [1, 2, 5, 10, 20, 50].into_iter().find(|step| plies <= 30 * step);
        let step = step.unwrap_or(plies.div_ceil(3000) * 100);
        for ply in 1..=plies {
            if let (number, false) = self.move_number(ply)
                && number % step == 0
            {
                let x = self.x(ply);
                svg += &format!("<path d=\"M{x:.1} {BOTTOM}v5\" stroke=\"{FAINT}\"/>");
                svg += &text(x, BOTTOM + 18.0, "middle", "", &number.to_string());
            }
        }
        svg += &text(RIGHT, 34.0, "end", "", "winning chances, by move");
        svg + &text(RIGHT, TOP - 6.0, "end", "", &escaped(&self.review.summary(), 100))
    }

    /// The line, with the ground between it and the middle in the colour of whoever leads.
    fn curve(&self) -> String {
        let mut points = vec![self.point(0)];
        for ply in 1..=self.review.moves.len() {
            let ((x0, y0), (x1, y1)) = (self.point(ply - 1), self.point(ply));
            if (y0 - MIDDLE) * (y1 - MIDDLE) < 0.0 {
                points.push((x0 + (x1 - x0) * (MIDDLE - y0) / (y1 - y0), MIDDLE));
            }
            points.push((x1, y1));
        }
        let path = |limit: fn(f64, f64) -> f64| {
            let pairs = points.iter().map(|&(x, y)| format!("{x:.1},{:.1}", limit(y, MIDDLE)));
            pairs.collect::<Vec<_>>().join(" ")
        };
        let end = self.x(self.review.moves.len());
        let areas = [path(f64::min), path(f64::max)]
            .into_iter()
            .zip(self.sides().map(|side| self.side_colour(side)));
        let areas = areas.map(|(edge, colour)| {
            format!("<polygon points=\"{LEFT},{MIDDLE} {edge} {end},{MIDDLE}\" fill=\"{colour}\" fill-opacity=\".6\"/>\n")
        });
        format!(
            "{}<path d=\"M{LEFT} {MIDDLE}H{RIGHT}\" stroke=\"{FAINT}\"/>\n\
             <polyline points=\"{}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.8\" \
             stroke-linejoin=\"round\"/>\n",
            areas.collect::<String>(),
            path(|y, _| y)
        )
    }

    /// A dot for each marked move, and its name where there is room, the worst first.
    fn marks(&self) -> String {
        let moves = (1..).zip(&self.review.moves);
        let mut mistakes: Vec<_> =
            moves.filter_map(|(ply, mv)| Some((ply, mv.mistake.as_ref()?))).collect();
        mistakes.sort_by_key(|(_, mistake)| std::cmp::Reverse(mistake.severity));
        let mut taken: Vec<_> = mistakes.iter().map(|&(ply, _)| self.point(ply)).collect();
        let mut svg = String::new();
        for (ply, mistake) in mistakes {
            let ((x, y), colour) = (self.point(ply), self.mark_colour(mistake.severity));
            let (number, mv) = (self.review.number(ply - 1), &self.review.moves[ply - 1].played);
            let name = format!("{number} {}{}", escaped(mv.as_str(), 12), mistake.severity.mark());
            let better = escaped(mistake.better[0].as_str(), 60);
            svg += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" fill=\"{colour}\" stroke=\"#fff\" \
                 stroke-width=\"1.5\"><title>{name} Better was {better}</title></circle>\n"
            );
            // The label goes on the side that the line has just moved towards.
            let offset = if y < self.point(ply - 1).1 { -14.0 } else { 14.0 };
            let has_room = (TOP - 14.0..BOTTOM - 4.0).contains(&(y + offset));
            let y = if has_room { y + offset } else { y - offset };
            let x = x.clamp(LEFT + LABEL_WIDTH / 2.0, RIGHT - LABEL_WIDTH / 4.0);
            if taken.iter().all(|at| (at.0 - x).abs() > LABEL_WIDTH || (at.1 - y).abs() > 12.0) {
                taken.push((x, y));
                let halo = "stroke=\"#fff\" stroke-width=\"3\" stroke-linejoin=\"round\"";
                for paint in [halo, &format!("fill=\"{colour}\"")] {
                    let style = format!(" font-weight=\"bold\" {paint}");
                    svg += &text(x, y + 4.0, "middle", &style, &name);
                }
            }
        }
        svg
    }

    /// Each side's count of marks.
    fn key(&self) -> String {
        let mut svg = String::new();
        for side in [Side::First, Side::Second] {
            let (x, y) = (LEFT + (RIGHT - LEFT) / 2.0 * f64::from(side as u8), BOTTOM + 46.0);
            let (colour, top) = (self.side_colour(side), y - 10.0);
            svg += &format!(
                "<rect x=\"{x}\" y=\"{top}\" width=\"12\" height=\"12\" rx=\"2\" fill=\"{colour}\"/>"
            );
            svg += &text(x + 18.0, y, "start", &format!(" fill=\"{INK}\""), &self.side(side));
            let moves = self.review.moves.iter().filter(|reviewed| reviewed.mover == side);
            let mistakes = moves.filter_map(|reviewed| reviewed.mistake.as_ref());
            for (kind, offset) in Severity::ALL.into_iter().zip([74.0, 186.0, 278.0]) {
                let count = mistakes.clone().filter(|mistake| mistake.severity == kind).count();
                let (x, colour) = (x + offset, self.mark_colour(kind));
                svg +=
                    &format!("<circle cx=\"{x}\" cy=\"{}\" r=\"4\" fill=\"{colour}\"/>", y - 4.0);
                svg += &text(x + 9.0, y, "start", "", &kind.counted(count as u64));
            }
        }
        svg
    }
}

fn text(x: f64, y: f64, anchor: &str, attributes: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\"{attributes}>{words}</text>\n")
}
