//! A trail as the log holds it: text of about three letters a sample.
//!
//! It starts with the side of a cell. A sample is three numbers, each a step from the sample before: twice the milliseconds, x and y.
//! If the buttons changed, the first is one more, and they follow as a fourth. A number is a
//! Base64 VLQ, as in source maps, with the letters of links.

use super::{SQUARE, SQUARES, Sample, Trail};
use crate::playback::LONGEST_GAME_MS;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// The bit of a digit that says that another follows.
const MORE: u64 = 32;
/// Over an hour of unbroken movement. What comes later is not kept.
const MOST_LETTERS: usize = 1 << 20;

/// A trail that grows without being unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Packed {
    text: String,
    last: Sample,
}

impl Packed {
    /// Goes on with a stored text. A damaged one is taken for an empty one.
    pub fn resume(text: &str) -> Self {
        Self::of(&Trail::unpack(text))
    }

    pub(crate) fn of(trail: &Trail) -> Self {
        let mut packed = Self::default();
        if !trail.samples.is_empty() {
            packed.put(trail.square.into());
        }
        trail.samples.iter().for_each(|&sample| packed.add(sample));
        packed
    }

    /// Adds a sample at [`SQUARE`] pixels to a cell. Its time is taken to be no sooner than the last.
    pub fn push(&mut self, sample: Sample) {
        if self.text.is_empty() {
            self.put(SQUARE.into());
        }
        self.add(Sample { time_ms: sample.time_ms.max(self.last.time_ms), ..sample });
    }

    fn add(&mut self, sample: Sample) {
        if self.text.len() >= MOST_LETTERS {
            return;
        }
        let last = std::mem::replace(&mut self.last, sample);
        let has_other_buttons = sample.buttons != last.buttons;
        self.put(2 * (sample.time_ms - last.time_ms) + i64::from(has_other_buttons));
        for axis in [0, 1] {
            self.put(i64::from(sample.pixel[axis]) - i64::from(last.pixel[axis]));
        }
        if has_other_buttons {
            self.put(sample.buttons.into());
        }
    }

    fn put(&mut self, number: i64) {
        let mut rest = number.unsigned_abs() << 1 | u64::from(number < 0);
        while rest >= MORE {
            self.text.push(DIGITS[(rest % MORE + MORE) as usize].into());
            rest /= MORE;
        }
        self.text.push(DIGITS[rest as usize].into());
    }

    /// `None` if it has no sample.
    pub fn text(&self) -> Option<&str> {
        Some(&*self.text).filter(|text| !text.is_empty())
    }
}

impl Trail {
    /// Empty if the text is damaged: the game is whole without it.
    pub(crate) fn unpack(text: &str) -> Self {
        Self::read(text.bytes()).unwrap_or_default()
    }

    fn read(mut letters: std::str::Bytes<'_>) -> Option<Self> {
        let square =
            next_number(&mut letters)?.try_into().ok().filter(|it| SQUARES.contains(it))?;
        let mut samples = Vec::new();
        while letters.len() > 0 {
            samples.push(next_sample(&mut letters, samples.last())?);
        }
        Some(Self { square, samples })
    }
}

fn next_sample(letters: &mut std::str::Bytes<'_>, last: Option<&Sample>) -> Option<Sample> {
    let (mut sample, head) = (last.copied().unwrap_or_default(), next_number(letters)?);
    sample.time_ms += head >> 1;
    for at in &mut sample.pixel {
        *at = (i64::from(*at) + next_number(letters)?).try_into().ok()?;
    }
    if head & 1 == 1 {
        sample.buttons = u8::try_from(next_number(letters)?).ok().filter(|&bits| bits < 8)?;
    }
    ((head >= 0 || last.is_none()) && sample.time_ms.abs() <= LONGEST_GAME_MS).then_some(sample)
}

fn next_number(letters: &mut std::str::Bytes<'_>) -> Option<i64> {
    let mut number = 0;
    for place in 0..8 {
        let letter = letters.next()?;
        let digit = DIGITS.iter().position(|&known| known == letter)? as u64;
        number |= ((digit % MORE) << (5 * place)) as i64;
        if digit < MORE {
            return Some(if number & 1 == 1 { -(number >> 1) } else { number >> 1 });
        }
    }
    None
}
