//! Builds that are interrupted or shared, and files that are not what they should be.

use std::fs;
use std::path::Path;

use saltus::checkers::Position;
use saltus::checkers::endgame::{BuildPlan, Error, Event, Tables, Wdl};
use saltus::game::Control;
use tempfile::tempdir;

use super::{FOUR, build, contents, sample};
use crate::support::{self, saltus};

const RESULTS: &str = "0m1k-1m1k.wdl";
const DISTANCES: &str = "0m1k-1m1k.dte";

fn refusal(folder: &Path) -> String {
    Tables::open(folder).unwrap_err().to_string()
}

/// Changes the body of a file of one block, and puts its checksum right.
fn forge(path: &Path, change: impl FnOnce(&mut [u8])) {
    let mut bytes = fs::read(path).unwrap();
    let (block, checksum) = bytes.split_last_chunk_mut::<4>().unwrap();
    change(&mut block[64..]);
    let mut hasher =
        crc32fast::Hasher::new_with_initial(u32::from_le_bytes(block[32..36].try_into().unwrap()));
    hasher.update(block);
    *checksum = hasher.finalize().to_le_bytes();
    fs::write(path, bytes).unwrap();
}

fn copy_of_version_1() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in contents(&sample(1)) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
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
    newer[16] = 3;
    let distances = fs::read(folder.path().join(DISTANCES)).unwrap();
    for (bytes, cause) in [
        (b"my notes".to_vec(), "is not a table"),
        (distances, "is not a table"),
        (newer, "version 3"),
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
        // The first token of the last block, or the last bytes of the distances.
        let from_the_end = if name == RESULTS { 64 } else { 2 };
        forge(&folder.path().join(name), |body| body[body.len() - from_the_end] ^= 0x15);
        Tables::open(folder.path()).unwrap();
        let error = failed_verification(folder.path());
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn shares_that_would_overflow_the_decoder_are_refused() {
    let folder = tempdir().unwrap();
    build(folder.path(), 2);
    // The first share of the first context.
    forge(&folder.path().join("0m1k-0m1k.dte"), |body| body[2..4].fill(0xff));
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

#[test]
fn verify_refuses_false_wins_that_only_support_each_other() {
    // Each step of a king changes the parity of the two rows. So if every draw of king against king
    // is called a win or a loss by that parity, each entry agrees with its successors.
    let token = |index: u32| {
        let (black, white) = (index % 32, index / 32);
        let position = format!("B:WK{}:BK{}", white + 1, black + 1).parse::<Position>();
        match position.ok().and_then(|position| FOUR.1.result(&position)) {
            Some(Wdl::Draw) => ((black / 4 + white / 4) % 2) as u8,
            result => u8::from(result == Some(Wdl::Loss)),
        }
    };
    // Sixteen blocks, a directory of two entries, and the phrases "a win" and "a loss".
    let mut body = vec![16, 0, 0, 0, 31, 1];
    for planes in [0, 0xff] {
        body.extend([1, 0].into_iter().chain([planes; 16]));
    }
    body.extend([0, 15].into_iter().chain((0..1024).step_by(64)).flat_map(u32::to_le_bytes));
    body.resize(128, 0);
    body.extend((0..1024).map(token));

    let folder = copy_of_version_1();
    let path = folder.path().join("0m1k-0m1k.wdl");
    let (length, checksum) = (body.len() as u64, crc32fast::hash(&body));
    let header = &fs::read(&path).unwrap()[..24];
    let file = [header, &length.to_le_bytes(), &checksum.to_le_bytes(), &[0; 28], &body];
    fs::write(path, file.concat()).unwrap();
    let error = failed_verification(folder.path());
    assert!(error.contains("0m1k-0m1k.wdl") && error.contains("cycle"), "{error}");
}

#[test]
fn a_damaged_block_gives_no_value_and_is_named_and_the_others_still_serve() {
    let (folder, control) = (tempdir().unwrap(), Control::default());
    let mut plan = BuildPlan::default();
    plan.materials.push("0m2k-0m3k".parse().unwrap());
    plan.run(folder.path(), &control, &mut |_| ()).unwrap();
    let pairs = (2..30).flat_map(|b| (1..b).map(move |a| (a, b)));
    let kings = pairs.flat_map(|(a, b)| (b + 1..=30).map(move |c| format!("K{a},K{b},K{c}")));
    let fens = Vec::from_iter(kings.map(|kings| format!("B:W{kings}:BK31,K32")));
    let values = |tables: &Tables| {
        let positions = fens.iter().map(|fen| fen.parse::<Position>().unwrap());
        Vec::from_iter(positions.map(|position| tables.plies(&position)))
    };
    let truth = values(&Tables::open(folder.path()).unwrap());

    for name in ["0m2k-0m3k.dte", "0m2k-0m3k.wdl"] {
        let path = folder.path().join(name);
        let sound = fs::read(&path).unwrap();
        let (mut bytes, at) = (sound.clone(), sound.len() * 2 / 3);
        bytes[at] ^= 1;
        fs::write(&path, bytes).unwrap();
        let tables = Tables::open(folder.path()).unwrap();
        tables.check().unwrap();
        let found = values(&tables);
        let lost = Vec::from_iter((0..fens.len()).filter(|&it| found[it] != truth[it]));
        assert!(!lost.is_empty() && lost.iter().all(|&it| found[it].is_none()), "{name}");
        // These results are one block, and their distances several.
        assert!(name.ends_with("wdl") || lost.len() < fens.len() / 2);
        assert!(tables.check().unwrap_err().to_string().contains(name));
        let dir = folder.path().to_str().unwrap();
        for command in ["best", "solve"] {
            let flags = ["--position", &fens[lost[0]], "--endgames", dir, "--nodes", "1000"];
            assert!(
                support::refusal(&[&[command, "checkers"], &flags[..]].concat()).contains(name)
            );
        }
        fs::write(&path, sound).unwrap();
    }
}

#[test]
fn a_build_goes_on_from_version_1_and_leaves_its_files_as_they_are() {
    let (folder, fresh) = (copy_of_version_1(), contents(&FOUR.0));
    build(folder.path(), 3);
    let (old, new): (Vec<_>, Vec<_>) =
        contents(folder.path()).into_iter().partition(|it| it.1[16] == 1);
    assert!(old == contents(&sample(1)));
    assert!(new.len() == 12 && new.iter().all(|file| fresh.contains(file)));
}
