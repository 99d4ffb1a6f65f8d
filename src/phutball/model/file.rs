//! The file of weights.

use std::io::{self, Read, Write};

use super::{Layers, ONE, Weights};
use crate::store::{self, Format};

const FORMAT: Format =
    Format { tag: *b"PHUTNET\0", name: "a file of Phutball weights", version: 2 };

/// Most weights are small. With this added their high bytes are zero, and pack well.
const OFFSET: i16 = 128;

// The shape of version 1.
const FIRST_ROWS: usize = 2520;
const FIRST_UNITS: usize = 64;
const FIRST_MOVES: usize = 7275;

impl Weights {
    /// Reads weights that [`Weights::write`] saved.
    pub fn read(input: impl Read) -> Result<Self, store::Error> {
        let mut input = FORMAT.open(input)?;
        if input.version() == 1 {
            let mut weights = vec![0; (FIRST_ROWS + 1) * FIRST_UNITS + FIRST_MOVES];
            input.weights(&mut weights)?;
            return input.finish().map(|()| Self::of_first_version(&weights));
        }
        let mut layers = Layers::zeroes();
        for part in layers.parts_mut() {
            let mut bytes = vec![0; 2 * part.len()];
            input.bytes(&mut bytes)?;
            let (low, high) = bytes.split_at(part.len());
            for (weight, (&low, &high)) in part.iter_mut().zip(low.iter().zip(high)) {
                *weight = i16::from_le_bytes([low, high]).wrapping_sub(OFFSET);
            }
        }
        input.finish().map(|()| Self::new(layers))
    }

    /// Saves the weights, in the format of `saltus train phutball`.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let mut output = FORMAT.create(output)?;
        for part in self.layers.parts() {
            for byte in 0..2 {
                let bytes = part.iter().map(|it| it.wrapping_add(OFFSET).to_le_bytes()[byte]);
                output.bytes(&Vec::from_iter(bytes))?;
            }
        }
        output.finish()
    }

    /// Tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        self.stored_checksum.unwrap_or_else(|| store::checksum_of_weights(&self.layers.parts()))
    }

    /// Version 1 has the first features and units, and a linear policy. That fits in two units of
    /// a move, since `x` is `max(x, 0) - max(-x, 0)`.
    fn of_first_version(weights: &[i16]) -> Self {
        let mut layers = Layers::zeroes();
        let (value, policy) = weights.split_at(weights.len() - FIRST_MOVES);
        let rows = layers.input[..FIRST_ROWS].iter_mut().chain([&mut layers.direct]);
        for (row, stored) in rows.zip(value.chunks(FIRST_UNITS)) {
            row[..FIRST_UNITS].copy_from_slice(stored);
        }
        for (row, &weight) in layers.moves.iter_mut().zip(policy) {
            row[..2].copy_from_slice(&[weight, weight.wrapping_neg()]);
        }
        layers.logit[..2].copy_from_slice(&[ONE as i16, -ONE as i16]);
        Self { stored_checksum: Some(store::checksum_of_weights(&[weights])), ..Self::new(layers) }
    }
}
