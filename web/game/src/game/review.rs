//! What the Review page calls.

use mines_core::Heap;
use mines_core::activity::game::Record;
use mines_core::activity::{Coach, CoachAction, Context};
use mines_core::rules::Cell;
use mines_formats::log::{Entry, Unreadable};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::{Game, links};
use crate::screen::Command;
use crate::screens::{self, ReviewScreen};

#[wasm_bindgen]
impl Game {
    /// Reviews the last finished game, perhaps from just before its last move. Says whether there
    /// is one.
    #[wasm_bindgen(js_name = reviewLastGame)]
    pub fn review_last_game(&mut self, at_the_mistake: bool, now: f64) -> bool {
        let Some(record) = self.profile.last_game().cloned() else { return false };
        let last = record.moves().count().saturating_sub(record.setup().prelude as usize + 1);
        self.begin_review(record, true, now);
        if at_the_mistake {
            self.review_visit(last);
        }
        self.review.is_some()
    }

    /// The key in the log of the last finished game.
    #[wasm_bindgen(js_name = lastKey)]
    pub fn last_key(&self) -> Option<String> {
        self.state.last_key().map(String::from)
    }

    /// Reviews the game of a line of the log. Returns why it cannot.
    #[wasm_bindgen(js_name = reviewEntry)]
    pub fn review_entry(&mut self, line: &str, now: f64) -> Option<String> {
        let read = || {
            let unreadable = |cause: Unreadable| format!("That game cannot be read: {cause}.");
            let entry = Entry::parse(line).map_err(unreadable)?;
            let game = entry.game().ok_or_else(|| unreadable(Unreadable::Newer))?;
            let record = game.record().ok_or("That game was kept without its moves.")?;
            links::check_fit(record.size().shape())?;
            Ok((record, game.replayed().is_none_or(|file| file.mismatch.is_none())))
        };
        read().map(|(record, is_judged)| self.begin_review(record, is_judged, now)).err()
    }

    /// The review's screen as it should be now.
    #[wasm_bindgen(js_name = reviewScreen)]
    pub fn review_screen(&self) -> Result<Ts<ReviewScreen>, JsError> {
        let screen = self
            .review
            .as_ref()
            .and_then(|(coach, record)| screens::review(coach, record, &self.profile));
        let mut screen = screen.ok_or_else(|| JsError::new("there is no review"))?;
        screen.screen.notice.clone_from(&self.notice);
        Ok(screen.into_ts()?)
    }

    /// At a finding, tries a dig in the place of the move.
    #[wasm_bindgen(js_name = reviewCell)]
    pub fn review_cell(&mut self, x: u32, y: u32) {
        self.cursor = Cell::new(x, y);
        self.review_action(CoachAction::Try(self.cursor));
    }

    /// Goes to where that many moves have been made.
    #[wasm_bindgen(js_name = reviewSeek)]
    pub fn review_seek(&mut self, step: usize) {
        self.review_action(CoachAction::Seek(step));
    }

    /// Stops at the finding of that step.
    #[wasm_bindgen(js_name = reviewVisit)]
    pub fn review_visit(&mut self, step: usize) {
        self.review_action(CoachAction::Visit(step));
    }

    /// A button or a key. Playing in real time is up to the page, which seeks each step.
    #[wasm_bindgen(js_name = reviewCommand)]
    pub fn review_command(&mut self, command: Command, now: f64) {
        self.counted_to = now;
        self.review_action(match (command, self.help_action(command)) {
            (Command::StepBack, _) => CoachAction::StepBack,
            (Command::StepOn, _) => CoachAction::StepOn,
            (Command::NextFinding, _) => CoachAction::NextFinding,
            (Command::ShowAnswer, _) => CoachAction::Explain,
            (Command::PlayOn, _) => CoachAction::PlayOn,
            (Command::CloseFinding, _) => CoachAction::Close,
            (_, Some(help)) => CoachAction::Help(help),
            _ => return,
        });
    }
}

impl Game {
    /// It opens after the first move, since a covered board says nothing.
    fn begin_review(&mut self, record: Record<Heap>, is_judged: bool, now: f64) {
        let cx = &mut Context::new(&mut self.profile, &mut self.solver);
        self.review = Coach::of(record.clone(), cx).map(|coach| {
            let mut coach = if is_judged { coach } else { coach.without_verdicts() };
            coach.finish_review(cx);
            (coach, record)
        });
        self.counted_to = now;
        let has_a_prelude =
            self.review.as_ref().is_some_and(|(_, record)| record.setup().prelude > 0);
        let first_dig = self.review.as_ref().and_then(|(_, record)| {
            record.moves().position(|(_, action)| Some(action.cell()) == record.start())
        });
        self.review_seek(first_dig.filter(|_| !has_a_prelude).map_or(0, |index| index + 1));
    }

    fn review_action(&mut self, action: CoachAction) {
        self.notice.clear();
        self.call(|on, cx| on.coach.map_or(Ok(()), |coach| coach.act(action, cx)));
        // A fatal move gets its verdict in a tick.
        self.call(|on, cx| {
            on.coach.map(|coach| coach.tick(0, cx));
            Ok(())
        });
    }
}
