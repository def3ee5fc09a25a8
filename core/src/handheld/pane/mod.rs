//! A board on screen, for any page: the cursor, the aim of a touch, zoom, the caption and
//! effects. It shows what an activity lets it see, and says which cell was picked.

mod aim;
mod caption;
mod effects;
mod looks;
mod message;
mod response;
mod steps;
mod viewport;
mod zoom;

use aim::{Aiming, Intent};
pub(crate) use caption::{Caption, Figure, Weight, figure};
use effects::Animation;
use embedded_graphics::geometry::Point;
pub(crate) use looks::Stage;
pub(crate) use response::Response;
pub(crate) use steps::why_button;
use viewport::Viewport;

use crate::activity::settings::Pointer;
use crate::activity::{Event, Events, HelpAction, Pick};
use crate::handheld::input::{Contact, Gesture};
use crate::handheld::key::Key;
use crate::handheld::shell::Shell;
use crate::handheld::sound::Jingle;
use crate::handheld::view::layout::{Arrangement, CaptionPlace};
use crate::handheld::view::{Tool, View};
use crate::logic::cold;
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Move, Shape};
use crate::logic::solver::{Hint, Role};

pub(crate) type Sight<'a> = crate::activity::Sight<'a, Fixed>;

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
    /// A caption that lay over the board has been put aside.
    pub caption_hidden: bool,
    pub viewport: Viewport,
    /// The step on show is enlarged, whatever the setting says.
    enlarges_the_step: bool,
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
            caption_hidden: false,
            viewport,
            enlarges_the_step: false,
            grip: Grip::None,
            hovered: None,
            animation: None,
        }
    }

    /// Starts over on another board. Someone at the keyboard keeps the cursor in sight.
    pub fn show_another(&mut self, shape: Shape, cursor: Cell) {
        *self = Self { cursor_shown: self.cursor_shown, ..Self::new(shape, cursor, false) };
    }

    /// Follows what has happened on the board, with sound and effects.
    pub fn heed(&mut self, events: &Events, sight: &Sight<'_>, shell: &mut Shell) {
        for &event in events.all() {
            if let Some(jingle) = Jingle::of(event) {
                shell.speaker.play(jingle);
            }
            match event {
                Event::Opened => self.caption_hidden = false,
                Event::Finished(_) => {
                    self.animation = Some(Animation::new(sight.exploded(), shell.now));
                    self.reveal_marks(sight);
                }
                Event::Marked => self.reveal_marks(sight),
                _ => {}
            }
        }
    }

    pub fn use_tool(&mut self, tool: Tool, sight: &Sight<'_>) -> Response {
        Response::Asked(match tool {
            Tool::Hint => {
                self.caption_hidden = false;
                HelpAction::Hint(self.cursor)
            }
            Tool::Odds => HelpAction::Odds,
            Tool::Why => HelpAction::Why,
            Tool::WhyBack => HelpAction::StepBack,
            Tool::CloseProof => HelpAction::CloseProof,
            Tool::DismissHint => HelpAction::DismissHint,
            Tool::Zoom if sight.shows_a_step() && !sight.settings.zoom => {
                self.enlarges_the_step ^= true;
                return Response::Redraw;
            }
            Tool::Zoom => {
                self.viewport.centre_on(self.cursor);
                self.reveal_marks(sight);
                self.enlarges_the_step = false;
                return Response::Zoom(!sight.settings.zoom);
            }
            Tool::Lesson => return sight.technique().map_or(Response::Redraw, Response::Learn),
            Tool::HideCaption => {
                self.caption_hidden = true;
                return Response::Redraw;
            }
        })
    }

    fn arrangement(&self, sight: &Sight<'_>) -> Arrangement {
        self.viewport
            .arrangement(sight.settings.zoom || (self.enlarges_the_step && sight.shows_a_step()))
    }

    /// If not all fit, the fatal mine or the cell to dig comes first.
    fn reveal_marks(&mut self, sight: &Sight<'_>) {
        if let Some(step) = sight.step() {
            return cold::enter(|| self.reveal_step(step));
        }
        let (shape, mut foremost) = (sight.shape(), sight.exploded());
        for (index, role) in sight.marks().into_iter().flat_map(Hint::marks) {
            self.viewport.reveal(shape.cell(index));
            foremost =
                foremost.or(matches!(role, Role::Safe | Role::Guess).then(|| shape.cell(index)));
        }
        for cell in [sight.framed(), foremost].into_iter().flatten() {
            self.viewport.reveal(cell);
        }
    }

    pub fn gesture(
        &mut self,
        gesture: Gesture,
        sight: &Sight<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> Response {
        match gesture {
            Gesture::Down(point) => {
                self.animation = None;
                self.cursor_shown = false;
                self.hovered = None;
                // The buttons come out from under a notice before one of them acts.
                if self.notice_hides_the_bar(sight) && point.y < caption::NOTICE_OVER_THE_BAR.bottom
                {
                    shell.notice.clear();
                }
            }
            Gesture::Touch(contact) => return self.follow(contact, sight, view, shell),
            Gesture::Lift => {
                if let Grip::Board(aiming) = core::mem::replace(&mut self.grip, Grip::None) {
                    return aiming.pick(sight).map_or(Response::Redraw, Response::Picked);
                }
            }
            Gesture::Cancel => self.grip = Grip::None,
            Gesture::Flag(point) => return self.click(view.cell_at(point).map(Move::Flag)),
            Gesture::Chord(point) => return self.click(view.cell_at(point).map(Move::Chord)),
            Gesture::Hover(point) => {
                let before = self.hovered;
                self.hovered =
                    view.cell_at(point).filter(|_| sight.settings.pointer == Pointer::Mouse);
                return Response::redraw_if(self.hovered != before && sight.odds_shown());
            }
            Gesture::Wheel(point, zoom) => return self.turn_wheel(point, zoom, sight, view),
            Gesture::Hidden => return Response::Same,
            Gesture::Notice => self.caption_hidden = false,
        }
        Response::Redraw
    }

    fn click(&mut self, action: Option<Move>) -> Response {
        self.animation = None;
        action.map_or(Response::Redraw, |action| Response::Picked(Pick::Move(action)))
    }

    fn turn_wheel(&mut self, point: Point, zoom: bool, sight: &Sight<'_>, view: &View) -> Response {
        if zoom == sight.settings.zoom || !self.viewport.can_zoom() {
            return Response::Same;
        }
        self.viewport.centre_on(view.cell_at(point).unwrap_or(self.cursor));
        self.hovered = None;
        Response::Zoom(zoom)
    }

    fn follow(
        &mut self,
        contact: Contact,
        sight: &Sight<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> Response {
        if contact.is_first {
            let is_on_the_map =
                view.map.is_some_and(|map| zoom::takes_touch(map, contact.position));
            let on_the_board = Aiming::begin(view, contact, sight).map_or(Grip::None, Grip::Board);
            self.grip = if is_on_the_map { Grip::Map } else { on_the_board };
        }
        let changed = match (&mut self.grip, view.map, view.picture.grid) {
            (Grip::Map, Some(map), _) => {
                self.viewport.centre_on(map.nearest_cell(contact.position))
            }
            (Grip::Board(aiming), _, Some(grid)) => {
                let (intent, cell) = (aiming.intent, aiming.cell);
                aiming.follow(contact, sight, view);
                if aiming.intent == Intent::Flag
                    && intent != Intent::Flag
                    && aiming.pick(sight).is_some()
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
    pub fn key(&mut self, key: Key, sight: &Sight<'_>, shell: &mut Shell) -> Option<Response> {
        self.animation = None;
        let pick = match key {
            _ if sight.shows_a_step() => return None,
            Key::Left | Key::Right | Key::Up | Key::Down => None,
            Key::Enter if sight.takes_moves => Some(Pick::Tap(self.cursor)),
            Key::Letter('f') => Some(Pick::Move(Move::Flag(self.cursor))),
            Key::Letter('c') => Some(Pick::Move(Move::Chord(self.cursor))),
            _ => {
                self.cursor_shown &= key != Key::Tab;
                return None;
            }
        };
        shell.focus = None;
        let grid = self.arrangement(sight).grid;
        let was_in_sight = self.cursor_shown && grid.shows(self.cursor);
        self.cursor_shown = true;
        if let Some(way) = key.direction().filter(|_| was_in_sight) {
            self.cursor = grid.shape.step(self.cursor, (way.x, way.y)).unwrap_or(self.cursor);
        }
        self.viewport.reveal(self.cursor);
        // The first key only shows the cursor, so that no move lands on a cell that is not marked.
        Some(pick.filter(|_| was_in_sight).map_or(Response::Redraw, Response::Picked))
    }

    pub fn is_animated(&self) -> bool {
        self.animation.is_some()
    }

    fn notice_hides_the_bar(&self, sight: &Sight<'_>) -> bool {
        self.arrangement(sight).caption == CaptionPlace::Over
    }

    /// Says whether time has changed anything.
    pub fn tick(&mut self, sight: &Sight<'_>, shell: &mut Shell) -> bool {
        let before = self.animation;
        self.animation = before.and_then(|animation| animation.at(shell.now));
        let is_old = shell.now - shell.told_at >= NOTICE_OVER_THE_BAR_MS;
        let expires = is_old && !shell.notice.is_empty() && self.notice_hides_the_bar(sight);
        if expires {
            shell.notice.clear();
        }
        expires || self.animation != before
    }
}
