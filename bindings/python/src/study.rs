//! Reviewing a game, and finding games.

use pyo3::prelude::*;
use saltus::record::Record;
use saltus::study::{ChanceGraph, Finder, IndexedGame, Query, Results, Review, ReviewedMove};

use crate::board::Board;
use crate::convert::{self, Object, object, texts};
use crate::engine::Engine;
use crate::failure::Result;
use crate::{job, records};

/// Scores each move of a record, and finds the mistakes. The limits are for each position.
#[pyfunction]
#[pyo3(signature = (record, engine = None, *, time = None, depth = None, nodes = None, progress = None))]
pub fn review<'py>(
    record: &Object<'py>,
    engine: Option<PyRef<Engine>>,
    time: Option<&Object>,
    depth: Option<i128>,
    nodes: Option<i128>,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, mut record) = (record.py(), records::from_python(record)?);
    let limits = convert::limits(time, depth, nodes)?;
    let shared =
        engine.map_or_else(|| Engine::new(py, None).map(|it| it.claim()), |it| Ok(it.claim()))?;
    let review = job::run(py, progress, |control, _| {
        Ok(Review::of(&record, &mut *shared.take_turn(control)?, limits, control)?)
    })?;
    let mut graph = ChanceGraph::new(Default::default());
    graph.add(1, &record, &review);
    review.write_into(&mut record);
    let mistakes = review.moves.iter().enumerate().filter_map(
        |(ply, ReviewedMove { played, mistake, .. })| {
            let mistake = mistake.as_ref()?;
            let convert = || {
                Ok(object!(py, results.Mistake {
                    ply: ply,
                    move: played.as_str(),
                    severity: mistake.severity.name(),
                    better: texts(&mistake.better),
                }))
            };
            Some(convert())
        },
    );
    Ok(object!(py, results.Review {
        summary: review.summary(),
        turning_point: review.turning_point(),
        mistakes: mistakes.collect::<Result<Vec<_>>>()?,
        scores: Vec::from_iter(review.moves.iter().map(|it| it.evaluation.score())),
        record: records::to_python(py, &record)?,
        svg: graph.svg(),
    }))
}

/// The records that reach the position of `board` by any order of moves, and what was played next.
///
/// With `either_colour`, the colours may be reversed. `player` is a name on either side, and
/// `words` are looked for in all the headers.
#[pyfunction]
#[pyo3(signature = (records, board = None, *, either_colour = false, player = "", words = ""))]
pub fn find_games<'py>(
    records: &Object<'py>,
    board: Option<PyRef<Board>>,
    either_colour: bool,
    player: &str,
    words: &str,
) -> Result<Object<'py>> {
    let (py, mut query) = (records.py(), Query::default());
    query.position = board.map(|board| board.0.position());
    (query.either_colour, query.player, query.words) =
        (either_colour, player.to_owned(), words.to_owned());
    let (mut finder, mut hits) = (Finder::new(&query), Vec::new());
    for given in records.try_iter()? {
        let given = given?;
        let record: Record = records::from_python(&given)?;
        hits.extend(finder.offer(&py.detach(|| IndexedGame::of(&record))?).map(|_| given));
    }
    let tally = |Results { games, first_wins, second_wins, draws, .. }| -> Result<Object> {
        Ok(
            object!(py, results.Tally { games: games, first_wins: first_wins, second_wins: second_wins, draws: draws }),
        )
    };
    let (found, next) = (finder.finish(), pyo3::types::PyDict::new(py));
    for mv in found.next {
        next.set_item(mv.text, tally(mv.results)?)?;
    }
    Ok(object!(py, results.Found { records: hits, results: tally(found.results)?, next: next }))
}
