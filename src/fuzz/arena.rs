//! Targets.

use super::Target;

pub(super) const TARGETS: &[Target] = &[];
