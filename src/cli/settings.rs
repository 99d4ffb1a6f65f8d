//! The flags of an engine that runs until it is told to end.

use anyhow::Result;
use saltus::engine::Settings;

use super::flags::{BookFlag, EngineFlags};

/// What `ugi`, `hub` and `serve` play with. The options of a protocol start with these values.
#[derive(clap::Args)]
pub struct SettingsFlags {
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    book: BookFlag,
}

impl SettingsFlags {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = self.engine.settings();
        self.book.apply(&mut settings)?;
        Ok(settings)
    }
}
