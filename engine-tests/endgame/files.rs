//! Builds that are interrupted or shared, and files that are not what they should be.

use std::fs;
use std::path::Path;

use saltus::checkers::endgame::{Error, Event, Tables};
use saltus::game::Control;
use tempfile::tempdir;

use super::{FOUR, build, contents};
use crate::support::{self, saltus};

const RESULTS: &str = "0m1k-1m1k.wdl";
const DISTANCES: &str = "0m1k-1m1k.dte";

fn refusal(folder: &Path) -> String {
    Tables::open(folder).unwrap_err().to_string()
}

fn write_with_checksum(path: &Path, mut bytes: Vec<u8>) {
    let checksum = crc32fast::hash(&bytes[64..]);
    bytes[32..36].copy_from_slice(&checksum.to_le_bytes());
    fs::write(path, bytes).unwrap();
}

fn failed_verification(folder: &Path) -> String {
    support::refusal(&["endgame", "verify", "--dir", folder.to_str().unwrap()])
}

#[test]
fn any_damage_is_named_refused_and_mended_by_a_build() {
    let folder = tempdir().unwrap();
    build(folder.path(), 3);
    let whole = contents(folder.path());
    for name in [RESULTS, DISTANCES] {
        let path = folder.path().join(name);
        let sound = fs::read(&path).unwrap();
        let flipped =
            (0..64).chain((64..sound.len()).step_by(97)).chain([sound.len() - 1]).map(|at| {
                let mut bytes = sound.clone();
                bytes[at] ^= 0x10;
                bytes
            });
        let cut = [0, 5, 30, 64, sound.len() - 1].map(|length| sound[..length].to_vec());
        let another = fs::read(folder.path().join(name.replace("1m1k", "0m2k"))).unwrap();
        for damaged in flipped.chain([[&sound[..], b"\n"].concat(), another]).chain(cut) {
            fs::write(&path, damaged).unwrap();
            assert!(refusal(folder.path()).contains(name));
        }
        let rebuild = ["endgame", "build", "--pieces", "3", "--dir"];
        let run = saltus(&rebuild).arg(folder.path()).assert().success();
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        let replaced = Vec::from_iter(said.lines().filter(|line| line.contains("making it again")));
        assert!(matches!(&replaced[..], [warning] if warning.contains(name)), "{said}");
        assert!(contents(folder.path()) == whole);
    }
}

#[test]
fn a_foreign_or_newer_file_is_never_replaced() {
    let folder = tempdir().unwrap();
    build(folder.path(), 3);
    let path = folder.path().join(RESULTS);
    let mut newer = fs::read(&path).unwrap();
    newer[16] = 2;
    let distances = fs::read(folder.path().join(DISTANCES)).unwrap();
    for (bytes, cause) in [
        (b"my notes".to_vec(), "is not a table"),
        (distances, "is not a table"),
        (newer, "version 2"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let built = Tables::build(folder.path(), 3, &Control::default());
        for message in [refusal(folder.path()), built.unwrap_err().to_string()] {
            assert!(message.contains(RESULTS) && message.contains(cause), "{message}");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn verify_finds_a_wrong_entry_behind_a_right_checksum() {
    for name in [RESULTS, DISTANCES] {
        let folder = tempdir().unwrap();
        build(folder.path(), 3);
        let mut bytes = fs::read(folder.path().join(name)).unwrap();
        // The first token of the last block, or the last bytes of the distances.
        let at = bytes.len() - if name == RESULTS { 64 } else { 2 };
        bytes[at] ^= 0x15;
        write_with_checksum(&folder.path().join(name), bytes);
        Tables::open(folder.path()).unwrap();
        let error = failed_verification(folder.path());
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn shares_that_would_overflow_the_decoder_are_refused() {
    let folder = tempdir().unwrap();
    build(folder.path(), 2);
    let path = folder.path().join("0m1k-0m1k.dte");
    let mut bytes = fs::read(&path).unwrap();
    // The first share of the first context.
    bytes[66..68].fill(0xff);
    write_with_checksum(&path, bytes);
    assert!(refusal(folder.path()).contains("do not add up"));
}

#[test]
fn a_gap_limits_the_largest_tables_and_is_refused_among_the_rest() {
    let folder = tempdir().unwrap();
    assert!(matches!(Tables::open(folder.path()), Err(Error::Empty(_))));
    build(folder.path(), 3);
    fs::remove_file(folder.path().join(DISTANCES)).unwrap();
    assert_eq!(Tables::open(folder.path()).unwrap().pieces(), 2);
    assert!(failed_verification(folder.path()).contains(DISTANCES));
    fs::remove_file(folder.path().join("0m1k-1m0k.wdl")).unwrap();
    assert!(refusal(folder.path()).contains("0m1k-1m0k.wdl is missing"));
}

#[test]
fn a_build_goes_on_from_whatever_files_there_are() {
    let (folder, whole) = (tempdir().unwrap(), contents(&FOUR.0));
    let missing =
        ["1m1k-2m0k.wdl", "1m1k-1m1k.wdl", "2m0k-2m0k.wdl", "1m0k-3m0k.wdl", "0m1k-2m0k.dte"];
    for (name, bytes) in whole.iter().filter(|(name, _)| !missing.contains(&&**name)) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(contents(folder.path()).len() + missing.len(), whole.len());
    fs::write(folder.path().join(".1m1k-2m0k.wdl.draftAbC123"), "left by a killed build").unwrap();
    build(folder.path(), 4);
    assert!(contents(folder.path()) == whole);
}

#[test]
fn a_stopped_build_keeps_what_it_has_finished() {
    let (folder, control) = (tempdir().unwrap(), Control::default());
    let mut stop = |event: Event| {
        if let Event::Finished(3) = event {
            control.stop();
        }
    };
    let built = Tables::build_within(folder.path(), 4, u64::MAX, &control, &mut stop);
    assert!(matches!(built, Err(Error::Stopped)));
    assert_eq!(Tables::open_complete(folder.path(), None).unwrap().pieces(), 3);
}

#[test]
fn a_set_comes_back_from_its_bytes_only_if_they_are_whole() {
    let (tables, position) = (&FOUR.1, "W:WK6,K9:BK15".parse().unwrap());
    let mut bytes = tables.to_bytes();
    let read = Tables::from_bytes(&bytes, 4).unwrap();
    assert_eq!((read.plies(&position), read.bytes()), (Some(27), tables.bytes()));
    for pieces in [0, 3, 5, u32::MAX] {
        assert!(Tables::from_bytes(&bytes, pieces).is_none());
    }
    for length in [0, 30, 64, bytes.len() - 1] {
        assert!(Tables::from_bytes(&bytes[..length], 4).is_none());
    }
    for at in (0..80).chain([bytes.len() - 1]) {
        bytes[at] ^= 1;
        assert!(Tables::from_bytes(&bytes, 4).is_none(), "byte {at}");
        bytes[at] ^= 1;
    }
}
