//! The replay and review of the last finished game, or of a file.

mod playback;
mod stop;
mod timeline;
mod view;

use playback::Playback;
use stop::Stop;

use super::{Actions, Context, Next, Route, Screen, play};
use crate::activity::game::Record;
use crate::activity::profile::Profile;
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Response, Subject};
use crate::handheld::ui::Ui;
use crate::handheld::view::{Rect, Tool};
use crate::logic::memory::Fixed;
use crate::logic::review::Review;
use crate::logic::rules::{Cell, Layout};
use crate::logic::solver::Percent;

/// The moves judged between two looks at the stylus.
const JUDGED_AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    StepBack,
    StepOn,
    Speed,
    NextFinding,
    Explain,
    PlayOn,
    /// Leaves the summary or a finding for the plain replay.
    Close,
}

#[derive(Clone, Copy, Debug)]
enum Showing {
    Summary,
    Moves,
    Finding(Stop),
}

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    source: Source,
    pane: BoardPane,
    playback: Playback,
    /// Made once the screen has been drawn, and then filled a few moves at a time.
    review: Option<Review<Fixed>>,
    showing: Showing,
    /// The bar that the stylus came down on.
    scrubbing: Option<Rect>,
    /// The move to go back to after a lesson, once the review is whole again.
    returns_to: Option<usize>,
}

fn subject<'a>(playback: &'a Playback, record: &Record, profile: &'a Profile) -> Subject<'a> {
    let board = &playback.board;
    Subject {
        board,
        knowledge: record.knowledge(board),
        takes_moves: false,
        settings: profile.settings(),
    }
}

impl Replay {
    #[inline(always)] // So that the device builds it in place.
    pub fn open(cx: &mut Context<'_>) -> Option<Self> {
        let source = Source::of(cx.shell);
        let record = source.record(cx.profile)?;
        let left_out = record.clicks_left_out();
        if left_out > 0 {
            cx.shell.tell(&format_args!("A long game: its first {left_out} moves are left out. The replay starts after them."));
        }
        let shape = record.size().shape();
        Some(Self {
            playback: Playback::new(record)?,
            pane: BoardPane::new(shape, record.start().unwrap_or(shape.centre()), true),
            review: None,
            showing: Showing::Summary,
            scrubbing: None,
            returns_to: cx.shell.replay_at,
            source,
        })
    }

    /// The review, once it has judged every move.
    fn whole_review(&self) -> Option<&Review<Fixed>> {
        self.review
            .as_ref()
            .filter(|review| review.steps() == self.playback.last - self.playback.first)
    }

    #[inline(never)] // A new review is on the stack only meanwhile.
    fn begin_review(&mut self, profile: &Profile) {
        let Some(record) = self.source.record(profile) else { return };
        if let Ok(board) = record.board_after(self.playback.first) {
            let first_dig = record.knowledge(&board).first_dig;
            self.review = Some(Review::new(board, first_dig));
        }
    }

    /// Says whether it judged any.
    fn go_on_reviewing(&mut self, cx: &mut Context<'_>) -> bool {
        if self.whole_review().is_some() {
            return false;
        }
        if self.review.is_none() {
            self.begin_review(cx.profile);
        }
        let Some(record) = self.source.record(cx.profile) else { return false };
        let Some(review) = &mut self.review else { return false };
        for (time_ms, action) in
            record.moves().skip(self.playback.first + review.steps()).take(JUDGED_AT_ONCE)
        {
            review.step(cx.solver, time_ms, action);
        }
        true
    }

    fn seek(&mut self, step: usize, cx: &mut Context<'_>) {
        let Some(record) = self.source.record(cx.profile) else { return };
        if !self.playback.seek(record, step) {
            return;
        }
        if let Some((_, action)) = self.playback.latest(record) {
            self.pane.cursor = action.cell();
            self.pane.viewport.reveal(action.cell());
        }
        self.pane.help.position_changed(
            record.knowledge(&self.playback.board),
            cx.solver,
            cx.shell,
        );
    }

    /// From the summary, the first. After the last, the summary again.
    fn go_to_next_finding(&mut self, cx: &mut Context<'_>) {
        let Playback { first, step, last, .. } = self.playback;
        let from = match self.showing {
            Showing::Summary => first,
            Showing::Moves if step == last => first,
            Showing::Moves => step,
            Showing::Finding(_) => step + 1,
        };
        self.showing = Showing::Summary;
        self.playback.playing = false;
        self.pane.help.clear();
        self.pane.card_hidden = false;
        let Some(review) = self.whole_review() else { return };
        let Some(step) = (from..last).find(|step| review.mark(step - first).is_some()) else {
            return;
        };
        self.seek(step, cx);
        let (Some(record), Some(review)) = (self.source.record(cx.profile), &self.review) else {
            return;
        };
        if let Some(stop) =
            Stop::at(step, step - first, &self.playback.board, record, review, cx.solver)
        {
            self.pane.cursor = stop.cell;
            self.pane.viewport.centre_on(stop.cell);
            self.showing = Showing::Finding(stop);
        }
    }

    /// Unless the player has gone elsewhere meanwhile.
    fn return_from_the_lesson(&mut self, cx: &mut Context<'_>) {
        let Some(review) = self.whole_review() else { return };
        let Some(step) = self.returns_to else { return };
        let is_a_finding =
            step < self.playback.last && review.mark(step - self.playback.first).is_some();
        self.returns_to = None;
        if matches!(self.showing, Showing::Summary) {
            self.showing = Showing::Moves;
            self.seek(step, cx);
            if is_a_finding {
                self.go_to_next_finding(cx);
            }
        }
    }

    /// Steps through what could have been proved. Failing that, a hint says what was known.
    fn explain(&mut self, cx: &mut Context<'_>) -> Next {
        let Showing::Finding(stop) = self.showing else { return Next::Redraw };
        let position = self.playback.board.position();
        let is_proved =
            stop.goal().is_some_and(|goal| self.pane.help.prove(position, goal, cx.solver));
        self.use_tool(if is_proved { Tool::Why } else { Tool::Hint }, cx)
    }

    /// Says whether anything changed.
    fn scrub(&mut self, bar: Rect, x: i32, cx: &mut Context<'_>) -> bool {
        let step = timeline::step_at(bar, &self.playback, x);
        let changes = self.playback.playing || step != self.playback.step;
        self.playback.playing = false;
        self.showing = Showing::Moves;
        self.seek(step, cx);
        changes
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        if let Response::Picked(pick) = response {
            let cell = pick.cell();
            self.pane.cursor = cell;
            self.pane.card_hidden = false;
            if let (Showing::Finding(stop), Some(record)) =
                (&mut self.showing, self.source.record(cx.profile))
            {
                let knowledge = record.knowledge(&self.playback.board);
                let chance =
                    cx.solver.odds(knowledge.position).ok().and_then(|odds| odds.chance(cell));
                let is_the_start = knowledge.safe_first_dig() == Some(cell);
                stop.attempt = chance.map(|chance| {
                    (cell, if is_the_start { Percent(0) } else { Percent::of(chance) })
                });
                self.pane.help.clear();
            }
        }
        cx.heed(response)
    }
}

impl Screen for Replay {
    type Action = Action;

    fn name(&self) -> &'static str {
        "replay"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let Playback { step, first, last, playing, .. } = self.playback;
        match action {
            Action::Speed => self.playback.change_speed(),
            Action::PlayOrPause => {
                self.playback.playing = !playing;
                self.showing = Showing::Moves;
                self.seek(if step == last { first } else { step }, cx);
            }
            Action::StepBack | Action::StepOn => {
                self.playback.playing = false;
                self.showing = Showing::Moves;
                self.seek(
                    if action == Action::StepOn { step + 1 } else { step.saturating_sub(1) },
                    cx,
                );
            }
            Action::NextFinding => self.go_to_next_finding(cx),
            Action::Explain => return self.explain(cx),
            Action::PlayOn => {
                cx.profile.begin_within(self.source.watched(), step).ok();
                play::warn_of_forfeit(cx);
                return Next::Go(Route::Game);
            }
            Action::Close => {
                self.showing = Showing::Moves;
                self.pane.help.clear();
            }
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        if tool == Tool::HideCard && matches!(self.showing, Showing::Summary) {
            self.showing = Showing::Moves;
            return Next::Redraw;
        }
        let Some(record) = self.source.record(cx.profile) else { return Next::Same };
        self.playback.playing &= tool != Tool::Hint;
        let subject = subject(&self.playback, record, cx.profile);
        let response = self.pane.use_tool(tool, subject, cx.solver, cx.shell);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        if let Gesture::Touch(contact) = gesture {
            if contact.is_first {
                self.scrubbing = cx.view.scrub_bar.filter(|bar| bar.contains(contact.position));
            }
            if let Some(bar) = self.scrubbing {
                return Next::redraw_if(self.scrub(bar, contact.position.x, cx));
            }
        }
        let Some(record) = self.source.record(cx.profile) else { return Next::Same };
        let subject = subject(&self.playback, record, cx.profile);
        let response = self.pane.gesture(gesture, subject, cx.view, cx.shell);
        self.respond(response, cx)
    }

    /// Left and Right step, until Up or Down has brought out the cursor.
    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        let is_at_a_finding = matches!(self.showing, Showing::Finding(_));
        if matches!(key, Key::Left | Key::Right) && !self.pane.cursor_shown && !is_at_a_finding {
            return None;
        }
        let subject = subject(&self.playback, self.source.record(cx.profile)?, cx.profile);
        let response =
            self.pane.key(key, Subject { takes_moves: is_at_a_finding, ..subject }, cx.shell)?;
        Some(self.respond(response, cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        let mut changed = self.go_on_reviewing(cx);
        self.return_from_the_lesson(cx);
        let is_at_a_move = !matches!(self.showing, Showing::Summary);
        cx.shell.replay_at = is_at_a_move.then_some(self.playback.step);
        if self
            .source
            .record(cx.profile)
            .is_some_and(|record| self.playback.wait(record, cx.shell.passed))
        {
            self.seek(self.playback.step + 1, cx);
            changed = true;
        }
        if let Some(record) = self.source.record(cx.profile) {
            changed |= self.pane.tick(subject(&self.playback, record, cx.profile), cx.shell);
            changed |= self.pane.give_verdict(record, &self.playback.board, cx.solver);
        }
        Next::redraw_if(changed)
    }

    fn is_busy(&self) -> bool {
        self.playback.playing || self.whole_review().is_none()
    }

    fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        Some((self.playback.board.layout(), self.source.record(profile)?.start()))
    }
}

/// The game of a file, or else the last finished one.
#[derive(Clone, Debug)]
struct Source {
    #[cfg(feature = "alloc")]
    watched: Option<alloc::boxed::Box<Record>>,
}

impl Source {
    fn of(_shell: &crate::handheld::shell::Shell) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            watched: _shell.watched.clone(),
        }
    }

    fn watched(&self) -> Option<&Record> {
        #[cfg(feature = "alloc")]
        return self.watched.as_deref();
        #[cfg(not(feature = "alloc"))]
        None
    }

    fn record<'a>(&'a self, profile: &'a Profile) -> Option<&'a Record> {
        self.watched().or(profile.last_game())
    }
}
