//! The wasm that is loaded later: file formats, the log, statistics and Analyse.

pub mod analyse;
pub mod charts;
pub mod daily;
pub mod extra;
pub mod figures;
pub mod files;
pub mod film;
pub mod list;
pub mod overview;
pub mod pace;
pub mod pauses;
pub mod puzzle;
pub mod report;
pub mod saving;
pub mod styles;
pub mod training;

use anyhow::ensure;
use mines_core::rules::Shape;
use mines_web_screen::{LARGEST_BOARD, fits};
use wasm_bindgen::prelude::wasm_bindgen;

/// Makes a panic an exception that has its message. Left alone, it would say only "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn check_fit(shape: Shape) -> anyhow::Result<()> {
    let (width, height) = LARGEST_BOARD;
    ensure!(fits(shape), "the board is {shape}, beyond the limit of {width}x{height}");
    Ok(())
}

/// Such as `12,000`.
fn grouped(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Such as `1 game` or `2 games`.
fn counted(count: u32, one: &str, several: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { several })
}

/// Cut, so that 100% means every one.
fn percent(part: u32, whole: u32) -> String {
    format!("{}%", u64::from(part) * 100 / u64::from(whole.max(1)))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
