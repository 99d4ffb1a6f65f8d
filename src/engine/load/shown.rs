//! The position in what `saltus show` printed.

use crate::engine::{Board, Variant};

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
        && text.contains("\"side_to_move\"")
        || text.starts_with("{\"position\"")
}

/// `None` for any other text.
pub(super) fn position(text: &str) -> Result<Option<String>, String> {
    #[derive(serde::Deserialize)]
    struct Json {
        position: String,
        side_to_move: String,
    }
    // A peg game's counts do not say whose turn it is.
    let with_side = |position: &str, status: &str| {
        let side = if status.to_lowercase().starts_with("second") { " second" } else { "" };
        format!("{position}{side}")
    };
    if is_json(text) {
        let shown: Json = serde_json::from_str(text).map_err(|error| error.to_string())?;
        return Ok(Some(with_side(&shown.position, &shown.side_to_move)));
    }
    let Some((above, position)) = text.trim_end().rsplit_once('\n') else { return Ok(None) };
    let Some((diagram, status)) = above.trim_end().rsplit_once('\n') else { return Ok(None) };
    let status = status.trim();
    let is_status = status.ends_with(" to move")
        || status.ends_with(" has won")
        || status.starts_with("Drawn by");
    if !is_status
        || !diagram.contains("a b") && !diagram.contains("(goal)") && !diagram.contains("31  32")
    {
        return Ok(None);
    }
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    let variant = if position.contains(':') { Variant::Checkers } else { Variant::phutball() };
    match Board::new(&variant, position) {
        Ok(board) if !letters(diagram).ends_with(&letters(&board.diagram())) => {
            Err("the diagram is not of the position on the last line: give that line alone".into())
        }
        _ => Ok(Some(with_side(position.trim(), status))),
    }
}
