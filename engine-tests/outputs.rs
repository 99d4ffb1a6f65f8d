//! The one rule for files that a flag names: what may be replaced, by whom, and with what.

use std::fs;
use std::io::Write;
use std::path::Path;

use saltus::store::{FileKind, Output, Outputs, WriteFault};
use tempfile::tempdir;

use crate::support::{case_path, saltus};

const GAMES: &str = "[Event \"Mine\"]\n1. 11-15 {A note.} 23-19 *\n";

/// A quick command for each flag that writes a file of a kind that may be replaced.
const WRITERS: [&str; 11] = [
    "win-in-one phutball --svg",
    "reduce sat examples/sat/paper.cnf --svg",
    "solve phutball --size 3 --proof",
    "solve phutball --size 3 --checkpoint",
    "annotate examples/checkers/games.pdn --game 1 --depth 1 --hash 1 --svg",
    "show checkers --svg",
    "solve pegs --file examples/pegs/small.toml --save",
    "solve pegs --file examples/pegs/small.toml --csv",
    "book checkers --positions 1 --nodes 100 --out",
    "train checkers --generations 1 --games 1 --nodes 5 --out",
    "train phutball --generations 1 --games 1 --nodes 5 --out",
];

fn claim(path: &Path, kind: FileKind, overwrite: bool) -> Result<Output, WriteFault> {
    Outputs::new(overwrite, None::<&Path>).claim(path, kind).map_err(|error| error.fault)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = folder.read_dir().unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[test]
fn every_flag_spares_games_and_replaces_its_own_kind() {
    for line in WRITERS {
        let folder = tempdir().unwrap();
        let path = folder.path().join("misleading.svg");
        let run = |more: &[&str]| saltus(&[]).args(line.split(' ')).arg(&path).args(more).assert();
        fs::write(&path, GAMES).unwrap();
        let message = run(&[]).code(1).get_output().stderr.clone();
        assert!(String::from_utf8(message).unwrap().contains("--overwrite"), "{line}");
        assert_eq!(fs::read_to_string(&path).unwrap(), GAMES, "{line}");
        run(&["--overwrite"]).success();
        assert_ne!(fs::read(&path).unwrap(), GAMES.as_bytes(), "{line}");
        run(&[]).success();
        assert_eq!(names_in(folder.path()), ["misleading.svg"], "{line}");
    }
}

#[test]
fn a_kind_replaces_only_itself_and_games_not_even_that() {
    let stored = |name| fs::read(case_path(name)).unwrap();
    let samples = [
        (FileKind::Games, GAMES.into()),
        (FileKind::Picture, "<?xml version=\"1.0\"?>\n<svg/>".into()),
        (FileKind::Proof, stored("phutball-7x7-v1.proof")),
        (FileKind::ProofCheckpoint, stored("phutball-9x9-v1.checkpoint")),
        (FileKind::PegTable, stored("pegs/v1-dense.table")),
        (FileKind::PegCsv, "peg1,peg2,result,plies,move\n".into()),
        (FileKind::Book, stored("checkers-book-v1.tsv")),
        (FileKind::CheckersWeights, stored("checkers-v1.weights")),
        (FileKind::PhutballWeights, stored("phutball-v1.weights")),
        (FileKind::TrainingCheckpoint, stored("book-v1.checkpoint")),
    ];
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    for (found, bytes) in &samples {
        fs::write(&path, bytes).unwrap();
        for (wanted, _) in &samples {
            let is_allowed = found == wanted && *wanted != FileKind::Games;
            assert_eq!(claim(&path, *wanted, false).is_ok(), is_allowed, "{wanted:?} on {found:?}");
        }
    }
    fs::write(&path, "").unwrap();
    assert!(claim(&path, FileKind::Games, false).is_ok());
}

#[cfg(unix)]
#[test]
fn a_file_has_one_writer_under_any_of_its_names() {
    let folder = tempdir().unwrap();
    let (file, link) = (folder.path().join("new.svg"), folder.path().join("link"));
    std::os::unix::fs::symlink("new.svg", &link).unwrap();
    let mut outputs = Outputs::new(true, None::<&Path>);
    let mut first = outputs.claim(&link, FileKind::Picture).unwrap();
    assert!(matches!(outputs.claim(&file, FileKind::Games).unwrap_err().fault, WriteFault::Twice));
    assert!(matches!(claim(&file, FileKind::Picture, true), Err(WriteFault::Busy)));
    first.write_text("<svg/>").unwrap();
    assert!(matches!(claim(&file, FileKind::Picture, true), Err(WriteFault::Busy)));
    drop(first);
    assert!(link.is_symlink() && claim(&file, FileKind::Picture, false).is_ok());
    assert_eq!(names_in(folder.path()), ["link", "new.svg"]);
}

#[test]
fn an_input_is_never_replaced() {
    let folder = tempdir().unwrap();
    let (input, alias) = (folder.path().join("games.pdn"), folder.path().join("alias"));
    fs::write(&input, GAMES).unwrap();
    fs::hard_link(&input, &alias).unwrap();
    for path in [&input, &alias] {
        let refused = Outputs::new(true, [&input]).claim(path, FileKind::Games).unwrap_err();
        assert!(matches!(refused.fault, WriteFault::Input));
    }
}

#[test]
fn a_stopped_run_goes_beside_a_finished_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("done.pdn");
    for (text, name) in [("1", "done.pdn"), ("2", "done.partial.pdn"), ("3", "done.partial-2.pdn")]
    {
        let mut output = claim(&path, FileKind::Games, true).unwrap();
        let mut draft = output.draft().unwrap();
        write!(draft, "{text}").unwrap();
        assert!(draft.finish_partial().unwrap().ends_with(name));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        assert_eq!(fs::read_to_string(&path).unwrap(), "1");
    }
}

#[test]
fn games_that_appear_during_the_work_are_kept_and_so_is_the_work() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    let mut output = claim(&path, FileKind::Picture, false).unwrap();
    fs::write(&path, GAMES).unwrap();
    assert!(output.write_text("<svg/>").unwrap_err().to_string().ends_with("out.new"));
    assert_eq!(fs::read_to_string(&path).unwrap(), GAMES);
    assert_eq!(fs::read_to_string(path.with_extension("new")).unwrap(), "<svg/>");
}
