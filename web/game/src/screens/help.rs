//! What hints and proofs put on any screen.

use mines_core::Heap;
use mines_core::activity::{Advice, HelpAction, Offer, Sight};
use mines_core::teach::Lesson;

use crate::picture::Picture;
use crate::screen::{Buttons, Command, Mood, Place, Screen};

impl Screen {
    /// With no buttons yet.
    pub(super) fn new(picture: Picture, title: &str, mood: Mood, text: String) -> Self {
        let mut screen = Self {
            picture,
            title: title.into(),
            mood,
            text,
            spoken: String::new(),
            notice: String::new(),
            buttons: Vec::new(),
            lesson: "",
        };
        screen.speak(&screen.text.clone());
        screen
    }

    /// Has a screen reader hear this after the title, in the place of the text.
    pub(super) fn speak(&mut self, text: &dyn std::fmt::Display) {
        let stop = if self.title.is_empty() { "" } else { ". " };
        self.spoken = format!("{}{stop}{text}", self.title);
    }

    /// Puts the advice, if there is any, in the place of the screen's own words.
    pub(super) fn advise(&mut self, sight: &Sight<'_, Heap>) {
        let Some(advice) = sight.advice() else { return };
        let technique = sight.technique().filter(|_| !matches!(advice, Advice::Clues(_)));
        let name = technique.map_or("Hint", Lesson::title);
        self.title = match (advice, sight.proof().map(|proof| proof.steps().len())) {
            (Advice::Step(step), Some(steps @ 2..)) => {
                format!("{name}: step {} of {steps}", step.index() + 1)
            }
            _ => name.into(),
        };
        (self.mood, self.text) = (Mood::Plain, advice.to_string());
        self.lesson = technique.map_or("", Lesson::name);
        self.speak(&advice.with_names());
    }
}

/// While a step of a proof shows, these take the place of all other buttons.
pub fn proof_buttons(
    sight: &Sight<'_, Heap>,
    offers: &dyn Fn(HelpAction) -> Offer,
) -> Option<Buttons> {
    let (step, proof, mut buttons) = (sight.step()?, sight.proof()?, Buttons::default());
    if proof.steps().len() > 1 {
        buttons.add(Place::Side, "Close", Command::CloseProof, offers(HelpAction::CloseProof));
        buttons.add(Place::Side, "Previous", Command::PreviousStep, offers(HelpAction::StepBack));
    }
    let label = if step.index() + 1 < proof.steps().len() { "Next" } else { "Done" };
    buttons.add(Place::Main, label, Command::Why, offers(HelpAction::Why));
    Some(buttons)
}
