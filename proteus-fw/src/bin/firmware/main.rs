//! The image that is flashed. With `k60`, it holds the product's only `unsafe`.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

mod k60;

use core::mem::MaybeUninit;

use mines_core::app::App;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a reference that is handed out once.
    static mut APP: MaybeUninit<App> = MaybeUninit::uninit();
    proteus_fw::run(k60::K60, APP.write(App::new(0)))
}
