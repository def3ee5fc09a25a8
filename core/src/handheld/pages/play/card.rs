//! What the card says during a game, and after it.

use core::fmt::{self, Display};

use crate::activity::game::{Game, Origin, Score};
use crate::activity::profile::Profile;
use crate::activity::settings::Pointer;
use crate::activity::stats::Tally;
use crate::handheld::pane::{Card, Fact, Stage, Weight, fact};
use crate::handheld::shell::Shell;
use crate::handheld::ui::format;
use crate::handheld::view::Command;
use crate::logic::memory::Fixed;
use crate::logic::review::Finding;
use crate::logic::rules::State;
use crate::logic::solver::FirstDig;

const PRACTICE: &str = "Practice: this game does not count.";

pub(super) fn info(
    stage: &mut Stage<'_, '_>,
    game: &Game<Fixed>,
    profile: &Profile,
    odds_shown: bool,
    explain: Command,
) {
    let setup = game.setup();
    let (shape, mines) = (format::shape(setup.size), setup.size.mines());
    let deal = setup.grade.map_or(format::deal_name(setup.origin.deal()), format::grade_name);
    let number = setup.seed as u32;
    let best = profile.stats().of(setup).best_times_ms().next().map(format::precise_time);
    let mut facts = heapless::Vec::<Fact<'_>, 4>::from_array([
        fact("Board", "", &shape),
        fact("Mines", "Mines ", &mines),
        fact(if setup.grade.is_some() { "Grade" } else { "Deal" }, "", &deal),
    ]);
    if matches!(setup.origin, Origin::Numbered(_)) {
        facts.push(fact("No.", "No. ", &number)).ok();
    } else if let Some(best) = &best {
        facts.push(fact("Best", "Best ", best)).ok();
    }
    let (odds, advice) = (stage.aimed_odds(), advice(game, profile, odds_shown, stage.is_zoomed()));
    let text = odds.as_ref().map_or(&advice as &dyn Display, |odds| odds);
    let (title, colour) = (format::size_name(setup.size), stage.ui.theme.accent);
    stage.card(&Card {
        weight: Weight::Quiet,
        title,
        colour,
        facts: &facts,
        text,
        explain: Some(explain),
        button: None,
    });
}

fn advice(
    game: &Game<Fixed>,
    profile: &Profile,
    odds_shown: bool,
    is_zoomed: bool,
) -> &'static str {
    let progress = game.record.progress;
    match game.record.knowledge(&game.board).first_dig {
        FirstDig::SafeAnywhere if odds_shown => "The first dig is safe. Odds show after it.",
        FirstDig::SafeAt(_) if odds_shown => "The marked cell is safe. Odds show after it.",
        FirstDig::SafeAt(_) => "Start at the marked cell.",
        _ if game.setup().practice => PRACTICE,
        _ if is_zoomed && !progress.assisted => {
            "Drag the board, or tap the map. A pale number touches cells out of view."
        }
        _ if progress.assisted => "Assisted: this game sets no record.",
        _ if progress.flag_mode => "Tap to flag. Tap a number to chord.",
        _ if profile.settings().pointer == Pointer::Mouse => {
            "Click to dig. Right-click to flag. Click a number to chord."
        }
        _ => "Tap to dig. Hold to flag. Tap a number to chord.",
    }
}

pub(super) fn result(
    stage: &mut Stage<'_, '_>,
    game: &Game<Fixed>,
    score: Score,
    profile: &Profile,
    verdict: Option<&Finding>,
    explain: Command,
) {
    let (theme, won) = (stage.ui.theme, game.state() == State::Won);
    let (solved, whole) = (score.measures.solved_bbbv, score.measures.bbbv);
    let bbbv =
        fmt::from_fn(|f| if won { write!(f, "{whole}") } else { write!(f, "{solved}/{whole}") });
    let (time, speed) = (format::precise_time(score.time_ms), format::speed(score.speed));
    let efficiency = format_args!("{}%", score.efficiency);
    let facts = [
        fact("Time", "", &time),
        fact("3BV", "3BV ", &bbbv),
        fact("3BV/s", "3BV/s ", &speed),
        fact("Efficiency", "Eff. ", &efficiency),
    ];
    let praise = fmt::from_fn(|f| praise(f, game, score, &profile.stats().of(game.setup())));
    let (title, colour, text): (_, _, &dyn Display) = match &verdict {
        _ if won => ("YOU WIN", theme.good, &praise),
        Some(verdict) => ("BOOM", theme.bad, verdict),
        None => ("BOOM", theme.bad, &""),
    };
    stage.card(&Card {
        weight: Weight::Result,
        title,
        colour,
        facts: &facts,
        text,
        explain: Some(explain),
        button: None,
    });
}

/// Says what the words on the card mean.
pub(super) fn explain(game: &Game<Fixed>, shell: &mut Shell) {
    if game.state().is_over() {
        shell.tell(&"3BV is the fewest taps that clear the board. Efficiency is 3BV for every 100 taps that you made.");
    } else if let Some(grade) = game.setup().grade {
        shell.tell(&format_args!("The grade is {grade}. {}", format::grade_meaning(Some(grade))));
    } else {
        let deal = game.setup().origin.deal();
        shell.tell(&format_args!(
            "The deal is {}. {}",
            format::deal_name(deal),
            format::deal_meaning(deal)
        ));
    }
}

fn why_no_record(game: &Game<Fixed>) -> &'static str {
    if game.setup().practice {
        PRACTICE
    } else if game.record.progress.assisted {
        "Assisted, so it sets no record."
    } else if matches!(game.setup().origin, Origin::Numbered(_)) {
        "A numbered game sets no record."
    } else {
        "This board sets no record."
    }
}

fn praise(
    f: &mut fmt::Formatter<'_>,
    game: &Game<Fixed>,
    score: Score,
    tally: &Tally,
) -> fmt::Result {
    if !game.can_set_records() {
        return f.write_str(why_no_record(game));
    }
    let best_time = tally.best_times_ms().next() == Some(score.time_ms);
    let best_speed = score.speed.is_some() && tally.best_speed() == score.speed;
    f.write_str(match (best_time, best_speed) {
        (true, true) => "New best time and 3BV/s!",
        (true, false) => "New best time!",
        (false, true) => "New best 3BV/s!",
        (false, false) => "Well swept.",
    })?;
    match tally.streak {
        ..=1 => Ok(()),
        streak if streak == tally.best_streak => write!(f, " Best streak: {streak}."),
        streak => write!(f, " Streak: {streak}."),
    }
}
