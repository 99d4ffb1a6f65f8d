//! What a player can type.

use saltus::engine::load::typed_move;

pub const COMMANDS: &str = "\
  moves        list the legal moves
  hint         ask for the best move
  undo         take back your last move
  go           have the engine make this move; against it, you change sides
  level N      set the engine's level, from 1 to 6
  board, flip  draw the board again; turn a checkers board round
  history      list the moves so far
  save [FILE]  save the game; `saltus play GAME --file FILE` plays on from it
  resign, new  give up; start again
  help, quit";

#[derive(Clone, Copy)]
pub enum Verb {
    Moves,
    Hint,
    Undo,
    Go,
    Level,
    Board,
    Flip,
    History,
    Save,
    Resign,
    New,
    Help,
    Quit,
}

/// None of these is a compass direction, since `n` and `s` are Phutball jumps.
const VERBS: [(&[&str], Verb); 13] = [
    (&["moves", "m", "rules"], Verb::Moves),
    (&["hint"], Verb::Hint),
    (&["undo", "u", "back", "takeback"], Verb::Undo),
    (&["go"], Verb::Go),
    (&["level"], Verb::Level),
    (&["board", "show"], Verb::Board),
    (&["flip"], Verb::Flip),
    (&["history"], Verb::History),
    (&["save"], Verb::Save),
    (&["resign"], Verb::Resign),
    (&["new"], Verb::New),
    (&["help", "h", "?"], Verb::Help),
    (&["quit", "q", "exit"], Verb::Quit),
];

pub enum Command<'a> {
    /// With the rest of the line.
    Do(Verb, &'a str),
    /// With its points joined by `-`, however they were set apart.
    Move(String),
}

impl<'a> Command<'a> {
    pub fn read(line: &'a str) -> Self {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        if let Some(&(_, verb)) = VERBS.iter().find(|(names, _)| names.contains(&word.as_str())) {
            return Self::Do(verb, rest.trim());
        }
        Self::Move(typed_move(line))
    }
}
