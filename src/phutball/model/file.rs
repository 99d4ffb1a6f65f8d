//! The file of a model: every weight as a little-endian `i16`, in the order of [`Weights`].

use std::io::{self, Read, Write};

use super::{Model, Weights};
use crate::store::{self, Format};

const FORMAT: Format =
    Format { tag: *b"PHUTNET\0", name: "a file of Phutball weights", version: 1 };

impl Model {
    /// Reads weights that [`Model::write`] saved.
    pub fn read(input: impl Read) -> Result<Self, store::Error> {
        let mut weights = Weights::zeroes();
        let all = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights));
        FORMAT.read_weights(input, &mut [all])?;
        Ok(Self::new(weights))
    }

    /// Saves the weights, in the format of `saltus train phutball`.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        FORMAT.write_weights(output, &[self.all()])
    }

    /// Tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        store::checksum_of_weights(&[self.all()])
    }

    fn all(&self) -> &[i16] {
        bytemuck::cast_slice(std::slice::from_ref(self.weights()))
    }
}
