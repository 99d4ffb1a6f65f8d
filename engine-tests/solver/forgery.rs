//! Files that are damaged, and false ones that are written from the manual with good checksums.

use saltus::game::Control;
use saltus::phutball::solver::{Check, Error, SolveOptions, Verdict, solve};

use super::{checked, proof_file, solved, start, within};
use crate::support::case_path;

const HEADER: &[u8] = b"SALTUS\r\nPHUTPROF\x01\0\0\0";

fn sealed(contents: &[u8]) -> Vec<u8> {
    sealed_as(HEADER, contents)
}

fn sealed_as(header: &[u8], contents: &[u8]) -> Vec<u8> {
    let (mut file, mut checksum) = (header.to_vec(), crc32fast::Hasher::new());
    checksum.update(header);
    for block in contents.chunks(1 << 20) {
        checksum.update(block);
        let packed = lz4_flex::compress(block);
        let head = [block.len() as u32, packed.len() as u32, checksum.clone().finalize()];
        file.extend(head.map(u32::to_le_bytes).as_flattened().iter().chain(&packed));
    }
    file.extend([0, 0, checksum.finalize()].map(u32::to_le_bytes).as_flattened());
    file
}

/// The contents of a file of one block.
fn unsealed(file: &[u8]) -> Vec<u8> {
    let length = u32::from_le_bytes(file[HEADER.len()..][..4].try_into().unwrap());
    lz4_flex::decompress(&file[HEADER.len() + 12..file.len() - 12], length as usize).unwrap()
}

const ANY: &[u8] = &[0];
const JUMP_NORTH: &[u8] = &[2, 1, 0, 6];
const PLACE_A4: &[u8] = &[1, 4, 1];

/// A pattern on a board of one column, from the top, with `?` for a free point and then the side.
type Lemma<'a> = (&'a str, &'a [u8], &'a [u32]);

/// Up's win from the start of 5x1: a4, and then the jump, unless Down scores an own goal.
const HONEST: [Lemma; 3] =
    [("?xo?? u", JUMP_NORTH, &[]), (".xo.? d", ANY, &[0]), ("..o.? u", PLACE_A4, &[1])];

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat()
}

/// A proof of Up's win under the default rules, up to its count of lemmas.
fn heading(position: &str) -> Vec<u8> {
    [text(position), vec![0, 1, 0, 0]].concat()
}

fn written(position: &str, lemmas: &[Lemma]) -> Vec<u8> {
    sealed(&[heading(position), counted(lemmas)].concat())
}

fn counted(lemmas: &[Lemma]) -> Vec<u8> {
    let mut bytes = (lemmas.len() as u64).to_le_bytes().to_vec();
    for &(pattern, action, cites) in lemmas {
        let (column, side) = pattern.split_once(' ').unwrap();
        bytes.extend([u8::from(side == "d"), (column.len() - column.find('o').unwrap()) as u8, 1]);
        for symbol in ['x', '.'] {
            bytes.extend(column.chars().rev().map(|point| u8::from(point == symbol)));
        }
        bytes.extend(action.iter().chain(&(cites.len() as u32).to_le_bytes()));
        bytes.extend(cites.iter().flat_map(|cited| (2 * cited).to_le_bytes()));
    }
    bytes
}

fn refusal(position: &str, lemmas: &[Lemma]) -> String {
    checked(&written(position, lemmas), Check::Zones).unwrap_err().to_string()
}

#[test]
fn a_proof_written_from_the_manual_is_valid() {
    let proved = checked(&written("1/1/o/1/1 u", &HONEST), Check::Full).unwrap();
    assert_eq!((proved.first_move.as_deref(), proved.longest_line), (Some("a4"), 3));
}

#[test]
fn each_false_step_is_named() {
    let forgeries: [(usize, Lemma, &str); 9] = [
        (0, ("??o?? u", JUMP_NORTH, &[]), "hop 1 of its jump need not be legal"),
        (0, ("??ox. u", &[2, 1, 0, 1], &[]), "neither scores nor leads"),
        (0, ("?xo?? u", ANY, &[]), "must name a move"),
        (0, (".xo?? u", JUMP_NORTH, &[]), "no answer to a man on a5"),
        (1, (".xo?? d", ANY, &[0]), "depend on a2, outside its zone"),
        (1, (".xox. d", ANY, &[0]), "no answer to a jump to a1"),
        (1, (".xo.? d", ANY, &[]), "no answer to a man on a1"),
        (2, (".?o.? u", PLACE_A4, &[1]), "a4, which need not be vacant"),
        (2, ("..o?? u", PLACE_A4, &[1]), "nothing that it cites follows"),
    ];
    for (number, forged, cause) in forgeries {
        let mut lemmas = HONEST;
        lemmas[number] = forged;
        let message = refusal("1/1/o/1/1 u", &lemmas);
        assert!(message.contains(cause), "{forged:?}: {message}");
    }
}

#[test]
fn a_circular_proof_fails() {
    for cited in [1, 2, 1 << 30] {
        let lemmas = [HONEST[0], (".xo.? d", ANY, &[0, cited]), HONEST[2]];
        assert!(refusal("1/1/o/1/1 u", &lemmas).contains("does not come before it"));
    }
}

#[test]
fn a_proof_of_another_position_fails() {
    for position in ["1/1/o/x/1 u", "1/1/o/1/1 d", "1/1/1/o/1 u", "o/1/1/1/1 u"] {
        assert!(refusal(position, &HONEST).contains("does not cover its position"), "{position}");
    }
    assert!(refusal("1/1/o/1/1 u", &[]).contains("does not cover its position"));
}

#[test]
fn a_damaged_file_fails() {
    let file = proof_file(&solved(&start("7"), &SolveOptions::default()));
    for at in 0..file.len() {
        assert!(checked(&file[..at], Check::Zones).is_err(), "cut at {at}");
        let mut altered = file.clone();
        altered[at] ^= 0x10;
        // LZ4 has more than one way to say the same thing.
        assert!(
            checked(&altered, Check::Zones).is_err() || unsealed(&altered) == unsealed(&file),
            "{at}"
        );
    }
}

/// A change may leave a proof valid, but then its strategy must really win.
#[test]
fn no_resealed_change_gets_a_false_proof_accepted() {
    let contents = unsealed(&proof_file(&solved(&start("7x5"), &SolveOptions::default())));
    let mut accepted = 0;
    for bit in 0..8 * contents.len() {
        let mut altered = contents.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        let file = sealed(&altered);
        if checked(&file, Check::Zones).is_ok() {
            checked(&file, Check::Full).unwrap();
            accepted += 1;
        }
    }
    assert!((1..contents.len()).contains(&accepted), "{accepted} changes were accepted");
}

#[test]
fn a_proof_of_version_1_still_opens() {
    let file = std::fs::read(case_path("phutball-7x7-v1.proof")).unwrap();
    let proved = checked(&file, Check::Full).unwrap();
    assert_eq!((proved.position, proved.defences), (start("7").start, Some(2497)));
}

#[test]
fn impossible_counts_and_later_versions_are_refused_at_once() {
    let lemma_with = |cites| written("1/1/o/1/1 u", &[HONEST[0], (".xo.? d", ANY, cites)]);
    let most = u64::MAX.to_le_bytes();
    for (file, cause) in [
        (sealed(&most), "its text is too long"),
        (sealed(&[&heading("1/1/o/1/1 u")[..], &most].concat()), "more than 2^31 lemmas"),
        (lemma_with(&vec![0; 100_001]), "more than 100,000 citations"),
        (sealed_as(b"SALTUS\r\nPHUTPROF\x02\0\0\0", &most), "format version 2"),
    ] {
        let message = checked(&file, Check::Zones).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_file_of_very_many_lemmas_is_refused_when_memory_runs_short() {
    let lemmas = counted(&HONEST[..1])[8..].repeat(500_000);
    let file = sealed(&[heading("1/1/o/1/1 u"), 500_000u64.to_le_bytes().into(), lemmas].concat());
    let mut verify = crate::phutball::saltus_under("-d 60000", &["verify", "-", "--full"]);
    let run = verify.write_stdin(file).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("does not fit in memory"));
}

/// What comes of a checkpoint of 5x1 that has just begun, and holds these lemmas for Up and Down.
fn resumed(lemmas: [&[Lemma]; 2]) -> Result<Verdict, String> {
    let subject = "`1/1/o/1/1 u` with --goal end-of-move --corner-exit yes";
    let [up, down] = lemmas.map(|lemmas| [vec![0; 10], counted(lemmas), vec![0]].concat());
    let contents = [text(subject), vec![0; 33], up, down].concat();
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, sealed_as(b"SALTUS\r\nPHUTCHCK\x01\0\0\0", &contents)).unwrap();
    let mut options = within(0);
    options.checkpoint = Some(file.to_path_buf());
    match solve(&start("5x1"), &options, &Control::default(), |_| ()) {
        Err(Error::Resume { source, .. }) => Err(source.to_string()),
        solution => Ok(solution.unwrap().verdict),
    }
}

#[test]
fn the_lemmas_of_a_checkpoint_are_verified() {
    assert_eq!(resumed([&HONEST, &[]]), Ok(Verdict::Win));
    let message = resumed([&[], &[("??o?? u", ANY, &[])]]).unwrap_err();
    assert!(message.contains("a lemma does not hold"), "{message}");
}
