//! The replay of the last finished game, or of a file.

mod playback;
mod timeline;
mod view;

use playback::Playback;
use timeline::Timeline;

use super::{Actions, Context, Next, Screen};
use crate::game::Record;
use crate::input::Gesture;
use crate::key::Key;
use crate::memory::Fixed;
use crate::pane::{BoardPane, Response, Subject};
use crate::profile::Profile;
use crate::rules::{Cell, Layout};
use crate::ui::Ui;
use crate::view::{Rect, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    StepBack,
    StepOn,
    Speed,
}

/// Whose game it is. Only a desktop can load a file, so the device sets no memory aside for one.
#[derive(Clone, Debug)]
enum Source {
    LastGame,
    #[cfg(feature = "alloc")]
    File(alloc::boxed::Box<Record>),
}

impl Source {
    fn record<'a>(&'a self, profile: &'a Profile) -> Option<&'a Record> {
        match self {
            Self::LastGame => profile.last_game(),
            #[cfg(feature = "alloc")]
            Self::File(record) => Some(record),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    source: Source,
    pane: BoardPane,
    playback: Playback,
    timeline: Timeline,
    /// The bar that the stylus came down on.
    scrubbing: Option<Rect>,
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
    pub fn of_last_game(cx: &mut Context<'_>) -> Option<Self> {
        Self::new(Source::LastGame, cx)
    }

    #[cfg(feature = "alloc")]
    pub fn of_file(record: Record, cx: &mut Context<'_>) -> Option<Self> {
        Self::new(Source::File(record.into()), cx)
    }

    fn new(source: Source, cx: &mut Context<'_>) -> Option<Self> {
        let record = source.record(cx.profile)?;
        let left_out = record.clicks_left_out();
        if left_out > 0 {
            cx.shell.tell(&format_args!("A long game: its first {left_out} moves are left out. The replay starts after them."));
        }
        let playback = Playback::new(record)?;
        let pane = BoardPane::new(
            playback.board.shape(),
            record.start().unwrap_or(playback.board.shape().centre()),
            true,
        );
        Some(Self {
            source,
            pane,
            timeline: Timeline::new(playback.first),
            playback,
            scrubbing: None,
        })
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

    /// Says whether anything changed.
    fn scrub(&mut self, bar: Rect, x: i32, cx: &mut Context<'_>) -> bool {
        let step = timeline::step_at(bar, &self.playback, x);
        let changes = self.playback.playing || step != self.playback.step;
        self.playback.playing = false;
        self.seek(step, cx);
        changes
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        if let Response::Picked(pick) = response {
            self.pane.cursor = pick.cell();
            self.pane.card_hidden = false;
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
                self.seek(if step == last { first } else { step }, cx);
            }
            Action::StepBack | Action::StepOn => {
                self.playback.playing = false;
                self.seek(
                    if action == Action::StepOn { step + 1 } else { step.saturating_sub(1) },
                    cx,
                );
            }
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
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
        if matches!(key, Key::Left | Key::Right) && !self.pane.cursor_shown {
            return None;
        }
        let subject = subject(&self.playback, self.source.record(cx.profile)?, cx.profile);
        let response = self.pane.key(key, subject, cx.shell)?;
        Some(self.respond(response, cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        let Some(record) = self.source.record(cx.profile) else { return Next::Back };
        let mut changed =
            self.timeline.judged < self.playback.last && self.timeline.judge(record, cx.solver);
        if self.playback.wait(record, cx.shell.passed) {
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
        self.playback.playing || self.timeline.judged < self.playback.last
    }

    fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        Some((self.playback.board.layout(), self.source.record(profile)?.start()))
    }
}
