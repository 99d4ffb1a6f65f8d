//! The envelope of a file that is read in place, through a memory map.
//!
//! The header is 64 bytes: the magic bytes, tag and version as in every file, a 4-byte label that
//! says which file of its kind this is, the length of the body as a `u64`, a CRC-32 of the body,
//! and zeroes.

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;

use super::container::MAGIC;
use super::{Error, Format};

const HEADER: usize = 64;

/// A file whose header and length are right. Its body is checked by [`Sealed::check`].
pub(crate) enum Sealed {
    Mapped(Mmap),
    Held(Vec<u8>),
}

impl Format {
    /// Puts a header before `body`.
    pub(crate) fn seal(&self, label: [u8; 4], mut body: Vec<u8>) -> Sealed {
        let mut header = [&MAGIC[..], &self.tag, &self.version.to_le_bytes(), &label].concat();
        header.extend((body.len() as u64).to_le_bytes());
        header.extend(crc32fast::hash(&body).to_le_bytes());
        header.resize(HEADER, 0);
        body.splice(..0, header);
        Sealed::Held(body)
    }

    /// Maps a file, and checks all that can be checked without reading its body.
    ///
    /// Engines then share the six-piece tables: each has 3 MB of its own, against 75 MB if it
    /// read them.
    pub(crate) fn map(&self, label: [u8; 4], path: &Path) -> Result<Sealed, Error> {
        if !path.metadata()?.is_file() {
            return Err(Error::WrongKind(self.name));
        }
        // SAFETY: saltus replaces a file by renaming and never writes into one. Only another
        // program could change the bytes under the map, which no reader of a map can rule out.
        let map = unsafe { Mmap::map(&File::open(path)?) }?;
        if map.iter().zip(MAGIC.iter().chain(&self.tag)).any(|(found, wanted)| found != wanted) {
            return Err(Error::WrongKind(self.name));
        }
        let mut fields = Fields::new(&map);
        self.open(fields.bytes(20)?)?;
        if fields.bytes(4)? != label {
            return Err(Error::Damaged("its contents belong under another name"));
        }
        let length = fields.u64()?;
        fields.u32()?;
        if fields.bytes(HEADER - fields.taken)?.iter().any(|&byte| byte != 0) {
            return Err(Error::Damaged("its header has been altered"));
        }
        fields.span(length, 1)?;
        if fields.taken != map.len() {
            return Err(Error::Damaged("it goes on past its end"));
        }
        Ok(Sealed::Mapped(map))
    }
}

impl Sealed {
    /// What the header at the start of `bytes` claims as its body. Nothing is checked.
    pub(crate) fn first_body(bytes: &[u8]) -> Option<&[u8]> {
        let length = Fields::new(bytes.get(24..)?).u64().ok()?;
        bytes.get(HEADER..)?.get(..length.try_into().ok()?)
    }

    /// The whole file.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Held(bytes) => bytes,
        }
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> &[u8] {
        &self.bytes()[HEADER..]
    }

    /// Reads the whole body, and compares its checksum.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let matches = self.bytes()[32..36] == crc32fast::hash(self.body()).to_le_bytes();
        matches.then_some(()).ok_or(Error::Damaged("a checksum does not match"))
    }
}

/// Takes the fields of a body one after another. Numbers are little-endian.
pub(crate) struct Fields<'a> {
    bytes: &'a [u8],
    /// The offset of the next field.
    pub(crate) taken: usize,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, taken: 0 }
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let field =
            self.bytes[self.taken..].get(..count).ok_or(Error::Damaged("it ends too soon"))?;
        self.taken += count;
        Ok(field)
    }

    /// Passes over `count` items of `size` bytes, and says where they are.
    pub(crate) fn span(&mut self, count: u64, size: u64) -> Result<std::ops::Range<usize>, Error> {
        let start = self.taken;
        self.bytes(usize::try_from(count.saturating_mul(size)).unwrap_or(usize::MAX))?;
        Ok(start..self.taken)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub(crate) fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Result<u64, Error> {
        self.array().map(u64::from_le_bytes)
    }
}
