//! What a position is worth: its material, corrected by a small learned net.

mod features;
mod forward;
mod layers;
mod mobility;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
mod vectors;

use std::fmt;
use std::io::{self, Read, Write};
use std::sync::{Arc, LazyLock};

use crate::store::{self, Format};
pub(crate) use features::Features;
pub(crate) use forward::Scratch;
pub(crate) use layers::{Layers, NARROW, PARTS, PRODUCTS, SCALES, WIDE};

const FORMAT: Format =
    Format { tag: *b"CHEKNET\0", name: "a file of checkers weights", version: 2 };

/// Version 1 lacks the last part, the safe steps.
const FIRST_PARTS: usize = PARTS - 1;

/// The score that an output of 1.0 stands for.
pub(crate) const MAN: i32 = 100;

/// Trained weights. The default is the set that is built in; clones share them.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(crate) layers: Arc<Layers<i16>>,
    #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
    packed: Arc<vectors::Packed>,
}

impl Network {
    pub(crate) fn new(layers: Box<Layers<i16>>) -> Self {
        Self {
            #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
            packed: Arc::new(vectors::Packed::of(&layers)),
            layers: layers.into(),
        }
    }

    /// Reads weights that [`Network::write`] saved.
    pub fn read(input: impl Read) -> Result<Self, store::Error> {
        let mut layers = Layers::<i16>::zeroes();
        let mut input = FORMAT.open(input)?;
        let stored = if input.version() == 1 { FIRST_PARTS } else { PARTS };
        layers.parts_mut().into_iter().take(stored).try_for_each(|part| input.weights(part))?;
        input.finish()?;
        for (part, (one, limit)) in layers.parts().into_iter().zip(SCALES) {
            let most = (one * limit).round() as u16;
            if part.iter().any(|weight| weight.unsigned_abs() > most) {
                return Err(store::Error::Damaged("a weight is out of range"));
            }
        }
        Ok(Self::new(layers))
    }

    /// Saves the weights, in the format of `saltus train checkers`.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let mut output = FORMAT.create(output)?;
        output.weights(&self.layers.parts())?;
        output.finish()
    }

    /// Tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        // Weights of version 1 keep the checksum that saved matches and checkpoints have of them.
        let parts = self.layers.parts();
        let has_steps = parts[FIRST_PARTS].iter().any(|&weight| weight != 0);
        store::checksum_of_weights(&parts[..if has_steps { PARTS } else { FIRST_PARTS }])
    }

    /// The weaker weights of the levels. They never change, so that a level keeps its rating.
    pub(crate) fn of_levels() -> Self {
        static WEIGHTS: LazyLock<Network> =
            LazyLock::new(|| built_in(include_bytes!("levels.bin")));
        WEIGHTS.clone()
    }
}

impl Default for Network {
    fn default() -> Self {
        static WEIGHTS: LazyLock<Network> =
            LazyLock::new(|| built_in(include_bytes!("weights.bin")));
        WEIGHTS.clone()
    }
}

fn built_in(stored: &[u8]) -> Network {
    Network::read(stored).expect("the built-in weights are sound")
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum())
    }
}
