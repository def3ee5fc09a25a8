//! A board on screen, for any page: the cursor, the aim of a touch, zoom, help, the card and
//! effects. It changes no board; it says which cell was picked, and the page decides.

mod aim;
mod card;
mod effects;
mod help;
mod looks;
mod message;
mod response;
mod steps;
mod subject;
mod viewport;
mod zoom;

use aim::{Aiming, Intent};
pub(crate) use card::{Card, Fact, Weight, fact};
use effects::Animation;
use embedded_graphics::geometry::Point;
use help::{Advice, Help};
pub(crate) use looks::Stage;
pub(crate) use response::{Pick, Response};
pub(crate) use steps::why_button;
pub(crate) use subject::Subject;
use viewport::Viewport;

use crate::activity::game::Record;
use crate::activity::settings::Pointer;
use crate::handheld::input::{Contact, Gesture};
use crate::handheld::key::Key;
use crate::handheld::shell::Shell;
use crate::handheld::sound::Jingle;
use crate::handheld::view::layout::CardPlace;
use crate::handheld::view::{Tool, View};
use crate::logic::memory::Fixed;
use crate::logic::rules::{Board, Cell, Move, Shape};
use crate::logic::solver::{Role, Solver};

/// A notice that hides the buttons goes by itself after this long.
const NOTICE_OVER_THE_BAR_MS: u64 = 6000;

/// What the stylus is doing in the pane.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    None,
    Board(Aiming),
    Map,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardPane {
    /// The keyboard's cell, which also follows the last move.
    pub cursor: Cell,
    pub cursor_shown: bool,
    /// A card that lay over the board has been put aside.
    pub card_hidden: bool,
    pub help: Help,
    pub viewport: Viewport,
    grip: Grip,
    /// The cell under a mouse with no button down.
    hovered: Option<Cell>,
    animation: Option<Animation>,
}

impl BoardPane {
    #[inline(always)] // So that the device builds it in place.
    pub fn new(shape: Shape, cursor: Cell, has_scrub_bar: bool) -> Self {
        let mut viewport = Viewport::new(shape, has_scrub_bar);
        viewport.centre_on(cursor);
        Self {
            cursor,
            cursor_shown: false,
            card_hidden: false,
            help: Help::default(),
            viewport,
            grip: Grip::None,
            hovered: None,
            animation: None,
        }
    }

    /// Starts over on another board. Someone at the keyboard keeps the cursor in sight.
    pub fn show_another(&mut self, shape: Shape, cursor: Cell) {
        *self = Self { cursor_shown: self.cursor_shown, ..Self::new(shape, cursor, false) };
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

    pub fn use_tool(
        &mut self,
        tool: Tool,
        subject: Subject<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) -> Response {
        let mut helped = false;
        match tool {
            Tool::Hint => {
                self.card_hidden = false;
                helped = self.help.ask_for_hint(subject.knowledge, self.cursor, solver, shell);
                self.reveal_marks(subject.board);
            }
            Tool::Odds => helped = self.help.toggle_odds(subject.knowledge, solver, shell),
            Tool::Zoom => {
                self.viewport.centre_on(self.cursor);
                self.reveal_marks(subject.board);
                return Response::Zoom(!subject.settings.zoom);
            }
            Tool::Why => {
                self.help.step_on();
                self.reveal_marks(subject.board);
            }
            Tool::WhyBack => {
                self.help.step_back();
                self.reveal_marks(subject.board);
            }
            Tool::CloseProof => self.help.close_proof(),
            Tool::Lesson => return self.help.technique().map_or(Response::Redraw, Response::Learn),
            Tool::DismissHint => self.help.dismiss_hint(),
            Tool::HideCard => self.card_hidden = true,
        }
        if helped { Response::Helped } else { Response::Redraw }
    }

    /// If not all fit, the step, the fatal mine or the cell to dig comes first.
    fn reveal_marks(&mut self, board: &Board<Fixed>) {
        let (shape, mut foremost) = (board.shape(), board.exploded());
        for (index, role) in self.help.roles() {
            self.viewport.reveal(shape.cell(index));
            foremost =
                foremost.or(matches!(role, Role::Safe | Role::Guess).then(|| shape.cell(index)));
        }
        if let Some(step) = self.help.step() {
            self.card_hidden = false;
            foremost = step.clue().or(step.cells().next());
        }
        if let Some(cell) = foremost {
            self.viewport.reveal(cell);
        }
    }

    /// Judges the fatal move of a lost board, once. Says whether it did.
    pub fn give_verdict(
        &mut self,
        record: &Record,
        board: &Board<Fixed>,
        solver: &mut Solver<Fixed>,
    ) -> bool {
        let is_due = !self.is_animated() && self.help.advice == Advice::None;
        if !is_due || board.exploded().is_none() {
            return false;
        }
        self.help.give_verdict(record, solver);
        self.reveal_marks(board);
        true
    }

    pub fn gesture(
        &mut self,
        gesture: Gesture,
        subject: Subject<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> Response {
        match gesture {
            Gesture::Down(point) => {
                self.animation = None;
                self.cursor_shown = false;
                self.hovered = None;
                // The buttons come out from under a notice before one of them acts.
                if self.notice_hides_the_bar(subject) && point.y < card::NOTICE_OVER_THE_BAR.bottom
                {
                    shell.notice.clear();
                }
            }
            Gesture::Touch(contact) => return self.follow(contact, subject, view, shell),
            Gesture::Lift => {
                if let Grip::Board(aiming) = core::mem::replace(&mut self.grip, Grip::None) {
                    return aiming.pick(subject).map_or(Response::Redraw, Response::Picked);
                }
            }
            Gesture::Cancel => self.grip = Grip::None,
            Gesture::Flag(point) => return self.click(view.cell_at(point).map(Move::Flag)),
            Gesture::Chord(point) => return self.click(view.cell_at(point).map(Move::Chord)),
            Gesture::Hover(point) => {
                let before = self.hovered;
                self.hovered =
                    view.cell_at(point).filter(|_| subject.settings.pointer == Pointer::Mouse);
                return Response::redraw_if(self.hovered != before && self.help.odds_shown);
            }
            Gesture::Wheel(point, zoom) => return self.turn_wheel(point, zoom, subject, view),
            Gesture::Hidden => return Response::Same,
            Gesture::Notice => self.card_hidden = false,
        }
        Response::Redraw
    }

    fn click(&mut self, action: Option<Move>) -> Response {
        self.animation = None;
        action.map_or(Response::Redraw, |action| Response::Picked(Pick::Move(action)))
    }

    fn turn_wheel(
        &mut self,
        point: Point,
        zoom: bool,
        subject: Subject<'_>,
        view: &View,
    ) -> Response {
        if zoom == subject.settings.zoom || !self.viewport.can_zoom() {
            return Response::Same;
        }
        self.viewport.centre_on(view.cell_at(point).unwrap_or(self.cursor));
        self.hovered = None;
        Response::Zoom(zoom)
    }

    fn follow(
        &mut self,
        contact: Contact,
        subject: Subject<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> Response {
        if contact.is_first {
            let is_on_the_map =
                view.map.is_some_and(|map| zoom::takes_touch(map, contact.position));
            let on_the_board =
                Aiming::begin(view, contact, subject).map_or(Grip::None, Grip::Board);
            self.grip = if is_on_the_map { Grip::Map } else { on_the_board };
        }
        let changed = match (&mut self.grip, view.map, view.picture.grid) {
            (Grip::Map, Some(map), _) => {
                self.viewport.centre_on(map.nearest_cell(contact.position))
            }
            (Grip::Board(aiming), _, Some(grid)) => {
                let (intent, cell) = (aiming.intent, aiming.cell);
                aiming.follow(contact, subject, view, self.help.odds_shown);
                if aiming.intent == Intent::Flag
                    && intent != Intent::Flag
                    && aiming.pick(subject).is_some()
                {
                    shell.speaker.play(Jingle::Held);
                }
                let panned = aiming
                    .dragged_to(contact, grid)
                    .is_some_and(|first| self.viewport.move_to(first));
                panned || (aiming.intent, aiming.cell) != (intent, cell)
            }
            _ => false,
        };
        Response::redraw_if(changed)
    }

    /// `None` for a key that is not the board's.
    pub fn key(&mut self, key: Key, subject: Subject<'_>, shell: &mut Shell) -> Option<Response> {
        self.animation = None;
        let pick = match key {
            _ if self.help.step().is_some() => return None,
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
        let grid = self.viewport.arrangement(subject.settings.zoom).grid;
        let was_in_sight = self.cursor_shown && grid.shows(self.cursor);
        self.cursor_shown = true;
        if let Some(way) = key.direction().filter(|_| was_in_sight) {
            self.cursor = grid.shape.step(self.cursor, (way.x, way.y)).unwrap_or(self.cursor);
        }
        self.viewport.reveal(self.cursor);
        // The first key only shows the cursor, so that no move lands on a cell that is not marked.
        Some(pick.filter(|_| was_in_sight).map_or(Response::Redraw, Response::Picked))
    }

    /// Sets off the explosion of a lost board, or the confetti of a won one.
    pub fn celebrate(&mut self, board: &Board<Fixed>, now: u64) {
        self.animation = Some(Animation::new(board.exploded(), now));
        if let Some(mine) = board.exploded() {
            self.viewport.reveal(mine);
        }
    }

    pub fn is_animated(&self) -> bool {
        self.animation.is_some()
    }

    fn notice_hides_the_bar(&self, subject: Subject<'_>) -> bool {
        self.viewport.arrangement(subject.settings.zoom).card == CardPlace::Over
    }

    /// Says whether time has changed anything.
    pub fn tick(&mut self, subject: Subject<'_>, shell: &mut Shell) -> bool {
        let before = self.animation;
        self.animation = before.and_then(|animation| animation.at(shell.now));
        let is_old = shell.now - shell.told_at >= NOTICE_OVER_THE_BAR_MS;
        let expires = is_old && !shell.notice.is_empty() && self.notice_hides_the_bar(subject);
        if expires {
            shell.notice.clear();
        }
        expires || self.animation != before
    }
}
