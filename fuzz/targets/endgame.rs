//! Endgame tables with one file replaced behind a right checksum.

use std::fs;
use std::sync::LazyLock;

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::Position;
use saltus::checkers::endgame::Tables;
use saltus::engine::{Board, Endgames, Variant};
use saltus::runtime::Control;

use super::{Target, try_search};

pub(super) const TARGETS: &[Target] = &[Target { name: "checkers-tables", run: tables, seeds }];

const HEADER: usize = 64;
/// Where the header has the counts of pieces, and then the body's length and checksum.
const MATERIAL: usize = 20;
const LENGTH: usize = 24;

static SOUND: LazyLock<Tables> =
    LazyLock::new(|| Tables::in_memory(3, &Control::default()).unwrap());

/// The name and the bytes of each file of those tables, the smallest first.
static FILES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Tables::build(&folder, 3, &Control::default()).unwrap();
    let names = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name().into_string());
    let names = names.flatten().filter(|name| name.ends_with(".wdl") || name.ends_with(".dte"));
    let read = |name| (fs::read(folder.path().join(&name)).unwrap(), name);
    let mut files = Vec::from_iter(names.map(read).map(|(bytes, name)| (name, bytes)));
    files.sort_by_key(|(name, bytes)| (pieces(bytes), name.clone()));
    files
});

/// The first byte chooses a file of the three-piece tables, the second the positions to probe, and
/// the rest is that file's body. Tables that pass `verify` have the true values.
fn tables(data: &[u8]) {
    let [choice, seed, body @ ..] = data else { return };
    let (name, original) = &FILES[usize::from(*choice) % FILES.len()];
    let (folder, is_sound) = (tempfile::tempdir().unwrap(), body == body_of(original));
    for (name, bytes) in FILES.iter().filter(|(_, bytes)| pieces(bytes) <= pieces(original)) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    fs::write(folder.path().join(name), with_body(original, body)).unwrap();
    let Ok(forged) = Tables::open(&folder) else { return assert!(!is_sound, "{name}") };
    let is_verified = forged.verify(&Control::default()).is_ok();
    assert!(is_verified && forged.check().is_ok() || !is_sound, "{name}");

    let mut random = Xoshiro256PlusPlus::seed_from_u64(u64::from(*seed));
    let mut some_position = || position_of(&original[MATERIAL..LENGTH], &mut random);
    for position in [(); 8].map(|()| some_position()) {
        let value = |tables: &Tables| (tables.result(&position), tables.plies(&position));
        assert!(value(&forged) == value(&SOUND) || !is_verified, "{position}");
    }
    let board = Board::new(&Variant::Checkers, &some_position().to_string()).unwrap();
    match try_search(&board, 50, |settings| settings.endgames = Endgames::Open(forged)) {
        Ok(report) => assert_eq!(report.best_move().is_none(), board.outcome().is_some()),
        Err(error) => assert!(!is_sound && error.to_string().contains(name), "{error}"),
    }
}

fn pieces(file: &[u8]) -> u8 {
    file[MATERIAL..LENGTH].iter().sum()
}

fn body_of(file: &[u8]) -> &[u8] {
    &file[HEADER..][..u64::from_le_bytes(file[LENGTH..][..8].try_into().unwrap()) as usize]
}

fn with_body(file: &[u8], body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let file =
        [&file[..LENGTH], &length.to_le_bytes(), &checksum.to_le_bytes(), &[0; 28], body].concat();
    let checksums = (0..).zip(file.chunks(1 << 16)).flat_map(|(number, block)| {
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum.wrapping_add(number));
        hasher.update(block);
        hasher.finalize().to_le_bytes()
    });
    file.iter().copied().chain(checksums).collect()
}

/// Some position with Black's men and kings, and then White's, in these numbers.
fn position_of(material: &[u8], random: &mut impl Rng) -> Position {
    let kinds = [("", 1..=28), ("K", 1..=32), ("", 5..=32), ("K", 1..=32)];
    let (mut sides, mut taken) = ([Vec::new(), Vec::new()], Vec::new());
    for (kind, (crown, squares)) in kinds.into_iter().enumerate() {
        for _ in 0..material[kind] {
            let mut squares = std::iter::repeat_with(|| random.random_range(squares.clone()));
            let square: u32 = squares.find(|square| !taken.contains(square)).unwrap();
            taken.push(square);
            sides[kind / 2].push(format!("{crown}{square}"));
        }
    }
    let mover = if random.random() { 'B' } else { 'W' };
    format!("{mover}:W{}:B{}", sides[1].join(","), sides[0].join(",")).parse().unwrap()
}

fn seeds() -> Vec<Vec<u8>> {
    let files = (0..).zip(&*FILES).filter(|(choice, _)| matches!(choice, 0..4 | 6 | 7));
    files.map(|(choice, (_, bytes))| [&[choice, 0], body_of(bytes)].concat()).collect()
}
