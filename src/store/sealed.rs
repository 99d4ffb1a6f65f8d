//! The envelope of a file that is read in place, through a memory map.
//!
//! The header is 64 bytes: the magic bytes, tag and version as in every file, the first half of a
//! label that says which file of its kind this is, the length of the body as a `u64`, a CRC-32 of
//! the body, the rest of the label, and zeroes. From version 2 on, a CRC-32 for each block of the
//! file follows the body. A file of version 1 is one block.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;

use super::container::MAGIC;
use super::{Error, Format};

const HEADER: usize = 64;
/// As much as Linux maps at one fault.
const BLOCK: usize = 1 << 16;

static BLOCKS_READ: AtomicU64 = AtomicU64::new(0);

/// A file whose header and length are right. It gives out no byte before that has been checked.
pub(crate) struct Sealed {
    bytes: Bytes,
    pub(crate) version: u32,
    /// Where the body ends.
    end: usize,
    block_shift: u32,
    /// The blocks whose checksums have matched.
    checked: Box<[AtomicBool]>,
}

enum Bytes {
    Mapped(Mmap),
    Held(Vec<u8>),
}

/// It starts from that of the body, so a block from another file or another place does not match.
fn block_checksum(file: &[u8], end: usize, block: usize) -> [u8; 4] {
    let whole = u32::from_le_bytes([file[32], file[33], file[34], file[35]]);
    let mut hasher = crc32fast::Hasher::new_with_initial(whole.wrapping_add(block as u32));
    hasher.update(&file[block * BLOCK..end.min((block + 1) * BLOCK)]);
    hasher.finalize().to_le_bytes()
}

impl Format {
    /// Puts a header before `body`, and checksums after it.
    pub(crate) fn seal(&self, label: [[u8; 4]; 2], mut body: Vec<u8>) -> Sealed {
        let mut header = [&MAGIC[..], &self.tag, &self.version.to_le_bytes(), &label[0]].concat();
        header.extend((body.len() as u64).to_le_bytes());
        header.extend(crc32fast::hash(&body).to_le_bytes());
        header.extend(label[1]);
        header.resize(HEADER, 0);
        body.splice(..0, header);
        let end = body.len();
        for block in 0..end.div_ceil(BLOCK) {
            body.extend(block_checksum(&body, end, block));
        }
        Sealed::new(Bytes::Held(body), self.version, end)
    }

    /// Maps a file, and checks all that can be checked without reading its body.
    pub(crate) fn map(&self, label: [[u8; 4]; 2], path: &Path) -> Result<Sealed, Error> {
        if !path.metadata()?.is_file() {
            return Err(Error::WrongKind(self.name));
        }
        let file = File::open(path)?;
        // Through the map, the header alone would bring in a whole block.
        let mut header = Vec::new();
        (&file).take(HEADER as u64).read_to_end(&mut header)?;
        if header.iter().zip(MAGIC.iter().chain(&self.tag)).any(|(found, wanted)| found != wanted) {
            return Err(Error::WrongKind(self.name));
        }
        let mut fields = Fields::new(&header);
        self.open(fields.bytes(20)?)?;
        let version = Fields::new(&header[16..]).u32()?;
        let (kind, length, _, part) =
            (fields.array()?, fields.u64()?, fields.u32()?, fields.array()?);
        if [kind, part] != label {
            return Err(Error::Damaged("its contents belong under another name"));
        }
        if fields.bytes(HEADER - fields.taken)?.iter().any(|&byte| byte != 0) {
            return Err(Error::Damaged("its header has been altered"));
        }
        // SAFETY: saltus replaces a file by renaming and never writes into one. Only another
        // program could change the bytes under the map, which no reader of a map can rule out.
        let map = unsafe { Mmap::map(&file) }?;
        let mut fields = Fields::new(&map);
        let end = fields.span(length.saturating_add(HEADER as u64), 1)?.end;
        fields.span(if version == 1 { 0 } else { end.div_ceil(BLOCK) as u64 }, 4)?;
        if fields.taken != map.len() {
            return Err(Error::Damaged("it goes on past its end"));
        }
        Ok(Sealed::new(Bytes::Mapped(map), version, end))
    }
}

impl Sealed {
    /// What the header at the start of `bytes` claims as its body. Nothing is checked.
    pub(crate) fn first_body(bytes: &[u8]) -> Option<&[u8]> {
        let length = Fields::new(bytes.get(24..)?).u64().ok()?;
        bytes.get(HEADER..)?.get(..length.try_into().ok()?)
    }

    fn new(bytes: Bytes, version: u32, end: usize) -> Self {
        let block_shift = if version == 1 { usize::BITS - 1 } else { BLOCK.ilog2() };
        let checked = (0..end.div_ceil(1 << block_shift)).map(|_| false.into()).collect();
        Self { bytes, version, end, block_shift, checked }
    }

    /// The whole file, unchecked.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Mapped(map) => map,
            Bytes::Held(bytes) => bytes,
        }
    }

    /// The fields of the body. What is taken from them counts only after [`Sealed::vouch`].
    pub(crate) fn unchecked_fields(&self) -> Fields<'_> {
        Fields::new(&self.bytes()[HEADER..self.end])
    }

    /// A part of the body, unless a block that it touches is damaged.
    #[inline(always)]
    pub(crate) fn get(&self, range: Range<usize>) -> Option<&[u8]> {
        let bytes = self.bytes()[HEADER..self.end].get(range.clone())?;
        let [first, last] = [range.start, range.end].map(|at| at + HEADER);
        (first >> self.block_shift..((last - 1) >> self.block_shift) + 1)
            .all(|block| self.checked[block].load(Relaxed) || self.check_block(block))
            .then_some(bytes)
    }

    /// Some `items` of a list that lies at `list` in the body.
    #[inline(always)]
    pub(crate) fn items<const SIZE: usize>(
        &self,
        list: &Range<usize>,
        items: Range<usize>,
    ) -> Option<&[[u8; SIZE]]> {
        (items.start <= items.end && items.end <= list.len() / SIZE).then_some(())?;
        Some(
            self.get(list.start + items.start * SIZE..list.start + items.end * SIZE)?.as_chunks().0,
        )
    }

    /// One of the items of any length that lie at `list`, by the `u32`s at `ends` that say where
    /// in it each one ends.
    pub(crate) fn item_by_ends(
        &self,
        ends: &Range<usize>,
        list: &Range<usize>,
        item: usize,
    ) -> Option<&[u8]> {
        let end = |item| Some(u32::from_le_bytes(self.items(ends, item..item + 1)?[0]) as usize);
        let start = item.checked_sub(1).map_or(Some(0), end)?;
        Some(self.items::<1>(list, start..end(item)?)?.as_flattened())
    }

    #[cold]
    fn check_block(&self, block: usize) -> bool {
        let (file, end) = (self.bytes(), self.end);
        BLOCKS_READ.fetch_add(1, Relaxed);
        let matches = match self.version {
            1 => file[32..36] == crc32fast::hash(&file[HEADER..]).to_le_bytes(),
            _ => file[end + 4 * block..][..4] == block_checksum(file, end, block),
        };
        self.checked[block].store(matches, Relaxed);
        matches
    }

    /// Checks every block.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.vouch(0..self.end - HEADER)
    }

    /// Checks the blocks of a part of the body.
    pub(crate) fn vouch(&self, range: Range<usize>) -> Result<(), Error> {
        self.get(range).map(|_| ()).ok_or(Error::Damaged("a checksum does not match"))
    }

    /// How many bytes of all files this process has read in by blocks.
    #[inline(always)]
    pub(crate) fn bytes_read() -> u64 {
        BLOCKS_READ.load(Relaxed) * BLOCK as u64
    }

    /// Gives the blocks back to the system. They are read and checked again when they are wanted.
    pub(crate) fn release(&self) {
        #[cfg(unix)]
        if let (Bytes::Mapped(map), 2..) = (&self.bytes, self.version) {
            self.checked.iter().for_each(|checked| checked.store(false, Relaxed));
            // SAFETY: the map is of a file and read-only, so its pages come back as they were.
            // If the advice fails they only stay until the system wants them.
            let _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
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
    pub(crate) fn span(&mut self, count: u64, size: u64) -> Result<Range<usize>, Error> {
        let start = self.taken;
        self.bytes(usize::try_from(count.saturating_mul(size)).unwrap_or(usize::MAX))?;
        Ok(start..self.taken)
    }

    /// Where the bytes are that have not been taken.
    pub(crate) fn rest(&self) -> Range<usize> {
        self.taken..self.bytes.len()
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
