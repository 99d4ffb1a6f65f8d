//! Which men the ball could ever pass over, and in which directions.
//!
//! The survey lets a man be jumped any number of times, so it errs only by allowing too much. One
//! fact keeps it sharp: a man that is jumped along an axis leaves both its neighbours on that axis
//! vacant for good. To land on its point and turn there, the ball needs three different axes: one
//! to remove the man, one to arrive by and one to leave by.

use ahash::AHashSet;

use super::effort::Effort;
use super::field::{Cell, Field, Heading, Spot, axes};
use crate::runtime::Stop;

const LONG_RUN: usize = 64;

/// What a man means to the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ManRole {
    /// Jumped along one axis only, so the ball never lands on its point.
    Plain,
    /// Shared by two lines, each of which can be passed whether the man is there or not.
    Crossing,
    /// Any other man that can be jumped along several axes.
    Contested,
}

pub(super) struct FieldSurvey<'a> {
    pub(super) field: &'a Field,
    /// The points from which diagonal jumps are followed, if not from all.
    explored: Option<&'a AHashSet<Spot>>,
    /// For a man, the headings in which it may be jumped. For a vacant point, whether it is reached.
    marks: Vec<u8>,
    pub(super) reaches_goal: bool,
    has_diagonal: bool,
    longest_run: usize,
}

impl<'a> FieldSurvey<'a> {
    pub(super) fn new(
        field: &'a Field,
        explored: Option<&'a AHashSet<Spot>>,
        effort: &mut Effort,
    ) -> Result<Self, Stop> {
        effort.reserve(field.len())?;
        let mut survey = Self {
            field,
            explored,
            marks: vec![0; field.len()],
            reaches_goal: false,
            has_diagonal: false,
            longest_run: 0,
        };
        let mut pending = vec![(field.ball, u8::MAX)];
        while let Some((from, headings)) = pending.pop() {
            if survey.is_frontier(from) {
                survey.reaches_goal = true;
                continue;
            }
            for heading in field.ways_out(from).filter(|heading| heading.bit() & headings != 0) {
                let men = survey.sweep(from, heading, &mut pending, effort)?;
                survey.has_diagonal |= heading.is_diagonal();
                survey.longest_run = survey.longest_run.max(men);
                effort.work(1 + men)?;
            }
        }
        Ok(survey)
    }

    /// Whether diagonal jumps may break up long runs. The ball could then go from any point of such
    /// a run to any other, which makes for a huge network.
    pub(super) fn is_shattered(&self) -> bool {
        self.has_diagonal && self.longest_run >= LONG_RUN
    }

    /// Whether `spot` stands in for the goal, since the diagonal jumps from it are not followed.
    pub(super) fn is_frontier(&self, spot: Spot) -> bool {
        self.explored.is_some_and(|explored| {
            self.field.ways_out(spot).any(Heading::is_diagonal) && !explored.contains(&spot)
        })
    }

    /// Whether a jump from `from` in this heading is possible at all.
    pub(super) fn may_jump(&self, from: Spot, heading: Heading) -> bool {
        let man = self.field.step(from, heading);
        self.field.has_man(man) && self.marks[man as usize] & heading.bit() != 0
    }

    pub(super) fn role(&self, man: Spot) -> ManRole {
        let own = self.axes_over(man);
        let is_arm = |way: Heading| {
            own & way.axis() != 0 && self.axes_over(self.field.step(man, way)) == way.axis()
        };
        let arms = || self.field.ways_out(man).try_fold(0, |n, way| is_arm(way).then_some(n + 1));
        match own.count_ones() {
            0 | 1 => ManRole::Plain,
            2 if arms() == Some(4) => ManRole::Crossing,
            _ => ManRole::Contested,
        }
    }

    fn axes_over(&self, man: Spot) -> u8 {
        axes(self.marks[man as usize])
    }

    /// Marks the run of men next to `from`, and queues the points that this lets the ball leave.
    fn sweep(
        &mut self,
        from: Spot,
        heading: Heading,
        pending: &mut Vec<(Spot, u8)>,
        effort: &mut Effort,
    ) -> Result<usize, Stop> {
        let field = self.field;
        let (mut spot, mut men) = (field.step(from, heading), 0);
        while field.has_man(spot) {
            let is_new = self.marks[spot as usize] & heading.bit() == 0;
            self.marks[spot as usize] |= heading.bit();
            // An old mark may have come from a jump that began here, and so could not end here.
            if (is_new || men > 0)
                && let Some(headings) = self.turns(spot)
            {
                effort.push(pending, (spot, headings))?;
            }
            if !is_new {
                return Ok(men);
            }
            spot = field.step(spot, heading);
            men += 1;
        }
        match field.cell(spot) {
            Cell::Goal => self.reaches_goal = true,
            Cell::Vacant if self.marks[spot as usize] == 0 => {
                self.marks[spot as usize] = 1;
                effort.push(pending, (spot, u8::MAX))?;
            }
            _ => {}
        }
        Ok(men)
    }

    /// The headings in which the ball may turn after landing where `man` stood, if there are any.
    fn turns(&self, man: Spot) -> Option<u8> {
        let over = self.axes_over(man);
        let arrives = |heading: Heading| {
            let before = self.field.step(man, heading.reverse());
            self.field.has_man(before) && self.marks[before as usize] & heading.bit() != 0
        };
        if over.count_ones() < 2 || !Heading::all().any(arrives) {
            return None;
        }
        let barred = if over.count_ones() == 2 { over | over.reverse_bits() } else { 0 };
        Some(!barred)
    }
}
