//! Runs the best guess and the review on the emulated board, for `tests/src/coaching.rs`, which
//! sends it Expert positions and games. It is built like the firmware.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

#[path = "../src/bin/firmware/k60.rs"]
mod k60;
mod mailbox;

use core::mem::MaybeUninit;

use mailbox::{measure, receive};
use mines_core::Fixed;
use mines_core::review::Review;
use mines_core::rules::{Board, Cell, Layout, Move, Position, Size, State};
use mines_core::solver::{FirstDig, Solver};

const REQUEST_GUESS: u32 = 1;
const REQUEST_REVIEW: u32 = 2;
const MEASURED: u32 = 1;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SOLVER: MaybeUninit<Solver<Fixed>> = MaybeUninit::uninit();
    let solver = SOLVER.write(Solver::default());
    loop {
        match receive() {
            REQUEST_GUESS => guess(solver),
            REQUEST_REVIEW => review(solver),
            request => panic!("unknown request {request}"),
        }
    }
}

#[inline(never)]
fn guess(solver: &mut Solver<Fixed>) {
    let tiles: [u8; Size::EXPERT.shape().area()] = core::array::from_fn(|_| receive() as u8);
    let position = Position::new(Size::EXPERT, &tiles).expect("the tiles are a position");
    let guess = measure(MEASURED, || solver.weigh_guesses(position));
    assert!(matches!(guess, Ok(Some(_))), "a guess was left");
}

/// Takes the mines, and then moves until the game is won. Each step is measured.
#[inline(never)]
fn review(solver: &mut Solver<Fixed>) {
    let mut review = Review::new(receive_board(), FirstDig::SafeAnywhere);
    while review.state() != State::Won {
        let time_ms = receive();
        let action = [Move::Dig, Move::Flag][receive() as usize](receive_cell());
        measure(MEASURED, || review.step(solver, time_ms, action));
    }
}

#[inline(never)]
fn receive_board() -> Board<Fixed> {
    let mines = (0..Size::EXPERT.mines()).map(|_| receive_cell());
    Layout::new(Size::EXPERT.shape(), mines).and_then(Board::new).expect("the mines are a layout")
}

fn receive_cell() -> Cell {
    Cell::new(receive(), receive())
}
