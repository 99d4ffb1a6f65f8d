//! Lines from a peer that may send anything.

use std::io::{BufRead, Read};

/// One line, which is never held in full if it is too long.
pub(super) struct Received {
    /// Trimmed, and with whatever is not UTF-8 replaced.
    pub text: String,
    /// Whether only the start has been read, and the rest of the line is still to come.
    pub is_cut: bool,
}

/// The next line, cut at `limit` bytes, or `None` when the input has ended or failed.
pub(super) fn read_line(input: &mut impl BufRead, limit: usize) -> Option<Received> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let is_cut = bytes.len() > limit && !bytes.ends_with(b"\n");
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Some(Received { text, is_cut })
}
