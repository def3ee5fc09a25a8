//! What the caption says of a notice, a hint or a step of a proof.

use core::fmt::Display;

use super::caption::Caption;
use super::looks::Stage;
use super::steps::why_button;
use crate::activity::Advice;
use crate::handheld::ui::Button;
use crate::handheld::view::layout::CaptionPlace;
use crate::handheld::view::{Command, Tool};
use crate::logic::cold;
use crate::logic::teach::Lesson;

impl Stage<'_, '_> {
    /// Shows the notice, the step or the hint, and says whether there was one.
    pub fn message(&mut self) -> bool {
        if self.place != CaptionPlace::Over
            && let Some(notice) = self.ui.take_notice()
        {
            self.say("Note", &notice, None, Some(Command::DismissNotice));
            return true;
        }
        let Some(advice) = self.sight.advice() else { return false };
        let technique = self.sight.technique().map_or("Hint", Lesson::title);
        let dismiss = Some(Command::Board(Tool::DismissHint));
        match advice {
            Advice::Step(_) | Advice::GuessExplained(..) => {
                cold::enter(|| self.explain("Why", &advice));
            }
            Advice::Tried(_) => self.say("Hint", &advice, Some(why_button().lit(true)), dismiss),
            Advice::Proved(_) | Advice::Counted(..) => {
                // As a heading, a name such as 1-2 is taken to speak of the lit numbers.
                let text = format_args!("{advice} Related lesson: {technique}.");
                self.say("Hint", &text, Some(why_button().lit(true)), dismiss);
            }
            Advice::Guess(best) => {
                let lesson = Button::new("Lesson", Command::Board(Tool::Lesson));
                let why = (best.safest != best.cell).then(|| why_button().lit(true));
                let caption = Caption::message(technique, self.ui.theme.accent, &advice);
                let shown =
                    self.caption(&Caption { button: Some(lesson), second_button: why, ..caption });
                self.ui.view.panel = shown.map(|rect| (rect, dismiss));
            }
            _ => self.say("Hint", &advice, None, dismiss),
        }
        true
    }

    /// A caption of words alone, with perhaps a button, and a command for a tap on the rest.
    pub fn say(
        &mut self,
        title: &'static str,
        text: &dyn Display,
        button: Option<Button>,
        on_tap: Option<Command>,
    ) {
        let shown = self
            .caption(&Caption { button, ..Caption::message(title, self.ui.theme.accent, text) });
        self.ui.view.panel = shown.map(|rect| (rect, on_tap));
    }
}
