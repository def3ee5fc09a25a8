//! What a screen is, and what it may reach.

use super::Route;
use crate::activity::game::Setup;
use crate::activity::{self, Event, Events, Profile, Refusal};
use crate::handheld::input::Gesture;
use crate::handheld::keeper::Order;
use crate::handheld::key::Key;
use crate::handheld::pane::Response;
use crate::handheld::shell::Shell;
use crate::handheld::sound::Jingle;
use crate::handheld::ui::{Button, Ui};
use crate::handheld::view::{Command, Tool, View};
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Layout, Size};
use crate::logic::solver::Solver;

/// What the router should do after a screen has had its turn.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Next {
    Same,
    Redraw,
    Go(Route),
    Back,
}

impl Next {
    /// For when something else has changed the view.
    pub fn or_redraw(self) -> Self {
        if self == Self::Same { Self::Redraw } else { self }
    }

    pub fn redraw_if(changed: bool) -> Self {
        if changed { Self::Redraw } else { Self::Same }
    }
}

pub(crate) struct Context<'a> {
    pub profile: &'a mut Profile,
    pub shell: &'a mut Shell,
    /// Scratch memory, which keeps nothing from one call to the next.
    pub solver: &'a mut Solver<Fixed>,
    /// What the player was looking at.
    pub view: &'a View,
    /// Carried out after the call.
    pub order: Option<Order>,
}

type Call<'a> = dyn FnMut(&mut activity::Context<'_, Fixed>) -> Result<(), Refusal> + 'a;

impl Context<'_> {
    /// Makes a call on an activity, tells the player what that asks for, and gives its events.
    #[inline(never)]
    pub fn call(&mut self, call: &mut Call<'_>) -> Events {
        let mut cx = activity::Context::new(self.profile, self.solver);
        match call(&mut cx) {
            // A button that has gone meanwhile needs no word.
            Ok(()) | Err(Refusal::NotOffered) => {}
            Err(refusal) => {
                self.shell.tell(&refusal);
                if refusal == Refusal::NotTheStart {
                    self.shell.speaker.play(Jingle::Refused);
                }
            }
        }
        let events = cx.into_events();
        self.pass_on(&events);
        events
    }

    pub fn pass_on(&mut self, events: &Events) {
        for event in events.all() {
            match *event {
                Event::Told(notice) => self.shell.pass_on(notice),
                Event::Withdrawn(notice) => self.shell.withdraw(notice),
                _ => {}
            }
        }
    }

    /// Leads to a new game.
    pub fn begin(&mut self, setup: &Setup) -> Next {
        self.call(&mut |cx| cx.begin(setup.clone()));
        Next::Go(Route::Game)
    }

    /// Leads to a new game of this size, dealt as the settings say.
    pub fn new_game(&mut self, size: Size) -> Next {
        let setup = self.profile.next_setup(size);
        self.begin(&setup)
    }

    /// Does what a pane asks that is the same on every page.
    pub fn heed(&mut self, response: Response) -> Next {
        match response {
            Response::Zoom(zoom) => self.profile.change_settings(&|settings| settings.zoom = zoom),
            Response::Learn(lesson) => return Next::Go(Route::Lesson(lesson)),
            _ => {}
        }
        Next::redraw_if(response != Response::Same)
    }
}

/// The actions of a screen that has only links and `Back`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoAction {}

/// A screen's state. It ends with the screen.
pub(crate) trait Screen {
    type Action: Copy + PartialEq;

    /// Whether it is [cold](crate::logic::cold). The title, play, calibration, the saves and the
    /// ways to them must not be.
    const IS_COLD: bool = false;

    /// As `dump` gives it. When it changes, the touch and the focus start over.
    fn name(&self) -> &'static str;

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Self::Action>, profile: &Profile);

    fn act(&mut self, _action: Self::Action, _cx: &mut Context<'_>) -> Next {
        Next::Same
    }

    fn use_tool(&mut self, _tool: Tool, _cx: &mut Context<'_>) -> Next {
        Next::Same
    }

    fn gesture(&mut self, _gesture: Gesture, _cx: &mut Context<'_>) -> Next {
        Next::Same
    }

    /// `None` leaves the key to the buttons.
    fn key(&mut self, _key: Key, _cx: &mut Context<'_>) -> Option<Next> {
        None
    }

    /// Time has passed. Long work goes on here, a little at a time, once the screen is drawn.
    fn tick(&mut self, _cx: &mut Context<'_>) -> Next {
        Next::Same
    }

    /// Whether it wants a tick within 10 ms.
    fn is_busy(&self) -> bool {
        false
    }

    fn runs_the_clock(&self, _profile: &Profile) -> bool {
        false
    }

    /// Runs the game's clock, before the input that it times.
    fn run_clock(&mut self, _cx: &mut Context<'_>) -> Next {
        Next::Same
    }

    /// The player is about to be given [`Screen::layout`].
    fn share(&mut self, _cx: &mut Context<'_>) {}

    /// The mines of the board that it shows, and a safe start cell.
    fn layout<'a>(&'a self, _profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice<A> {
    Go(Route),
    Act(A),
}

/// The different things that a screen's buttons have offered. The list only grows, so a command
/// keeps its meaning while the stylus is down, whatever is redrawn meanwhile.
#[derive(Clone, Debug)]
pub(crate) struct Actions<A>(heapless::Vec<Choice<A>, 24>);

impl<A: Copy + PartialEq> Actions<A> {
    pub(super) fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub(super) fn get(&self, place: u8) -> Option<Choice<A>> {
        self.0.get(usize::from(place)).copied()
    }

    #[inline(never)] // One copy for each screen, not for each button.
    fn add(&mut self, choice: Choice<A>) -> Command {
        let place = self.0.iter().position(|known| *known == choice).unwrap_or(self.0.len());
        if place == self.0.len() {
            let fits = self.0.push(choice).is_ok();
            debug_assert!(fits, "a screen has too many actions");
        }
        Command::Own(place as u8)
    }

    pub fn command(&mut self, action: A) -> Command {
        self.add(Choice::Act(action))
    }

    pub fn button(&mut self, label: &'static str, action: A) -> Button {
        Button::new(label, self.command(action))
    }

    /// A button that leads to another screen.
    pub fn link(&mut self, label: &'static str, route: Route) -> Button {
        Button::new(label, self.add(Choice::Go(route)))
    }
}
