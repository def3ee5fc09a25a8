//! What a puzzle says. Where a lesson would say the same, the sentence is the lesson's.

use mines_core::activity::{FirstTry, Question, QuizStage, Task, TutorMessage, words::cell_name};
use mines_core::rules::{Cell, Move};
use mines_core::teach::Answer;
use mines_web_screen::screen::Mood;

use super::PuzzleBoard;

pub(super) const NO_CHORDS: &str =
    "Picking a number, to chord, is no answer here. Pick the covered cell itself.";

/// The heading, its mood and the text.
pub(super) fn of(puzzle: &PuzzleBoard, has_a_landmark: bool) -> (&str, Mood, String) {
    let (quiz, remark) = (&puzzle.quiz, puzzle.remark.as_str());
    let is_the_first = quiz.first_try() == Some(FirstTry::Solved);
    let (title, mood, text) = match quiz.stage() {
        _ if puzzle.is_skipped => ("Skipped", Mood::Bad, String::new()),
        QuizStage::Asking => return asking(puzzle, has_a_landmark),
        QuizStage::Solution => ("Solution", Mood::Plain, solution(puzzle)),
        QuizStage::Answered(_, Answer::Right) => ("Right", Mood::Good, right(puzzle)),
        QuizStage::Answered(cell, answer) => {
            let message = wrong(puzzle, cell, answer);
            (message.title(), Mood::Bad, explained(puzzle, cell, message))
        }
    };
    let is_late = matches!(mood, Mood::Good) && !is_the_first;
    let parts = match () {
        _ if puzzle.is_a_storm => ["", remark],
        _ if is_late => [&text, "After a hint or a miss, it does not count as solved."],
        _ => [&text, remark],
    };
    (title, mood, paragraphs(&parts))
}

fn paragraphs(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn asking(puzzle: &PuzzleBoard, has_a_landmark: bool) -> (&str, Mood, String) {
    let (quiz, sight) = (&puzzle.quiz, puzzle.quiz.sight());
    if sight.marks().is_some() || sight.odds_shown() {
        return ("Hint", Mood::Plain, paragraphs(&[&solution(puzzle), &puzzle.remark]));
    }
    let (tap, hold) =
        if puzzle.has_a_mouse { ("Click", "right-click") } else { ("Tap", "press and hold") };
    let (title, task) = match quiz.question() {
        Question::SafeCell => {
            ("Find a safe cell", format!("{tap} one cell that is sure to be safe."))
        }
        Question::SureMine => (
            "Find a mine",
            format!("No cell is sure to be safe. Flag one that is sure to be a mine: {hold} it."),
        ),
        Question::SafestGuess => ("Choose a guess", Task::Guess.to_string()),
    };
    let more = match () {
        _ if has_a_landmark => " Look near the framed cell.",
        _ if quiz.question() == Question::SafeCell && !puzzle.is_a_storm => {
            " You may put flags as notes: they are not judged."
        }
        _ => "",
    };
    let title = if puzzle.title.is_empty() { title } else { &puzzle.title };
    (title, Mood::Plain, paragraphs(&[&puzzle.text, &(task + more)]))
}

fn why(puzzle: &PuzzleBoard) -> &'static str {
    let sight = puzzle.quiz.sight();
    if sight.proof().is_some() || sight.trial().is_some() {
        "Press Why for the proof."
    } else {
        "Its proof is too long to tell in steps, but Analyse, in the menu, shows the odds."
    }
}

fn odds(puzzle: &PuzzleBoard) -> TutorMessage {
    let safest = puzzle.quiz.answers().next();
    TutorMessage::Riskier { least_risk: safest.and_then(|cell| puzzle.quiz.sight().odds_of(cell)) }
}

fn right(puzzle: &PuzzleBoard) -> String {
    match puzzle.quiz.question() {
        Question::SafeCell => format!("The framed cell is sure to be safe. {}", why(puzzle)),
        Question::SureMine => format!("The framed cell is sure to be a mine. {}", why(puzzle)),
        Question::SafestGuess => odds(puzzle).to_string(),
    }
}

fn solution(puzzle: &PuzzleBoard) -> String {
    match puzzle.quiz.question() {
        Question::SafeCell => format!("Each ticked cell is safe. {}", why(puzzle)),
        Question::SureMine => format!("Each marked cell is a mine. {}", why(puzzle)),
        Question::SafestGuess => odds(puzzle).to_string(),
    }
}

fn wrong(puzzle: &PuzzleBoard, cell: Cell, answer: Answer) -> TutorMessage {
    let is_disproved = matches!(answer, Answer::Disproved(_));
    match puzzle.quiz.question() {
        Question::SafeCell => TutorMessage::Wrong { action: Move::Dig(cell), is_disproved },
        Question::SureMine => TutorMessage::Wrong { action: Move::Flag(cell), is_disproved },
        Question::SafestGuess => odds(puzzle),
    }
}

/// Unlike a lesson's, this proof may be too long to tell, and this cell far from any number.
fn explained(puzzle: &PuzzleBoard, cell: Cell, message: TutorMessage) -> String {
    let sight = puzzle.quiz.sight();
    let is_alone = sight.shape().neighbours(cell).all(|near| sight.number(near).is_none());
    match message {
        TutorMessage::Wrong { is_disproved: true, .. } => {
            format!("The framed cell is sure to be a mine. {}", why(puzzle))
        }
        TutorMessage::Wrong { .. } if is_alone => {
            "That was a guess. No number touches the framed cell, so it could be safe or a mine."
                .into()
        }
        _ => message.to_string(),
    }
}

/// For a reader with no picture. Nothing if there are no cells.
pub(super) fn named(lead: &str, cells: impl Iterator<Item = Cell>) -> String {
    let names: Vec<_> = cells.map(|cell| cell_name(cell).to_string()).collect();
    if names.is_empty() { String::new() } else { format!("{lead} {}.", names.join(", ")) }
}
