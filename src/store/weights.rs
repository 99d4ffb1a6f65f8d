//! A file of weights: the container, holding each part of a net in turn as little-endian `i16`s.

use std::io::{self, Read, Write};

use super::{Error, Format};

impl Format {
    /// Fills `parts` from a file that holds nothing else.
    pub(crate) fn read_weights(
        &self,
        input: impl Read,
        parts: &mut [&mut [i16]],
    ) -> Result<(), Error> {
        let mut reader = self.open(input)?;
        for part in parts {
            reader.bytes(bytemuck::cast_slice_mut(part))?;
            part.iter_mut().for_each(|weight| *weight = i16::from_le(*weight));
        }
        reader.finish()
    }

    pub(crate) fn write_weights(&self, output: impl Write, parts: &[&[i16]]) -> io::Result<()> {
        let mut writer = self.create(output)?;
        writer.bytes(&to_bytes(parts))?;
        writer.finish()
    }
}

/// Tells one set of weights from another.
pub(crate) fn checksum_of_weights(parts: &[&[i16]]) -> u32 {
    crc32fast::hash(&to_bytes(parts))
}

fn to_bytes(parts: &[&[i16]]) -> Vec<u8> {
    parts.iter().copied().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
}
