//! Which steps are safe. A game is often lost by running out of them, and the net could not work
//! them out from the pieces alone.

use crate::checkers::Position;

impl Position {
    /// For each heading, the squares that a piece can step to without being jumped or letting a
    /// neighbour be jumped.
    #[inline(always)]
    pub(super) fn safe_steps(&self) -> [u64; 4] {
        let (empty, mut exposed, mut backing) = (self.empty(), 0, 0);
        let mut steps = [0; 4];
        let attacks = self.passed().headings();
        for (direction, attackers) in attacks {
            exposed |= direction.ahead(attackers) & direction.behind(empty);
            backing |= direction.ahead(direction.ahead(attackers) & self.mover);
        }
        for (heading, (direction, pieces)) in self.headings().into_iter().enumerate() {
            // A piece that is met head on has just left the square for the jump to land on.
            let met = direction.behind(attacks[heading].1);
            steps[heading] = direction.ahead(pieces & !backing) & empty & !(exposed | met);
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_step_is_safe_exactly_when_no_capture_follows() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let strewn = (0..5000).map(|_| Position::strewn(&mut random));
        let quiet = strewn.filter(|it| !it.must_capture() && !it.passed().must_capture());
        let mut unsafe_steps = 0;
        for position in quiet.flat_map(|it| [it, it.passed()]) {
            let mut expected = [0; 4];
            for mv in position.legal_moves() {
                let (from, to) = (mv.from().bit(), mv.to().bit());
                let heading = position.headings().iter().position(|it| it.0.ahead(from) == to);
                match position.after(mv).must_capture() {
                    true => unsafe_steps += 1,
                    false => expected[heading.unwrap()] |= to,
                }
            }
            assert_eq!(position.safe_steps(), expected, "{position}");
        }
        assert!(unsafe_steps > 1000);
    }
}
