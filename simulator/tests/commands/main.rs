//! The two commands, run as a user runs them.

mod ascii;
mod card;
mod exports;
mod history;
mod mending;
mod puzzles;
mod released_saves;
mod replays;
mod review;
mod same_games;
mod saves;
mod scripts;
mod several;
mod streams;
mod teaching;
mod tools;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// 4x4 with mines at D1 and C4, and A1 open. D2, D3 and D4 are left to dig.
const BOARD: &str = "4x4:0,0,u1002";

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    /// Each line of the output as JSON.
    #[track_caller]
    fn json(&self) -> Vec<Value> {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }

    #[track_caller]
    fn assert_fails(&self, code: i32, words: &str) {
        assert!(
            self.code == Some(code) && self.err.contains(words),
            "{:?}: {}",
            self.code,
            self.err
        );
    }
}

/// `line` is a program and its arguments, separated by spaces.
fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let program = if words.next() == Some("mines") {
        env!("CARGO_BIN_EXE_mines")
    } else {
        env!("CARGO_BIN_EXE_mines-sim")
    };
    let mut command = Command::new(program);
    command.args(words).current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, line: &str, input: &(impl AsRef<[u8]> + ?Sized)) -> Run {
    let mut child = command(folder, line).spawn().unwrap();
    // A command that refuses its arguments never reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(line: &str, input: &(impl AsRef<[u8]> + ?Sized)) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), line, input)
}
