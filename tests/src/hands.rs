//! What becomes of an unsteady hand's touches on Expert.

use embedded_graphics::geometry::Point;
use mines_core::app::Input;
use mines_core::deal::Deal;
use mines_core::rules::{Cell, Layout, Position, Size, State, tile};
use mines_core::solver::Solver;
use mines_core::{Fixed, Heap};

use crate::figures::{Figure, Limit, figure};
use crate::person::{Dice, Hand, Handheld, flash};

const HOLDING: Hand = Hand { aim: 2.0, jitter: 2.0 };
const TAPPING: Hand = Hand { aim: 3.0, jitter: 1.0 };

struct Trial {
    handheld: Handheld,
    dice: Dice,
    cell: Option<u32>,
}

impl Trial {
    fn new(zoomed: bool) -> Self {
        let mut handheld = Handheld::switch_on(flash(&[]), 1);
        handheld.wait(3000);
        handheld.press(&["More", "Expert"]);
        if zoomed {
            handheld.press(&["Zoom"]);
        }
        let cell = handheld.app.board_scene().map(|scene| scene.cell);
        Self { handheld, dice: Dice::new(1), cell }
    }

    fn touch(&mut self, samples: Vec<Point>) {
        for sample in samples {
            self.handheld.feed(Input::Stylus(sample));
            self.handheld.wait(10);
        }
        self.handheld.feed(Input::Lift);
        self.handheld.wait(200);
        // A touch that strays onto the bar is put right.
        for label in ["Continue", "Resume", "Dig"] {
            if self.handheld.button(label).is_some() {
                self.handheld.press(&[label]);
            }
        }
        if self.handheld.app.board_scene().map(|scene| scene.cell) != self.cell {
            self.handheld.press(&["Zoom"]);
        }
    }

    fn touch_cell(&mut self, hand: Hand, cell: Cell, ms: u64) {
        while let Some((from, by)) = self.handheld.drag_towards(cell) {
            let samples = hand.drag(&mut self.dice, from, by);
            self.touch(samples);
        }
        let samples = hand.samples(&mut self.dice, self.handheld.area_of(cell), ms);
        self.touch(samples);
    }

    /// Touches a cell of a covered board on which a dig opens one cell and no more. Returns that
    /// cell's index, and the tiles afterwards.
    fn one_touch(&mut self, hand: Hand, ms: u64) -> (usize, Vec<u8>) {
        let shape = Size::EXPERT.shape();
        let stripes = Layout::<Heap>::new(shape, shape.cells().filter(|cell| cell.x % 3 == 1));
        self.handheld.app.play_board(&stripes.unwrap(), None).unwrap();
        let cell = Cell::new(self.dice.below(10) * 3 + 2 * self.dice.below(2), self.dice.below(16));
        self.touch_cell(hand, cell, ms);
        ((cell.y * 30 + cell.x) as usize, self.handheld.tiles())
    }

    /// Digs only what the solver proves safe, from a start that is open already.
    fn wins(&mut self, seed: u64) -> bool {
        let (start, mut solver) = (Cell::new(15, 8), Solver::<Fixed>::default());
        let mines = Deal::NoGuess.mines(Size::EXPERT, start, seed).unwrap();
        let layout = Layout::<Heap>::new(Size::EXPERT.shape(), mines).unwrap();
        self.handheld.app.play_board(&layout, Some(start)).unwrap();
        let mut near = start;
        while self.handheld.glance().1 == Some(State::Playing) {
            let tiles = self.handheld.tiles();
            let hint = solver.hint(Position::new(Size::EXPERT, &tiles).unwrap(), near).unwrap();
            near = hint.safe().next().expect("the board needs no guess");
            // A stray flag is taken off first.
            let is_flagged = tiles[(near.y * 30 + near.x) as usize] == tile::FLAG;
            self.touch_cell(TAPPING, near, if is_flagged { 700 } else { 100 });
        }
        self.handheld.glance().1 == Some(State::Won)
    }
}

fn percent(count: u32, mut happens: impl FnMut(u32) -> bool) -> f64 {
    100.0 * (0..count).filter(|&turn| happens(turn)).count() as f64 / f64::from(count)
}

fn is_dug(shown: u8) -> bool {
    shown != tile::UNREVEALED && shown != tile::FLAG
}

pub fn figures(touches: u32, games: u32) -> Vec<Figure> {
    let mut trial = Trial::new(false);
    let holds: Vec<_> = (0..touches).map(|_| trial.one_touch(HOLDING, 700).1).collect();
    let holds_that = |did: fn(u8) -> bool| {
        percent(touches, |turn| holds[turn as usize].iter().copied().any(did))
    };
    let misses = |zoomed| {
        let mut trial = Trial::new(zoomed);
        percent(touches, |_| {
            let (index, tiles) = trial.one_touch(TAPPING, 100);
            tile::number(tiles[index]).is_none()
        })
    };
    let wins = |zoomed| {
        let mut trial = Trial::new(zoomed);
        percent(games, |seed| trial.wins(seed.into()))
    };
    vec![
        figure("Holds that dig (aim 2, jitter 2), %", holds_that(is_dug), Limit::AtMost(0.3)),
        figure(
            "Holds that place a flag, %",
            holds_that(|shown| shown == tile::FLAG),
            Limit::AtLeast(98.0),
        ),
        figure("Taps that miss (aim 3, jitter 1), whole board, %", misses(false), Limit::None),
        figure("The same, zoomed", misses(true), Limit::AtMost(0.5)),
        figure(
            format!("No-guess games of {games} won with that hand, whole board, %"),
            wins(false),
            Limit::None,
        ),
        figure("The same, zoomed", wins(true), Limit::AtLeast(70.0)),
    ]
}
