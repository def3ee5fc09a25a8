//! Tests that are exhaustive, or need the emulated board, a window or a peer.

mod board;
mod card;
#[cfg(target_os = "linux")]
mod coach;
mod cold_code;
mod figures;
mod golden;
mod peers;
mod person;
mod power_cuts;
mod released_saves;
mod scripts;
mod solver;
mod teaching;
#[cfg(target_os = "linux")]
mod window;
