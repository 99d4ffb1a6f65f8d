//! Runs the commands of the README, of `docs/` and of every `--help`, through a shell.
//!
//! A command whose output is shown must print it. Any other must succeed, at a smaller size.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{help, subcommands};

/// The values that make long work short.
const SMALL_VALUES: [(&str, &str); 9] = [
    ("--time", "5ms"),
    ("--nodes", "200"),
    ("--games", "2"),
    ("--generate", "1"),
    ("--pieces", "3"),
    ("--positions", "2"),
    ("--clock", "0.2+0"),
    ("--hash", "16"),
    ("--threads", "1"),
];

/// Commands whose size is not the value of one flag, and the same made short.
const SMALL_COMMANDS: [(&str, &str); 9] = [
    ("perft checkers 12", "perft checkers 8"),
    ("perft checkers 14", "perft checkers 8"),
    ("perft checkers 16", "perft checkers 8"),
    ("perft phutball 4", "perft phutball 2"),
    ("solve phutball --size 11", "solve phutball --size 5"),
    ("solve phutball --size 13", "solve phutball --size 5"),
    ("saltus train", "saltus train --generations 1 --games 4 --nodes 20"),
    ("--sprt 0,10", "--sprt 0,10 --games 2 --max-plies 6"),
    ("saltus bench", "saltus bench --depth 2"),
];

/// Files that the manual supposes its reader to have.
const READERS_FILES: [(&str, &str); 1] = [("games.pdn", "examples/checkers/games.pdn")];

/// What the checks in `.ci/checks` and the tests of `serve` run instead, since they need other
/// programs or never end.
const RUN_ELSEWHERE: [&str; 7] =
    ["bindings/", "http.server", "cargo ", "parallel ", "sbatch ", "saltus serve", "python3 "];

struct Example {
    command: String,
    shown: Vec<String>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The commands of each `sh` or `console` block.
fn blocks(page: &str) -> Vec<Vec<Example>> {
    let page = page.replace("\\\n", " ");
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let examples = |(language, text): (&str, &str)| {
        let mut examples: Vec<Example> = Vec::new();
        for line in text.lines() {
            match line.strip_prefix(if language == "sh" { "" } else { "$ " }) {
                Some(command) => examples.push(Example { command: command.into(), shown: vec![] }),
                None => examples.last_mut().unwrap().shown.push(line.into()),
            }
        }
        examples
    };
    fenced.filter(|(language, _)| matches!(*language, "sh" | "console")).map(examples).collect()
}

/// A placeholder is a word in capitals, such as `PEER`. Positions have no three in a row.
fn can_run(command: &str) -> bool {
    let code = command.split(" #").next().unwrap();
    let mut words = code.split(|letter: char| !letter.is_ascii_alphabetic());
    !RUN_ELSEWHERE.iter().any(|program| code.contains(program))
        && !words.any(|word| word.len() > 2 && word == word.to_uppercase())
}

fn made_small(command: &str) -> String {
    let mut words: Vec<&str> = command.split(' ').collect();
    for at in 1..words.len() {
        if let Some((_, value)) = SMALL_VALUES.iter().find(|(flag, _)| *flag == words[at - 1])
            && words[at].starts_with(|letter: char| letter.is_ascii_digit())
        {
            words[at] = value;
        }
    }
    SMALL_COMMANDS.iter().fold(words.join(" "), |command, (from, to)| command.replace(from, to))
}

/// A line with `_` for each time in seconds.
fn untimed(line: &str) -> String {
    let mut words: Vec<&str> = line.trim_end().split(' ').collect();
    for at in 1..words.len() {
        if words[at].trim_end_matches([')', '.', ',', ':']) == "s" {
            words[at - 1] = "_";
        }
    }
    words.join(" ")
}

/// A line of `...` stands for any number of lines.
fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [gap, rest @ ..] if gap == "..." => (0..=printed.len()).any(|n| fits(rest, &printed[n..])),
        [line, rest @ ..] => {
            printed.first().map(|it| untimed(it)) == Some(untimed(line))
                && fits(rest, &printed[1..])
        }
    }
}

/// Runs examples one after another in a new folder, and says what went wrong with each.
fn faults(examples: impl IntoIterator<Item = Example>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for shared in ["examples", "openings", "engine-tests"] {
        std::os::unix::fs::symlink(root().join(shared), folder.path().join(shared)).unwrap();
    }
    for (name, source) in READERS_FILES {
        std::fs::copy(root().join(source), folder.path().join(name)).unwrap();
    }
    let bin = Path::new(env!("CARGO_BIN_EXE_saltus")).parent().unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    let fault = |Example { command, shown }| {
        let command = if shown.is_empty() { made_small(&command) } else { command };
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).stdin(Stdio::null());
        let run = shell.current_dir(folder.path()).env("PATH", &path).output().unwrap();
        let output = String::from_utf8_lossy(&run.stdout);
        let printed: Vec<String> = output.lines().map(str::to_owned).collect();
        let is_right = match shown[..] {
            // The status of a pipeline is only that of its last command.
            [] => run.status.success() && !printed.iter().any(|line| line.starts_with("error")),
            _ => fits(&shown, &printed),
        };
        (!is_right).then(|| format!("$ {command}\n{}", &output[..output.floor_char_boundary(2000)]))
    };
    examples.into_iter().filter_map(fault).collect()
}

#[test]
fn the_commands_of_the_manual_work() {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_page = |path: &PathBuf| path.extension().is_some_and(|it| it == "md");
    let (mut run, mut found) = (0, Vec::new());
    for page in docs.filter(is_page).chain([root().join("README.md")]) {
        // What follows a command that cannot be run may depend on it.
        let runnable = blocks(&std::fs::read_to_string(&page).unwrap())
            .into_iter()
            .flat_map(|block| block.into_iter().take_while(|it| can_run(&it.command)))
            .inspect(|_| run += 1);
        found.extend(faults(runnable).iter().map(|fault| format!("{}: {fault}", page.display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
    assert!(run >= 60, "only {run} commands were found");
}

#[test]
fn every_help_has_examples_that_work() {
    let mut found = Vec::new();
    for words in subcommands() {
        let (text, name) = (help(&words), format!("saltus {}", words.join(" ")));
        let (_, examples) = text.split_once("\nExample").unwrap_or_default();
        assert!(examples.contains(&name), "`{name} --help` has no example");
        let examples = examples.replace("\\\n", " ");
        let commands = examples.lines().skip(1).map_while(|line| line.strip_prefix("  "));
        let runnable = commands.take_while(|command| can_run(command));
        found.extend(faults(runnable.map(|it| Example { command: it.into(), shown: vec![] })));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_wrong_example_is_noticed() {
    let page = "```console\n$ saltus moves checkers --position B:W18:B15\n15x24\n\
                $ saltus moves checkers --position B:W18:B15\n15x22\n$ saltus moves chess | cat\n```";
    assert_eq!(faults(blocks(page).remove(0)).len(), 2);
}

#[test]
fn the_links_of_the_manual_lead_somewhere() {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in docs.chain([root().join("README.md")]) {
        let Ok(text) = std::fs::read_to_string(&page) else { continue };
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = std::fs::read_to_string(page).unwrap().to_lowercase();
    let mut headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    headings.any(|(_, title)| {
        title.replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-', "") == anchor
    })
}
