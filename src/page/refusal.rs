//! Why a request has no answer, in words for the person at the page.

use serde::Serialize;

pub(super) type Result<T> = std::result::Result<T, Refusal>;

/// A request that has no answer. The page shows its message.
#[derive(Debug, Serialize)]
pub struct Refusal {
    error: String,
}

impl Refusal {
    /// A refusal with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { error: message.into() }
    }

    /// The refusal as the page expects it.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}
