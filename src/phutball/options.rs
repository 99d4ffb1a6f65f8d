//! The two rules on which Phutball programs differ.

use std::fmt;
use std::str::FromStr;

use crate::game::setting::{self, Setting, SettingError, Values, is_same_name};

/// When a ball on a goal line counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// When the move ends, so the ball may touch a goal line and jump on.
    #[default]
    EndOfMove,
    /// As soon as the ball lands there.
    OnLanding,
}

/// The rule options. The default is the game of Demaine, Demaine and Eppstein. They display as
/// the flags that choose them: `--goal end-of-move --corner-exit yes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// When a goal is judged.
    pub goal: Goal,
    /// Whether the ball may score by leaving diagonally over a man on a corner point.
    pub corner_exit: bool,
}

impl Options {
    /// The rules with these two choices.
    pub const fn new(goal: Goal, corner_exit: bool) -> Self {
        Self { goal, corner_exit }
    }

    /// Each option with its value.
    pub fn list(self) -> [Setting; 2] {
        let goals = Values::OneOf(&["end-of-move", "on-landing"]);
        let corner_exit = setting::write_switch(self.corner_exit);
        [
            Setting { name: "goal", values: goals, value: self.goal.to_string() },
            Setting { name: "corner-exit", values: Values::SWITCH, value: corner_exit },
        ]
    }

    /// Changes `goal` or `corner-exit` by name.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        if is_same_name(name, "goal") {
            self.goal = setting::parse("goal", value)?;
        } else if is_same_name(name, "corner-exit") {
            self.corner_exit = setting::parse_switch("corner-exit", value)?;
        } else {
            return Err(SettingError::Unknown(name.to_owned()));
        }
        Ok(())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Goal::EndOfMove, true)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.list().map(|it| format!("--{} {}", it.name, it.value)).join(" "))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EndOfMove => "end-of-move",
            Self::OnLanding => "on-landing",
        })
    }
}

/// The text names no [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal rule is `end-of-move` or `on-landing`")]
#[non_exhaustive]
pub struct UnknownGoal;

impl FromStr for Goal {
    type Err = UnknownGoal;

    fn from_str(text: &str) -> Result<Self, UnknownGoal> {
        [Self::EndOfMove, Self::OnLanding]
            .into_iter()
            .find(|goal| goal.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(UnknownGoal)
    }
}
