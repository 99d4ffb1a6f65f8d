//! Pictures flipped, captioned and in black and white.

use crate::support::saltus;

/// Every kind of picture that the command draws.
const COMMANDS: [&str; 7] = [
    "show checkers --position B:WK14,22:BK1,10",
    "show phutball --size 7x5 --moves a2",
    "show pegs --file examples/pegs/tower.toml",
    "win-in-one phutball --file examples/phutball/men50.txt",
    "reduce sat examples/sat/paper.cnf --solve",
    "jump-graph checkers --position B:W14,15,22,23:BK10",
    "annotate examples/checkers/games.pdn --game 1 --depth 1 --hash 1",
];

fn draw(command: &str, flags: &[&str], input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    let mut run = saltus(&Vec::from_iter(command.split(' ')));
    run.args(flags).arg("--svg").arg(&path).write_stdin(input).assert().success();
    std::fs::read_to_string(path).unwrap()
}

fn has_colour(svg: &str) -> bool {
    let mut paints = svg.split("=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
    paints.any(|paint| paint[..paint.len() / 3].repeat(3) != paint)
}

#[test]
fn every_picture_takes_every_style() {
    for command in COMMANDS {
        let plain = draw(command, &[], "");
        assert!(has_colour(&plain) && !has_colour(&draw(command, &["--bw"], "")), "{command}");
        assert_ne!(draw(command, &["--flip"], ""), plain, "{command}");
        let captioned = draw(command, &["--caption", "-<b>\u{1b}A & B</b>\nto play"], "");
        assert!(captioned.contains(">-&lt;b&gt; A &amp; B&lt;/b&gt;</text>"), "{command}");
        assert!(captioned.contains(">to play</text>"), "{command}");
    }
}

#[test]
fn a_flipped_board_is_turned_round_with_its_names() {
    let corner = |flags| {
        let svg = draw(COMMANDS[0], flags, "");
        svg.lines().find(|line| line.contains(">1</text>")).unwrap()[..31].to_owned()
    };
    assert!(corner(&[]).contains("translate(10 0)") && corner(&["--flip"]).contains("(60 70)"));
    let (plain, flipped) = (draw(COMMANDS[1], &[], ""), draw(COMMANDS[1], &["--flip"], ""));
    assert!(plain.contains("M1 6h0") && flipped.contains("M5 2h0"));
    assert!(flipped.contains("x=\"500\" y=\"810\">a<") && flipped.contains("y=\"215\">2<"));
}

#[test]
fn a_long_caption_is_broken_into_lines_and_loses_nothing() {
    let caption = format!("{}{}", "Black to play and win. ".repeat(9), "字".repeat(99));
    let svg = draw(COMMANDS[1], &["--caption", &caption], "");
    let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    let lines = Vec::from_iter(lines.map(|(_, text)| text));
    assert!(lines.iter().all(|line| line.chars().count() <= 32));
    assert_eq!(lines.concat().replace(' ', ""), caption.replace(' ', ""));
}

#[test]
fn the_board_of_a_formula_names_its_variables_and_clauses() {
    let svg = draw("reduce sat -", &[], "(rain or not sun) and sun");
    let labels = ["rain", "¬rain", "sun", "¬sun", "C1", "C2", "C3"];
    let counts = labels.map(|label| svg.matches(&format!(">{label}</text>")).count());
    assert_eq!(counts, [2, 1, 2, 2, 1, 1, 0]);
}
