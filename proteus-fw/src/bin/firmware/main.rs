//! The image that is flashed. With `k60`, it holds the product's only `unsafe`.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

mod k60;

use core::mem::MaybeUninit;

use mines_core::Fixed;
use mines_core::solver::Solver;
use proteus_fw::App;

// SAFETY: `memory.x` puts this section in RAM that nothing else uses, and it needs no first value.
#[unsafe(link_section = ".lower_bank")]
static mut SOLVER: MaybeUninit<Solver<Fixed>> = MaybeUninit::uninit();

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a reference that is handed out once.
    static mut APP: MaybeUninit<App> = MaybeUninit::uninit();
    let solver = &raw mut SOLVER;
    // SAFETY: `main` runs once, and nothing else names `SOLVER`.
    let solver = unsafe { &mut *solver };
    proteus_fw::run(k60::K60, build(APP, solver))
}

#[inline(never)] // What building needs is on the stack only meanwhile.
fn build(
    app: &'static mut MaybeUninit<App>,
    solver: &'static mut MaybeUninit<Solver<Fixed>>,
) -> &'static mut App {
    app.write(App::with_solver(0, solver.write(Solver::default())))
}
