//! A lesson's page: where the [`Tutor`] meets the stylus.

mod view;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::{Busy, Event, Events, Profile, Tutor, TutorAction};
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Response};
use crate::handheld::ui::Ui;
use crate::handheld::view::Tool;
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Size};
use crate::logic::teach::Lesson;

#[derive(Clone, Debug)]
pub(crate) struct LessonPage {
    tutor: Tutor<Fixed>,
    pane: BoardPane,
}

impl LessonPage {
    #[inline(always)] // So that the device builds it in place.
    pub fn open(route: Route, profile: &mut Profile) -> Self {
        let pane = BoardPane::new(Size::EASY.shape(), Cell::default(), false);
        let lesson = match route {
            Route::Lesson(lesson) => Some(lesson),
            Route::FirstSteps => Some(Lesson::AllMines),
            _ => None,
        };
        let mut page = Self { tutor: Tutor::new(lesson, profile), pane };
        if route == Route::FirstSteps {
            page.tutor.teach_first_steps();
        }
        page
    }

    fn heed(&mut self, events: &Events, cx: &mut Context<'_>) -> Next {
        let Some(sight) = self.tutor.sight(cx.profile) else { return Next::Same };
        self.pane.heed(events, &sight, cx.shell);
        for event in events.all() {
            match event {
                Event::NewGame => return Next::Go(Route::Game),
                Event::NewPuzzle => self.pane.show_another(sight.shape(), sight.shape().centre()),
                _ => {}
            }
        }
        Next::redraw_if(!events.all().is_empty())
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        match response {
            Response::Picked(pick)
                if self.tutor.offers(TutorAction::Pick(pick), cx.profile).is_open() =>
            {
                cx.shell.notice.clear();
                self.pane.cursor = pick.cell();
                self.act(TutorAction::Pick(pick), cx)
            }
            Response::Asked(help) => self.act(TutorAction::Help(help), cx),
            _ => cx.heed(response),
        }
    }
}

impl Screen for LessonPage {
    type Action = TutorAction;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "lesson"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<TutorAction>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: TutorAction, cx: &mut Context<'_>) -> Next {
        let events = cx.call(&mut |cx| self.tutor.act(action, cx));
        self.heed(&events, cx).or_redraw()
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        let Some(sight) = self.tutor.sight(cx.profile) else { return Next::Same };
        let response = self.pane.use_tool(tool, &sight);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        let Some(sight) = self.tutor.sight(cx.profile) else { return Next::Same };
        let response = self.pane.gesture(gesture, &sight, cx.view, cx.shell);
        self.respond(response, cx)
    }

    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        let sight = self.tutor.sight(cx.profile).filter(|sight| sight.takes_moves)?;
        let response = self.pane.key(key, &sight, cx.shell)?;
        Some(self.respond(response, cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        let passed = cx.shell.passed;
        let events = cx.call(&mut |cx| {
            self.tutor.tick(passed, cx);
            Ok(())
        });
        self.heed(&events, cx)
    }

    fn is_busy(&self) -> bool {
        self.tutor.busy() == Busy::Yes
    }
}
