//! What the card says of a notice, a hint or a step of a proof.

use core::fmt::{self, Display};

use super::card::Card;
use super::help::Advice;
use super::looks::Stage;
use super::steps::why_button;
use crate::handheld::ui::Button;
use crate::handheld::view::layout::CardPlace;
use crate::handheld::view::{Command, Tool};
use crate::logic::memory::Fixed;
use crate::logic::solver::Hint;
use crate::logic::teach::Lesson;

impl Stage<'_, '_> {
    /// Shows the notice, the step or the hint, and says whether there was one.
    pub fn message(&mut self) -> bool {
        let (help, is_beside) = (&self.pane.help, matches!(self.place, CardPlace::Beside(_)));
        if self.place != CardPlace::Over
            && let Some(notice) = self.ui.take_notice()
        {
            self.say("Note", &notice, None, Some(Command::DismissNotice));
            return true;
        }
        let title = help.technique().map_or("Hint", Lesson::title);
        if let Some(step) = help.step() {
            self.say(title, &step, None, Some(Command::Board(Tool::Why)));
            return true;
        }
        let dismiss = Some(Command::Board(Tool::DismissHint));
        let text: &dyn Display = match (&help.advice, &help.marks) {
            (Advice::Answer, Some(hint)) if help.has_proof() => {
                let answer = fmt::from_fn(|f| write_answer(f, hint, (!is_beside).then_some(title)));
                self.say(title, &answer, Some(why_button().lit(true)), dismiss);
                return true;
            }
            (Advice::Guess(best), _) => {
                self.say(
                    title,
                    best,
                    Some(Button::new("Lesson", Command::Board(Tool::Lesson))),
                    dismiss,
                );
                return true;
            }
            (Advice::Answer, Some(hint)) => hint,
            (Advice::Clues, Some(hint)) if hint.corrects_a_flag() => {
                &"One of your flags is wrong. Look at the marked numbers, or press Hint again."
            }
            (Advice::Clues, _) => {
                &"Look at the marked numbers. What do they prove? Press Hint again for the answer."
            }
            (Advice::FatalFlag, _) => {
                &"The crossed flag is wrong, and made the chord fatal. Take it off."
            }
            _ => return false,
        };
        self.say("Hint", text, None, dismiss);
        true
    }

    /// A card of words alone, with perhaps a button, and a command for a tap on the rest.
    pub fn say(
        &mut self,
        title: &'static str,
        text: &dyn Display,
        button: Option<Button>,
        on_tap: Option<Command>,
    ) {
        let shown = self.card(&Card { button, ..Card::message(title, self.ui.theme.accent, text) });
        self.ui.view.panel = shown.map(|rect| (rect, on_tap));
    }
}

/// A strip has no heading, so there the technique goes first.
fn write_answer(
    f: &mut fmt::Formatter<'_>,
    hint: &Hint<Fixed>,
    technique: Option<&str>,
) -> fmt::Result {
    if let Some(technique) = technique {
        write!(f, "{technique}: ")?;
    }
    f.write_str(if hint.corrects_a_flag() {
        "The crossed flag is wrong"
    } else if hint.safe().count() == 1 {
        "The ticked cell is safe"
    } else {
        "The ticked cells are safe"
    })?;
    f.write_str(match hint.mines().count() {
        0 => ".",
        1 => ", and the marked mine is sure.",
        _ => ", and the marked mines are sure.",
    })?;
    f.write_str(match hint.clues().count() {
        0 => " The mine count proves it.",
        1 => " The lit number proves it.",
        _ => " The lit numbers prove it.",
    })
}
