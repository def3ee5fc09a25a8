//! The real window, on an X server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use mines_tests::build::{output, program};
use mines_tests::picture::Picture;
use mines_tests::player::{Cell, Player};
use serde_json::Value;
use tempfile::TempDir;

/// Mines at (3,0) and (2,3); the three cells below the first are left to dig.
const BOARD: &str = "4x4:0,0,u1002";
const SCREEN: (usize, usize) = (1100, 800);

struct Stopped(Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The window, and a scripted twin that says where things are and how they should look.
struct Desktop {
    simulator: Stopped,
    _server: Stopped,
    display: String,
    folder: TempDir,
    window: String,
    twin: Player,
    /// Where the device's screen starts in the window, and its scale.
    viewport: (usize, usize, usize),
}

#[track_caller]
fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    assert!(
        (0..600).any(|_| happened() || (sleep(Duration::from_millis(50)), false).1),
        "never saw {what}"
    );
}

fn start_simulator(display: &str, folder: &TempDir, arguments: &[&str]) -> Stopped {
    let mut simulator = program("mines-sim");
    simulator.arg("--data-dir").arg(folder.path()).args(arguments);
    Stopped(simulator.env("DISPLAY", display).env("SDL_VIDEODRIVER", "x11").spawn().unwrap())
}

impl Desktop {
    fn open() -> Self {
        Self::with(&["--board", BOARD])
    }

    fn with(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-nocursor",
                "-fp",
                "built-ins",
                "-screen",
                "0",
                "1100x800x24",
                "-fbdir",
            ])
            .arg(folder.path());
        let mut server = Stopped(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb; run 'cargo xtask ci'"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let simulator =
            start_simulator(&display, &folder, &[&["--scale", "2"], arguments].concat());
        let twin = Player::new(arguments);
        let mut desktop = Self {
            simulator,
            _server: server,
            display,
            folder,
            window: String::new(),
            twin,
            viewport: (0, 0, 2),
        };
        eventually("the window", || {
            let found = desktop
                .client("xdotool")
                .args(["search", "--onlyvisible", "--name", "Minesweeper"])
                .output()
                .unwrap();
            desktop.window = String::from_utf8_lossy(&found.stdout).trim().into();
            desktop
                .client("xdotool")
                .args(["windowmove", &desktop.window, "0", "0", "windowfocus", &desktop.window])
                .output()
                .unwrap()
                .status
                .success()
                && (0..10)
                    .any(|_| desktop.matches_twin() || (sleep(Duration::from_millis(50)), false).1)
        });
        desktop
    }

    fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, arguments: &str) {
        output(self.client("xdotool").args(arguments.split(' ')));
    }

    fn point_at(&self, cell: Cell, then: &str) {
        let ([x, y], (left, top, scale)) = (self.twin.pixel(cell), self.viewport);
        self.xdotool(&format!(
            "mousemove {} {} {then}",
            left + x as usize * scale,
            top + y as usize * scale
        ));
    }

    /// Compares the board and all below the bar on its side, which never shows the clock.
    fn matches_twin(&mut self) -> bool {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * SCREEN.0 * SCREEN.1..].as_chunks::<4>().0;
        let ((left, top, scale), expected): (_, Picture) = (self.viewport, self.twin.picture());
        (36 * scale..240 * scale).all(|y| {
            (0..208 * scale).all(|x| {
                let [blue, green, red, _] = pixels[(top + y) * SCREEN.0 + left + x];
                [red, green, blue] == expected.pixel(x / scale, y / scale)
            })
        })
    }

    #[track_caller]
    fn await_twin(&mut self, what: &str) {
        eventually(what, || self.matches_twin());
    }

    #[track_caller]
    fn await_results(&self, size: &str, expected: [u64; 2]) {
        eventually("the result", || {
            let stats: Value = output(
                program("mines").args(["stats", "--json", "--data-dir"]).arg(self.folder.path()),
            )
            .parse()
            .unwrap();
            [&stats[size]["wins"], &stats[size]["losses"]] == expected
        });
    }

    fn last_game(&self) -> Value {
        let mut history = program("mines");
        history.args(["history", "--json", "--data-dir"]).arg(self.folder.path());
        let games: Value = output(&mut history).parse().unwrap();
        games.as_array().unwrap().last().unwrap().clone()
    }

    fn paste(&self, text: &str) -> Stopped {
        let mut owner = self
            .client("xclip")
            .args(["-selection", "clipboard", "-quiet"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        owner.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        eventually("the clipboard", || self.clipboard() == text);
        self.xdotool("key ctrl+v");
        Stopped(owner)
    }

    fn clipboard(&self) -> String {
        String::from_utf8_lossy(
            &self
                .client("xclip")
                .args(["-selection", "clipboard", "-out"])
                .output()
                .unwrap()
                .stdout,
        )
        .into()
    }
}

#[test]
fn the_mouse_wins_and_loses() {
    let mut desktop = Desktop::open();
    desktop.point_at([2, 3], "click 3");
    desktop.twin.hold([2, 3], 500);
    desktop.twin.lift(10);
    desktop.await_twin("a flag");
    desktop.point_at([2, 2], "click 2");
    desktop.await_results("4x4n2", [1, 0]);

    let _owner = desktop.paste(&format!("\"{BOARD}\"\n"));
    desktop.twin = Player::new(&["--board", BOARD]);
    desktop.await_twin("the pasted board");
    desktop.point_at([3, 1], "click 1");
    desktop.point_at([3, 0], "click 1");
    desktop.await_results("4x4n2", [1, 1]);
    desktop.twin.tap([3, 1]);
    desktop.twin.tap([3, 0]);
    desktop.await_twin("the lost board");
}

#[test]
fn the_keyboard_plays_and_copies_in_a_resized_window() {
    let mut desktop = Desktop::open();
    desktop.xdotool(&format!("windowsize {} 1000 780", desktop.window));
    desktop.viewport = (20, 30, 3);
    desktop.await_twin("three times the size, centred");
    desktop.xdotool("key ctrl+c");
    eventually("the ID", || desktop.clipboard() == BOARD);
    desktop.xdotool("key Right Right Right Right Down Return Down space Down KP_Enter");
    desktop.await_results("4x4n2", [1, 0]);
    assert_eq!(desktop.last_game()["assisted"], true, "the copy was help");
    desktop.xdotool("key ctrl+q");
    eventually("the end", || {
        desktop.simulator.0.try_wait().unwrap().is_some_and(|status| status.success())
    });

    desktop.simulator = start_simulator(&desktop.display, &desktop.folder, &[]);
    eventually("the same size after a restart", || {
        let search = "search --onlyvisible --name Minesweeper getwindowgeometry".split(' ');
        let found = desktop.client("xdotool").args(search).output().unwrap();
        String::from_utf8_lossy(&found.stdout).contains("1000x780")
    });
}

#[test]
fn ctrl_click_flags_and_a_chord_with_the_right_button_first_is_one_click() {
    let desktop = Desktop::open();
    desktop.point_at([2, 3], "keydown ctrl click 1 keyup ctrl");
    desktop.point_at([2, 2], "mousedown 3 mousedown 1 mouseup 3 mouseup 1");
    desktop.await_results("4x4n2", [1, 0]);
    assert_eq!(desktop.last_game()["clicks"], 3, "the start, a flag and a chord");
}

#[test]
fn losing_the_focus_voids_a_touch() {
    let mut desktop = Desktop::open();
    desktop.point_at([3, 0], "mousedown 1");
    eventually("the highlight", || !desktop.matches_twin());
    let root = output(desktop.client("xdotool").args(["search", "--maxdepth", "0", "--name", ""]));
    desktop.xdotool(&format!("windowfocus {}", root.trim()));
    desktop.await_twin("the highlight go");
    desktop.xdotool("mouseup 1");
    desktop.point_at([3, 1], "click 1");
    desktop.twin.tap([3, 1]);
    desktop.await_twin("only the later dig");
}

#[test]
fn a_quick_move_and_release_digs_under_the_release() {
    let mut desktop = Desktop::open();
    let [x, y] = desktop.twin.pixel([3, 1]);
    desktop.point_at([3, 0], &format!("mousedown 1 mousemove {} {} mouseup 1", 2 * x, 2 * y));
    desktop.twin.tap([3, 1]);
    desktop.await_twin("the cell under the release");
    desktop.xdotool("key F2");
    desktop.twin.send("key F2");
    desktop.await_twin("a new game");
}

#[test]
fn the_mouse_setting_flags_on_the_way_down_chords_with_both_buttons_and_never_holds() {
    let mut desktop = Desktop::with(&["--board", BOARD, "--pointer", "mouse"]);
    desktop.point_at([3, 1], "mousedown 1 sleep 0.8 mouseup 1");
    desktop.twin.tap([3, 1]);
    desktop.await_twin("a slow click dig");
    desktop.point_at([2, 3], "mousedown 3");
    ["key Down", "key Down", "key Down", "key Left", "key f", "key Tab"]
        .iter()
        .for_each(|key| desktop.twin.send(key));
    desktop.await_twin("a flag before the button is up");
    desktop.point_at([2, 2], "mousedown 1");
    desktop.twin.hold([2, 2], 50);
    desktop.await_twin("the neighbours pressed in");
    desktop.xdotool("mouseup 1 mouseup 3");
    desktop.await_results("4x4n2", [1, 0]);
}

#[test]
fn the_wheel_zooms() {
    let board = output(program("mines").args(["generate", "expert", "--seed", "1"]));
    let mut desktop = Desktop::with(&["--board", board.trim()]);
    let start: Vec<u64> =
        board.split([':', ',']).skip(1).take(2).map(|at| at.parse().unwrap()).collect();
    desktop.point_at([start[0], start[1]], "click 4");
    desktop.twin.press(&["Zoom"]);
    desktop.await_twin("large cells");
}
