//! The one place where bytes become text, and what makes text safe to print.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8};

/// A longer line is decoded in parts.
const LONGEST_PIECE: usize = 1 << 16;

/// Tips the detector towards Windows-1252, since a name or two is little to go on.
const WESTERN_DOMAIN: &[u8] = b"uk";

/// How the files start that are most often given by mistake.
const FOREIGN: [(&[&[u8]], &str); 7] = [
    (&[b"\x1f\x8b"], "it is compressed with gzip: unpack it first"),
    (&[b"PK\x03\x04"], "it is a zip archive or an office document: unpack it, or save it as text"),
    (
        &[b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"],
        "it is compressed: unpack it",
    ),
    (
        &[b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0"],
        "it is a PDF, RTF or office document: save it as text",
    ),
    (&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"<svg"], "it is a picture, not text"),
    (&[b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"], "it is HTML or XML, not plain text"),
    (&[b"(;"], "it is an SGF file, which saltus does not read: give the moves as a list"),
];

/// Why a text was refused, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// All the text of a file, as a [`Decoder`] gives it.
pub fn read(input: impl Read) -> io::Result<String> {
    Decoder::new(input).collect()
}

/// The same for a file that must have something in it, and at most so many megabytes.
pub fn read_within(input: impl Read, megabytes: u64) -> io::Result<String> {
    let mut input = input.take((megabytes << 20) + 1);
    let text = read(&mut input)?;
    match input.limit() {
        0 => Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB"))),
        _ if text.trim().is_empty() => Err(io::Error::other("it is empty")),
        _ => Ok(text),
    }
}

/// The text of a stream, in pieces as it arrives. It has no byte-order mark, its lines end in `\n`,
/// and it is [`printable`]. A file that is plainly not text gives an error that says what it is.
pub struct Decoder<R> {
    input: BufReader<R>,
    decoder: encoding_rs::Decoder,
    /// The last byte and the last letter so far.
    last: Option<(u8, char)>,
    has_ended: bool,
}

impl<R: Read> Decoder<R> {
    /// The input needs no buffer.
    pub fn new(input: R) -> Self {
        let input = BufReader::with_capacity(LONGEST_PIECE, input);
        Self { input, decoder: UTF_8.new_decoder(), last: None, has_ended: false }
    }

    /// Whole lines, of which only the last may be more than ASCII. So each line has its encoding
    /// detected alone, which suits a keyboard, and a collection pasted together from many files.
    fn next_piece(&mut self) -> io::Result<String> {
        let ahead = self.input.fill_buf()?;
        let mut bytes = ahead[..Encoding::ascii_valid_up_to(ahead).saturating_sub(1)].to_vec();
        // Asking again after the end would make a terminal wait for a second Ctrl-D.
        let most = if ahead.is_empty() { 0 } else { LONGEST_PIECE };
        self.input.consume(bytes.len());
        let line = self.input.by_ref().take(most as u64).read_until(b'\n', &mut bytes)?;
        self.has_ended = line < LONGEST_PIECE && !bytes.ends_with(b"\n");

        let is_between_letters = self.last.is_none_or(|(byte, _)| byte.is_ascii());
        if is_between_letters && self.decoder.encoding().is_ascii_compatible() {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, self.has_ended);
            self.decoder = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).new_decoder();
        }
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (result, ..) = self.decoder.decode_to_string(&bytes, &mut text, self.has_ended);
        debug_assert_eq!(result, CoderResult::InputEmpty);

        let last = bytes.last().copied().zip(text.chars().next_back().or(Some(' ')));
        match std::mem::replace(&mut self.last, last) {
            None => refuse_foreign(&bytes, &text)?,
            Some((_, '\r')) if text.starts_with('\n') => drop(text.remove(0)),
            Some(_) => {}
        }
        Ok(printable(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned())
    }
}

impl<R: Read> Iterator for Decoder<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.has_ended).then(|| self.next_piece().inspect_err(|_| self.has_ended = true))
    }
}

fn refuse_foreign(bytes: &[u8], text: &str) -> io::Result<()> {
    let starts = |mark: &&[u8]| bytes.starts_with(mark) || text.trim().as_bytes().starts_with(mark);
    let cause = match FOREIGN.iter().find(|(marks, _)| marks.iter().any(starts)) {
        Some((_, cause)) => cause,
        None if text.chars().take(16).take_while(|&c| c != '\n').any(|c| c == '\0') => {
            "it is not text in UTF-8 or a code page, and has no byte-order mark for UTF-16"
        }
        None => return Ok(()),
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}

/// The text with a picture, such as `␛`, for each control character but tab and line feed.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Without a branch, so that a huge board is passed over quickly. 0xc2 starts the C1 controls.
    let is_suspect = |byte| matches!(byte, 0..=8 | 0x0b..=0x1f | 0x7f | 0xc2);
    if !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        return text.into();
    }
    let shown = text.chars().map(|letter| match letter {
        '\t' | '\n' => letter,
        // Page breaks, and DOS's end-of-file mark.
        '\u{b}' | '\u{c}' | '\u{1a}' => ' ',
        ..' ' => char::from_u32(0x2400 + u32::from(letter)).unwrap_or(' '),
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    });
    shown.collect()
}

/// What a word processor puts in place of `-`.
pub(crate) const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// A position or a move as it would be typed, without a word processor's dashes, quotes and spaces.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let typed = text.chars().filter_map(|letter| match letter {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '×' => Some('x'),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Some('"'),
        _ if DASHES.contains(&letter) => Some('-'),
        _ if letter.is_whitespace() && !letter.is_ascii() => Some(' '),
        _ => Some(letter),
    });
    typed.collect()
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
