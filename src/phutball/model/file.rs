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

    pub fn write(&self, output: impl Write) -> io::Result<()> {
        FORMAT.write_weights(output, &[self.all()])
    }

    pub fn checksum(&self) -> u32 {
        store::checksum_of_weights(&[self.all()])
    }

    fn all(&self) -> &[i16] {
        bytemuck::cast_slice(std::slice::from_ref(self.weights()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_and_damage_is_refused() {
        let stored = include_bytes!("../../../engine-tests/cases/phutball-v1.weights");
        let (weights, mut rewritten) = (Model::read(&stored[..]).unwrap(), Vec::new());
        assert_eq!(weights.checksum(), 0x6aef_68aa);
        weights.write(&mut rewritten).unwrap();
        assert_eq!(Model::read(&rewritten[..]).unwrap(), weights);
        assert!(Model::read(&stored[..stored.len() - 1]).is_err());
        rewritten[200] ^= 1;
        assert!(Model::read(&rewritten[..]).unwrap_err().to_string().contains("damaged"));
    }
}
