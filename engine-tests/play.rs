//! `saltus play`, typed at through a pipe.

use std::fs;

use assert_cmd::Command;
use saltus::record::{Reader, Record};
use tempfile::TempDir;

use crate::support::saltus;

const TOWER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pegs/tower.toml");
const TWO_PEOPLE: &str = "checkers --side both";

/// The folder that a player is in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::copy(TOWER, folder.0.path().join("tower.toml")).unwrap();
        folder
    }

    fn command(&self, flags: &str) -> Command {
        let mut command = saltus(&["play", "--depth", "2", "--hash", "1"]);
        command.args(shlex::split(flags).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Types `lines`, which are set apart by `;`, and gives what was printed.
    fn play(&self, flags: &str, lines: &str) -> String {
        let run = self.command(flags).write_stdin(lines.replace(';', "\n")).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn record(&self, name: &str) -> Record {
        Reader::new(self.text(name).unwrap().as_bytes()).next().unwrap().unwrap()
    }

    fn moves(&self, name: &str) -> Vec<String> {
        self.record(name).main_line.plies.into_iter().map(|ply| ply.text).collect()
    }
}

#[track_caller]
fn assert_says(transcript: &str, phrases: &[&str]) {
    let mut rest = transcript;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no `{phrase}` in {transcript}")).1;
    }
}

#[test]
fn each_game_is_kept_at_the_end_of_input_and_played_on() {
    for (game, flags) in
        [("checkers", ""), ("phutball", "--size 15x7"), ("pegs", "--file tower.toml")]
    {
        let (folder, file) = (Folder::new(), format!("{game}-1.pdn"));
        let said = folder.play(&format!("{game} {flags} --side second --level 4"), "");
        assert_says(&said, &[&format!("To play on: saltus play {game} --file {file}")]);
        let first = folder.moves(&file);
        assert_eq!(first.len(), 1);
        // The side and the level come from the file, and `go` gets one move from the engine.
        assert_says(&folder.play(&format!("{game} --file {file}"), "go"), &["You are", "You are"]);
        let (both, record) = (folder.moves(&file), folder.record(&file));
        assert_eq!((both.len(), &both[0], record.tag("Level")), (2, &first[0], Some("4")));
    }
}

#[test]
fn undo_goes_back_to_a_turn_of_the_person() {
    let folder = Folder::new();
    let said = folder.play("checkers", "undo;11 15;undo;9-13;save a.pdn;resign;undo;history");
    assert_says(&said, &["no move of yours", "Took back 11-15 and", "Black resigns", "1. 9-13"]);
    assert_eq!((folder.moves("a.pdn").len(), folder.text("checkers-1.pdn")), (2, None));
    folder.play(TWO_PEOPLE, "11-15;22-18;undo;resign;save b.pdn");
    assert_eq!(folder.moves("b.pdn"), ["11-15"]);
    assert_eq!(folder.record("b.pdn").tag("Result"), Some("1-0"));
}

#[test]
fn a_refused_move_gets_its_cause_and_the_nearest_legal_ones() {
    let folder = Folder::new();
    let said = folder.play(TWO_PEOPLE, "12-17;21-17;hitn;quit");
    assert_says(&said, &["nearest legal moves are 12-16,", "no piece on 21", "`help`"]);
    let said = folder.play("phutball --side both --moves 'h11 i12'", "h11;h10-j12;n-w;z99;quit");
    assert_says(
        &said,
        &["already on", "are g11, i11, h12", "are h10-h12-j12", "are h10-h12,", "o19"],
    );
    let said = folder.play("pegs --file tower.toml", "2;quit");
    assert_says(&said, &["it takes 1 from peg 2, which has 0", "are 1, 5"]);
}

#[test]
fn a_crowded_pitch_gets_a_short_list() {
    // The ball can hop along every line of a lattice.
    let rows = (1..=19).map(|row| match row {
        10 => "x.x.x.xox.x.x.x",
        _ if row % 2 == 0 => "x.x.x.x.x.x.x.x",
        _ => "xxxxxxxxxxxxxxx",
    });
    let flags = format!("phutball --position '{} u'", rows.collect::<Vec<_>>().join("/"));
    let said = Folder::new().play(&flags, "moves;h10-l15;quit");
    assert_says(
        &said,
        &["more than 16 jumps", "h10-h12\n", "nearest legal moves are h10-j12-l14,"],
    );
    assert!(said.len() < 3000);
}

#[test]
fn an_own_goal_needs_a_yes() {
    let (folder, flags) = (Folder::new(), "phutball --side both --position '3/3/1o1/1x1/3 u'");
    for answer in ["", ";no", ";board"] {
        let said = folder.play(flags, &format!("moves;s{answer}"));
        assert_says(&said, &["b3-b1 (an own goal)", "b3-b1 is an own goal"]);
        assert!(!said.contains("has won"), "{said}");
    }
    assert_says(&folder.play(flags, "s;yes;a2;quit"), &["Down has won", "The game is over"]);
}

#[test]
fn a_hint_has_full_strength_and_plays_nothing() {
    let folder = Folder::new();
    let said = folder.play("phutball --level 1 --position '3/1x1/1o1/3/3 u'", "hint");
    assert_says(&said, &["Hint: b3-b5 (a proven win in 1)"]);
    assert_eq!(folder.text("phutball-1.pdn"), None);
}

#[test]
fn saving_replaces_another_file_only_when_told_to() {
    let folder = Folder::new();
    let rules = folder.text("tower.toml");
    folder.play(TWO_PEOPLE, "11-15;save tower.toml;save tower.toml;no");
    folder.command("checkers --save tower.toml").assert().code(1);
    assert_eq!(folder.text("tower.toml"), rules);
    folder.play(TWO_PEOPLE, "9-13;save");
    // Neither taking a move back nor starting from an earlier ply costs the saved game a move.
    folder.play("checkers --file checkers-1.pdn", "undo;10-14");
    folder.play("checkers --file checkers-1.pdn --ply 0", "12-16;save");
    let saved = [1, 2, 3, 4].map(|number| folder.moves(&format!("checkers-{number}.pdn")).concat());
    assert_eq!(saved, ["11-15", "9-13", "10-14", "12-16"]);
    let said = folder.play(TWO_PEOPLE, "9-14;save no/such.pdn;save tower.toml;yes");
    assert_says(&said, &["its folder does not exist", "Replace it?"]);
    assert_eq!(folder.moves("tower.toml"), ["9-14"]);
}

#[test]
fn a_collection_is_never_written_to_and_its_comments_are_kept() {
    let (folder, games) = (Folder::new(), "1. 11-15 {Old Faithful} *\n1. 9-13 *\n");
    fs::write(folder.0.path().join("old.pdn"), games).unwrap();
    folder.play("checkers --file old.pdn --side both", "23-19;save");
    assert_eq!(folder.text("old.pdn").unwrap(), games);
    assert_says(&folder.text("checkers-1.pdn").unwrap(), &["1. 11-15 {Old Faithful} 23-19 *"]);
}

#[test]
fn a_person_s_tags_and_notes_survive() {
    let folder = Folder::new();
    let tags = [("Event", "Club night"), ("Black", "Ann"), ("White", "Bo"), ("Date", "1999.01.02")];
    let heading: String = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).concat();
    let game = format!("{heading}[Result \"0-1\"] {{Cup}} 1. 11-15 23-19! {{solid}} 2. 8-11 0-1");
    fs::write(folder.0.path().join("own.pdn"), game).unwrap();

    folder.play("checkers --file own.pdn --level 3", "save same.pdn");
    assert_eq!(folder.record("same.pdn").main_line, folder.record("own.pdn").main_line);
    assert_eq!(folder.record("same.pdn").tag("Result"), Some("0-1"));
    // The engine's side is remembered, though it has a person's name.
    let said = folder.play("checkers --file same.pdn", "22-17;save on.pdn");
    assert_says(&said, &["You are White. saltus plays Black, at level 3"]);
    let on = folder.record("on.pdn");
    assert_eq!(tags.map(|(name, _)| (name, on.tag(name).unwrap())), tags);
    assert_eq!((on.main_line.plies.len(), on.result()), (5, None));

    folder
        .play("checkers --file own.pdn --side both", "undo;undo;save back.pdn;22-18;save off.pdn");
    assert_says(
        &folder.text("back.pdn").unwrap(),
        &["1. 11-15 (1. 11-15 23-19! {solid} 2. 8-11) *"],
    );
    assert_says(
        &folder.text("off.pdn").unwrap(),
        &["{Cup}", "22-18 (1... 23-19! {solid} 2. 8-11) *"],
    );
}

#[test]
fn a_very_long_game_is_saved_whole() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("long.toml"), "pegs=2\ndisks=1501\nrules=[[-1,1]]").unwrap();
    folder.play("pegs --file long.toml --side none --save a.pdn", "");
    assert_eq!((folder.moves("a.pdn").len(), folder.text("pegs-1.pdn")), (1501, None));
}

#[test]
fn the_engine_plays_itself_to_the_end_into_a_followed_file() {
    let folder = Folder::new();
    assert_says(
        &folder.play("pegs --file tower.toml --side none --save a.pdn", ""),
        &["First has won"],
    );
    assert_eq!((folder.moves("a.pdn").len(), folder.text("pegs-1.pdn")), (15, None));
}

#[test]
fn colour_follows_the_environment() {
    let folder = Folder::new();
    let shown = |variables: &[&str]| {
        let mut command = folder.command("checkers --moves 11-15");
        let run = command.envs(variables.iter().map(|name| (name, "1"))).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    assert!(shown(&["CLICOLOR_FORCE"]).contains("\x1b[48;5;"));
    assert_eq!(shown(&["CLICOLOR_FORCE", "NO_COLOR"]), shown(&[]));
    assert!(!shown(&[]).contains('\x1b'));
    assert_says(&shown(&[]), &["[.]", "11    12\n", "[b]", "15    16\n"]);
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for flags in ["checkers --side up", "phutball --side black", "checkers --file -", "pegs"] {
        Folder::new().command(flags).assert().code(2);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_the_engine_thinks_keeps_the_game() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let mut game = Command::new(env!("CARGO_BIN_EXE_saltus"));
    game.args(["play", "phutball", "--time", "1h", "--hash", "1"]).current_dir(folder.0.path());
    crate::support::hear_signals();
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.as_ref().unwrap().write_all(b"h11\n").unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Up played h11")));
    Command::new("kill").args(["-INT", &game.id().to_string()]).status().unwrap();
    assert!(lines.any(|line| line.unwrap().starts_with("Saved to")));
    assert!(game.wait().unwrap().success());
    assert_eq!(folder.moves("phutball-1.pdn"), ["h11"]);
}

#[test]
fn a_script_means_the_same_however_it_is_saved() {
    let (folder, script) = (Folder::new(), "11 to 15\n22-18\n15 x 22\nsave a.pdn\nyes\nquit\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 7] = [
        format!("\u{feff}{}", script.replace('\n', " \r\n")).into(),
        script.replace('\n', "\r").into(),
        script.replace('\n', "\n\n").into(),
        script.to_uppercase().replace("A.PDN", "a.pdn").into(),
        utf16(&format!("\u{feff}{script}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{script}"), u16::to_be_bytes),
        utf16(&format!("\u{feff}{script}").replace('\n', "\r\n"), u16::to_le_bytes),
    ];
    for file in files {
        fs::write(folder.0.path().join("a.pdn"), "9-13 *").unwrap();
        folder.command(TWO_PEOPLE).write_stdin(file).assert().success();
        assert_eq!(folder.moves("a.pdn"), ["11-15", "22-18", "15x22"]);
    }
}

#[test]
fn a_line_without_end_stops_the_game_and_keeps_it() {
    let folder = Folder::new();
    let script = format!("11-15\n{}", "\0".repeat(70_000));
    let run = folder.command(TWO_PEOPLE).write_stdin(script).assert().code(1);
    assert_says(&String::from_utf8_lossy(&run.get_output().stderr), &["limit of 65536 bytes"]);
    assert_eq!(folder.moves("checkers-1.pdn"), ["11-15"]);
}
