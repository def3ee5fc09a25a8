//! What it costs to read a replay, beside ms_toollib.

use std::fs;
use std::process::Command;

use mines_core::deal::Deal;
use mines_core::rules::{Cell, Move, Size};
use mines_recorders::Game;
use mines_recorders::code::{LEFT_DOWN, LEFT_UP, MOVE, RIGHT_DOWN, RIGHT_UP};
use serde_json::Value;

use crate::build::{output, program, toollib};
use crate::figures::{Figure, Limit, figure};
use crate::games::opened;

type Recorder = fn(&Game) -> Vec<u8>;

/// `instructions` counts those of a command.
pub fn figures(instructions: fn(&Command) -> f64) -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let start_up = instructions(program("mines").arg("--version"));
    let formats: [(_, Recorder); 2] = [("AVF", |game| game.avf(52)), ("RMV", |game| game.rmv(1))];
    let (game, longer) = (expert_game(1), expert_game(10));
    let mut figures = Vec::new();
    for (name, record) in formats {
        let file = folder.path().join("game").with_extension(name.to_lowercase());
        let ours = |game: &Game| {
            fs::write(&file, record(game)).unwrap();
            let mut info = program("mines");
            info.args(["info", "--json"]).arg(&file);
            let facts: Value = output(&mut info).parse().unwrap();
            assert_eq!(facts["outcome"], "won");
            (instructions(&info) - start_up, facts)
        };
        let (tenfold, _) = ours(&longer);
        let (once, facts) = ours(&game);
        let peer: Value = output(toollib().arg("replay").arg(&file)).parse().unwrap();
        for field in ["3bv", "solved_3bv", "time_ms"] {
            assert_eq!(facts[field], peer[field], "{field} of {name}");
        }
        let theirs = instructions(toollib().arg("replay").arg(&file))
            - instructions(toollib().arg("open").arg(&file));
        let (events, least) = (game.events.len(), if name == "AVF" { 7.5 } else { 9.5 });
        figures.extend([
            figure(
                format!("{name} of {events} events: `mines info`, instructions"),
                once,
                Limit::None,
            ),
            figure(format!("{name}: ms_toollib"), theirs, Limit::None),
            figure(format!("{name}: times fewer"), theirs / once, Limit::AtLeast(least)),
            figure(
                format!("{name}: ten times the events, times the cost"),
                tenfold / once,
                Limit::AtMost(10.0),
            ),
        ]);
    }
    figures
}

/// An Expert board cleared row by row, with every mine flagged and the mouse moving between the
/// clicks. With `repeats` above 1, clicks on an open cell make each step that many times as long.
fn expert_game(repeats: usize) -> Game {
    let start = Cell::new(15, 8);
    let mut board = opened(Size::EXPERT, Deal::NoGuess, start, 1);
    let place = |cell: Cell| [cell.x as u8, cell.y as u8];
    let mut game = Game {
        width: 30,
        height: 16,
        mines: board.layout().mines().map(place).collect(),
        events: Vec::new(),
        won: true,
        bbbv: board.measures().bbbv as u16,
        ..Game::begun()
    };
    game.add(0, &[LEFT_DOWN, LEFT_UP], place(start));
    for cell in board.shape().cells() {
        let (action, click) = match board.layout().is_mine(cell) {
            true => (Move::Flag(cell), [RIGHT_DOWN, RIGHT_UP]),
            false => (Move::Dig(cell), [LEFT_DOWN, LEFT_UP]),
        };
        if board.state().is_over() || !board.apply(action) {
            continue;
        }
        for clicked in (1..repeats).map(|_| start).chain([cell]) {
            (0..30).for_each(|_| game.add(game.time_ms + 10, &[MOVE], place(clicked)));
            game.add(game.time_ms + 10, &click, place(clicked));
        }
    }
    game
}
