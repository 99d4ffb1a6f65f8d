//! The weights of a net, as little-endian `i16`s.

use std::io::{self, Read, Write};

use super::{ContainerReader, Error, Writer};

impl<R: Read> ContainerReader<R> {
    pub(crate) fn weights(&mut self, weights: &mut [i16]) -> Result<(), Error> {
        self.bytes(bytemuck::cast_slice_mut(weights))?;
        weights.iter_mut().for_each(|weight| *weight = i16::from_le(*weight));
        Ok(())
    }
}

impl<W: Write> Writer<W> {
    pub(crate) fn weights(&mut self, parts: &[&[i16]]) -> io::Result<()> {
        self.bytes(&to_bytes(parts))
    }
}

/// Tells one set of weights from another.
pub(crate) fn checksum_of_weights(parts: &[&[i16]]) -> u32 {
    crc32fast::hash(&to_bytes(parts))
}

fn to_bytes(parts: &[&[i16]]) -> Vec<u8> {
    parts.iter().copied().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
}
