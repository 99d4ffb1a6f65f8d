//! What the engine adds to the search in checkers: the opening book and the endgame tables.

use super::playable::Playable;
use super::{Board, Engine, Error, Evaluation, Level, Move, Report, Variation};
use crate::checkers::endgame::{Advice, Choice, Tables, Wdl};
use crate::checkers::{Checkers, Network, Player, Position};
use crate::game::{Game, History};
use crate::runtime::{Budget, Control, Instant, Limits};
use crate::search::Score;

/// A node that probes the tables is slow, so the time is looked at often.
pub(super) const PROBES_PER_POLL: u64 = 16;

const NODES_TO_SEE_THE_END: u64 = 5_000_000;

/// How many ways into the tables may be found too slow, each at the cost of another search.
const MOST_RETRIES: usize = 16;
const LEAST_DEPTH_TO_RETRY: usize = 8;

/// When the tables have chosen, the search only looks for a quick end or breaks their ties.
const NODES_TO_BREAK_TIES: u64 = 50_000;

impl Engine {
    /// The book's answer in a timed game, if it rests on more work than `limits` allow. A weak
    /// level has none, and nor has a search for several lines.
    pub(super) fn book_report(&self, board: &Board, limits: Limits) -> Option<Report> {
        let settings = &self.settings;
        let nodes = limits.front_loaded().most_nodes_in_time(settings.threads)?;
        let is_wanted = settings.multipv == 1 && settings.level == Level::FULL;
        let history = board.checkers().filter(|_| is_wanted && board.outcome().is_none())?;
        let (mv, score) = settings.book.probe_in_place_of(history.position(), nodes)?;
        let line = Checkers.typed_line(history.position(), &[mv]);
        Some(Report::new(vec![Variation::new(Evaluation::Estimate(score), line)], 0))
    }

    /// Plays from the tables where they cover the position, and otherwise by search.
    pub(super) fn think_checkers(
        &mut self,
        history: &History<Checkers>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        let started = Instant::now();
        let tables = self.tables_within(limits).filter(|_| self.settings.level == Level::FULL);
        let tables = tables.as_ref();
        let mut meter = Budget::new(control, limits.for_tables()).meter(PROBES_PER_POLL);
        let (root, lines) = (history.position(), self.settings.multipv);
        let only = self.root_moves(&Checkers, history);
        let advice = tables.and_then(|it| self.guide.advise(it, history, &only, lines, &mut meter));
        let report = match advice {
            None => self.search_checkers(history, tables, limits, control, on_depth),
            Some(advice) if advice.choices[0].plies.is_some() => {
                let variations = advice.choices.iter().take(lines).map(|it| variation(root, it));
                let report = Report {
                    nodes: meter.nodes + advice.choices.len() as u64,
                    elapsed: started.elapsed(),
                    exact: true,
                    ..Report::new(variations.collect(), advice.choices[0].plies.unwrap_or(0))
                };
                on_depth(&report);
                report
            }
            Some(advice) => {
                let mut limits = limits.less(started.elapsed(), meter.nodes);
                let is_drawn = advice.choices[0].result == Wdl::Draw;
                if advice.equals == 1 || !is_drawn && !advice.is_cut_short {
                    limits = limits.capped(NODES_TO_BREAK_TIES);
                }
                let heeding = |found: &Report| Report {
                    nodes: found.nodes + meter.nodes,
                    elapsed: started.elapsed(),
                    ..heed(&advice, root, found.clone(), lines)
                };
                let mut on_depth = |found: &Report| on_depth(&heeding(found));
                heeding(&self.search_checkers(history, tables, limits, control, &mut on_depth))
            }
        };
        tables.map(Tables::check).transpose()?;
        Ok(report)
    }

    /// The ordinary search, with the tables that it may probe.
    pub(super) fn search_checkers(
        &mut self,
        history: &History<Checkers>,
        tables: Option<&Tables>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let (network, limits) = (self.settings.network.clone(), limits.front_loaded());
        let player = match self.settings.level {
            Level::FULL => Player::new(network.unwrap_or_default()),
            _ => Player::steady(network.unwrap_or_else(Network::of_levels)),
        };
        let guided = Player { guide: tables.cloned(), ..player };
        let Some(tables) = tables.filter(|tables| !tables.covers(history.position())) else {
            return self.think(&Checkers, &guided, history, limits, control, on_depth);
        };
        let mut player = Player { tables: Some(tables.clone()), guide: None, ..guided.clone() };
        let mut found = self.think(&Checkers, &player, history, limits, control, on_depth);
        // A probe knows only how long its own phase takes, so the later ones are looked at here.
        while let Some(entry) = way_into_tables(history.position(), found.best())
            && !player.too_slow.contains(&entry)
            && player.too_slow.len() < MOST_RETRIES
        {
            let left = limits.less(found.elapsed, found.nodes);
            let mut meter = Budget::new(control, left.for_tables()).meter(PROBES_PER_POLL);
            let is_refuted = self.guide.refutes(tables, &entry, &mut meter);
            found.nodes += meter.nodes;
            found.elapsed += meter.budget.elapsed();
            if !is_refuted {
                break;
            }
            player.too_slow.push(entry);
            let left = limits.less(found.elapsed, found.nodes);
            let again = self.think(&Checkers, &player, history, left, control, &mut |_| ());
            let (nodes, elapsed) = (found.nodes + again.nodes, found.elapsed + again.elapsed);
            // A draw is better than the guess of a search that had no time.
            let is_sound =
                again.depth as usize >= found.best().moves.len().min(LEAST_DEPTH_TO_RETRY);
            found = Report { nodes, elapsed, ..if is_sound { again } else { found } };
            on_depth(&found);
        }
        if matches!(found.best().evaluation, Evaluation::Table(_)) && self.settings.multipv == 1 {
            // The tables hide how the game ends, which a search through them may still prove.
            let left = limits.less(found.elapsed, found.nodes).capped(NODES_TO_SEE_THE_END);
            let through = self.think(&Checkers, &guided, history, left, control, &mut |_| ());
            let (nodes, elapsed) = (found.nodes + through.nodes, found.elapsed + through.elapsed);
            let better = if through.best().win_in.is_some() { through } else { found };
            found = Report { nodes, elapsed, ..better };
            on_depth(&found);
        }
        found
    }
}

/// The position at which a line that wins by the tables reaches them.
fn way_into_tables(root: &Position, line: &Variation) -> Option<Position> {
    let play = |at, mv: &Move| Some(Checkers.play(&at, &Checkers.legal(&at, &mv.action)?));
    let wins = matches!(line.evaluation, Evaluation::Table(1..));
    wins.then(|| line.moves.iter().try_fold(*root, play)).flatten()
}

pub(super) fn variation(root: &Position, choice: &Choice) -> Variation {
    let evaluation = match (choice.result, choice.plies) {
        (Wdl::Draw, _) => Evaluation::Draw,
        (Wdl::Win, Some(plies)) => Evaluation::Win(plies),
        (Wdl::Loss, Some(plies)) => Evaluation::Loss(plies),
        (Wdl::Win, None) => Score::TABLE_WIN.into(),
        (Wdl::Loss, None) => (-Score::TABLE_WIN).into(),
    };
    Variation::new(evaluation, Checkers.typed_line(root, &choice.line))
}

/// Lets a search choose among the moves that the tables find equal, unless it has seen the end.
fn heed(advice: &Advice, root: &Position, mut found: Report, lines: usize) -> Report {
    let mut variations =
        Vec::from_iter(advice.choices.iter().map(|choice| variation(root, choice)));
    if found.best().win_in.is_some() {
        let most = Score::TABLE_WIN.value();
        for guess in found.variations.iter_mut().filter(|it| it.win_in.is_none()) {
            let known = variations.iter().find(|it| it.moves.first() == guess.moves.first());
            guess.reevaluate(match known.map_or(guess.evaluation, |it| it.evaluation) {
                // The tables' distance takes no account of the play so far.
                Evaluation::Win(_) => Evaluation::Table(most),
                Evaluation::Loss(_) => Evaluation::Table(-most),
                other => other,
            });
        }
        found.variations.sort_by_key(|it| -it.evaluation.score());
        found.depth = found.best().depth;
        return found;
    }
    let equals = &mut variations[..advice.equals];
    for searched in found.variations.iter().rev() {
        if let Some(at) = equals.iter().position(|it| it.moves.first() == searched.moves.first()) {
            equals[at].moves.clone_from(&searched.moves);
            equals[..=at].rotate_right(1);
        }
    }
    variations.truncate(lines);
    let exact = advice.choices[0].result == Wdl::Draw;
    Report { exact, ..Report::new(variations, found.depth) }
}
