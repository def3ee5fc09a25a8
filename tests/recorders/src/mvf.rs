use crate::code::{LEFT_DOWN, MOVE};
use crate::{Event, Game, number};

const KEY: u16 = 12345;
/// The digits of that key, worked out apart from the reader.
const DIGITS: &[u8; 48] = b"968740119695217533966870868443344010719491604656";

/// How the files before 0.97 end.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    V096,
    V076,
    Nameless,
}

impl Game {
    /// `kind` is the last digit of the year in the header: `5` or `8` for 0.97, else `6` or `7`.
    pub fn mvf(&self, kind: u8) -> Vec<u8> {
        let is_097 = b"58".contains(&kind);
        let mut bytes = [&b"\x11Minesweeper Clone\x092004-200"[..], &[kind]].concat();
        bytes.resize(if is_097 { 74 } else { 71 }, b' ');
        bytes.extend([1, 1, 7, 208, 0, 0, 0, 1, [1, 3, 4, 2][usize::from(self.mode)]]);
        if is_097 {
            bytes.extend(self.seconds_and_hundredths());
            let solved = self.bbbv - u16::from(!self.won);
            bytes.extend([self.bbbv, solved, 0, 0, 0].into_iter().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend(number(self.time_ms, 3));
        }
        bytes.push(self.marks.into());
        bytes.extend(self.board(1));
        bytes.push(self.player.len() as u8);
        bytes.extend([self.player.clone(), number(KEY, 2), number(self.events.len(), 3)].concat());

        let width = if is_097 { 5 } else { 6 };
        let positions: Vec<_> = (b'0'..=b'9')
            .flat_map(|digit| (0..8 * width).filter(move |&position| DIGITS[position] == digit))
            .collect();
        for (event, [left, right, middle]) in self.samples() {
            let [x, y, ms] = [event.x.into(), event.y.into(), event.ms].map(u64::from);
            let fields = match is_097 {
                true => y << 3 | x << 12 | (ms / 10 % 100) << 21 | (ms / 1000) << 28,
                false => (y + 32) << 3 | (x + 32) << 14 | ms << 25,
            };
            let plain = fields | u64::from(right | middle << 1 | left << 2);
            let stored: u64 = (0..).zip(&positions).map(|(bit, to)| (plain >> bit & 1) << to).sum();
            bytes.extend(&stored.to_le_bytes()[..width]);
        }
        bytes.extend([0x55; 32]);
        bytes
    }

    pub fn early_mvf(&self, ending: Ending) -> Vec<u8> {
        let mut bytes = self.board(0);
        bytes.extend([self.marks.into(), 0]);
        for (event, [left, right, middle]) in self.samples() {
            bytes.extend([(event.ms / 1000) as u8, (event.ms / 10 % 100) as u8]);
            bytes.push(left | middle << 1 | right << 2);
            bytes.extend([number(event.x, 2), number(event.y, 2), vec![0]].concat());
        }
        bytes.extend(self.seconds_and_hundredths());
        if ending != Ending::Nameless {
            bytes.extend(self.player.iter().copied().chain([b' '; 100]).take(100));
        }
        bytes.extend(match ending {
            Ending::V096 => &b"\0a checksum of twenty\0"[..],
            _ => b"0123456789",
        });
        bytes
    }

    fn seconds_and_hundredths(&self) -> Vec<u8> {
        [number(self.time_ms / 1000, 2), number(self.time_ms / 10 % 100, 1)].concat()
    }

    /// Each event, with 1 for the left, right and middle button if that is down after it.
    fn samples(&self) -> impl Iterator<Item = (Event, [u8; 3])> {
        self.events.iter().scan([0; 3], |buttons, &event| {
            if event.code != MOVE {
                let index = event.code - LEFT_DOWN;
                buttons[usize::from(index / 2)] = 1 - index % 2;
            }
            Some((event, *buttons))
        })
    }
}
