//! What a position is worth: its material, corrected by a small learned net.

mod features;
mod forward;
mod layers;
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
pub(crate) use layers::{Layers, NARROW, PRODUCTS, SCALES, WIDE};

const FORMAT: Format =
    Format { tag: *b"CHEKNET\0", name: "a file of checkers weights", version: 1 };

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
        layers.parts_mut().into_iter().try_for_each(|part| input.weights(part))?;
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
        store::checksum_of_weights(&self.layers.parts())
    }
}

impl Default for Network {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            let stored = &include_bytes!("weights.bin")[..];
            Network::read(stored).expect("the built-in weights are sound")
        });
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum())
    }
}
