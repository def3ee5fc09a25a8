//! What hints and proofs put on any screen.

use mines_core::Heap;
use mines_core::activity::{Advice, HelpAction, Offer, Sight};
use mines_core::teach::Lesson;

use crate::picture::Picture;
use crate::screen::{Buttons, Command, Mood, Place, Screen};

impl Screen {
    /// With no buttons yet.
    pub fn new(picture: Picture, title: &str, mood: Mood, text: String) -> Self {
        let mut screen = Self {
            picture,
            title: title.into(),
            mood,
            text,
            spoken: String::new(),
            notice: String::new(),
            buttons: Vec::new(),
            lesson: "",
            technique: "",
            counted: None,
        };
        screen.speak(&screen.text.clone());
        screen
    }

    /// Has a screen reader hear this after the title, in the place of the text.
    pub fn speak(&mut self, text: &dyn std::fmt::Display) {
        let stop = if self.title.is_empty() { "" } else { ". " };
        self.spoken = format!("{}{stop}{text}", self.title);
    }

    /// Names the lesson that the words rest on.
    pub fn rest_on(&mut self, lesson: Option<Lesson>) {
        (self.lesson, self.technique) = lesson.map_or(("", ""), |it| (it.name(), it.title()));
    }

    /// Puts the advice, if there is any, in the place of the screen's own words.
    pub fn advise(&mut self, sight: &Sight<'_, Heap>) {
        let Some(advice) = sight.advice() else { return };
        let technique = sight.technique().filter(|_| !matches!(advice, Advice::Clues(_)));
        let name = match advice {
            Advice::Trying(_) => "Try it",
            Advice::Step(_) | Advice::GuessExplained(..) => "Why",
            _ => "Hint",
        };
        self.title = match sight.step() {
            Some(step) if step.count > 1 => format!("{name}: {} of {}", step.place + 1, step.count),
            _ => name.into(),
        };
        self.counted = sight.step().and_then(|step| step.mines_left());
        (self.mood, self.text) = (Mood::Plain, advice.to_string());
        self.rest_on(technique);
        self.speak(&advice.with_names());
    }
}

/// While a step of a proof shows or the pencil is in hand, these take the place of all others.
pub fn own_buttons(
    sight: &Sight<'_, Heap>,
    offers: &dyn Fn(HelpAction) -> Offer,
) -> Option<Buttons> {
    use Place::{Main, Side};
    let mut buttons = Buttons::default();
    let mut add =
        |place, label, command, action| buttons.add(place, label, command, offers(action));
    match sight.advice()? {
        Advice::Step(step) => {
            if step.count > 1 {
                add(Side, "Close", Command::CloseProof, HelpAction::CloseProof);
                add(Side, "Previous", Command::PreviousStep, HelpAction::StepBack);
            }
            let label = if step.place + 1 < step.count { "Next" } else { "Done" };
            add(Main, label, Command::Why, HelpAction::Why);
        }
        Advice::Trying(_) => {
            add(Main, "Follow it", Command::FollowIt, HelpAction::FollowIt);
            add(Main, "Stop trying", Command::RubOut, HelpAction::TryIt);
        }
        Advice::GuessExplained(..) => add(Main, "Done", Command::Why, HelpAction::Why),
        _ => return None,
    }
    Some(buttons)
}
