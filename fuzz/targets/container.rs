//! The container of binary files, written from `docs/formats.md`. It takes the other targets past
//! the checksums.

use saltus::phutball::Weights;

use super::Target;

pub(super) const TARGETS: &[Target] = &[Target {
    name: "container",
    run: container,
    seeds: || {
        let contents = [&b""[..], b"the same, the same, the same again", &[7; PHUTBALL_WEIGHTS]];
        contents.map(|contents| packed(b"PHUTNET\0", contents)).into()
    },
}];

/// The bytes of Phutball's weights: the input rows, the output's and the policy's.
pub(super) const PHUTBALL_WEIGHTS: usize = 2 * (2520 * 64 + 64 + 7275);
pub(super) const HEADER: usize = 20;
const BLOCK: usize = 1 << 20;

/// Phutball's weights may be any bytes, so only the container can refuse them.
fn container(data: &[u8]) {
    let Ok(model) = Weights::read(data) else { return };
    let mut written = Vec::new();
    model.write(&mut written).unwrap();
    assert!(Weights::read(&written[..]).unwrap() == model);
}

/// A file of the kind `tag`, in version 1, that holds `contents` with the right checksums.
pub fn packed(tag: &[u8; 8], contents: &[u8]) -> Vec<u8> {
    packed_in(1, tag, contents)
}

pub(super) fn packed_in(version: u32, tag: &[u8; 8], contents: &[u8]) -> Vec<u8> {
    let mut file = [&b"SALTUS\r\n"[..], tag, &version.to_le_bytes()].concat();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&file);
    for block in contents.chunks(BLOCK).chain([&[][..]]) {
        checksum.update(block);
        let data = if block.is_empty() { Vec::new() } else { lz4_flex::block::compress(block) };
        let fields = [block.len() as u32, data.len() as u32, checksum.clone().finalize()];
        file.extend(fields.map(u32::to_le_bytes).as_flattened());
        file.extend(data);
    }
    file
}

/// The contents of a sound file.
pub(super) fn unpacked(file: &[u8]) -> Vec<u8> {
    let (mut contents, mut rest) = (Vec::new(), &file[HEADER..]);
    loop {
        let [plain, packed] = [0, 4].map(|at| length(&rest[at..]));
        if plain == 0 {
            return contents;
        }
        contents.extend(lz4_flex::block::decompress(&rest[12..][..packed], plain).unwrap());
        rest = &rest[12 + packed..];
    }
}

/// The length that `bytes` begin with.
pub(super) fn length(bytes: &[u8]) -> usize {
    u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize
}
