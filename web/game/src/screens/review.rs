//! The screen of a review.

use mines_core::Heap;
use mines_core::activity::game::Record;
use mines_core::activity::{
    Coach, CoachAction, CoachMessage, CoachStatus, HelpAction, Offer, Percent, Profile, words,
};
use mines_core::review::{Kind, Review};
use mines_core::rules::{Cell, State};
use serde::Serialize;
use tsify::Tsify;

use super::{help, sight};
use crate::screen::{Buttons, Command, Mood, Place, Screen, offered_if};

/// A review's screen, with its scrub bar and its findings.
#[derive(Serialize, Tsify)]
pub struct ReviewScreen {
    /// The board, the words and the buttons.
    pub screen: Screen,
    /// The moves that have been made.
    pub step: usize,
    /// All the moves.
    pub steps: usize,
    /// The move and the clock, in words.
    pub place: String,
    /// The clock alone.
    pub clock: String,
    /// Whether it stands at a finding, where a tap tries the move again.
    pub is_at_a_finding: bool,
    /// In the order of the game.
    pub findings: Vec<Entry>,
}

/// One line in the list of findings.
#[derive(Serialize, Tsify)]
pub struct Entry {
    /// The moves that were made before it.
    pub step: usize,
    /// The time on the clock.
    pub time: String,
    /// What was found.
    pub name: &'static str,
    /// What the name means, if it does not say so itself.
    pub gloss: &'static str,
    /// Whether logic had a better move.
    pub is_a_mistake: bool,
}

pub fn review(
    coach: &Coach<Heap>,
    record: &Record<Heap>,
    profile: &Profile<Heap>,
) -> Option<ReviewScreen> {
    let scene = coach.scene(profile)?;
    let (sight, status) = (scene.board?, &scene.status);
    let stop = if let CoachMessage::Stop(stop) = status.message { Some(stop) } else { None };
    let at = stop.map(|stop| stop.action).or(status.latest).map(|action| action.cell());
    let mut picture = sight::picture(&sight, at);
    if sight.step().is_none() && sight.exploded().is_none() {
        picture.rings.extend(at.map(|cell| cell.y * picture.width + cell.x));
    }

    let mut screen = match (status.message, stop) {
        (_, Some(stop)) => {
            let is_right = matches!(stop.attempt, Some((_, Percent(0))));
            let (title, mood) = match stop.attempt {
                None => ("Try this move again", Mood::Plain),
                Some(_) if is_right => ("Found it", Mood::Good),
                Some(_) if stop.has_a_safe_cell() => ("Not that one", Mood::Bad),
                Some(_) => ("Your try", Mood::Plain),
            };
            let mut screen = Screen::new(picture, title, mood, stop.to_string());
            screen.lesson =
                stop.technique().filter(|_| is_right).map_or("", |lesson| lesson.name());
            screen
        }
        (CoachMessage::Moves(Some(verdict)), _) => {
            Screen::new(picture, "Boom", Mood::Bad, verdict.to_string())
        }
        _ => Screen::new(picture, &headline(record, status), Mood::Plain, summary(status.review)),
    };
    if matches!(status.message, CoachMessage::Stop(_) | CoachMessage::Moves(Some(_))) {
        screen.speak(&status.message.with_names());
    }
    screen.advise(&sight);

    let findings = status.review.map_or_else(Vec::new, |review| findings(review, record));
    let offers = |action| coach.offers(action, profile);
    let of_the_help = help::own_buttons(&sight, &|help| offers(CoachAction::Help(help)));
    screen.buttons = of_the_help.unwrap_or_else(|| buttons(status, &findings, &offers)).0;
    let clock = words::clock(status.time_ms).to_string();
    Some(ReviewScreen {
        screen,
        step: status.step,
        steps: status.steps,
        place: format!("Move {} of {}, {clock}. {}", status.step, status.steps, status.remark),
        clock,
        is_at_a_finding: stop.is_some(),
        findings,
    })
}

fn headline(record: &Record<Heap>, status: &CoachStatus<'_, Heap>) -> String {
    let time = words::precise_time(record.progress().elapsed_ms);
    match status.review.map(Review::state) {
        Some(State::Won) => format!("Won in {time}"),
        Some(State::Lost) => format!("Lost after {time}"),
        Some(_) => format!("Left after {time}"),
        None => "Not judged".into(),
    }
}

/// The list below it has each finding, so this only sums them up.
fn summary(review: Option<&Review<Heap>>) -> String {
    let Some(review) = review else { return CoachMessage::<Heap>::Unjudged.to_string() };
    if review.survival() < 1.0 {
        let chance = Percent::of(review.survival());
        format!("The chance of surviving every guess in this game was {chance}.")
    } else if review.count(Kind::Mine) + review.count(Kind::NotJudged) == 0 {
        "Every dig was sure to be safe.".into()
    } else {
        String::new()
    }
}

fn findings(review: &Review<Heap>, record: &Record<Heap>) -> Vec<Entry> {
    let moves = record.moves().skip(record.setup().prelude as usize).enumerate();
    let entry = |(step, (time_ms, _))| {
        let kind = review.mark(step)?;
        let gloss = match kind {
            Kind::ForcedGuess => "No cell was sure to be safe.",
            Kind::UnavoidableGuess => "No later dig could have settled it.",
            Kind::LongThink => "One of the game's longest pauses.",
            _ => "",
        };
        let (name, is_a_mistake) = match kind {
            Kind::Mine => ("Dug a sure mine", true),
            Kind::NeedlessGuess => ("Needless guess", true),
            Kind::WrongFlag => ("Wrong flag", true),
            Kind::ForcedGuess => ("Forced guess", false),
            Kind::UnavoidableGuess => ("Unavoidable guess", false),
            Kind::LongThink => ("Long think", false),
            _ => ("Not judged", false),
        };
        Some(Entry { step, time: words::clock(time_ms).to_string(), name, gloss, is_a_mistake })
    };
    moves.filter_map(entry).collect()
}

fn buttons(
    status: &CoachStatus<'_, Heap>,
    findings: &[Entry],
    offers: &dyn Fn(CoachAction) -> Offer,
) -> Buttons {
    use Place::{Main, Menu, Side, Tool};
    let mut buttons = Buttons::default();
    let mut add = |place, label, command, offer| buttons.add(place, label, command, offer);
    let help = |action| offers(CoachAction::Help(action));
    add(Tool, "Step back", Command::StepBack, offers(CoachAction::StepBack));
    add(Tool, "Play", Command::PlayOrPause, Offer::Enabled);
    add(Tool, "Step", Command::StepOn, offers(CoachAction::StepOn));
    if let CoachMessage::Stop(stop) = status.message {
        let is_open = stop.has_a_safe_cell() && !matches!(stop.attempt, Some((_, Percent(0))));
        let has_more = findings.iter().any(|entry| entry.step > status.step);
        let label = if is_open { "Show the answer" } else { "Why" };
        add(
            if is_open { Main } else { Side },
            label,
            Command::ShowAnswer,
            offers(CoachAction::Explain),
        );
        add(Main, "Next finding", Command::NextFinding, offered_if(has_more));
        add(
            if has_more { Menu } else { Main },
            "Play on from here",
            Command::PlayOn,
            offers(CoachAction::PlayOn),
        );
        add(Menu, "All findings", Command::CloseFinding, offers(CoachAction::Close));
    } else {
        let has_more = findings.iter().any(|entry| entry.step >= status.step);
        add(Main, "Why", Command::Why, help(HelpAction::Why));
        add(Main, "Next finding", Command::NextFinding, offered_if(has_more));
        add(Menu, "Hint", Command::Hint, help(HelpAction::Hint(Cell::default())));
        add(Menu, "Odds", Command::Odds, help(HelpAction::Odds));
        add(Menu, "Play on from here", Command::PlayOn, offers(CoachAction::PlayOn));
    }
    add(Menu, "Analyse", Command::Analyse, Offer::Enabled);
    add(Menu, "Share this board", Command::Share, Offer::Enabled);
    buttons
}
