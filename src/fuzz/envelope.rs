//! The container of binary files, and a way past its checksums for the targets of its contents.

use super::Target;
use crate::store::Format;

pub(super) const TARGETS: &[Target] = &[Target {
    name: "container",
    run: container,
    seeds: || vec![packed(TAG, b"the same, the same, the same again"), packed(TAG, b"")],
}];

const TAG: [u8; 8] = *b"ANYTHING";

fn container(data: &[u8]) {
    let contents = unpacked(data);
    assert_eq!(unpacked(&packed(TAG, &contents)), contents);
    assert_eq!(unpacked(&packed(TAG, data)), data);
}

fn format(tag: [u8; 8]) -> Format {
    Format { tag, name: "a file", version: 1 }
}

/// A file of the kind `tag` that holds `contents`, with the right checksums.
pub(super) fn packed(tag: [u8; 8], contents: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = format(tag).create(&mut file).unwrap();
    writer.bytes(contents).and_then(|()| writer.finish()).unwrap();
    file
}

/// The contents of a file of any kind, as far as they can be read.
pub(super) fn unpacked(file: &[u8]) -> Vec<u8> {
    let tag = file.get(8..16).and_then(|tag| tag.try_into().ok()).unwrap_or(TAG);
    let (mut contents, mut byte) = (Vec::new(), [0]);
    if let Ok((mut reader, _)) = format(tag).open(file) {
        while reader.bytes(&mut byte).is_ok() {
            contents.extend(byte);
        }
    }
    contents
}
