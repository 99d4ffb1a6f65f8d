//! The books, users' files of openings, and the generators.

use std::collections::HashSet;

use saltus::engine::{Board, GameKind, PegGame, Variant};
use saltus::game::{Control, Side};
use saltus::openings::{self, BOOKS, Error, Opening, balanced, builtin, default_book, random};
use saltus::pegs::Pegs;
use saltus::phutball::{Goal, Options, Setup, Size};

/// The openings of a file that gives no warning.
fn parse(text: &str, variant: &Variant) -> Result<Vec<Opening>, Error> {
    let file = openings::read(text.as_bytes(), variant, false)?;
    assert_eq!(file.warnings, [""; 0], "{text}");
    Ok(file.openings)
}

fn write_table(list: &[Opening]) -> String {
    let mut table = Vec::new();
    openings::write_table(list, &mut table).unwrap();
    String::from_utf8(table).unwrap()
}

fn phutball(size: &str) -> Variant {
    Variant::Phutball { size: size.parse().unwrap(), options: Options::default() }
}

fn position(opening: &Opening, variant: &Variant) -> String {
    opening.board(variant).unwrap().position().to_string()
}

fn positions(text: &str, variant: &Variant) -> Vec<String> {
    parse(text, variant).unwrap().iter().map(|opening| position(opening, variant)).collect()
}

#[test]
fn every_book_has_its_size_and_is_legal() {
    let strict = Options { goal: Goal::OnLanding, corner_exit: false };
    let sizes: Vec<_> = BOOKS.iter().map(|book| (book.name, book.openings().len())).collect();
    let three_move = [("three-move", 156), ("three-move-144", 144), ("three-move-174", 174)];
    let others = [("eleven-man", 2253), ("eleven-man-all", 2500), ("phutball", 600)];
    assert_eq!(sizes, [three_move, others].concat());
    for book in BOOKS {
        let variant = match book.game {
            GameKind::Checkers => Variant::Checkers,
            _ => Variant::Phutball { size: Size::STANDARD, options: strict },
        };
        let read = parse(&write_table(&book.openings()), &variant);
        assert_eq!(read.unwrap().len(), book.openings().len());
    }
    let first = &builtin("eleven-man-all").unwrap()[0];
    let board = Board::new(&Variant::Checkers, "B:W19,21-23,25-27,29-32:B1-7,9-12").unwrap();
    assert_eq!(
        (&*first.name, position(first, &Variant::Checkers)),
        ("1", board.position().to_string())
    );
    assert_eq!(builtin("three-move").unwrap()[2].name, "4", "number 3 is barred");
}

#[test]
fn no_phutball_opening_mirrors_another() {
    let mut seen = HashSet::new();
    for opening in builtin("phutball").unwrap() {
        let setup: Setup = position(&opening, &Variant::phutball()).parse().unwrap();
        let images = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(up, right)| {
            let men = setup.men().map(|man| ((man.row - 10) * up, (man.column - 8) * right));
            men.collect::<std::collections::BTreeSet<_>>()
        });
        assert!(seen.insert(images.into_iter().min()), "{opening:?}");
    }
}

#[test]
fn the_generator_makes_the_book() {
    let made = balanced(&Variant::phutball(), 1, 24, &Control::default()).unwrap();
    assert_eq!(made, builtin("phutball").unwrap()[..24]);
    assert_ne!(balanced(&Variant::phutball(), 2, 1, &Control::default()).unwrap(), made[..1]);
}

#[test]
fn every_form_of_file_gives_the_same_openings() {
    let expected = positions("11-15 22-18\nW:WK19,K23:B12,K28 moves 23-27", &Variant::Checkers);
    assert!(expected[0].starts_with("B:W18,21,") && expected[1] == "B:WK19,K27:B12,K28");
    for text in [
        "\u{feff}# mine\r\n\r\n 1. 11-15 22-18 # sharp\r\nw:wk19, k23 : b12,k28  1... 23-27\r\n",
        "position startpos moves 11-15 22-18\nposition fen B:WK19,K27:B12,K28",
        "\"position\"\t\"moves\"\n\"\"\t\"11-15 22-18\"\n\"B:WK19,K27:B12,K28\"\t\"\"",
        "position\tmove\n\"\"\t\"\"\n\t11-15 22-18\n\t\nB:WK19,K27:B12,K28\t",
        "My openings\n\nname,position,moves\na,,11-15 22-18\nb,\"B:WK19,K27:B12,K28\",",
        "FEN;Move 1;Move 2\n;11-15;22-18\nB:WK19,K27:B12,K28;;",
        "Club list, 12-11-2024\nSingle Corner: 1) 11–15, 22–18 +-\nEnding: B:WK19,K27:B12,K28",
        "#1;11-15;22-18\n#2;B:WK19,K27:B12,K28",
        "1. 11-15\n22-18\nB:WK19,K27:B12,K28",
        "1,11-15 22-18\n2,\"B:WK19,K27:B12,K28\"",
        "1.11-15 22-18\nB:WK19,K27:B12,K28",
        "Name\tFEN\tMoves\tnote\na\t\t11-15 22-18\tsharp\nb\tB:WK19,K27:B12,K28",
        "[Event \"a\"]\n1. 11-15 {x}\n22-18 *\n\n[FEN \"W:WK19,K23:B12,K28\"]\n1... 23-27 *",
        "1. 11-15 22-18 * [FEN \"B:WK19,K27:B12,K28\"] *",
    ] {
        assert_eq!(positions(text, &Variant::Checkers), expected, "{text}");
    }
    let tags = "[FEN \"B:WK19,K27:B12,K28\"]\n".repeat(2);
    assert_eq!(positions(&tags, &Variant::Checkers), [&*expected[1]; 2]);
    let text = "a3 c2\n3/3/xo1/3/3 d c2\n3/3/xo1/2x/3 u";
    assert_eq!(positions(text, &phutball("5x3")), ["3/3/xo1/2x/3 u"; 3]);
}

#[test]
fn a_file_with_no_sound_opening_is_refused_with_the_place_and_cause() {
    for (variant, text, message) in [
        (Variant::Checkers, "\n\n11-15 11-15", "line 3: `11-15` is illegal"),
        (Variant::Checkers, "B:W33:B1", "line 1: the FEN tag: bad position: square 33"),
        (Variant::Checkers, "W:W29:B22,25", "line 1: the game is already over"),
        (Variant::Checkers, "name\tmoves\n1 11-15", "line 2: the row has no position or moves"),
        (Variant::Checkers, "Remove Black\tmoves\n20\t11-15", "line 2: no man to remove on `20`"),
        (Variant::Checkers, "name,fen\n\n\na,B:W18,19:B1", "line 4: `19:B1` is under no title"),
        (Variant::Checkers, "name\tmoves\n#old\t11-15", "line 2: the row starts with `#`"),
        (Variant::Checkers, "11-15; 22-18", "holds the next moves"),
        (Variant::Checkers, "# none\n", "there is no opening"),
        (Variant::phutball(), "11-15 *", "game 1: it is not a game of phutball"),
        (Variant::phutball(), "3/3/1o1/3/3 u", "line 1: the opening is for a 5x3 board"),
    ] {
        let error = parse(text, &variant).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_bad_opening_is_left_out_with_a_warning() {
    for text in ["11-15\n9-13 9-13\n9-14", "11-15 *\n9-13 9-13 *\n9-14 *", "11-15\noops\n9-14"] {
        let file = openings::read(text.as_bytes(), &Variant::Checkers, false).unwrap();
        let moves: Vec<_> = file.openings.iter().map(|opening| opening.moves.join(" ")).collect();
        assert_eq!(moves, ["11-15", "9-14"]);
        assert!(matches!(&file.warnings[..], [only] if only.contains("line 2")), "{file:?}");
    }
}

#[test]
fn no_row_or_move_of_a_table_is_dropped() {
    let read = |text| write_table(&parse(text, &Variant::Checkers).unwrap());
    assert_eq!(
        read("name\tmoves\n#1\t9-13 21-17\n# a note\nOld\t11-15\t23-19\t8-11\n\u{1b}[2J\t9-14"),
        "name\tmoves\n\"#1\"\t9-13 21-17\nOld\t11-15 23-19 8-11\n␛[2J\t9-14\n"
    );
}

#[test]
fn random_openings_are_varied_repeatable_and_leave_a_game_to_play() {
    let rules = "pegs = 4\ndisks = 9\nrules = [[-1, 1, 0, 0], [0, -1, 1, 0], [-1, 0, 0, 1]]";
    let pegs = Variant::Pegs(PegGame::new(Pegs::from_toml(rules).unwrap()));
    for (variant, least) in [(phutball("19x19"), 40), (phutball("3x1"), 1), (pegs, 4)] {
        assert!(default_book(&variant).is_none());
        let make = |index| random(&variant, 1, index).unwrap();
        let made: Vec<_> = (0..40).map(make).collect();
        assert_eq!(made[7], make(7));
        assert!(made.iter().all(|opening| opening.board(&variant).unwrap().outcome().is_none()));
        assert!(made.iter().map(|opening| &opening.moves).collect::<HashSet<_>>().len() >= least);
    }
}

#[test]
fn a_peg_opening_keeps_its_side_to_move() {
    let rules = Pegs::from_toml("pegs = 2\ndisks = 3\nrules = [[-1, 1]]").unwrap();
    let pegs = Variant::Pegs(PegGame::new(rules));
    let board = parse("3,0 second", &pegs).unwrap()[0].board(&pegs).unwrap();
    assert_eq!(board.side_to_move(), Side::Second);
    assert_eq!(Opening::of(String::new(), &board).position, Some(board.position()));
    assert!(write_table(&[Opening::of("a".into(), &board)]).contains("3,0 second"));
}

#[test]
fn a_name_like_a_comment_or_a_formula_is_written_and_read_back() {
    let read = parse("name\tmoves\n\"#a\"\t11-15\n=1+1\t9-13", &Variant::Checkers).unwrap();
    assert_eq!([&read[0].name, &read[1].name], ["#a", "=1+1"]);
    assert!(write_table(&read).contains("\n'=1+1"));
    assert_eq!(parse(&write_table(&read), &Variant::Checkers).unwrap(), read);
}

#[test]
fn a_list_is_limited_in_lines() {
    let error = parse(&"9-13\n".repeat(1_000_001), &Variant::Checkers).unwrap_err();
    assert!(error.to_string().contains("up to 1000000"), "{error}");
}
