//! A board on screen, for play and replay alike: the cursor, the aim of a touch, help, the card
//! and effects. It changes no board; it says which cell was picked, and the screen decides.

mod aim;
mod card;
mod effects;
mod help;
mod looks;

use aim::Aiming;
pub(crate) use card::{Card, Fact, Weight, fact};
use effects::Animation;
use help::Help;
pub(crate) use looks::Stage;

use crate::input::Gesture;
use crate::key::Key;
use crate::memory::Fixed;
use crate::rules::{Board, Cell, Move};
use crate::settings::Settings;
use crate::shell::Shell;
use crate::solver::{Knowledge, Solver};
use crate::view::{Tool, View};

/// What the player chose to do to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pick {
    /// What that means depends on the cell and the mode.
    Tap(Cell),
    Move(Move),
}

impl Pick {
    pub fn cell(self) -> Cell {
        match self {
            Self::Tap(cell) => cell,
            Self::Move(action) => action.cell(),
        }
    }
}

/// What a gesture or a key came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Response {
    Same,
    Redraw,
    Picked(Pick),
}

/// What a pane needs to know of the board that it shows.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub board: &'a Board<Fixed>,
    pub knowledge: Knowledge<'a>,
    pub takes_moves: bool,
    pub settings: &'a Settings,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BoardPane {
    /// The keyboard's cell, which also follows the last move.
    pub cursor: Cell,
    pub cursor_shown: bool,
    /// A card that lay over the board has been put aside.
    pub card_hidden: bool,
    pub help: Help,
    aiming: Option<Aiming>,
    animation: Option<Animation>,
}

impl BoardPane {
    pub fn new(cursor: Cell) -> Self {
        Self { cursor, ..Self::default() }
    }

    /// Cells were opened, or another position came on screen.
    pub fn position_changed(
        &mut self,
        subject: Subject<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) {
        self.card_hidden = false;
        self.help.position_changed(subject.knowledge, solver, shell);
    }

    /// Says whether the player was helped.
    pub fn use_tool(
        &mut self,
        tool: Tool,
        subject: Subject<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) -> bool {
        match tool {
            Tool::Hint => {
                self.card_hidden = false;
                return self.help.ask_for_hint(subject.knowledge, self.cursor, solver, shell);
            }
            Tool::Odds => return self.help.toggle_odds(subject.knowledge, solver, shell),
            Tool::DismissHint => self.help.dismiss_hint(),
            Tool::HideCard => self.card_hidden = true,
        }
        false
    }

    pub fn gesture(
        &mut self,
        gesture: Gesture,
        subject: Subject<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> Response {
        let at = |point, action: fn(Cell) -> Move| {
            view.cell_at(point)
                .map_or(Response::Redraw, |cell| Response::Picked(Pick::Move(action(cell))))
        };
        match gesture {
            Gesture::Down => {
                self.animation = None;
                self.cursor_shown = false;
            }
            Gesture::Touch(contact) if contact.is_first => {
                self.aiming = Aiming::begin(view, contact)
            }
            Gesture::Touch(contact) => {
                let Some(aiming) = &mut self.aiming else { return Response::Same };
                if !aiming.follow(contact, subject, view, shell) {
                    return Response::Same;
                }
            }
            Gesture::Lift => {
                return self
                    .aiming
                    .take()
                    .and_then(Aiming::pick)
                    .map_or(Response::Redraw, Response::Picked);
            }
            Gesture::Cancel => self.aiming = None,
            Gesture::Flag(point) => {
                self.animation = None;
                return at(point, Move::Flag);
            }
            Gesture::Chord(point) => {
                self.animation = None;
                return at(point, Move::Chord);
            }
            Gesture::Hidden => return Response::Same,
            Gesture::Notice => self.card_hidden = false,
        }
        Response::Redraw
    }

    /// `None` for a key that is not the board's.
    pub fn key(&mut self, key: Key, subject: Subject<'_>, shell: &mut Shell) -> Option<Response> {
        self.animation = None;
        let pick = match key {
            Key::Left | Key::Right | Key::Up | Key::Down => None,
            Key::Enter if subject.takes_moves => Some(Pick::Tap(self.cursor)),
            Key::Letter('f') => Some(Pick::Move(Move::Flag(self.cursor))),
            Key::Letter('c') => Some(Pick::Move(Move::Chord(self.cursor))),
            _ => {
                self.cursor_shown &= key != Key::Tab;
                return None;
            }
        };
        shell.focus = None;
        // The first key only shows the cursor, so that no move lands on a cell that is not marked.
        if !self.cursor_shown {
            self.cursor_shown = true;
            return Some(Response::Redraw);
        }
        if let Some(way) = key.direction() {
            self.cursor =
                subject.board.shape().step(self.cursor, (way.x, way.y)).unwrap_or(self.cursor);
        }
        Some(pick.map_or(Response::Redraw, Response::Picked))
    }

    /// Sets off the explosion of a lost board, or the confetti of a won one.
    pub fn celebrate(&mut self, board: &Board<Fixed>, now: u64) {
        self.animation = Some(Animation::new(board.exploded(), now));
    }

    pub fn is_animated(&self) -> bool {
        self.animation.is_some()
    }

    /// Says whether another frame is due.
    pub fn animate(&mut self, now: u64) -> bool {
        let before = self.animation;
        self.animation = before.and_then(|animation| animation.at(now));
        self.animation != before
    }
}
