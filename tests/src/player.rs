//! Plays the simulator through `--script -`, and notes each touch so that a board can repeat it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use serde_json::Value;

use crate::build::program;
use crate::person::{Dice, Hand, drag_towards};
use crate::picture::Picture;

pub type Cell = [u64; 2];

pub enum Entry {
    /// A `wait`, `press`, `release` or `tap` line.
    Step(String),
    /// What was on screen then.
    Shot { name: String, picture: Picture },
}

pub struct Player {
    pub simulator: Child,
    answers: BufReader<ChildStdout>,
    /// The latest `dump`.
    pub seen: Value,
    pub log: Vec<Entry>,
}

impl Player {
    pub fn new(arguments: &[&str]) -> Self {
        let mut command = program("mines-sim");
        let mut simulator = command
            .args(["--script", "-"])
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(simulator.stdout.take().unwrap());
        let mut player = Self { simulator, answers, seen: Value::Null, log: Vec::new() };
        player.send("");
        player
    }

    /// Performs a line without noting it.
    pub fn send(&mut self, line: &str) {
        writeln!(self.simulator.stdin.as_mut().unwrap(), "{line}\ndump").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        self.seen = answer.parse().unwrap_or_else(|_| panic!("the simulator ended at '{line}'"));
    }

    pub fn step(&mut self, line: &str) {
        self.send(line);
        self.log.push(Entry::Step(line.into()));
    }

    pub fn picture(&mut self) -> Picture {
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        self.send(&format!("shot {}", file.path().display()));
        Picture::load(file.path())
    }

    pub fn shot(&mut self, name: &str) {
        let picture = self.picture();
        self.log.push(Entry::Shot { name: name.into(), picture });
    }

    pub fn button(&self, label: &str) -> Option<[u64; 2]> {
        let button =
            self.seen["buttons"].as_array()?.iter().find(|button| button["label"] == label)?;
        let centre = |start: &str, length: &str| {
            Some(button[start].as_u64()? + button[length].as_u64()? / 2)
        };
        Some([centre("x", "w")?, centre("y", "h")?])
    }

    #[track_caller]
    pub fn press(&mut self, labels: &[&str]) {
        for label in labels {
            let [x, y] =
                self.button(label).unwrap_or_else(|| panic!("no {label} in {}", self.seen));
            self.step(&format!("tap {x} {y}"));
        }
    }

    /// The pixel at the centre of a cell.
    pub fn pixel(&self, [column, row]: Cell) -> [u64; 2] {
        let field = |name: &str| self.seen["board"][name].as_i64().expect("a board is on screen");
        let centre = |start: i64, index: u64| start + (2 * index as i64 + 1) * field("cell") / 2;
        [centre(field("x"), column) as u64, centre(field("y"), row) as u64]
    }

    /// Touches a cell as a person would, after dragging it into view.
    pub fn touch(&mut self, [column, row]: Cell, hand: Hand, dice: &mut Dice, ms: u64) {
        let number = |player: &Self, path: &str| {
            player.seen.pointer(path).and_then(Value::as_i64).unwrap() as i32
        };
        loop {
            let [x, y, side, left, top, width, height] =
                ["x", "y", "cell", "visible/x", "visible/y", "visible/w", "visible/h"]
                    .map(|field| number(self, &format!("/board/{field}")));
            let visible =
                Rectangle::new(Point::new(left, top), (width as u32, height as u32).into());
            let cell = mines_core::rules::Cell::new(column as u32, row as u32);
            let Some((from, by)) = drag_towards(cell, visible, Point::new(x, y), side as u32)
            else {
                let corner = Point::new(x, y) + Point::new(column as i32, row as i32) * side;
                self.follow(hand.samples(
                    dice,
                    Rectangle::new(corner, (side as u32, side as u32).into()),
                    ms,
                ));
                return;
            };
            self.follow(hand.drag(dice, from, by));
        }
    }

    fn follow(&mut self, samples: Vec<Point>) {
        for Point { x, y } in samples {
            self.step(&format!("press {} {}", x.max(0), y.clamp(0, 239)));
            self.step("wait 10");
        }
        self.lift(200);
    }

    pub fn tap(&mut self, cell: Cell) {
        let [x, y] = self.pixel(cell);
        self.step(&format!("tap {x} {y}"));
    }

    pub fn hold(&mut self, cell: Cell, ms: u32) {
        let [x, y] = self.pixel(cell);
        self.step(&format!("press {x} {y}"));
        self.step(&format!("wait {ms}"));
    }

    pub fn lift(&mut self, then_wait_ms: u32) {
        self.step("release");
        self.step(&format!("wait {then_wait_ms}"));
    }

    pub fn text(&self) -> String {
        self.seen["text"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn state(&self) -> &str {
        self.seen["board"]["state"].as_str().unwrap_or_default()
    }

    pub fn tile(&self, [column, row]: Cell) -> u8 {
        self.seen["board"]["rows"][row as usize].as_str().unwrap().as_bytes()[column as usize]
    }

    /// The cells of the hint on screen that are `safe`, `mines` or the `guess`, and still covered.
    pub fn hinted(&self, kind: &str) -> Vec<Cell> {
        let marked = &self.seen["board"]["hint"][kind];
        let cells: Vec<Cell> = serde_json::from_value(if kind == "guess" {
            vec![marked.clone()].into()
        } else {
            marked.clone()
        })
        .unwrap_or_default();
        cells.into_iter().filter(|&cell| self.tile(cell) == b'.').collect()
    }

    /// Follows hints, flags too, until one shows that is `wanted`. False if the game ends first.
    pub fn follow_hints_until(&mut self, wanted: impl Fn(&Self) -> bool) -> bool {
        while !["won", "lost"].contains(&self.state()) {
            self.press(&["Hint", "Hint"]);
            if wanted(self) {
                return true;
            }
            self.obey_hint();
        }
        false
    }

    pub fn obey_hint(&mut self) {
        let (mines, digs) =
            (self.hinted("mines"), [self.hinted("safe"), self.hinted("guess")].concat());
        if self.button("Hide").is_some() {
            self.press(&["Hide"]);
        }
        for mine in mines {
            self.hold(mine, 500);
            self.lift(100);
        }
        for cell in digs {
            if self.tile(cell) == b'.' {
                self.tap(cell);
            }
        }
    }

    /// Ends the script, which switches the simulator off.
    pub fn finish(mut self) -> Vec<Entry> {
        drop(self.simulator.stdin.take());
        assert!(self.simulator.wait().unwrap().success());
        self.log
    }
}
