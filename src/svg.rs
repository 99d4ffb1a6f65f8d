//! What every picture begins with.

/// The opening tag of an SVG document of `width` by `height` pixels, which shows the part of the
/// plane given by `view`: its left, top, width and height. Text is sans-serif.
///
/// ImageMagick garbles a font of less than about 10 units, so draw it larger and scale it down.
pub fn root([width, height]: [u64; 2], view: [i64; 4]) -> String {
    let view = view.map(|number| number.to_string()).join(" ");
    // No stroke is SVG's default, but ImageMagick outlines text unless it is told.
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{view}\" stroke=\"none\" font-family=\"sans-serif\">\n"
    )
}
