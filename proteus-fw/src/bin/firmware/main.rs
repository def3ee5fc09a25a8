//! The image that is flashed. With `k60`, it holds the product's only `unsafe`.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

mod k60;

use core::mem::MaybeUninit;

use mines_core::Fixed;
use mines_core::solver::Solver;
use proteus_fw::{App, Workspace};

// SAFETY: `memory.x` puts this section in RAM that nothing else uses, and it needs no first value.
#[unsafe(link_section = ".lower_bank")]
static mut SOLVER: MaybeUninit<Solver<Fixed>> = MaybeUninit::uninit();

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns these into references that are handed out once.
    static mut APP: MaybeUninit<App> = MaybeUninit::uninit();
    static mut WORKSPACE: MaybeUninit<Workspace> = MaybeUninit::uninit();
    let solver = &raw mut SOLVER;
    // SAFETY: `main` runs once, and nothing else names `SOLVER`.
    let solver = unsafe { &mut *solver };
    let (app, workspace) = build(APP, solver, WORKSPACE);
    proteus_fw::run(k60::K60, app, workspace)
}

#[inline(never)] // What building needs is on the stack only meanwhile.
fn build(
    app: &'static mut MaybeUninit<App>,
    solver: &'static mut MaybeUninit<Solver<Fixed>>,
    workspace: &'static mut MaybeUninit<Workspace>,
) -> (&'static mut App, &'static mut Workspace) {
    let app = app.write(App::with_solver(0, solver.write(Solver::default())));
    (app, workspace.write(Workspace::default()))
}
