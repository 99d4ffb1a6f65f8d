//! The engine protocols UGI and Hub, at both ends.

mod client;
mod hub;
mod lines;
mod server;

#[cfg(any(test, fuzzing))]
pub(crate) use client::Wire;
pub(crate) use client::{Client, Fault, Go, Reply};
pub use server::Server;

use std::str::FromStr;

/// How an engine is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Game Interface, for any game.
    Ugi,
    /// Version 2 of Scan's protocol, as pydraughts speaks it for English checkers.
    Hub,
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.trim().to_ascii_lowercase() {
            "ugi" => Ok(Self::Ugi),
            "hub" => Ok(Self::Hub),
            _ => Err("the protocols are `ugi` and `hub`"),
        }
    }
}

/// Whether two spellings name one option, as `corner-exit` and `CornerExit` do.
fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

/// Reads the value of an option that is on or off.
fn parse_switch(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("it takes `yes`, `no`, `true` or `false`".to_owned()),
    }
}
