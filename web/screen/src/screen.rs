//! All that a page with a board is told: the picture, the words and the buttons.

use mines_core::activity::{Mood as CoreMood, Offer};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::picture::Picture;

/// A board, and what is said and offered beside it.
#[derive(Serialize, Tsify)]
pub struct Screen {
    /// The board.
    pub picture: Picture,
    /// The heading of the words. It may be empty.
    pub title: String,
    /// The heading's colour.
    pub mood: Mood,
    /// A line break parts its paragraphs.
    pub text: String,
    /// The title and the text for a screen reader, with the cells named.
    pub spoken: String,
    /// Something said in passing, until the next action. It may be empty.
    pub notice: String,
    /// At most one is the main action.
    pub buttons: Vec<Choice>,
    /// The name of the lesson that the words rest on, or nothing.
    pub lesson: &'static str,
    /// That lesson's title.
    pub technique: &'static str,
    /// The mines still to find, where the words count them. The counter is then lit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted: Option<u32>,
}

/// How the words sound.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    /// A tip, which needs no attention.
    Quiet,
    /// Something to read.
    Plain,
    /// A win, or a right answer.
    Good,
    /// A loss, or a wrong answer.
    Bad,
}

impl From<CoreMood> for Mood {
    fn from(mood: CoreMood) -> Self {
        match mood {
            CoreMood::Plain => Self::Plain,
            CoreMood::Good => Self::Good,
            CoreMood::Bad => Self::Bad,
        }
    }
}

/// A button.
#[derive(Serialize, Tsify)]
pub struct Choice {
    /// What it does.
    #[tsify(type = "Command")]
    pub command: u8,
    /// What it says.
    pub label: &'static str,
    /// Where it goes.
    pub place: Place,
    /// Whether it can be pressed.
    pub enabled: bool,
    /// Of a switch, whether it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
}

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The screen's one main action.
    Main,
    /// Beside the main action.
    Side,
    /// An icon among the counters.
    Tool,
    /// In the menu.
    Menu,
}

/// What a button or a key asks for.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each has its button's name")]
pub enum Command {
    NewGame,
    Pause,
    FlagMode,
    Hint,
    Odds,
    Why,
    PreviousStep,
    CloseProof,
    CancelDeal,
    DealInstead,
    Retry,
    TakeBack,
    ShowAnswer,
    BackToGame,
    Share,
    Analyse,
    MendTotal,
    Review,
    FindMistake,
    Example,
    NextPuzzle,
    NextLesson,
    RealBoard,
    PlayOrPause,
    StepBack,
    StepOn,
    NextFinding,
    PlayOn,
    CloseFinding,
    TryIt,
    FollowIt,
    RubOut,
    Skip,
    TryAgain,
    Solution,
    /// Opens the daily board's page.
    DailyResult,
}

/// Gathers the buttons that an activity offers.
#[derive(Default)]
pub struct Buttons(pub Vec<Choice>);

impl Buttons {
    /// Adds nothing if the offer is hidden. A second main action goes beside the first.
    pub fn add(&mut self, place: Place, label: &'static str, command: Command, offer: Offer) {
        let has_main = self.0.iter().any(|choice| choice.place == Place::Main);
        let place = if place == Place::Main && has_main { Place::Side } else { place };
        let is_a_switch = matches!(command, Command::FlagMode | Command::Odds);
        if offer != Offer::Hidden {
            let on = is_a_switch.then_some(offer == Offer::Selected);
            self.0.push(Choice {
                command: command as u8,
                label,
                place,
                enabled: offer.is_open(),
                on,
            });
        }
    }
}

/// An offer that is the page's own.
pub fn offered_if(is_offered: bool) -> Offer {
    if is_offered { Offer::Enabled } else { Offer::Hidden }
}
