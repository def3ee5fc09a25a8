use crate::{Game, number};

impl Game {
    /// Version 0 is FreeSweeper's, which keeps thousandths.
    pub fn avf(&self, version: u8) -> Vec<u8> {
        let mut bytes = vec![version, 19, 7, 9, 13];
        let level = match (self.width, self.height, self.mines.len()) {
            (8, 8, 10) => 0,
            (16, 16, 40) => 1,
            (30, 16, 99) => 2,
            _ => 3,
        };
        bytes.push(3 + level);
        if level == 3 {
            bytes.extend([self.width - 1, self.height - 1]);
            bytes.extend(number(self.mines.len(), 2));
        }
        bytes.extend(self.mines.iter().flat_map(|[x, y]| [y + 1, x + 1]));

        let stamp = format!(
            "[{level}|1.1.2000.10:10:10:1111|1.10:10:10:1111|{}B{}T{}.{:02}]",
            if self.won { "HS|" } else { "" },
            self.bbbv,
            self.time_ms / 1000 + 1,
            self.time_ms / 10 % 100
        );
        // Filler, and a disguised name of five bytes that could be taken for the stamp.
        bytes.extend(b"\x06\x08\x09\x06\xD3\xD3\xD7\xEE\0\x05K[9|[\x04\x09\x0A\x07");
        bytes.extend([if self.marks { 17 } else { 127 }, stamp.len() as u8]);
        bytes.extend(stamp.bytes());
        bytes.extend([12, 11, 9, 9, 9]);

        for event in &self.events {
            let code = [1, 3, 5, 9, 17, 33, 65][usize::from(event.code) - 1];
            let [x, y, seconds] =
                [event.x, event.y, (event.ms / 1000 + 1) as u16].map(u16::to_be_bytes);
            let hundredths = (event.ms / 10 % 100) as u8;
            bytes.extend([code, x[0], seconds[1], x[1], hundredths, y[0], seconds[0], y[1]]);
        }
        bytes.extend(b"\x01\0\0\0\0\0\0\x004019\rcs=");
        if version == 0 {
            bytes.extend(self.events.iter().map(|event| 0x30 | (event.ms % 10) as u8));
        }
        bytes.extend(b"\rsixteen\rbytes\r\r\rRealTime: 2.57\rSkin: 3.1\r");
        bytes.extend(&self.player);
        bytes.extend(b"\rMinesweeper Arbiter 0.52.3");
        bytes
    }
}
