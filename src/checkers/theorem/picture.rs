//! Draws a jump graph over its board. Each kind of thing is one path, to keep huge boards small.

use super::board::Index;
use super::{JumpGraph, Route};
use crate::game::Side;
use crate::svg::Style;

/// The side of a square, in the picture's units.
const SQUARE: isize = 10;

/// Square numbers can be read on boards up to this width.
const WIDEST_NUMBERED: usize = 30;

impl JumpGraph<'_> {
    /// An SVG document. Edges are blue, with an arrow if only men can use them; a move that
    /// captures everything is red, and one that crowns is dashed in gold.
    pub fn svg(&self) -> String {
        self.picture(&Style::default())
    }

    /// The same, flipped, captioned or in black and white. In print, edges are thin, a move that
    /// captures everything is thick, and one that crowns is dotted.
    pub fn picture(&self, style: &Style) -> String {
        let [light, dark] = style.pick(["#eeeed2", "#a9c29b"], ["#fff", "#ddd"]);
        let [edges, capture, crown] =
            style.pick(["#1f5fd0", "#d1242f", "#ffb000"], ["#777", "#555", "#000"]);
        let width = self.board.width;
        let (side, pixels) = (width as isize * SQUARE, (60 * width).min(1200).max(4 * width));
        let mut svg = style.root([pixels as u64; 2], [0, 0, side as i64, side as i64]);
        let turn = format!(" transform=\"rotate(180 {0} {0})\"", side / 2);
        let turn = if style.flipped { &turn } else { "" };
        // The dark squares are those in a stripe across or a stripe down, but not in both.
        let stripe = |at| format!("M0 {at}h{side}v{SQUARE}H0zM{at} 0v{side}h{SQUARE}V0z");
        let stripes: String = (0..side).step_by(2 * SQUARE as usize).map(stripe).collect();
        svg += &format!(
            "<rect width=\"{side}\" height=\"{side}\" fill=\"{light}\"/>\n\
             <path d=\"{stripes}\" fill-rule=\"evenodd\" fill=\"{dark}\"/>\n\
             <g stroke-linecap=\"round\" stroke-linejoin=\"round\"{turn}>\n"
        );
        svg += &self.draw_pieces(style);
        svg += &self.draw_graph(edges);
        svg +=
            &stroke("capture-all", capture, style.pick(1.0, 1.4), &self.trace(self.capture_all()));
        svg += "<g stroke-dasharray=\"1 2\">";
        svg += &stroke("crown", crown, 1.2, &self.trace(self.crown()));
        svg += "</g></g>\n<g transform=\"scale(.1)\" font-size=\"18\" text-anchor=\"middle\">\n";
        for at in (0..self.board.squares.len()).take_while(|_| width <= WIDEST_NUMBERED) {
            let (x, y) = self.centre(at);
            let (x, y) = if style.flipped { (side - x, side - y) } else { (x, y) };
            svg += &format!("<text x=\"{x}0\" y=\"{}5\">{}</text>\n", y - 4, at + 1);
        }
        svg + "</g></svg>\n"
    }

    fn draw_pieces(&self, style: &Style) -> String {
        let dots = |side, only_kings: bool| -> String {
            let pieces = self.board.pieces(side).filter(|(_, piece)| piece.king || !only_kings);
            pieces.map(|(at, _)| self.dot(at)).collect()
        };
        let white = dots(Side::Second, false);
        let kings = dots(Side::First, true) + &dots(Side::Second, true);
        stroke("black", "#222", 6.6, &dots(Side::First, false))
            + &stroke("rims", "#222", 6.6, &white)
            + &stroke("white", "#fafafa", 6.1, &white)
            + &stroke("kings", style.pick("#d9a520", "#aaa"), 3.8, &kings)
    }

    fn draw_graph(&self, colour: &str) -> String {
        let (mut edges, mut vertices) = (String::new(), String::new());
        for edge in self.each_edge() {
            let ((x, y), (to_x, to_y)) = (self.centre(edge.from), self.centre(edge.to));
            edges += &format!("M{x} {y}L{to_x} {to_y}");
            if edge.one_way {
                let (dx, dy) = (2 * (to_x - x).signum(), 2 * (to_y - y).signum());
                edges += &format!("M{} {}h{dx}v{}", to_x - 2 * dx, to_y - dy, -dy);
            }
        }
        for (at, _) in self.degrees().iter().enumerate().filter(|&(_, &degree)| degree > 0) {
            vertices += &self.dot(at);
        }
        stroke("edges", colour, 0.5, &edges) + &stroke("vertices", colour, 2.4, &vertices)
    }

    fn trace(&self, route: Option<Route>) -> String {
        let points = route.iter().flat_map(|route| &route.path).map(|&at| self.centre(at));
        let commands = std::iter::once('M').chain(std::iter::repeat('L'));
        commands.zip(points).map(|(command, (x, y))| format!("{command}{x} {y}")).collect()
    }

    /// A line of no length, which its round ends make a disc.
    fn dot(&self, at: Index) -> String {
        let (x, y) = self.centre(at);
        format!("M{x} {y}h0")
    }

    fn centre(&self, at: Index) -> (isize, isize) {
        let (row, column) = self.board.coordinates(at);
        (column as isize * SQUARE + SQUARE / 2, row as isize * SQUARE + SQUARE / 2)
    }
}

fn stroke(id: &str, colour: &str, width: f32, path: &str) -> String {
    if path.is_empty() {
        return String::new();
    }
    format!(
        "<path id=\"{id}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" d=\"{path}\"/>\n"
    )
}
