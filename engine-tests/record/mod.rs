//! Game records.

mod command;
mod faults;
#[cfg(unix)]
mod full_disk;
mod loading;
mod pegs;
mod reading;
mod salvage;
mod writing;

use saltus::record::{Fault, ReadError, Reader, Record};

/// 10x26 may go by 17 or by 19.
const FORK: &str = "[FEN \"B:W14,15,22,23:B10\"]";

const PHUTBALL_V1: &str = include_str!("phutball-v1.pdn");

fn read(file: impl AsRef<[u8]>) -> Vec<Result<Record, Box<Fault>>> {
    let unwrapped = |error| match error {
        ReadError::Game(fault) => fault,
        error => panic!("{error}"),
    };
    Reader::new(file.as_ref()).map(|game| game.map_err(unwrapped)).collect()
}

fn games(file: impl AsRef<[u8]>) -> Vec<Record> {
    read(file).into_iter().map(Result::unwrap).collect()
}

fn game(file: impl AsRef<[u8]>) -> Record {
    let [record] = games(file).try_into().unwrap();
    record
}

fn moves(record: &Record) -> String {
    record.main_line.plies.iter().map(|ply| ply.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// What is written after the tags, on one line.
fn movetext(record: &Record) -> String {
    record.to_string().split("\n\n").nth(1).unwrap().replace('\n', " ")
}
