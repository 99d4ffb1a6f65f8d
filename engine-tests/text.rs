//! Bytes become text in one way, and text is safe to print.

use encoding_rs::WINDOWS_1252;
use saltus::text;

fn read(bytes: &[u8]) -> String {
    text::read(bytes).unwrap()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_text() {
    for bytes in [
        &b"a\xc3\xa9\nb"[..],
        b"\xef\xbb\xbfa\xc3\xa9\r\nb",
        b"a\xe9\rb",
        b"\xff\xfea\0\xe9\0\r\0\n\0b\0",
        b"\xfe\xff\0a\0\xe9\0\n\0b",
    ] {
        assert_eq!(read(bytes), "aé\nb", "{bytes:?}");
    }
}

#[test]
fn short_western_text_keeps_its_code_page() {
    let words = "Müller ½-½ é ü José Zoë François Søren Åke Muñoz São “best” it’s 11–15 15×22 … £5 €5 \
        ± Straße École ÉCOLE naïve café° à «oui» • Ångström Größe Niño — 1º ¿Qué? © 21\u{a0}22 João";
    let mut misread = Vec::new();
    for word in words.split(' ') {
        for line in [format!("[Black \"{word}\"]\n"), format!("11-15 {{{word}}} *"), word.into()] {
            let text = read(&WINDOWS_1252.encode(&line).0);
            misread.extend((text != line).then_some((line, text)));
        }
    }
    assert_eq!(misread, []);
}

#[test]
fn files_that_were_pasted_together_keep_their_own_encodings() {
    assert_eq!(read(b"M\xfcller\n\xef\xbb\xbfZo\xc3\xab\nJos\xe9\n"), "Müller\nZoë\nJosé\n");
}

#[test]
fn a_foreign_file_is_named() {
    for (bytes, cause) in [
        (&b"\x1f\x8b\x08\0"[..], "gzip"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"\xef\xbb\xbf(;GM[1]SZ[19];B[aa])", "SGF"),
        (b"{\\rtf1\\ansi 1. 11-15}", "RTF"),
        (b"1\0.\0 \0", "no byte-order mark"),
    ] {
        let error = text::read(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_book_may_have_been_through_a_spreadsheet() {
    let read = |text: &str| text.parse::<saltus::checkers::Book>().unwrap();
    assert_eq!(
        read("\"saltus checkers book 1\"\t\t\n\"B:W21:B9\"\t\"9-13\"\t−2"),
        read("saltus checkers book 1\nB:W21:B9\t9-13\t-2")
    );
}

#[test]
fn control_characters_become_pictures() {
    assert_eq!(read("\u{1b}[2J\ta\u{9b}\u{7}\n".as_bytes()), "␛[2J\ta\u{fffd}␇\n");
}
