//! The screen of a puzzle.

use mines_core::activity::{
    Advice, HelpAction, Jingle, Offer, QuizAction, QuizStage, words::cell_name,
};
use mines_core::teach::Answer;
use mines_formats::position;
use mines_web_screen::picture::BoardState;
use mines_web_screen::screen::{Buttons, Command, Place, Screen};
use mines_web_screen::{help, sight};
use serde::Serialize;
use tsify::Tsify;

use super::{FirstTry, PuzzleBoard, landmark, words};

/// A puzzle as it should look now.
#[derive(Serialize, Tsify)]
pub struct PuzzleScreen {
    screen: Screen,
    mines_left: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_try: Option<FirstTry>,
    /// What follows the `?` of its link.
    query: String,
    /// Why the last pick did nothing. It may be empty.
    notice: &'static str,
    /// Of the last action's jingle, each note's hertz and milliseconds.
    notes: Vec<(u16, u16)>,
}

pub(super) fn screen(puzzle: &PuzzleBoard) -> PuzzleScreen {
    let (quiz, sight) = (&puzzle.quiz, puzzle.quiz.sight());
    let mut picture = sight::picture(&sight, None);
    picture.state = BoardState::Playing;
    let is_unmarked = picture.reveal.is_empty() && picture.close_up.is_empty();
    let landmark = puzzle.landmark.filter(|_| is_unmarked);
    if let Some(cell) = landmark {
        picture.reveal = landmark::view(sight.shape(), cell);
    }
    let landmark = landmark.filter(|_| quiz.stage() == QuizStage::Asking && !sight.odds_shown());
    picture.rings.extend(landmark.map(|cell| landmark::index(sight.shape(), cell)));

    let (title, mood, text) = words::of(puzzle, landmark.is_some());
    let mut screen = Screen::new(picture, title, mood, text);
    if let Some(cell) = landmark.or(sight.framed()) {
        screen.speak(&format!("{} is framed. {}", cell_name(cell), screen.text));
    }
    if let Some(marks) = sight.marks().filter(|_| quiz.stage() != QuizStage::Asking) {
        screen.spoken += &words::named(" Safe:", marks.safe());
    }
    if let Some(marks) = sight.marks() {
        screen.spoken += &words::named(" Mines:", marks.mines());
    }
    screen.advise(&sight);
    // The technique is half of the answer.
    let is_settled =
        matches!(quiz.stage(), QuizStage::Solution | QuizStage::Answered(_, Answer::Right));
    if is_settled && !puzzle.is_a_storm {
        screen.rest_on(sight.technique());
    }
    if matches!(sight.advice(), Some(Advice::Clues(_))) && !puzzle.remark.is_empty() {
        screen.text += &format!("\n\n{}", puzzle.remark);
        screen.spoken += &format!(" {}", puzzle.remark);
    }
    let of_the_help = help::own_buttons(&sight, &|help| quiz.offers(QuizAction::Help(help)));
    screen.buttons = of_the_help.unwrap_or_else(|| buttons(puzzle, is_settled)).0;
    PuzzleScreen {
        screen,
        mines_left: sight.mines_left(),
        first_try: puzzle.tried(),
        query: position::query(quiz.position()),
        notice: if puzzle.tried_a_chord { words::NO_CHORDS } else { "" },
        notes: puzzle.jingle.map_or(&[][..], Jingle::notes).into(),
    }
}

fn buttons(puzzle: &PuzzleBoard, is_settled: bool) -> Buttons {
    use Place::{Main, Side};
    let mut buttons = Buttons::default();
    let mut add = |place, label, command, action| {
        buttons.add(place, label, command, puzzle.quiz.offers(action))
    };
    add(Side, "Flag", Command::FlagMode, QuizAction::FlagMode(true));
    if puzzle.is_a_storm {
        buttons.add(Side, "Skip", Command::Skip, Offer::Enabled);
        return buttons;
    }
    add(Side, "Hint", Command::Hint, QuizAction::Hint);
    add(Side, "Why", Command::Why, QuizAction::Help(HelpAction::Why));
    add(Side, "Solution", Command::Solution, QuizAction::ShowSolution);
    add(Main, "Try again", Command::TryAgain, QuizAction::TryAgain);
    if is_settled {
        buttons.add(Main, "Next puzzle", Command::NextPuzzle, Offer::Enabled);
    }
    buttons
}
