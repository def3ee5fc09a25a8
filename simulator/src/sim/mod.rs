//! The `mines-sim` command.

#[cfg(feature = "sdl")]
mod audio;
#[cfg(feature = "sdl")]
mod controls;
mod device;
mod dump;
mod keys;
#[cfg(feature = "sdl")]
mod mouse;
mod screen;
mod script;
#[cfg(feature = "sdl")]
mod window;
#[cfg(feature = "sdl")]
mod window_size;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use device::Device;
use mines_core::app::Pointer;
use mines_core::deal::{Deal, Grade};

use crate::exit::Usage;
use crate::formats;
use crate::saves;
use crate::terminal::Dealing;

/// The handheld Minesweeper, pixel for pixel, in a window or under a script.
///
/// The left mouse button is the stylus, the right or Ctrl+click flags, and the middle chords. The
/// arrows, Enter, Tab, Escape, F (flag), H (hint), O (odds) and P (pause) do the same. The wheel
/// zooms, F2 starts a new game and F11 fills the screen. Ctrl+C copies the board's ID, which counts
/// as help in mid-game. Ctrl+V plays one, and a file dropped on the window opens.
#[derive(Parser)]
#[command(name = "mines-sim", version)]
struct Arguments {
    /// A board to play, or a replay to watch: a file, or a Tatham game ID or link
    #[arg(conflicts_with_all = ["board", "replay"])]
    file: Option<OsString>,
    /// Seeds the generator: the same seed, size, deal and first tap give the same board
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// no-guess, safe-start or classic, in place of the saved setting
    #[arg(long)]
    deal: Option<Deal>,
    /// singles, pairs, chains or counting: no-guess boards of that grade, in place of the setting
    #[arg(long)]
    grade: Option<Grade>,
    /// stylus or mouse, in place of the saved setting
    #[arg(long, value_parser = pointer)]
    pointer: Option<Pointer>,
    /// Go straight into this board: a Tatham game ID or link, or the file of a board or a replay
    #[arg(long, conflicts_with = "replay")]
    board: Option<OsString>,
    /// Watch a RAWVF, EVF, AVF, RMV or MVF replay
    #[arg(long, value_name = "FILE")]
    replay: Option<OsString>,
    /// Window pixels for each pixel of the device [default: the window's last size; at first 3, or what fits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Where to keep the saves [default: the platform's data folder; nowhere for a script]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Run these steps on a virtual clock, with no window; - is standard input.
    /// Steps: wait MS, press X Y, release, tap X Y, button LABEL, key NAME, shot FILE.png, dump, power
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

fn pointer(name: &str) -> Result<Pointer, &'static str> {
    match name.trim().to_ascii_lowercase().as_str() {
        "stylus" => Ok(Pointer::Stylus),
        "mouse" => Ok(Pointer::Mouse),
        _ => Err("use stylus or mouse"),
    }
}

/// Runs `mines-sim`.
pub fn main() -> ExitCode {
    crate::exit::finish(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Result<()> {
    // Everything that can be refused is read before the saves are touched.
    Dealing::new(arguments.deal, arguments.grade, Deal::NoGuess)?;
    ensure!(arguments.deal != Some(Deal::SafeCell), Usage("the handheld has no safe-cell deal; use safe-start, or play it in the browser or with 'mines play'".into()));
    let file = arguments.file.as_deref().map(formats::open).transpose()?;
    let board = arguments.board.as_deref().map(formats::open).transpose()?;
    let replay = arguments.replay.as_deref().map(formats::open).transpose()?;
    let script = arguments.script.as_deref().map(script::Script::open).transpose()?;
    let folder = match (&script, arguments.data_dir) {
        (Some(_), None) => None,
        (_, given) => saves::folder(given).map_err(crate::exit::warn).ok(),
    };
    let switch_on = || {
        let seed = arguments.seed.unwrap_or_else(crate::fresh_seed);
        let mut device =
            Device::new(seed, folder.as_deref()).context("cannot watch for signals")?;
        arguments.deal.into_iter().for_each(|deal| device.app.override_deal(deal));
        arguments.grade.into_iter().for_each(|grade| device.app.override_grade(grade));
        arguments.pointer.into_iter().for_each(|pointer| device.app.override_pointer(pointer));
        file.iter().try_for_each(|file| device.open(file))?;
        board.iter().try_for_each(|board| device.play(board))?;
        replay.iter().try_for_each(|replay| device.watch(replay))?;
        anyhow::Ok(device)
    };
    match script {
        Some(script) => {
            let mut device = switch_on()?;
            script.run(&mut device)?;
            ensure!(device.switch_off(), "a write to the saves failed");
            Ok(())
        }
        #[cfg(feature = "sdl")]
        None => window::run(arguments.scale, folder.as_deref(), switch_on),
        #[cfg(not(feature = "sdl"))]
        None => anyhow::bail!(
            "this build has no window; build with the 'sdl' feature, or play with 'mines'"
        ),
    }
}
