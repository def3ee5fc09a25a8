//! All that `Saved` tells through its public methods, as text.

use mines_core::rules::{Cell, Move, Size};
use mines_core::store::{PastGame, Record, Saved, Tally};

/// A line for each tally, each game of the history, the last game, and each move of that.
pub fn lines(saved: &Saved) -> Vec<String> {
    let mut lines: Vec<_> =
        saved.tallies().iter().chain(saved.graded_tallies()).map(tally).collect();
    // The order of the tallies means nothing.
    lines.sort();
    lines.extend(saved.history().iter().map(past_game));
    if let Some(record) = saved.last_game() {
        lines.push(last_game(record));
        lines.extend(record.moves().map(timed_move));
    }
    lines
}

fn tally(tally: &Tally) -> String {
    let Tally { size, deal, grade, wins, losses, streak, best_streak, .. } = *tally;
    let size = size.map_or("other".into(), |size| size.to_string());
    let times: Vec<_> = tally.best_times_ms().collect();
    format!(
        "tally {size} {deal:?} {grade:?}: {wins} won, {losses} lost, streak {streak}, \
         best streak {best_streak}, times {times:?}, speed {:?}",
        tally.best_speed()
    )
}

fn past_game(game: &PastGame) -> String {
    let PastGame { size, deal, grade, ending, lesson, assisted, time_ms, clicks, .. } = *game;
    format!(
        "game {size} {deal:?} {grade:?}: {ending:?}, lesson {lesson:?}, assisted {assisted}, \
         {time_ms} ms, {clicks} clicks, 3BV {}/{}, {}",
        game.solved_bbbv,
        game.bbbv,
        board(size, game.start(), game.mines())
    )
}

fn last_game(record: &Record) -> String {
    format!(
        "last {}: practice {}, {} clicks left out, {}",
        record.size(),
        record.is_practice(),
        record.clicks_left_out(),
        board(record.size(), record.start(), record.mines())
    )
}

/// Cells are given by their indices.
fn board(size: Size, start: Option<Cell>, mines: impl Iterator<Item = Cell>) -> String {
    let index = |cell: Cell| cell.y * size.shape().width() + cell.x;
    format!("start {:?}, mines {:?}", start.map(index), mines.map(index).collect::<Vec<_>>())
}

fn timed_move((time_ms, action): (u32, Move)) -> String {
    let (verb, Cell { x, y }) = match action {
        Move::Dig(cell) => ("dig", cell),
        Move::Flag(cell) => ("flag", cell),
        Move::Chord(cell) => ("chord", cell),
    };
    format!("{verb} {x} {y} at {time_ms} ms")
}
