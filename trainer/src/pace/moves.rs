//! Each move that opened something, with the pause before it and what filled that pause.

use mines_core::Heap;
use mines_core::rules::{Board, Cell, Move, State, tile};
use mines_core::solver::Solver;
use mines_core::teach::Lesson;

use super::technique::{dug_by, needed};
use super::window::Window;

/// The cells of a moment's picture.
const PICTURE: (u32, u32) = (9, 7);

/// A move that opened something.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    /// Its place among the replay's clicks.
    pub click: usize,
    /// The first click after the last such move.
    pub since_click: usize,
    /// The time on the clock.
    pub time_ms: i64,
    /// A dig or a chord.
    pub action: Move,
    /// The cell that needed the technique: one that it dug, or a mine flagged on the way.
    pub cell: Cell,
    /// The click that dug or flagged that cell.
    pub cell_click: usize,
    /// The time since the last move that opened something.
    pub pause_ms: u32,
    /// The cells travelled since then, by way of the flags.
    pub distance: u32,
    /// The flags put on or taken off since then.
    pub flags: u32,
    /// [`Lesson::AllSafe`] for single numbers, and `None` if it is too complex to tell.
    pub technique: Option<Lesson>,
    /// What this player takes for the same distance and flags. `None` if the game has too few
    /// single numbers to tell, or the pause was a break.
    pub usual_ms: Option<u32>,
    /// The board around `cell` just before its click, unless single numbers were enough.
    pub(super) picture: Option<Window>,
}

impl Timed {
    /// The time beyond the usual.
    pub fn lost_ms(&self) -> u32 {
        self.usual_ms.map_or(0, |usual| self.pause_ms.saturating_sub(usual))
    }

    pub(super) fn is_single(&self) -> bool {
        self.technique == Some(Lesson::AllSafe)
    }
}

/// What one cell needed.
struct Need {
    technique: Option<Lesson>,
    cell: Cell,
    click: usize,
    picture: Option<Window>,
}

/// What has happened since the last move that opened something.
struct Pause {
    began_ms: i64,
    click: usize,
    pointer: Cell,
    distance: u32,
    flags: u32,
    /// A player who flags sees the pattern at the flag, and the chord after it is plain.
    hardest: Option<Need>,
}

impl Pause {
    fn note(&mut self, solver: &mut Solver<Heap>, board: &Board<Heap>, click: usize, action: Move) {
        self.distance += self.pointer.distance(action.cell());
        self.pointer = action.cell();
        let (position, is_flag) = (board.position(), matches!(action, Move::Flag(_)));
        self.flags += u32::from(is_flag);
        let mut cells = dug_by(position, action);
        cells.extend(
            Some(action.cell()).filter(|&it| is_flag && board.tile(it) != Some(tile::FLAG)),
        );
        for cell in cells {
            let technique = needed(solver, position, cell, is_flag);
            // A flag that nothing proves risks nothing until a chord trusts it.
            let is_a_note = is_flag && matches!(technique, None | Some(Lesson::Guessing));
            let rank = |technique: Option<Lesson>| (technique.is_none(), technique);
            if !is_a_note
                && self.hardest.as_ref().is_none_or(|it| rank(it.technique) < rank(technique))
            {
                let picture = (technique > Some(Lesson::AllSafe))
                    .then(|| Window::around(position, cell, PICTURE.0, PICTURE.1));
                self.hardest = Some(Need { technique, cell, click, picture });
            }
        }
    }

    fn end(self, click: usize, time_ms: i64, action: Move) -> Option<Timed> {
        let need = self.hardest?;
        Some(Timed {
            click,
            since_click: self.click,
            time_ms,
            action,
            cell: need.cell,
            cell_click: need.click,
            pause_ms: (time_ms - self.began_ms).clamp(0, u32::MAX.into()) as u32,
            distance: self.distance,
            flags: self.flags,
            technique: need.technique,
            usual_ms: None,
            picture: need.picture,
        })
    }
}

/// Leaves out a fatal move, and those before the clock runs.
pub(super) fn timed(
    mut board: Board<Heap>,
    clicks: &[(i64, Move)],
    solver: &mut Solver<Heap>,
) -> Vec<Timed> {
    let (mut moves, mut pause) = (Vec::new(), None::<Pause>);
    for (click, &(time_ms, action)) in clicks.iter().enumerate() {
        if !board.would_change(action) {
            continue;
        }
        if let Some(pause) = pause.as_mut().filter(|_| time_ms > 0) {
            pause.note(solver, &board, click, action);
        }
        board.apply(action);
        if board.state() == State::Lost {
            break;
        }
        if !matches!(action, Move::Flag(_)) {
            let next = Pause {
                began_ms: time_ms,
                click: click + 1,
                pointer: action.cell(),
                distance: 0,
                flags: 0,
                hardest: None,
            };
            moves.extend(pause.replace(next).and_then(|it| it.end(click, time_ms, action)));
        }
    }
    moves
}
