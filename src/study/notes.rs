//! Writes a review into a record, in a form that a later one can tell from a person's notes.
//!
//! All that is added to a comment stands between `[saltus ` and `]`. A word after the value says
//! that the move's mark, or the variation that it starts, was added too.

use super::{Review, ReviewedMove, Severity};
use crate::record::{Line, Note, Ply, Record};

const OPENER: &str = "[saltus ";
const BETTER: &str = "better";

/// `$1` to `$6` are the marks from `!` to `?!`.
const MARK_GLYPHS: std::ops::RangeInclusive<u16> = 1..=6;

impl Review {
    /// Adds evaluations, marks and better lines to the record that was reviewed. They replace
    /// those of an earlier review, and all that a person wrote stays.
    pub fn write_into(&self, record: &mut Record) {
        for (ply, reviewed) in record.main_line.plies.iter_mut().zip(&self.moves) {
            erase(ply);
            write(ply, reviewed, self);
        }
    }
}

fn write(ply: &mut Ply, reviewed: &ReviewedMove, review: &Review) {
    let mut remark = reviewed.evaluation.naming_sides(&review.start);
    let is_variation = |note: &Note| matches!(note, Note::Variation(_));
    let place = ply.notes.iter().position(is_variation).unwrap_or(ply.notes.len());
    if let Some(mistake) = &reviewed.mistake {
        if has_mark(ply) {
            remark += &format!(", would mark {}", mistake.severity.mark());
        } else {
            ply.mark = mistake.severity.mark().to_owned();
            remark += &format!(", {}", mistake.severity.name());
        }
        let mut line = Line::default();
        let mut comment =
            Some(format!("{OPENER}{}, {BETTER}]", mistake.evaluation.naming_sides(&review.start)));
        mistake.better.iter().for_each(|mv| line.push(mv.as_str(), comment.take().as_deref()));
        ply.notes.push(Note::Variation(line));
    }
    if reviewed.unchecked {
        remark += &format!("] {OPENER}unchecked");
    }
    ply.notes.insert(place, Note::Comment(format!("{OPENER}{remark}]")));
}

fn has_mark(ply: &Ply) -> bool {
    let is_mark = |note: &Note| matches!(note, Note::Glyph(n) if MARK_GLYPHS.contains(n));
    !ply.mark.is_empty() || ply.notes.iter().any(is_mark)
}

/// Takes out what [`write`] added. A mark or a variation that someone has since changed is theirs.
fn erase(ply: &mut Ply) {
    let labels = take_labels(ply);
    let is_added =
        |kind: &Severity| ply.mark == kind.mark() && labels.iter().any(|l| l == kind.name());
    if Severity::ALL.iter().any(is_added) {
        ply.mark.clear();
    }
    ply.notes.retain_mut(|note| {
        let Note::Variation(line) = note else { return true };
        let labels = line.plies.first_mut().map(take_labels).unwrap_or_default();
        let is_bare = line.comments.is_empty()
            && line.plies.iter().all(|ply| ply.mark.is_empty() && ply.notes.is_empty());
        !(is_bare && labels.iter().any(|label| label == BETTER))
    });
}

/// Cuts our remarks out of a move's comments, and gives what followed the value in each.
/// Other programs join neighbouring comments, so a remark may be anywhere in one.
fn take_labels(ply: &mut Ply) -> Vec<String> {
    let mut labels = Vec::new();
    ply.notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        let length = text.len();
        while let Some((before, rest)) = text.split_once(OPENER)
            && let Some((remark, after)) = rest.split_once(']')
        {
            labels.extend(remark.split_once(", ").map(|(_, label)| label.to_owned()));
            *text = format!("{before} {after}");
        }
        text.len() == length || !text.trim().is_empty()
    });
    labels
}
