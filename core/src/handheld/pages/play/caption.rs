//! What the caption says during a game, and after it.

use core::fmt::{self, Display};

use crate::activity::game::Score;
use crate::activity::{PlayMessage, PlayStatus, Tip, words};
use crate::handheld::pane::{Caption, Figure, Stage, Weight, figure};
use crate::handheld::shell::Shell;
use crate::handheld::view::Command;
use crate::logic::rules::State;

pub(super) fn info(stage: &mut Stage<'_, '_>, status: &PlayStatus<'_>, explain: Command) {
    let (shape, mines) = (words::shape(status.size), status.size.mines());
    let deal = status.grade.map_or(words::deal_name(status.deal), words::grade_name);
    let best = status.best_time_ms.map(words::precise_time);
    let mut figures = heapless::Vec::<Figure<'_>, 4>::from_array([
        figure("Board", "", &shape),
        figure("Mines", "Mines ", &mines),
        figure(if status.grade.is_some() { "Grade" } else { "Deal" }, "", &deal),
    ]);
    if let Some(number) = &status.number {
        figures.push(figure("No.", "No. ", number)).ok();
    } else if let Some(best) = &best {
        figures.push(figure("Best", "Best ", best)).ok();
    }
    let odds = stage.aimed_odds();
    let text: &dyn Display = match (&odds, status.message) {
        (Some(odds), _) => odds,
        (_, PlayMessage::Tip(Tip::FlagMode | Tip::Controls(_))) if stage.is_zoomed() => {
            &"Drag the board, or tap the map. A pale number touches cells out of view."
        }
        _ => &status.message,
    };
    stage.caption(&Caption {
        weight: Weight::Quiet,
        title: words::size_name(status.size),
        colour: stage.ui.theme.accent,
        figures: &figures,
        text,
        explain: Some(explain),
        button: None,
        second_button: None,
    });
}

pub(super) fn result(
    stage: &mut Stage<'_, '_>,
    status: &PlayStatus<'_>,
    score: Score,
    explain: Command,
) {
    let (theme, won) = (stage.ui.theme, status.state == State::Won);
    let (solved, whole) = (score.measures.solved_bbbv, score.measures.bbbv);
    let bbbv =
        fmt::from_fn(|f| if won { write!(f, "{whole}") } else { write!(f, "{solved}/{whole}") });
    let (time, speed) = (words::precise_time(score.time_ms), words::speed(score.speed));
    let efficiency = format_args!("{}%", score.efficiency);
    let figures = [
        figure("Time", "", &time),
        figure("3BV", "3BV ", &bbbv),
        figure("3BV/s", "3BV/s ", &speed),
        figure("Efficiency", "Eff. ", &efficiency),
    ];
    stage.caption(&Caption {
        weight: Weight::Result,
        title: status.message.title(),
        colour: if won { theme.good } else { theme.bad },
        figures: &figures,
        text: &status.message,
        explain: Some(explain),
        button: None,
        second_button: None,
    });
}

/// Says what the words on the caption mean.
pub(super) fn explain(status: &PlayStatus<'_>, shell: &mut Shell) {
    if status.state.is_over() {
        shell.tell(&words::BBBV_MEANING);
    } else {
        shell.tell(&words::deal_explained(status.deal, status.grade));
    }
}
