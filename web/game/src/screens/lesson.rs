//! The screen of a lesson.

use mines_core::Heap;
use mines_core::activity::mastery::RUN_TO_MASTER;
use mines_core::activity::settings::Pointer;
use mines_core::activity::{
    HelpAction, Offer, Profile, Task, Tutor, TutorAction, TutorMessage, words,
};
use mines_core::teach::Lesson;
use serde::Serialize;
use tsify::Tsify;

use super::{help, sight};
use crate::picture::BoardState;
use crate::screen::{Buttons, Command, Place, Screen};

/// A lesson's screen, with the run.
#[derive(Serialize, Tsify)]
pub struct LessonScreen {
    /// The board, the words and the buttons.
    pub screen: Screen,
    /// The lesson's title, or the drill's.
    pub name: &'static str,
    /// The puzzles solved in a row. The first boards have no run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<u8>,
    /// The run that masters a lesson.
    pub goal: u8,
    /// The link's name of what comes after a lesson that is mastered.
    pub next: &'static str,
}

/// `None` until the first puzzle is made.
pub fn lesson(
    tutor: &Tutor<Heap>,
    profile: &Profile<Heap>,
    pointer: Pointer,
    is_in_a_round: bool,
) -> Option<LessonScreen> {
    let scene = tutor.scene(profile);
    let (sight, mut message) = (scene.board?, scene.status.message);
    if let TutorMessage::Solving { task: Task::Flag(own), .. }
    | TutorMessage::Guided { pointer: own, .. } = &mut message
    {
        *own = pointer;
    }
    let mut picture = sight::picture(&sight, None);
    // A puzzle whose last cell opens is no won game.
    picture.state = BoardState::Playing;
    let mut screen =
        Screen::new(picture, message.title(), message.mood().into(), message.to_string());
    screen.speak(&message.with_names());
    // A round has no run to master it by.
    if is_in_a_round && matches!(message, TutorMessage::Followed { is_the_last: true, .. }) {
        screen.text = "Now find it in puzzles.".into();
        screen.speak(&screen.text.clone());
    }
    if let TutorMessage::Guided { mines_left, .. } = message {
        screen.counted = mines_left;
    }
    screen.advise(&sight);
    screen.rest_on(None);
    let offers = |action| tutor.offers(action, profile);
    let of_the_help = help::own_buttons(&sight, &|help| offers(TutorAction::Help(help)));
    screen.buttons = of_the_help.unwrap_or_else(|| buttons(message, is_in_a_round, &offers)).0;
    Some(LessonScreen {
        screen,
        name: match scene.status.lesson {
            _ if scene.status.is_first_steps => words::FIRST_STEPS,
            lesson => lesson.map_or("Drill", Lesson::title),
        },
        run: scene.status.has_a_run.then_some(scene.status.run),
        goal: RUN_TO_MASTER,
        next: match message {
            TutorMessage::Mastered { next: Some(lesson) } => lesson.name(),
            TutorMessage::FirstStepsDone => Lesson::ALL[0].name(),
            _ => "drill",
        },
    })
}

fn buttons(
    message: TutorMessage,
    is_in_a_round: bool,
    offers: &dyn Fn(TutorAction) -> Offer,
) -> Buttons {
    use Place::{Main, Side};
    let mut buttons = Buttons::default();
    let mut add = |place, label, command, offer| buttons.add(place, label, command, offer);
    let (why, next) = (offers(TutorAction::Help(HelpAction::Why)), offers(TutorAction::NextPuzzle));
    let (skip, again) = (offers(TutorAction::Skip), offers(TutorAction::TryAgain));
    let real_board = offers(TutorAction::PlayARealBoard);
    match message {
        TutorMessage::Making => {}
        TutorMessage::Guided { .. } => {
            add(Side, "Flag", Command::FlagMode, offers(TutorAction::FlagMode(true)));
            add(Side, "Show me", Command::Example, offers(TutorAction::ShowExample));
            add(Side, "Skip", Command::Skip, skip);
        }
        TutorMessage::Sketched(..) => add(Main, "Next", Command::NextPuzzle, next),
        TutorMessage::Followed { is_the_last, .. } => add(
            Main,
            if is_the_last { "Start the puzzles" } else { "Next" },
            Command::NextPuzzle,
            next,
        ),
        TutorMessage::FirstStepsDone if is_in_a_round => {
            add(Side, "Play", Command::RealBoard, real_board);
            add(Main, "First lesson", Command::NextLesson, real_board);
        }
        TutorMessage::FirstStepsDone => {
            add(Side, "First lesson", Command::NextLesson, real_board);
            add(Main, "Play", Command::RealBoard, real_board);
        }
        TutorMessage::Solving { .. } => {
            add(Side, "Flag", Command::FlagMode, offers(TutorAction::FlagMode(true)));
            add(Side, "Hint", Command::Hint, offers(TutorAction::Hint));
        }
        TutorMessage::Example(..) => {
            add(Side, "Why", Command::Why, why);
            add(Side, "Skip", Command::Skip, skip);
            add(Main, "Your turn", Command::TryAgain, again);
        }
        TutorMessage::Mastered { next: lesson } => {
            add(Side, "More", Command::NextPuzzle, next);
            add(Side, "Play", Command::RealBoard, real_board);
            add(
                Main,
                if lesson.is_some() { "Next lesson" } else { "Drill" },
                Command::NextLesson,
                next,
            );
        }
        TutorMessage::Riskier { .. } | TutorMessage::Wrong { .. } => {
            add(Side, "Why", Command::Why, why);
            add(Side, "Solution", Command::Solution, offers(TutorAction::ShowSolution));
            add(Main, "Try again", Command::TryAgain, again);
        }
        TutorMessage::Right { .. } | TutorMessage::Solution(_) => {
            add(Side, "Why", Command::Why, why);
            add(Side, "Try again", Command::TryAgain, again);
            add(Main, "Next puzzle", Command::NextPuzzle, next);
        }
    }
    buttons
}
