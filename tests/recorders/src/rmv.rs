use crate::code::{LEFT_UP, MOVE};
use crate::{Game, number};

impl Game {
    /// Version 1 or 2. The second has cells of 32 pixels.
    pub fn rmv(&self, version: u8) -> Vec<u8> {
        let player = [&[0, 2, self.player.len() as u8], &self.player[..], &[0]].concat();
        let board = [number(1_000_000_000, 4), self.board(0)].concat();
        let flags = [&number(self.early_flags.len(), 2), self.early_flags.as_flattened()].concat();
        let mut properties = vec![self.marks.into(), 0, self.mode, 0];
        let mut header = vec![b'*', b'r', b'm', b'v', 0, version];
        let program = b"Vienna Minesweeper - Release 3.0C Copyright (C) 2008.".to_vec();
        let mut sections = if version == 1 {
            let result = format!(
                "\nLEVEL:Beginner#SCORE:2.57#NAME:x#NICK:x#3BV:{}#NF:0#TIMESTAMP:1000000000#\n",
                self.bbbv
            );
            vec![result.into(), program, player, board, flags, properties]
        } else {
            header.extend([1, 5]);
            properties.extend(self.bbbv.to_le_bytes().into_iter().chain([32]));
            vec![program, player, board, flags, properties, vec![0, 0]]
        };
        sections.extend([self.rmv_events(version), vec![0x55; 18]]);

        let body = sections.concat();
        header.extend(number(28 + body.len(), 4));
        for (index, section) in sections.iter().enumerate() {
            header.extend(number(section.len(), if index == 6 { 4 } else { 2 }));
        }
        [header, body].concat()
    }

    fn rmv_events(&self, version: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        for pair in self.events.windows(2) {
            let (before, event) = (pair[0], pair[1]);
            let stays = event.code == MOVE && (event.x, event.y) == (before.x, before.y);
            if let (2, true, Ok(ms)) = (version, stays, u8::try_from(event.ms - before.ms)) {
                bytes.extend([28, ms, 0]);
                continue;
            }
            let [x, y] = match version {
                1 => [event.x + 12, event.y + 56],
                _ => [event.x * 2, event.y * 2],
            };
            bytes.push(event.code);
            bytes.extend([number(event.ms, 3), vec![0], number(x, 2), number(y, 2)].concat());
            if event.code == LEFT_UP {
                // The cell's new picture.
                bytes.extend([19, (event.x / 16) as u8, (event.y / 16) as u8]);
            }
        }
        bytes.push(if self.won { 16 } else { 15 });
        bytes.extend([number(self.time_ms, 3), vec![0], number(self.time_ms, 3)].concat());
        bytes
    }
}
