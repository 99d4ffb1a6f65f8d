//! Up to 256 phrases, fitted to one sequence of results, that spell it at a byte a phrase.
//!
//! The phrases grow as in byte-pair encoding: spell a sample, join the pairs that occur most, and
//! drop what is little used. The speller takes the longest phrase that fits, so indices that may
//! hold anything cost nothing.

use std::cmp::Reverse;

use super::planes::{Planes, Window, conflicts};

const PHRASES: usize = 256;
const LONGEST: u16 = 1 << 15;
const ROUNDS: usize = 24;
/// The phrases that make way for new ones in each round.
const RENEWED: usize = 24;
/// A sample is made of stretches of so many results.
const STRETCH: u64 = 2048;
const MOST_STRETCHES: u64 = 1024;

/// The first `len` results of a repeating pattern. Only a run of one result is longer than 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phrase {
    pub(super) len: u16,
    pub(super) pattern: Window,
}

impl Phrase {
    fn run(pattern: Window, len: u16) -> Self {
        Self { len, pattern }
    }

    /// The last result of a pattern fills the rest of it, so equal phrases have equal bits.
    fn then(self, next: Self) -> Option<Self> {
        let len = self.len.checked_add(next.len).filter(|&len| len <= LONGEST)?;
        if self.pattern == next.pattern && RUNS.contains(&self.pattern) {
            return Some(Self::run(self.pattern, len));
        }
        let join = |plane: usize| {
            self.pattern[plane] & ((1 << self.len) - 1) | next.pattern[plane] << self.len
        };
        (len <= 64).then(|| Self { len, pattern: [join(0), join(1)] })
    }
}

const RUNS: [Window; 3] = [[0, 0], [u64::MAX, 0], [u64::MAX, u64::MAX]];

/// A bit for each phrase.
type PhraseSet = [u64; PHRASES / 64];

#[inline(always)]
fn common(a: PhraseSet, b: PhraseSet) -> PhraseSet {
    std::array::from_fn(|word| a[word] & b[word])
}

pub(super) struct Dictionary {
    /// Longest first.
    pub(super) phrases: Vec<Phrase>,
    /// For each four places of a window, by their eight bits, the phrases that fit there.
    fitting: Vec<[PhraseSet; 256]>,
}

impl Dictionary {
    /// A dictionary that can spell anything, and `planes` briefly.
    pub(super) fn fit(planes: &Planes) -> Self {
        let lengths = (0..=LONGEST.ilog2()).map(|power| 1 << power);
        let runs = lengths.flat_map(|len| RUNS.map(|pattern| Phrase::run(pattern, len)));
        let mut dictionary = Self::new(runs.collect());
        let stretches = (planes.len() / STRETCH / 16).clamp(1, MOST_STRETCHES);
        for round in (0..ROUNDS.min(stretches as usize + 3)).rev() {
            let mut uses = [0_u32; PHRASES];
            let mut pairs = vec![0_u32; PHRASES * PHRASES];
            for stretch in 0..stretches {
                // Each round has another sample, so that the phrases do not fit one too well.
                let share = planes.len() / stretches;
                let start = stretch * share
                    + crate::runtime::hash::mix(stretch << 8 | round as u64) % share;
                let mut last = None;
                dictionary.spell(planes, start..planes.len().min(start + STRETCH), |token, _| {
                    uses[usize::from(token)] += 1;
                    if let Some(last) = last.replace(usize::from(token)) {
                        pairs[last * PHRASES + usize::from(token)] += 1;
                    }
                });
            }
            dictionary = dictionary.renewed(&uses, &pairs);
        }
        dictionary
    }

    fn renewed(&self, uses: &[u32; PHRASES], pairs: &[u32]) -> Self {
        // Single results spell anything; and a sample seldom shows what the long runs save.
        let is_basic = |it: &Phrase| {
            it.len == 1 || [64, 512, 4096, LONGEST].contains(&it.len) && RUNS.contains(&it.pattern)
        };
        let mut old = Vec::from_iter(self.phrases.iter().copied().zip(uses));
        old.sort_by_key(|(phrase, uses)| Reverse((is_basic(phrase), **uses)));
        let mut phrases = Vec::from_iter(old.iter().map(|(phrase, _)| *phrase));
        let spare = phrases.split_off(phrases.len().min(PHRASES - RENEWED));
        let mut pairs = Vec::from_iter(pairs.iter().enumerate().filter(|(_, count)| **count > 1));
        pairs.sort_by_key(|(_, count)| Reverse(**count));
        let worth_beating = old.get(PHRASES - RENEWED / 2).map_or(0, |(_, uses)| **uses / 2);
        let joined = pairs.iter().take_while(|(_, count)| **count > worth_beating).filter_map(
            |(pair, _)| self.phrases[pair / PHRASES].then(self.phrases[pair % PHRASES]),
        );
        for phrase in joined.take(2 * RENEWED).chain(spare) {
            if phrases.len() < PHRASES && !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        Self::new(phrases)
    }

    fn new(mut phrases: Vec<Phrase>) -> Self {
        phrases.sort_by_key(|phrase| Reverse(phrase.len));
        // By place and by the two bits there.
        let mut fits = [[PhraseSet::default(); 4]; 64];
        for (token, phrase) in phrases.iter().enumerate() {
            for bits in 0..4 {
                let all = |bit: usize| if bits >> bit & 1 == 0 { 0 } else { u64::MAX };
                let within = u64::MAX >> 64_u16.saturating_sub(phrase.len);
                let misfits = conflicts([all(0), all(1)], phrase.pattern) & within;
                for (place, fits) in fits.iter_mut().enumerate() {
                    fits[bits][token / 64] |= (!misfits >> place & 1) << (token % 64);
                }
            }
        }
        let fitting = fits.chunks(4).map(|fits| {
            std::array::from_fn(|byte| {
                let at = |place: usize| fits[place][byte >> place & 1 | byte >> (place + 3) & 2];
                common(common(at(0), at(1)), common(at(2), at(3)))
            })
        });
        Self { phrases, fitting: fitting.collect() }
    }

    /// Gives each token that spells `range` to `emit`, with the index at which it starts.
    pub(super) fn spell(
        &self,
        planes: &Planes,
        range: std::ops::Range<u64>,
        mut emit: impl FnMut(u8, u64),
    ) {
        let mut index = range.start;
        while index < range.end {
            let token = self.longest(planes, index);
            emit(token as u8, index);
            index += u64::from(self.phrases[token].len);
        }
    }

    #[inline(always)]
    fn longest(&self, planes: &Planes, index: u64) -> usize {
        let [safe, won] = planes.window(index);
        let mut tokens = [u64::MAX; PHRASES / 64];
        for (group, fitting) in self.fitting.iter().enumerate() {
            let byte = safe >> (4 * group) & 15 | (won >> (4 * group) & 15) << 4;
            tokens = common(tokens, fitting[byte as usize]);
        }
        // How far each kind of run reaches, once that has been asked.
        let mut reaches = [None; RUNS.len()];
        for (word, mut tokens) in tokens.into_iter().enumerate() {
            while tokens != 0 {
                let token = 64 * word + tokens.trailing_zeros() as usize;
                let Phrase { len, pattern } = self.phrases[token];
                let reach = &mut reaches[((pattern[0] & 1) + (pattern[1] & 1)) as usize];
                if len <= 64
                    || len <= *reach.get_or_insert_with(|| run_length(planes, index, pattern))
                {
                    return token;
                }
                tokens &= tokens - 1;
            }
        }
        unreachable!("every single result is a phrase")
    }
}

fn run_length(planes: &Planes, index: u64, pattern: Window) -> u16 {
    let end = (0..LONGEST).step_by(64).find_map(|passed| {
        let conflicts = conflicts(planes.window(index + u64::from(passed)), pattern);
        (conflicts != 0).then(|| passed + conflicts.trailing_zeros() as u16)
    });
    end.unwrap_or(LONGEST)
}
