//! The project's commands. It depends on neither SDL nor the emulator, so it builds anywhere.

mod bench;
mod card;
mod ci;
mod firmware;
mod layers;
mod save_file;
mod shell;
mod srec;
mod tools;
mod web;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use shell::{cargo, run};

/// Plays, checks, builds and flashes Minesweeper, and installs what that needs.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build and open the simulator
    Play {
        /// Arguments for mines-sim, after --
        #[arg(last = true)]
        args: Vec<OsString>,
    },
    /// Build the browser app, serve it and open it
    Web(web::Options),
    /// Run every check and test
    Ci {
        /// Only those of the browser app
        #[arg(long)]
        web: bool,
    },
    /// Check only the order of the core's layers
    #[command(hide = true)]
    Layers,
    /// Write target/proteus/CODE.S19 and print its flash and RAM use
    Firmware {
        /// Also build the probe image that the tests and benchmarks run
        #[arg(long, hide = true)]
        with_probe: bool,
    },
    /// Build the firmware and put it on the FEHSD card, with a file for its saves
    Flash {
        /// The card's folder, if it is not found by its label
        #[arg(long, value_name = "DIR")]
        card: Option<PathBuf>,
    },
    /// Print the figures of docs/performance.md
    Bench {
        /// Measure only these: browser, learner, rated, pace, or a word in another section's title
        sections: Vec<String>,
    },
    /// Renew the pictures in docs/ and the golden hashes of every screen
    Screenshots,
}

fn main() -> ExitCode {
    let outcome = match firmware::linker::arguments() {
        Some(arguments) => firmware::linker::link(&arguments).map(|()| ExitCode::SUCCESS),
        None => perform(Task::parse()),
    };
    match outcome {
        Ok(code) => code,
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<ExitCode> {
    match task {
        Task::Play { args } => return play(&args),
        Task::Web(options) => web::perform(&options)?,
        Task::Ci { web: true } => web::check()?,
        Task::Ci { web: false } => ci::run_all()?,
        Task::Layers => layers::check_the_core()?,
        Task::Firmware { with_probe } => {
            firmware::build()?;
            if with_probe {
                firmware::build_probe()?;
            }
        }
        Task::Flash { card } => {
            // A missing card is reported before the build, not after it.
            let card = card::locate(card)?;
            let report = card::install(&card, &firmware::build_to_load()?)?;
            writeln!(io::stdout(), "{report}")?;
        }
        Task::Bench { sections } => bench::print(sections)?,
        Task::Screenshots => {
            tools::ensure(&[tools::SDL, tools::EMULATOR])?;
            run(&mut cargo("run --package mines-tests --bin screenshots"))?;
            web::take_pictures()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the simulator from the user's own folder, and passes on how it ended.
fn play(args: &[OsString]) -> Result<ExitCode> {
    tools::ensure(&[tools::SDL])?;
    let mut command = cargo("run --package mines-simulator --bin mines-sim --manifest-path");
    command
        .arg(shell::root().join("Cargo.toml"))
        .arg("--")
        .args(args)
        .current_dir(std::env::current_dir()?);
    // Windows has codes beyond a byte, which must not be cut down to a 0.
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(1)))
}
