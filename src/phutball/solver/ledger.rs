//! A file that only grows, by whole parts. Its head says where the last whole part ends, so a
//! killed writer leaves a file that opens, and one that was cut short afterwards does not.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use super::graph::lock;
use crate::store::{self, ContainerReader, Error::Damaged, Format, Writer};

pub(super) const CHECKPOINT: Format =
    Format { tag: *b"PHUTCHCK", name: "a Phutball checkpoint", version: 2 };

/// The bytes of the head, a container of one number.
const HEAD: u64 = 53;

/// What a part holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PartKind {
    Subject,
    Lemmas,
    Schedule,
    Hints,
}

pub(super) type Contents = ContainerReader<Cursor<Vec<u8>>>;

/// A container, whose first byte is its kind.
#[derive(Clone)]
pub(super) struct Part(Vec<u8>);

impl Part {
    pub(super) fn new(
        kind: PartKind,
        fill: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> io::Result<()>,
    ) -> Self {
        Self(sealed(|out| out.bytes(&[kind as u8]).and_then(|()| fill(out))))
    }

    pub(super) fn len(&self) -> u64 {
        self.0.len() as u64
    }

    pub(super) fn open(self) -> Result<(PartKind, Contents), store::Error> {
        let (mut contents, mut kind) = (CHECKPOINT.open(Cursor::new(self.0))?, [0]);
        contents.bytes(&mut kind)?;
        let kinds = [PartKind::Subject, PartKind::Lemmas, PartKind::Schedule, PartKind::Hints];
        let kind = kinds.get(usize::from(kind[0])).ok_or(Damaged("a part is of no known kind"))?;
        Ok((*kind, contents))
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.len().to_le_bytes()).and_then(|()| out.write_all(&self.0))
    }
}

fn sealed(fill: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let out = CHECKPOINT.create(&mut bytes);
    out.and_then(|mut out| fill(&mut out).and_then(|()| out.finish())).expect("a Vec takes all");
    bytes
}

/// Where each of `parts` goes if the first goes at `start`, and where they end.
fn places(start: u64, parts: &[&Part]) -> (Vec<u64>, u64) {
    let mut end = start;
    let mut place = |part: &Part| {
        let start = end;
        end += 8 + part.len();
        start
    };
    (parts.iter().map(|part| place(part)).collect(), end)
}

/// The file, and where its last whole part ends.
pub(super) struct Ledger(Mutex<(File, u64)>);

impl Ledger {
    /// Replaces the file at `path` with one of `parts`, and returns their places too.
    pub(super) fn create(path: &Path, parts: &[&Part]) -> io::Result<(Self, Vec<u64>)> {
        let (places, end) = places(HEAD, parts);
        store::write_atomically(path, |out| {
            out.write_all(&sealed(|head| head.number(end)))?;
            parts.iter().try_for_each(|part| part.write(out))
        })?;
        let file = File::options().read(true).write(true).open(path)?;
        Ok((Self(Mutex::new((file, end))), places))
    }

    pub(super) fn open(mut file: File) -> Result<Self, store::Error> {
        file.rewind()?;
        let mut head = CHECKPOINT.open((&file).take(HEAD))?;
        let end = head.number()?;
        head.finish()?;
        if !(HEAD..=file.metadata()?.len()).contains(&end) {
            return Err(Damaged("it ends too soon"));
        }
        Ok(Self(Mutex::new((file, end))))
    }

    /// Adds all of `parts` or none, and returns their places.
    pub(super) fn append(&self, parts: &[&Part]) -> io::Result<Vec<u64>> {
        let (file, end) = &mut *lock(&self.0);
        let (places, new_end) = places(*end, parts);
        file.seek(SeekFrom::Start(*end))?;
        parts.iter().try_for_each(|part| part.write(file))?;
        file.set_len(new_end)?;
        // The parts must be on the disk before the head that counts them.
        file.sync_data()?;
        file.rewind()?;
        file.write_all(&sealed(|head| head.number(new_end)))?;
        *end = new_end;
        file.sync_data().map(|()| places)
    }

    pub(super) fn part(&self, place: u64) -> Result<Part, store::Error> {
        let (file, end) = &mut *lock(&self.0);
        let mut length = [0; 8];
        file.seek(SeekFrom::Start(place))?;
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        if length.saturating_add(8) > *end - place {
            return Err(Damaged("a part has an impossible length"));
        }
        let mut bytes = Vec::new();
        file.take(length).read_to_end(&mut bytes)?;
        Ok(Part(bytes))
    }

    /// Each part with its place, up to the first error.
    pub(super) fn parts(&self) -> impl Iterator<Item = Result<(u64, Part), store::Error>> {
        let (mut next, end) = (Some(HEAD), lock(&self.0).1);
        std::iter::from_fn(move || {
            let place = next.take().filter(|&place| place < end)?;
            let part = self.part(place).inspect(|part| next = Some(place + 8 + part.len()));
            Some(part.map(|part| (place, part)))
        })
    }
}
