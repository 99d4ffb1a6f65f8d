//! Reads text as editors really save it: UTF-8, UTF-16 or Windows-1252, with any line ending.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a whole file. The result has no byte-order mark, and its lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> String {
    let text = match unicode_encoding(&bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0.into(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into()
        }),
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The encoding that the first bytes of a file give away, and the length of its byte-order mark.
pub fn unicode_encoding(start: &[u8]) -> Option<(&'static Encoding, usize)> {
    match *start {
        [0xef, 0xbb, 0xbf, ..] => Some((UTF_8, 3)),
        [0xff, 0xfe, ..] => Some((UTF_16LE, 2)),
        [0xfe, 0xff, ..] => Some((UTF_16BE, 2)),
        // Every format that we read starts in ASCII, so a zero byte means unmarked UTF-16.
        [1..=0x7f, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0x7f, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// Whether the first bytes of a file have a character that is zero even in UTF-16.
pub fn is_binary(start: &[u8]) -> bool {
    start.chunks_exact(2).any(|unit| unit == [0, 0])
}

/// The start of `text`, short and plain enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        for bytes in [
            &b"a\xc3\xa9\n"[..],
            b"\xef\xbb\xbfa\xc3\xa9\r\n",
            b"a\xe9\r",
            b"\xff\xfea\0\xe9\0\r\0\n\0",
            b"\xfe\xff\0a\0\xe9\0\n",
            b"a\0\xe9\0\n\0",
            b"\0a\0\xe9\0\n",
        ] {
            assert_eq!(decode(bytes.to_vec()), "aé\n", "{bytes:?}");
        }
    }
}
