//! The game's page: where [`Play`] meets the stylus.

mod caption;
mod view;

use super::{Actions, Context, Next, Screen};
use crate::activity::{Busy, Event, Phase, Play, PlayAction, Profile};
use crate::handheld::input::{Gesture, focus};
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Response};
use crate::handheld::ui::Ui;
use crate::handheld::view::Tool;
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Layout};

const AGAIN_KEY: Key = Key::Letter('n');

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Play(PlayAction),
    /// Says what the words on the caption mean.
    Explain,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayPage {
    play: Play<Fixed>,
    pane: BoardPane,
}

/// Once, at the first game where it is of use.
fn mention_zoom(is_of_use: bool, cx: &mut Context<'_>) {
    let settings = cx.profile.settings();
    if is_of_use && !settings.zoom_was_mentioned && !settings.zoom && cx.shell.notice.is_empty() {
        cx.shell.tell(&"Cells too small? Zoom, the button with the lens, makes them large.");
        cx.profile.change_settings(&|settings| settings.zoom_was_mentioned = true);
    }
}

impl PlayPage {
    #[inline(always)] // So that the device builds it in place.
    pub fn open(cx: &mut Context<'_>) -> Option<Self> {
        let (size, state) = cx.profile.current()?;
        let pane = BoardPane::new(size.shape(), Play::last_cell(cx.profile)?, false);
        mention_zoom(pane.viewport.can_zoom() && !state.is_over(), cx);
        Some(Self { play: Play::new(cx.profile), pane })
    }

    /// Starts the pane over, on the current game.
    fn reopen(&mut self, cx: &mut Context<'_>) {
        if let (Some(size), Some(cell)) = (cx.profile.last_size(), Play::last_cell(cx.profile)) {
            self.pane.show_another(size.shape(), cell);
        }
        cx.shell.focus = None;
        mention_zoom(self.pane.viewport.can_zoom(), cx);
    }

    fn perform(&mut self, action: PlayAction, cx: &mut Context<'_>) {
        let events = cx.call(&mut |cx| self.play.act(action, cx));
        let cursor = self.pane.cursor;
        if action == PlayAction::TakeBack {
            self.reopen(cx);
            self.pane.cursor = cursor;
            self.pane.viewport.reveal(cursor);
        } else if events.all().contains(&Event::NewGame) {
            self.reopen(cx);
        }
        match self.play.sight(cx.profile) {
            Some(sight) => self.pane.heed(&events, &sight, cx.shell),
            None => self.pane.caption_hidden = false,
        }
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        match response {
            Response::Picked(pick)
                if self.play.offers(PlayAction::Pick(pick), cx.profile).is_open() =>
            {
                self.pane.cursor = pick.cell();
                cx.shell.notice.clear();
                self.perform(PlayAction::Pick(pick), cx);
            }
            Response::Picked(_) => self.pane.caption_hidden = false,
            Response::Asked(help) => self.perform(PlayAction::Help(help), cx),
            _ => {}
        }
        cx.heed(response)
    }
}

impl Screen for PlayPage {
    type Action = Action;

    fn name(&self) -> &'static str {
        match self.play.own_phase() {
            Phase::Live | Phase::Dealing { .. } => "game",
            Phase::NoDeal(_) => "no-deal",
            Phase::Paused => "paused",
        }
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        match (action, self.play.scene(cx.profile)) {
            (_, None) => return Next::Back,
            (Action::Explain, Some(scene)) => caption::explain(&scene.status, cx.shell),
            (Action::Play(action), _) => self.perform(action, cx),
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        let Some(sight) = self.play.sight(cx.profile) else { return Next::Same };
        let response = self.pane.use_tool(tool, &sight);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        if gesture == Gesture::Hidden && self.play.clock_runs(cx.profile) {
            self.perform(PlayAction::Pause, cx);
            return Next::Redraw;
        }
        let Some(sight) = self.play.sight(cx.profile) else { return Next::Same };
        let response = self.pane.gesture(gesture, &sight, cx.view, cx.shell);
        self.respond(response, cx)
    }

    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        if let Some(response) = self.pane.key(key, &self.play.sight(cx.profile)?, cx.shell) {
            return Some(self.respond(response, cx));
        }
        // One Enter too many must not sweep the result away.
        cx.shell.focus = Some(focus::shortcut(cx.view, AGAIN_KEY).filter(|_| key == Key::Enter)?);
        Some(Next::Redraw)
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        if cx.profile.current().is_none() {
            return Next::Back;
        }
        let sight = self.play.sight(cx.profile);
        let has_new_frame = sight.is_some_and(|sight| self.pane.tick(&sight, cx.shell));
        // A verdict takes long enough to stall the explosion.
        if self.pane.is_animated() || self.play.busy(cx.profile) == Busy::No {
            return Next::redraw_if(has_new_frame);
        }
        let events = cx.call(&mut |cx| {
            self.play.work(cx);
            Ok(())
        });
        if let Some(sight) = self.play.sight(cx.profile) {
            self.pane.heed(&events, &sight, cx.shell);
        }
        Next::Redraw
    }

    fn is_busy(&self) -> bool {
        self.pane.is_animated() || matches!(self.play.own_phase(), Phase::Dealing { .. })
    }

    fn runs_the_clock(&self, profile: &Profile) -> bool {
        self.play.clock_runs(profile)
    }

    fn run_clock(&mut self, cx: &mut Context<'_>) -> Next {
        let passed = cx.shell.passed;
        let events = cx.call(&mut |cx| {
            self.play.run_clock(passed, cx);
            Ok(())
        });
        Next::redraw_if(!events.all().is_empty())
    }

    fn share(&mut self, cx: &mut Context<'_>) {
        if self.layout(cx.profile).is_some() {
            self.pane.caption_hidden = false;
            cx.call(&mut |cx| {
                self.play.share(cx);
                Ok(())
            });
        }
    }

    fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        self.play.sight(profile).and(Play::peek(profile))
    }
}
