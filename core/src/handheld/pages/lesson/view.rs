//! A lesson's bar, its marks and its words.

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;

use super::exercise::Exercise;
use super::{Action, Mistake, Phase, Tutor, subject};
use crate::activity::mastery::RUN_TO_MASTER;
use crate::activity::profile::Profile;
use crate::activity::settings::Pointer;
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Card, Stage, why_button};
use crate::handheld::ui::{BAR, Button, Ui};
use crate::handheld::view::{Aim, Face, Rect, glyphs};
use crate::logic::rules::{Move, tile};
use crate::logic::solver::Role;
use crate::logic::teach::{Answer, Lesson};

pub(super) fn show(
    tutor: &Tutor,
    ui: &mut Ui<'_>,
    actions: &mut Actions<Action>,
    profile: &Profile,
) {
    let Some(exercise) = &tutor.exercise else {
        ui.back_button();
        return;
    };
    let mut stage = tutor.pane.stage(ui, subject(exercise, &tutor.phase, profile));
    if !stage.steps_bar(false) {
        bar(tutor, exercise, stage.ui, actions);
        marks(tutor, exercise, &mut stage);
    }
    if !stage.message() {
        card(tutor, exercise, &mut stage, actions, profile.settings().pointer);
    }
    stage.finish();
}

fn bar(tutor: &Tutor, exercise: &Exercise, ui: &mut Ui<'_>, actions: &mut Actions<Action>) {
    ui.back_button();
    for place in 0..RUN_TO_MASTER {
        let centre = Point::new(60 + 15 * i32::from(place), BAR.centre().y);
        ui.view.disc(centre, 5, if place < tutor.run { ui.theme.good } else { ui.theme.faint });
    }
    let area = Rect { left: 138, ..BAR };
    let go_on = |actions: &mut Actions<Action>, label| {
        actions.button(label, Action::NextPuzzle).keys(&[Key::Enter]).lit(true)
    };
    let buttons: &[Button] = match &tutor.phase {
        Phase::Making { .. } => &[],
        Phase::Idea => &[
            actions.button("Skip", Action::NextPuzzle),
            actions.button("Example", Action::ShowExample).keys(&[Key::Enter]).lit(true),
        ],
        Phase::Solving => {
            let mut mode =
                |label, on| actions.button(label, Action::FlagMode(on)).lit(tutor.flag_mode == on);
            ui.icon_button(Rect::new(180, BAR.top, 36, 28), mode("Dig", false), &glyphs::SPADE);
            ui.icon_button(Rect::new(217, BAR.top, 36, 28), mode("Flag", true), &glyphs::FLAG);
            let hint = actions.button("Hint", Action::Hint).keys(&[Key::Letter('h')]);
            ui.button(Rect { left: 260, ..BAR }, hint.enabled(exercise.goal().is_some()));
            &[]
        }
        Phase::Example if tutor.pane.help.has_proof() => &[why_button(), go_on(actions, "Try it")],
        Phase::Example => &[go_on(actions, "Try it")],
        Phase::Wrong(_) if tutor.pane.help.has_proof() => &[
            why_button().keys(&[Key::Letter('w'), Key::Enter]).lit(true),
            actions.button("Next", Action::NextPuzzle),
        ],
        Phase::Right if tutor.run == RUN_TO_MASTER && tutor.lesson.is_some() => {
            let next = Lesson::ALL.get(exercise.lesson() as usize + 1);
            let onward = actions
                .link("Next lesson", next.map_or(Route::Drill, |&lesson| Route::Lesson(lesson)));
            ui.button(Rect { right: 214, ..area }, actions.button("More", Action::NextPuzzle));
            let text = if next.is_some() { "Next lesson" } else { "Drill" };
            ui.button_showing(
                Rect { left: 218, ..area },
                onward.keys(&[Key::Enter]).lit(true),
                &text,
            );
            &[]
        }
        Phase::Right | Phase::Wrong(_) => &[go_on(actions, "Next")],
    };
    ui.button_row(area, 4, buttons);
}

fn marks(tutor: &Tutor, exercise: &Exercise, stage: &mut Stage<'_, '_>) {
    let (board, shape) = (&exercise.board, exercise.board.shape());
    for index in 0..shape.area() {
        let cell = shape.cell(index);
        if exercise.ticked.contains(index) && exercise.lesson() != Lesson::Guessing {
            stage.mark(cell, Role::Safe);
        }
        if let Phase::Wrong(mistake) = &tutor.phase
            && mistake.mines.contains(index)
            && board.tile(cell) == Some(tile::UNREVEALED)
        {
            stage.show_face(cell, Face::Mine);
        }
    }
    if let Some(number) = tutor.number_to_chord() {
        stage.mark(number, Role::Clue);
    }
    match &tutor.phase {
        Phase::Wrong(mistake) => stage.highlight(mistake.action.cell(), Aim::Over),
        Phase::Right if exercise.lesson() == Lesson::Guessing => {
            stage.highlight(tutor.pane.cursor, Aim::Over)
        }
        _ => {}
    }
}

fn card(
    tutor: &Tutor,
    exercise: &Exercise,
    stage: &mut Stage<'_, '_>,
    actions: &mut Actions<Action>,
    pointer: Pointer,
) {
    let (theme, lesson) = (stage.ui.theme, exercise.lesson());
    let is_guessing = lesson == Lesson::Guessing;
    let task = fmt::from_fn(|f| write_task(f, tutor, exercise, pointer));
    let least_risk = exercise.puzzle.safest().next().and_then(|cell| stage.odds_of(cell));
    let odds = fmt::from_fn(|f| {
        f.write_str("Each covered cell shows its chance of a mine. The lowest is ")?;
        least_risk.map_or(Ok(()), |risk| write!(f, "{risk}."))
    });
    let praise = fmt::from_fn(|f| {
        if is_guessing {
            write!(f, "{odds}\n\n")?;
        }
        if tutor.lesson.is_none() {
            write!(f, "The technique was {}.", lesson.title())
        } else if exercise.was_helped {
            f.write_str("With a hint, it does not add to your run.")
        } else {
            write!(f, "{} in a row, of the five you need.", tutor.run)
        }
    });
    let mut button = None;
    let (title, colour, text): (_, _, &dyn Display) = match &tutor.phase {
        Phase::Making { .. } => ("", theme.accent, &"Making a puzzle"),
        Phase::Idea => (lesson.title(), theme.accent, &lesson.idea()),
        Phase::Example if is_guessing => (lesson.title(), theme.accent, &odds),
        Phase::Example => (
            lesson.title(),
            theme.accent,
            &"That is the whole proof. Why goes through it again. Now try one yourself.",
        ),
        Phase::Solving => (tutor.lesson.map_or("Drill", Lesson::title), theme.accent, &task),
        Phase::Right if tutor.run == RUN_TO_MASTER && tutor.lesson.is_some() => {
            button = Some(actions.button("Play", Action::PlayARealBoard));
            (
                "Mastered",
                theme.good,
                &"Five in a row. Now use it: play a real board that needs this kind of thinking.",
            )
        }
        Phase::Right => ("Right", theme.good, &praise),
        Phase::Wrong(_) if is_guessing => ("Not the safest", theme.bad, &odds),
        Phase::Wrong(mistake) => ("Not quite", theme.bad, &what_was_wrong(mistake)),
    };
    stage.card(&Card { button, ..Card::message(title, colour, text) });
}

fn what_was_wrong(mistake: &Mistake) -> &'static str {
    match (mistake.answer, mistake.action) {
        (Answer::Disproved(_), Move::Flag(_)) => {
            "The framed cell is sure to be safe, so it takes no flag. Why shows the proof."
        }
        (Answer::Disproved(_), _) => "The framed cell is sure to be a mine. Why shows the proof.",
        (_, Move::Flag(_)) => {
            "That was a guess. The mines shown fit every number too, and they leave the framed cell safe."
        }
        _ => {
            "That was a guess. The mines shown fit every number too, and one is on the framed cell."
        }
    }
}

fn write_task(
    f: &mut fmt::Formatter<'_>,
    tutor: &Tutor,
    exercise: &Exercise,
    pointer: Pointer,
) -> fmt::Result {
    f.write_str(match tutor.lesson {
        _ if exercise.lesson() == Lesson::Guessing => "Nothing is sure. Dig the cell that is least likely to be a mine.",
        _ if tutor.number_to_chord().is_some() => "The lit number has all its flags. Tap the number: that is a chord, and digs all its other cells.",
        Some(Lesson::AllMines) if pointer == Pointer::Mouse => "Flag each sure mine: click it with the right button.",
        Some(Lesson::AllMines) => "Flag each sure mine: rest on the cell until a flag shows, then lift.",
        Some(Lesson::AllSafe) => "Find a number that has all its flags. Tap each of its other cells to dig it.",
        _ => "Dig what is safe, and flag what is sure. Leave the rest.",
    })?;
    f.write_str("\n")?;
    let mines_left = exercise.board.layout().size().mines() as usize - exercise.board.flags();
    let needs_the_count =
        tutor.lesson.is_none_or(|lesson| matches!(lesson, Lesson::Counting | Lesson::Guessing));
    let counts = [
        ("To dig", exercise.digs_left().count()),
        ("To flag", exercise.flags_left().count()),
        ("Mines left", if needs_the_count { mines_left } else { 0 }),
    ];
    for (name, count) in counts {
        if count > 0 || (name == "Mines left" && needs_the_count) {
            write!(f, "\n{name}: {count}")?;
        }
    }
    Ok(())
}
