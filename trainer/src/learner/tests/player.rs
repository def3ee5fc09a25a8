//! A player whom the trainer knows through lines of the log alone.

use mines_core::Heap;
use mines_core::deal::Deal;
use mines_core::rules::{Board, Cell, Layout, Move, Size, State, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};
use mines_formats::log::{self, Entry};
use mines_formats::{Document, Replay};
use serde_json::{Value, json};

use crate::learner::*;

pub const START: i64 = 20_000 * DAY;

pub struct Player {
    pub log: Vec<(i64, String)>,
    /// Kept up line by line, and through its cache, as the browser does.
    pub learner: Learner,
    pub studies: Studies,
    pub session: Option<Session>,
    solver: Box<Solver<Heap>>,
    pub now: i64,
}

impl Player {
    pub fn new() -> Self {
        let (learner, studies, solver) = Default::default();
        Self { log: Vec::new(), learner, studies, session: None, solver, now: START }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { now: self.now, key: self.log.len() as u64 }
    }

    pub fn log(&mut self, line: String) {
        Entry::parse(&line).expect("the line is sound");
        let is_last = self.log.last().is_none_or(|(time, _)| *time < self.now);
        self.learner = Learner::decode(&self.learner.encode()).unwrap();
        self.learner.add_line(&line, self.now);
        self.log.push((self.now, line));
        self.log.sort();
        if !is_last {
            self.learner = self.read_afresh();
        }
        for key in self.studies.wanted(&self.learner) {
            let (_, line) = self.log.iter().find(|(_, line)| line.contains(key)).unwrap();
            self.studies.add(key, Study::of(line, &mut self.solver), &self.learner);
        }
        self.now += 5000;
    }

    pub fn read_afresh(&self) -> Learner {
        let mut learner = Learner::default();
        self.log.iter().for_each(|(_, line)| learner.add_line(line, self.now));
        learner
    }

    pub fn standing(&self) -> Standing<'_> {
        Standing::new(&self.learner, &self.studies, self.now)
    }

    pub fn start(&mut self, plan: Plan) -> Turn {
        let before = self.session.take();
        self.session = Some(Session::new(plan, before, &self.standing(), self.now as u64));
        self.next()
    }

    pub fn next(&mut self) -> Turn {
        let standing = Standing::new(&self.learner, &self.studies, self.now);
        self.session = Session::decode(&self.session.as_ref().unwrap().encode());
        self.session.as_mut().unwrap().next(&standing, &mut *self.solver)
    }

    pub fn answer(&mut self, right: bool, helped: bool) -> Marked {
        let (standing, stamp) =
            (Standing::new(&self.learner, &self.studies, self.now), self.stamp());
        let answer = Answer { right, helped, time_ms: 5000 };
        let marked = self.session.as_mut().unwrap().answer(answer, &standing, stamp);
        marked.line.iter().for_each(|line| self.log(line.clone()));
        marked
    }

    /// Gives the titles of its turns, with lessons in brackets.
    pub fn go_through(
        &mut self,
        plan: Plan,
        solves: impl Fn(&Posed) -> bool,
    ) -> (Vec<String>, SessionEnd) {
        let (mut titles, mut turn) = (Vec::new(), self.start(plan));
        loop {
            match turn {
                Turn::End { end } => return (titles, end),
                Turn::Lesson { title, .. } => titles.push(format!("({title})")),
                Turn::Puzzle { title, puzzle, .. } => {
                    titles.push(title);
                    self.answer(solves(&puzzle), false);
                }
            }
            turn = self.next();
        }
    }

    /// Sound digs until a pattern is needed, and then a dig on a mine. Gives that pattern.
    pub fn lose(&mut self, seed: u64, fields: &Value) -> Lesson {
        let (size, start) = (Size::INTERMEDIATE, Cell::new(8, 8));
        let layout = Layout::new(size.shape(), Deal::NoGuess.mines(size, start, seed).unwrap());
        let layout = layout.unwrap();
        let (mut board, mut digs) = (Board::<Heap>::new(layout.clone()).unwrap(), vec![start]);
        let needed = loop {
            board.apply(Move::Dig(digs[digs.len() - 1]));
            if board.state() == State::Won {
                return self.lose(seed + 1000, fields);
            }
            let proof =
                self.solver.prove(board.position(), Goal::SafeNear(start)).unwrap().unwrap();
            if proof.technique() > Lesson::AllSafe {
                break proof.technique();
            }
            digs.extend(proof.conclusion().cells().next());
        };
        digs.extend(layout.mines().find(|&mine| board.tile(mine) == Some(tile::UNREVEALED)));
        let clicks: Vec<_> = (0..).step_by(500).zip(digs.into_iter().map(Move::Dig)).collect();
        let (end_ms, last) = (clicks[clicks.len() - 1].0, clicks.len() - 1);
        let replay = Some(Replay { clicks, end_ms, ..Replay::default() });
        let date = chrono::DateTime::from_timestamp_millis(self.now).unwrap().to_rfc3339();
        let document = Document { layout, start: Some(start), replay };
        let entry = log::entry_of_replay(&document, "a file", &date, &mut self.solver).unwrap();
        let mut line: Value = serde_json::from_str(entry.line()).unwrap();
        for (name, value) in fields.as_object().unwrap() {
            line[name] = if name == "hints" { json!([last]) } else { value.clone() };
        }
        self.log(line.to_string());
        needed
    }

    /// One who knows the rules, and has lost a game by a mistake.
    pub fn with_a_card() -> Self {
        let mut player = Self::new();
        player.go_through(Plan::Technique { lesson: "all-safe".into() }, |_| true);
        player.lose(1, &json!({ "source": "browser" }));
        player
    }

    pub fn when(&self) -> Vec<String> {
        self.standing().deck().cards.into_iter().map(|card| card.when).collect()
    }
}
