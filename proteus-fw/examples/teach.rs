//! Runs the prover, the graded dealer and the puzzle maker on the emulated board, for
//! `tests/src/teaching.rs`. It is built like the firmware.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

#[path = "../src/bin/firmware/k60.rs"]
mod k60;
mod mailbox;

use core::fmt::Write;
use core::hint::black_box;
use core::mem::MaybeUninit;
use core::task::Poll;

use mailbox::{measure, receive, send};
use mines_core::Fixed;
use mines_core::deal::{Grade, GradedDealer, start_cell};
use mines_core::rules::{Board, Cell, Layout, Move, Size};
use mines_core::solver::Solver;
use mines_core::teach::{Answer, Lesson, PuzzleMaker};

/// Followed by a start, whether to flag, a size, and the mines.
const REQUEST_GAME: u32 = 1;
/// Followed by a size, a grade's place in `Grade::ALL`, and a seed.
const REQUEST_DEAL: u32 = 2;
/// Followed by a lesson's place in `Lesson::ALL`, and a seed.
const REQUEST_PUZZLE: u32 = 3;
/// A hint or a step of longer work, the last such step, and the reason why an answer is wrong.
const PART: u32 = 1;
const LAST_PART: u32 = 2;
const ARRANGEMENT: u32 = 3;

fn receive_size() -> Option<Size> {
    Size::new(receive(), receive(), receive()).ok()
}

fn receive_cell() -> Cell {
    Cell::new(receive(), receive())
}

/// Measures each step of some work.
fn in_steps<T>(mut step: impl FnMut() -> Poll<T>) -> T {
    loop {
        let result = black_box(step());
        send(if result.is_ready() { LAST_PART } else { PART });
        if let Poll::Ready(result) = result {
            return result;
        }
    }
}

/// Takes the words that a screen would show.
struct Page;

impl Write for Page {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        black_box(text);
        Ok(())
    }
}

#[inline(never)]
fn new_solver(place: &mut MaybeUninit<Solver<Fixed>>) -> &mut Solver<Fixed> {
    place.write(Solver::default())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SOLVER: MaybeUninit<Solver<Fixed>> = MaybeUninit::uninit();
    let solver = new_solver(SOLVER);
    loop {
        let done = match receive() {
            REQUEST_GAME => follow_hints(solver),
            REQUEST_DEAL => deal(solver),
            REQUEST_PUZZLE => make_puzzle(solver),
            _ => None,
        };
        assert!(done.is_some(), "a request failed");
    }
}

#[inline(never)]
fn receive_board() -> Option<Board<Fixed>> {
    let size = receive_size()?;
    let mines = (0..size.mines()).map(|_| receive_cell());
    Board::new(Layout::new(size.shape(), mines).ok()?).ok()
}

#[inline(never)]
fn follow_hints(solver: &mut Solver<Fixed>) -> Option<()> {
    let (mut near, flags) = (receive_cell(), receive() == 1);
    let mut board = receive_board()?;
    board.apply(Move::Dig(near));
    while !board.state().is_over() {
        send(0);
        let answer = solver.hint_with_proof(board.position(), near);
        let (hint, proof) = answer.as_ref().ok()?;
        write!(Page, "{hint}").ok()?;
        for step in proof.iter().flat_map(|proof| proof.steps()) {
            write!(Page, "{step} {}", step.bound()).ok()?;
        }
        send(LAST_PART);
        for mine in hint.mines() {
            if flags && board.would_change(Move::Dig(mine)) {
                board.apply(Move::Flag(mine));
            }
        }
        for cell in hint.safe().chain(hint.guess()) {
            board.apply(Move::Dig(cell));
            near = cell;
        }
    }
    Some(())
}

#[inline(never)]
fn deal(solver: &mut Solver<Fixed>) -> Option<()> {
    let (size, grade) = (receive_size()?, *Grade::ALL.get(receive() as usize)?);
    let seed = receive().into();
    send(0);
    let mut dealer = GradedDealer::new(size, grade, start_cell(size.shape(), seed), seed).ok()?;
    in_steps(|| dealer.step(solver)).ok()
}

#[inline(never)]
fn make_puzzle(solver: &mut Solver<Fixed>) -> Option<()> {
    let lesson = *Lesson::ALL.get(receive() as usize)?;
    let mut maker = PuzzleMaker::new(lesson, receive().into());
    send(0);
    let puzzle = in_steps(|| maker.step(solver));
    write!(Page, "{} {}", lesson.title(), lesson.idea()).ok()?;
    let mut cells = puzzle.position().size().shape().cells();
    let unproved = Some(Answer::Unproved);
    if let Some(cell) = cells.find(|&cell| puzzle.judge(Move::Dig(cell)) == unproved) {
        measure(ARRANGEMENT, || puzzle.arrangement(cell, true, solver)).ok()??.next()?;
    }
    Some(())
}
