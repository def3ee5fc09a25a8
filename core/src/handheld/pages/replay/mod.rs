//! The page of a replay: where the [`Coach`] meets the stylus.

mod timeline;
mod view;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::{self, Busy, Coach, CoachAction, Event, Events, Offer, Profile, Showing};
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Response};
use crate::handheld::ui::Ui;
use crate::handheld::view::{Rect, Tool};
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Layout};

#[derive(Clone, Debug)]
pub(crate) struct ReplayPage {
    coach: Coach<Fixed>,
    pane: BoardPane,
    /// The bar that the stylus came down on.
    scrubbing: Option<Rect>,
    /// The step to go back to after a lesson, once the review is whole again.
    returns_to: Option<usize>,
}

impl ReplayPage {
    /// On the game of a file, or else the last finished one.
    #[inline(always)] // So that the device builds it in place.
    pub fn open(cx: &mut Context<'_>) -> Option<Self> {
        // Asking the coach for these would put a copy of it on the stack.
        let record = cx.shell.watched_record().or(cx.profile.last_game())?;
        let shape = record.size().shape();
        let pane = BoardPane::new(shape, record.start().unwrap_or(shape.centre()), true);
        let mut own = activity::Context::new(cx.profile, cx.solver);
        let coach = match () {
            #[cfg(feature = "alloc")]
            () if let Some(watched) = &cx.shell.watched => {
                Coach::of(watched.record.clone(), &mut own)
                    .map(|coach| if watched.is_judged { coach } else { coach.without_verdicts() })
            }
            () => Coach::of_last_game(&mut own),
        }?;
        let events = own.into_events();
        cx.pass_on(&events);
        Some(Self { pane, coach, scrubbing: None, returns_to: cx.shell.replay_at })
    }

    fn heed(&mut self, events: &Events, cx: &mut Context<'_>) -> Next {
        if events.all().is_empty() {
            return Next::Same;
        }
        let Some(scene) = self.coach.scene(cx.profile) else { return Next::Same };
        for event in events.all() {
            match (event, scene.status.latest, self.coach.showing()) {
                (Event::NewGame, ..) => return Next::Go(Route::Game),
                (Event::Stepped, Some(action), _) => {
                    self.pane.cursor = action.cell();
                    self.pane.viewport.reveal(action.cell());
                }
                (Event::Stopped, _, Showing::Finding(stop)) => {
                    self.pane.cursor = stop.action.cell();
                    self.pane.viewport.centre_on(stop.action.cell());
                }
                _ => {}
            }
        }
        if let Some(sight) = &scene.board {
            self.pane.heed(events, sight, cx.shell);
        }
        Next::Redraw
    }

    fn scrub(&mut self, bar: Rect, x: i32, cx: &mut Context<'_>) -> Next {
        let Some(scene) = self.coach.scene(cx.profile) else { return Next::Same };
        let step = timeline::step_at(bar, scene.status.steps, x);
        let is_playing = self.coach.offers(CoachAction::PlayOrPause, cx.profile) == Offer::Selected;
        let changes = is_playing || step != scene.status.step;
        let _redrawn_if_it_changes = self.act(CoachAction::Seek(step), cx);
        Next::redraw_if(changes)
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        match response {
            Response::Picked(pick) => {
                self.pane.cursor = pick.cell();
                self.pane.caption_hidden = false;
                self.act(CoachAction::Try(pick.cell()), cx)
            }
            Response::Asked(help) => self.act(CoachAction::Help(help), cx),
            _ => cx.heed(response),
        }
    }
}

impl Screen for ReplayPage {
    type Action = CoachAction;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "replay"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<CoachAction>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: CoachAction, cx: &mut Context<'_>) -> Next {
        self.pane.caption_hidden &=
            !matches!(action, CoachAction::NextFinding | CoachAction::Explain);
        let events = cx.call(&mut |cx| self.coach.act(action, cx));
        self.heed(&events, cx).or_redraw()
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        if tool == Tool::HideCaption && matches!(self.coach.showing(), Showing::Summary) {
            return self.act(CoachAction::Close, cx);
        }
        let Some(sight) = self.coach.sight(cx.profile) else { return Next::Same };
        let response = self.pane.use_tool(tool, &sight);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        if let Gesture::Touch(contact) = gesture {
            if contact.is_first {
                self.scrubbing = cx.view.scrub_bar.filter(|bar| bar.contains(contact.position));
            }
            if let Some(bar) = self.scrubbing {
                return self.scrub(bar, contact.position.x, cx);
            }
        }
        let Some(sight) = self.coach.sight(cx.profile) else { return Next::Same };
        let response = self.pane.gesture(gesture, &sight, cx.view, cx.shell);
        self.respond(response, cx)
    }

    /// Left and Right step, until Up or Down has brought out the cursor.
    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        let is_at_a_finding = matches!(self.coach.showing(), Showing::Finding(_));
        if matches!(key, Key::Left | Key::Right) && !self.pane.cursor_shown && !is_at_a_finding {
            return None;
        }
        let mut sight = self.coach.sight(cx.profile)?;
        sight.takes_moves = is_at_a_finding;
        let response = self.pane.key(key, &sight, cx.shell)?;
        Some(self.respond(response, cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        let passed = cx.shell.passed;
        let events = cx.call(&mut |cx| {
            self.coach.tick(passed, cx);
            let step = self.returns_to.take_if(|_| self.coach.whole_review().is_some());
            match (step, self.coach.showing()) {
                // Unless the player has gone elsewhere meanwhile.
                (Some(step), Showing::Summary) => self.coach.act(CoachAction::Visit(step), cx),
                _ => Ok(()),
            }
        });
        let is_at_a_move = !matches!(self.coach.showing(), Showing::Summary);
        cx.shell.replay_at = is_at_a_move.then_some(self.coach.step());
        let next = self.heed(&events, cx);
        let sight = self.coach.sight(cx.profile);
        if sight.is_some_and(|sight| self.pane.tick(&sight, cx.shell)) {
            next.or_redraw()
        } else {
            next
        }
    }

    fn is_busy(&self) -> bool {
        self.coach.busy() == Busy::Yes
    }

    fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        self.coach.share(profile)
    }
}
