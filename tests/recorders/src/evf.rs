use crate::{Game, number};

/// A set of EVF files, each with its name.
pub fn evfs(games: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = vec![0, 0, 32];
    for (name, game) in games {
        bytes.extend([name.as_bytes(), &[0], &number(game.len(), 4), game, &[0x55; 32]].concat());
    }
    bytes
}

impl Game {
    /// Versions 0 to 4.
    pub fn evf(&self, version: u8) -> Vec<u8> {
        let mut bytes = vec![version, if self.won { 0x80 } else { 0 }];
        if version >= 3 {
            bytes.push(if self.marks { 0 } else { 0x80 });
        }
        bytes.extend([self.height, self.width]);
        bytes.extend(number(self.mines.len(), 2));
        bytes.extend([16, 0, self.mode]);
        bytes.extend(number(self.bbbv, 2));
        bytes.extend(number(self.time_ms, if version == 4 { 4 } else { 3 }));
        if version == 4 {
            bytes.extend(b"XX".iter().chain(&[7; 16]));
        }
        bytes.extend([self.program.as_bytes(), &[0], &self.player, &[0]].concat());
        bytes.extend(match version {
            0 | 1 => &b"cup\0\x001\x002\0XX\0"[..],
            2 | 3 => b"cup\0\x001\x002\0XX\0device\0",
            _ => b"cup\0\0\0\x06device",
        });

        let mut layout = vec![0; (usize::from(self.width) * usize::from(self.height)).div_ceil(8)];
        for &[x, y] in &self.mines {
            let bit = usize::from(y) * usize::from(self.width) + usize::from(x);
            layout[bit / 8] |= 0x80 >> (bit % 8);
        }
        bytes.extend(layout);
        bytes.extend(if version == 4 { self.evf_steps() } else { self.evf_records() });
        bytes
    }

    fn evf_records(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for event in &self.events {
            bytes.push(event.code);
            bytes.extend([number(event.ms, 3), number(event.x, 2), number(event.y, 2)].concat());
        }
        bytes.push(0);
        bytes.extend([0x55; 32]);
        bytes
    }

    fn evf_steps(&self) -> Vec<u8> {
        let mut bytes = b"\0\x02path\0skin\0".to_vec();
        let (mut ms, mut x, mut y) = (0, 0, 0);
        for event in &self.events {
            let mut gap = event.ms - ms;
            // A long gap is shared among all the kinds of event that have no effect.
            if gap > 255 {
                bytes.extend([111, 10, 0, 0]);
                bytes.extend([200, 20, 0x27, 0x10, 0, 0, 0, 0, 0, 0, 0, 0]);
                bytes.extend(b"\xC9\x1E\x27\x11dark\0");
                bytes.extend([vec![255], number(gap - 100, 2)].concat());
                gap = 40;
            }
            bytes.extend([event.code, gap as u8]);
            bytes.extend(event.x.wrapping_sub(x).to_be_bytes());
            bytes.extend(event.y.wrapping_sub(y).to_be_bytes());
            (ms, x, y) = (event.ms, event.x, event.y);
        }
        bytes.extend([if self.won { 82 } else { 83 }, 0]);
        bytes.extend(b"\0\0\x03sum");
        bytes
    }
}
