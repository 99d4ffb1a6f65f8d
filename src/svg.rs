//! What every picture shares: its opening tag, its [`Style`], and text that stays text.

/// The pixels of a caption's line, and the most that a letter of it is taken to need.
const CAPTION_LINE: u64 = 22;
const CAPTION_LETTER: u64 = 10;
/// A narrower picture is widened, to make room for its caption.
const NARROWEST_CAPTIONED: u64 = 320;

/// How a picture is drawn. The default is in colour, the usual way up, with no caption.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default)]
pub struct Style {
    /// Whether it is seen from the other side.
    pub flipped: bool,
    /// Any text, to stand under it.
    pub caption: String,
    /// Whether it is in black and white, for print.
    pub monochrome: bool,
}

impl Style {
    /// Whichever suits this style.
    pub(crate) fn pick<T>(&self, in_colour: T, in_print: T) -> T {
        if self.monochrome { in_print } else { in_colour }
    }

    /// The start of an SVG document, with its caption, for a drawing of `width` by `height` pixels.
    /// That shows the part of the plane given by `view`: its left, top, width and height.
    ///
    /// ImageMagick garbles a font of less than about 10 units, so draw it larger and scale it down.
    pub(crate) fn root(&self, [width, height]: [u64; 2], view: [i64; 4]) -> String {
        let view = view.map(|number| number as f64);
        if self.caption.trim().is_empty() {
            return opening_tag([width, height], view);
        }
        let [left, top, across, down] = view;
        let pixel = (across / width as f64).max(down / height as f64);
        let width = width.max(NARROWEST_CAPTIONED);
        // The caption of a large picture is larger too, since that is mostly seen scaled down.
        let zoom = (width / 500).max(1);
        let (font, line_height) = (16 * zoom, CAPTION_LINE * zoom);
        let lines = wrapped(&self.caption, (width / (CAPTION_LETTER * zoom) - 1) as usize);
        let whole = height + line_height * lines.len() as u64 + line_height * 3 / 4;
        let left = left + (across - width as f64 * pixel) / 2.0;
        let view = [left, top, width as f64 * pixel, whole as f64 * pixel];
        let mut svg = opening_tag([width, whole], view);
        svg += &format!(
            "<g transform=\"translate({left} {top}) scale({pixel})\" font-size=\"{font}\" \
             text-anchor=\"middle\"><rect width=\"{width}\" height=\"{whole}\" fill=\"#fff\"/>\n"
        );
        for (number, line) in (1..).zip(lines) {
            let (x, y) = (width / 2, height + line_height * number + 2);
            svg += &format!("<text x=\"{x}\" y=\"{y}\">{}</text>\n", escaped(&line, usize::MAX));
        }
        svg + "</g>\n"
    }
}

fn opening_tag([width, height]: [u64; 2], view: [f64; 4]) -> String {
    let view = view.map(|number| number.to_string()).join(" ");
    // No stroke is SVG's default, but ImageMagick outlines text unless it is told.
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{view}\" stroke=\"none\" font-family=\"sans-serif\">\n"
    )
}

/// Breaks text into lines of at most `room` letters, at spaces where it can.
fn wrapped(text: &str, room: usize) -> Vec<String> {
    // Capitals are broad, and the letters of East Asia twice as broad. A usual letter is 4.
    let breadth = |letter: char| match letter {
        '\u{2e80}'.. | 'W' | 'M' | 'm' => 7,
        _ => 4 + usize::from(letter.is_uppercase()),
    };
    let mut lines = Vec::new();
    for mut rest in text.trim().lines().map(str::trim) {
        loop {
            let mut used = 0;
            let overflow = rest.find(|letter| {
                used += breadth(letter);
                used > 4 * room
            });
            let Some(end) = overflow else { break };
            let end = rest[..end].rfind(char::is_whitespace).unwrap_or(end);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines
}

/// At most `longest` letters of a user's text, which stays text.
pub(crate) fn escaped(text: &str, longest: usize) -> String {
    let is_xml = |letter: char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let letters =
        text.chars().take(longest).map(|letter| if is_xml(letter) { letter } else { ' ' });
    let shown = String::from_iter(letters.chain(text.chars().nth(longest).map(|_| '…')));
    shown.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
