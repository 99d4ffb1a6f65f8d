//! The envelope of every binary file: what it holds, which version, and checksummed LZ4 blocks.
//!
//! Numbers are little-endian. The header is [`MAGIC`], an 8-byte tag and a `u32` version. Each
//! block is its plain length, its packed length and a CRC-32, all `u32`, and then its packed bytes.
//! The CRC runs on from the header through the plain bytes of every block so far, so a block that
//! is lost or out of place is noticed too. An empty block ends the file.

use std::io::{self, Read, Write};

/// As in PNG, the line ending gives away a transfer in text mode.
pub(super) const MAGIC: [u8; 8] = *b"SALTUS\r\n";
const BLOCK: usize = 1 << 20;

/// Why a stored file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system could not read it.
    #[error(transparent)]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("it is not {0} saved by saltus")]
    WrongKind(&'static str),
    /// A later release wrote it.
    #[error("it has format version {found}, and this saltus reads up to version {newest}")]
    #[non_exhaustive]
    Version {
        /// The version of the file.
        found: u32,
        /// The newest version that can be read.
        newest: u32,
    },
    /// It is incomplete or has been altered.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("it ends too soon"),
            _ => Self::Io(error),
        }
    }
}

/// One kind of file.
pub(crate) struct Format {
    pub(crate) tag: [u8; 8],
    /// What messages call it, such as "a k-peg table".
    pub(crate) name: &'static str,
    /// The version that is written. Versions from 1 to this one are opened.
    pub(crate) version: u32,
}

impl Format {
    /// Starts a file, which is not complete until [`Writer::finish`].
    pub(crate) fn create<W: Write>(&self, mut out: W) -> io::Result<Writer<W>> {
        let header = [&MAGIC[..], &self.tag, &self.version.to_le_bytes()].concat();
        out.write_all(&header)?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&header);
        Ok(Writer { out, checksum, block: Vec::new() })
    }

    /// Checks the header.
    pub(crate) fn open<R: Read>(&self, mut input: R) -> Result<ContainerReader<R>, Error> {
        let mut kind = Vec::new();
        input.by_ref().take(16).read_to_end(&mut kind)?;
        if kind != [MAGIC, self.tag].concat() {
            return Err(Error::WrongKind(self.name));
        }
        let version = read_u32(&mut input)?;
        if !(1..=self.version).contains(&version) {
            return Err(Error::Version { found: version, newest: self.version });
        }
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&kind);
        checksum.update(&version.to_le_bytes());
        Ok(ContainerReader { input, version, checksum, block: Vec::new(), taken: 0 })
    }
}

fn read_u32(input: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
}

/// Writes the contents of a file.
pub(crate) struct Writer<W> {
    out: W,
    checksum: crc32fast::Hasher,
    block: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub(crate) fn bytes(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some((fitting, rest)) = bytes.split_at_checked(BLOCK - self.block.len()) {
            self.block.extend_from_slice(fitting);
            self.write_block()?;
            bytes = rest;
        }
        self.block.extend_from_slice(bytes);
        Ok(())
    }

    pub(crate) fn number(&mut self, number: u64) -> io::Result<()> {
        self.bytes(&number.to_le_bytes())
    }

    /// Writes the length in bytes, and then the text.
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        self.number(text.len() as u64)?;
        self.bytes(text.as_bytes())
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        self.write_block()?;
        self.out.flush()
    }

    fn write_block(&mut self) -> io::Result<()> {
        self.checksum.update(&self.block);
        let packed = if self.block.is_empty() { vec![] } else { lz4_flex::compress(&self.block) };
        let head = [self.block.len() as u32, packed.len() as u32, self.checksum.clone().finalize()];
        self.block.clear();
        self.out.write_all(head.map(u32::to_le_bytes).as_flattened())?;
        self.out.write_all(&packed)
    }
}

/// Reads the contents of a file. No byte is handed out before its checksum has matched.
pub(crate) struct ContainerReader<R> {
    input: R,
    version: u32,
    checksum: crc32fast::Hasher,
    block: Vec<u8>,
    taken: usize,
}

impl<R: Read> ContainerReader<R> {
    pub(crate) fn version(&self) -> u32 {
        self.version
    }

    pub(crate) fn bytes(&mut self, mut wanted: &mut [u8]) -> Result<(), Error> {
        while !wanted.is_empty() {
            wanted.write_all(self.take(wanted.len())?)?;
        }
        Ok(())
    }

    pub(crate) fn number(&mut self) -> Result<u64, Error> {
        let mut bytes = [0; 8];
        self.bytes(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    }

    /// Reads `length` bytes of text. The length is the number before it, which the caller bounds.
    pub(crate) fn text(&mut self, length: usize) -> Result<String, Error> {
        let mut bytes = Vec::new();
        while bytes.len() < length {
            bytes.extend_from_slice(self.take(length - bytes.len())?);
        }
        String::from_utf8(bytes).map_err(|_| Error::Damaged("its text is not UTF-8"))
    }

    /// Checks the rest of the file without using it.
    pub(crate) fn skip_to_end(mut self) -> Result<(), Error> {
        self.read_block()?;
        while !self.block.is_empty() {
            self.read_block()?;
        }
        self.expect_no_more()
    }

    /// Checks that the file ends here.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        if self.taken == self.block.len() {
            self.read_block()?;
        }
        self.expect_no_more()
    }

    fn expect_no_more(mut self) -> Result<(), Error> {
        if self.block.is_empty() && self.input.read(&mut [0])? == 0 {
            Ok(())
        } else {
            Err(Error::Damaged("it goes on past its end"))
        }
    }

    /// Between one and `most` bytes.
    fn take(&mut self, most: usize) -> Result<&[u8], Error> {
        if self.taken == self.block.len() {
            self.read_block()?;
        }
        let rest = &self.block[self.taken..];
        if rest.is_empty() {
            return Err(Error::Damaged("it ends too soon"));
        }
        let given = &rest[..most.min(rest.len())];
        self.taken += given.len();
        Ok(given)
    }

    fn read_block(&mut self) -> Result<(), Error> {
        let plain = read_u32(&mut self.input)? as usize;
        let packed = read_u32(&mut self.input)? as usize;
        let expected = read_u32(&mut self.input)?;
        if plain > BLOCK || packed > 2 * plain + 64 {
            return Err(Error::Damaged("a block has an impossible length"));
        }
        let mut packed = vec![0; packed];
        self.input.read_exact(&mut packed)?;
        self.block.resize(plain, 0);
        self.taken = 0;
        let unpacked = match packed.len() {
            0 => Some(0),
            _ => lz4_flex::decompress_into(&packed, &mut self.block).ok(),
        };
        self.checksum.update(&self.block);
        if unpacked != Some(plain) || self.checksum.clone().finalize() != expected {
            return Err(Error::Damaged("a checksum does not match"));
        }
        Ok(())
    }
}
