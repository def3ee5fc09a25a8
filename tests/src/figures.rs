//! The device's figures, each with its limit. The emulator is deterministic, so the tests
//! enforce what `cargo xtask bench` prints. A limit lies within a quarter of what was measured.

use std::fmt;

use mines_core::teach::Lesson;

use crate::board::{Board, Flash, Frame, Silicon, ms};
use crate::build::image;
use crate::player::{Entry, Player};
use crate::tour::{largest_size, numbered_game, tour, zoomed_play};

pub enum Limit {
    AtMost(f64),
    AtLeast(f64),
    /// For a figure that another is worked out from.
    None,
}

impl Limit {
    /// For a figure that a test's small sample says nothing about.
    pub fn only_if(self, sample_is_whole: bool) -> Self {
        if sample_is_whole { self } else { Self::None }
    }
}

pub struct Figure {
    pub name: String,
    pub value: f64,
    pub limit: Limit,
}

pub fn figure(name: impl Into<String>, value: f64, limit: Limit) -> Figure {
    Figure { name: name.into(), value, limit }
}

impl Figure {
    pub fn holds(&self) -> bool {
        match self.limit {
            Limit::AtMost(limit) => self.value <= limit,
            Limit::AtLeast(limit) => self.value >= limit,
            Limit::None => true,
        }
    }
}

#[track_caller]
pub fn assert_hold(figures: Vec<Figure>) {
    figures.iter().for_each(|figure| println!("{figure}"));
    let missed: Vec<_> =
        figures.iter().filter(|figure| !figure.holds()).map(Figure::to_string).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

fn number(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.001 => format!("{value:.1e}"),
        ..1000.0 if value.fract() != 0.0 => format!("{value:.1}"),
        _ => {
            let digits = format!("{value:.0}");
            digits
                .as_bytes()
                .rchunks(3)
                .rev()
                .map(String::from_utf8_lossy)
                .collect::<Vec<_>>()
                .join(",")
        }
    }
}

/// A row of a Markdown table.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = match self.limit {
            Limit::AtMost(limit) => format!("at most {}", number(limit)),
            Limit::AtLeast(limit) => format!("at least {}", number(limit)),
            Limit::None => String::new(),
        };
        write!(
            f,
            "| {} | {} | {limit}{} |",
            self.name,
            number(self.value),
            if self.holds() { "" } else { ": MISSED" }
        )
    }
}

fn largest(values: impl Iterator<Item = u64>) -> f64 {
    values.max().expect("something was measured") as f64
}

/// Milliseconds from a step to the first pixel that it changes. A poll is made overdue, so that
/// the step can come `into_poll` milliseconds after one began.
fn latency(board: &mut Board, step: &str, into_poll: u64) -> f64 {
    board.chip_mut().skip(10 * 88_000);
    board.wait(into_poll);
    let (frames, from) = (board.chip().frames.len(), board.now_ms());
    board.step(step);
    board.wait(90);
    ms(board.chip().frames[frames].first_write) - from
}

/// Repeats the steps of a log on a board.
pub fn repeat(board: &mut Board, log: &[Entry]) {
    for entry in log {
        if let Entry::Step(line) = entry {
            board.step(line);
        }
    }
}

fn changes_screen(frame: &Frame) -> bool {
    frame.strobes >= 320 * 240
}

/// Wins a game after pressing `buttons` in the menus, and comes back to the open board.
fn finish_game(board: &mut Board, buttons: &[&str], size_turns: usize) {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    player.press(buttons);
    numbered_game(&mut player, size_turns, "1");
    repeat(board, &std::mem::take(&mut player.log));
    player.follow_hints_until(|_| false);
    let moves = std::mem::take(&mut player.log);
    let (middle, last_moves) = moves.split_at(moves.len() - 10);
    let frames = board.chip().frames.len();
    board.untimed(|board| repeat(board, middle));
    assert!(!board.chip().frames[frames..].iter().any(changes_screen), "one went untimed");
    repeat(board, last_moves);
    player.press(&["Menu", "Continue", "Replay", "Back"]);
    repeat(board, &player.finish());
}

/// The time on each silicon, waits for the flash's writes included.
fn costliest<'a>(what: &str, frames: impl Iterator<Item = &'a Frame> + Clone) -> Vec<Figure> {
    let time = |cycles: fn(&Frame) -> u64| {
        ms(largest(frames.clone().map(|frame| cycles(frame) + frame.waited)) as u64)
    };
    vec![
        figure(format!("Costliest {what}, ms"), time(|frame| frame.cycles), Limit::AtMost(24.0)),
        figure(
            format!("First silicon: costliest {what}, ms"),
            time(|frame| frame.uncached_cycles),
            Limit::AtMost(32.0),
        ),
    ]
}

/// Playing on from a review, each lesson's first screen, and the screens that come with a save.
fn lessons_and_saves() -> Vec<Entry> {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    numbered_game(&mut player, 0, "7");
    player.follow_hints_until(|player| !player.hinted("mines").is_empty());
    player.tap(player.hinted("mines")[0]);
    player.step("wait 1500");
    player.press(&["Replay"]);
    player.step("wait 1000");
    player.press(&["Next", "Play on", "Menu"]);
    player.press(&["Learn"]);
    for lesson in Lesson::ALL {
        player.press(&[lesson.title()]);
        player.step("wait 300");
        player.press(&["Back"]);
    }
    player.press(&["Back", "Settings", "Colour-safe", "SD card", "Back", "Back", "More"]);
    for way_out in [&["Pause", "Menu"][..], &["Menu"]] {
        player.press(&["Expert"]);
        player.tap([9, 9]);
        player.press(way_out);
        player.press(&["More"]);
    }
    player.finish()
}

/// Every frame of the tour, of the lessons' openings, and of whole games on Expert and on 30x20 with 124 mines.
pub fn drawing(new_board: impl Fn() -> Board) -> Vec<Figure> {
    let [mut board, mut expert, mut custom] = [(); 3].map(|()| new_board().timed(Silicon::Later));
    let mut lessons = new_board().timed(Silicon::Later);
    repeat(&mut lessons, &lessons_and_saves());
    repeat(&mut board, &tour("Light", 30));
    finish_game(&mut expert, &[], 4);
    finish_game(&mut custom, &largest_size(), 5);
    board.switch_off();
    // The first frame is the panel's set-up and the title.
    let boards = [&board, &lessons, &expert, &custom];
    let frames = boards.map(|board| &board.chip().frames[1..]).concat();
    let mut figures =
        costliest("change of screen", frames.iter().filter(|frame| changes_screen(frame)));
    figures.extend([
        figure(
            "Costliest frame of any kind, strobes",
            largest(frames.iter().map(|frame| frame.strobes)),
            Limit::AtMost(96_000.0),
        ),
        figure(
            "Peak stack, KiB",
            largest(boards.iter().map(|board| board.peak_stack() as u64)) / 1024.0,
            // Of its 24, so that 8 are spare.
            Limit::AtMost(16.0),
        ),
    ]);
    figures
}

/// Every step of a person's drags on a zoomed 30x20, whose map is the largest.
pub fn panning(new_board: impl Fn() -> Board) -> Vec<Figure> {
    let mut board = new_board().timed(Silicon::Later);
    repeat(&mut board, &zoomed_play(true, 6));
    let steps =
        board.chip().frames.iter().filter(|frame| (200 * 200..320 * 240).contains(&frame.strobes));
    costliest("step of panning", steps)
}

/// The start, and each safe dig of an Easy game.
pub fn response(new_board: impl Fn() -> Board) -> Vec<Figure> {
    let [mut figures, first] = [Silicon::Later, Silicon::First].map(|silicon| {
        // A lift is slowest just after a poll has measured the touch, which takes about 3 ms.
        let [early, late] = [3, 4].map(|lift_at| response_of(new_board().timed(silicon), lift_at));
        let worse =
            |(one, other): (Figure, Figure)| Figure { value: one.value.max(other.value), ..one };
        early.into_iter().zip(late).map(worse).collect::<Vec<_>>()
    });
    let times = first.into_iter().filter(|figure| figure.name.ends_with(", ms"));
    figures.extend(times.map(|time| Figure {
        name: format!("First silicon: {}", time.name.to_lowercase()),
        ..time
    }));
    figures
}

fn response_of(mut board: Board, lift_at: u64) -> Vec<Figure> {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    numbered_game(&mut player, 0, "7");
    repeat(&mut board, &player.log);
    let (mut downs, mut lifts, mut single_cells) = (Vec::new(), Vec::new(), Vec::<Frame>::new());
    while player.state() == "playing" {
        player.press(&["Hint", "Hint"]);
        let (cell, covered) = (
            player.hinted("safe")[0],
            player.seen["board"]["rows"].to_string().matches('.').count(),
        );
        player.tap(cell);
        let [x, y] = player.pixel(cell);
        board.wait(100);
        // A touch is slowest just after a poll has found none.
        downs.push(latency(&mut board, &format!("press {x} {y}"), 1));
        let frames = board.chip().frames.len();
        lifts.push(latency(&mut board, "release", lift_at));
        if player.seen["board"]["rows"].to_string().matches('.').count() + 1 == covered {
            single_cells.extend(
                board.chip().frames[frames..]
                    .iter()
                    .filter(|frame| frame.strobes / (28 * 28) == 1 && frame.strobes < 800),
            );
        }
    }
    let worst = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    let lit_at = ms(board.chip().panel.lit_at.unwrap());
    vec![
        figure(
            "Drawing one opened cell on Easy, instructions",
            largest(single_cells.iter().map(|frame| frame.drawing)),
            Limit::AtMost(13_000.0),
        ),
        figure(
            "The same, with the move and the new view",
            largest(single_cells.iter().map(|frame| frame.instructions)),
            Limit::AtMost(66_000.0),
        ),
        figure("Power-on to title on the glass, ms", lit_at, Limit::AtMost(600.0)),
        figure("Stylus down to the first changed pixel, ms", worst(&downs), Limit::AtMost(24.0)),
        figure("Stylus lift to the first changed pixel, ms", worst(&lifts), Limit::AtMost(50.0)),
    ]
}

/// The requests and measurements of `proteus-fw/examples/probe.rs`.
const REQUEST_DEAL: u32 = 1;
const REQUEST_GAME: u32 = 2;
const TOO_COMPLEX: u32 = 4;

/// Runs one request for each seed, on every core.
fn probe(request: u32, seeds: u32) -> Vec<(u32, u64)> {
    let (flash, threads) = (
        Flash::loaded_with(&image("probe.srec")),
        std::thread::available_parallelism().map_or(1, usize::from),
    );
    let run = |first: u32| {
        let mut board = Board::boot(flash.clone());
        board.chip_mut().requests =
            (first..seeds).step_by(threads).flat_map(|seed| [request, seed]).collect();
        board.wait(u64::from(seeds) * 60_000);
        assert!(board.is_off(), "the probe did not finish");
        board.chip().measured.clone()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads as u32).map(|first| scope.spawn(move || run(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

pub fn solving(deals: u32, games: u32) -> Vec<Figure> {
    let (dealt, played) = (probe(REQUEST_DEAL, deals), probe(REQUEST_GAME, games));
    // Of a few games, one long stretch of hard positions sets the p99.
    let odds_p99 = if games < 1000 { 680e3 } else { 430e3 };
    let kinds = [
        ("deal", &dealt, 1, [230e3, 425e3, 540e3]),
        ("hint", &played, 2, [295e3, 960e3, 5.5e6]),
        ("odds", &played, 3, [180e3, odds_p99, 1.5e6]),
    ];
    let mut figures = Vec::new();
    for (name, measured, kind, limits) in kinds {
        let mut counts: Vec<_> = measured
            .iter()
            .filter(|(other, _)| *other == kind)
            .map(|(_, count)| *count as f64)
            .collect();
        counts.sort_by(f64::total_cmp);
        let at = |percent: usize| counts[(counts.len() * percent).div_ceil(100) - 1];
        let median = format!("median of {}, instructions", counts.len());
        for ((what, percent), limit) in
            [(&*median, 50), ("p99", 99), ("worst", 100)].into_iter().zip(limits)
        {
            figures.push(figure(
                format!("Expert {name}, {what}"),
                at(percent),
                Limit::AtMost(limit),
            ));
        }
    }
    let too_complex = played.iter().filter(|(kind, _)| *kind == TOO_COMPLEX).count();
    figures.push(figure(
        format!("\"Too complex\" in {games} games"),
        too_complex as f64,
        Limit::AtMost(0.0),
    ));
    figures
}
