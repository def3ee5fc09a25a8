//! Runs the dealer and the solver on the emulated board, for `cargo xtask bench` and the tests.
//! It is built like the firmware, and talks to the emulator through a mailbox that no real board
//! has.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

#[path = "../src/bin/firmware/k60.rs"]
mod k60;
mod mailbox;
mod memory_check;

use core::mem::MaybeUninit;

use mailbox::{measure, receive, send};
use mines_core::Fixed;
use mines_core::app::Input;
use mines_core::deal::Deal;
use mines_core::rules::{Board, Cell, Move};
use mines_core::solver::Solver;
use proteus_fw::App;

const REQUEST_DEAL: u32 = 1;
const REQUEST_GAME: u32 = 2;
const REQUEST_MEMORY_CHECK: u32 = 3;
const MEASURED_DEAL: u32 = 1;
const MEASURED_HINT: u32 = 2;
const MEASURED_ODDS: u32 = 3;
const TOO_COMPLEX: u32 = 4;
const MEMORY_AGREED: u32 = 5;

// SAFETY: `memory.x` puts this section in RAM that nothing else uses, and it needs no first value.
#[unsafe(link_section = ".lower_bank")]
static mut SOLVER: MaybeUninit<Solver<Fixed>> = MaybeUninit::uninit();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut APP: MaybeUninit<App> = MaybeUninit::uninit();
    let solver = &raw mut SOLVER;
    // SAFETY: `main` runs once, and nothing else names `SOLVER`.
    let solver: *mut Solver<Fixed> = unsafe { &mut *solver }.write(Solver::default());
    loop {
        let (request, seed) = (receive(), receive());
        if request == REQUEST_MEMORY_CHECK {
            if memory_check::agrees(seed as usize) {
                send(MEMORY_AGREED);
            }
            continue;
        }
        assert!(matches!(request, REQUEST_DEAL | REQUEST_GAME), "unknown request {request}");
        // SAFETY: whoever had the solver for the last request is never used again.
        let app = APP.write(App::with_solver(seed.into(), unsafe { &mut *solver }));
        // Games that need guesses have the harder positions.
        app.override_deal(if request == REQUEST_DEAL { Deal::NoGuess } else { Deal::SafeStart });
        let board = first_tap_on_expert(app, seed);
        if let (REQUEST_GAME, Some(board)) = (request, board) {
            // SAFETY: this request is done with the app.
            follow_hints(unsafe { &mut *solver }, board);
        }
    }
}

/// Measures all that the lift sets off short of drawing: the deal, the cascade and the new view.
#[inline(never)]
fn first_tap_on_expert(app: &mut App, seed: u32) -> Option<Board<Fixed>> {
    app.update(Input::Tick, 3000);
    for label in ["More", "Expert"] {
        let (_, area) = app.buttons().find(|(other, _)| *other == label)?;
        app.update(Input::Stylus(area.center()), 3000);
        app.update(Input::Lift, 3000);
    }
    let (scene, start) = (app.board_scene()?, Cell::new(seed % 30, seed / 30 % 16));
    let pixel =
        scene.origin + embedded_graphics::geometry::Size::new(start.x, start.y) * scene.cell;
    app.update(Input::Stylus(pixel), 3000);
    measure(MEASURED_DEAL, || {
        app.update(Input::Lift, 3000);
        while app.board().is_none() {
            app.update(Input::Tick, 3000);
        }
    });
    let mut board = Board::new(app.board()?.0.clone()).ok()?;
    board.apply(Move::Dig(start));
    Some(board)
}

/// Plays as a hint's reader would, flags included, which make a hint cost more.
#[inline(never)]
fn follow_hints(solver: &mut Solver<Fixed>, mut board: Board<Fixed>) {
    let mut near = Cell::default();
    while !board.state().is_over() {
        let has_odds = measure(MEASURED_ODDS, || solver.odds(board.position()).is_ok());
        let (true, Ok(hint)) =
            (has_odds, measure(MEASURED_HINT, || solver.hint(board.position(), near)))
        else {
            return send(TOO_COMPLEX);
        };
        for mine in hint.mines() {
            if board.would_change(Move::Dig(mine)) {
                board.apply(Move::Flag(mine));
            }
        }
        for cell in hint.safe().chain(hint.guess()) {
            board.apply(Move::Dig(cell));
            near = cell;
        }
    }
}
