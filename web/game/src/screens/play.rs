//! The screen of a game.

use mines_core::Heap;
use mines_core::activity::game::Score;
use mines_core::activity::settings::Pointer;
use mines_core::activity::{
    HelpAction, Offer, Phase, Play, PlayAction, PlayMessage, PlayStatus, Praise, Profile, Sight,
    Tip, words,
};
use mines_core::deal::Deal;
use mines_core::rules::{Cell, State};
use mines_formats::daily::Day;
use serde::Serialize;
use tsify::Tsify;

use super::{help, sight};
use crate::picture::BoardState;
use crate::screen::{Buttons, Command, Mood, Place, Screen, offered_if};

const WHILE_DEALING: &str = "If none is found, you choose what to do.";

/// A game's screen, with its counters.
#[derive(Serialize, Tsify)]
pub struct PlayScreen {
    /// The board, the words and the buttons.
    pub screen: Screen,
    /// The name of the size.
    pub size: &'static str,
    /// The board's measures, its deal or grade, and its number or its record.
    pub about: String,
    /// What the deal or the grade means.
    pub deal_meaning: String,
    /// The mine total less the flags; nothing in a pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mines_left: Option<i32>,
    /// While a board is being found, the share of the work limit that is used up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealt_percent: Option<u32>,
    /// Once a daily board is over, the link to its result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// Whether the clock runs.
    pub is_running: bool,
    /// The clicks so far, for a player who has asked for them.
    pub counters: Vec<Figure>,
    /// Of a finished game.
    pub figures: Vec<Figure>,
    /// What the figures mean.
    pub figures_meaning: &'static str,
}

/// One measure of a game.
#[derive(Serialize, Tsify)]
pub struct Figure {
    /// Such as `Time`.
    pub name: &'static str,
    /// As it is shown.
    pub value: String,
}

/// `None` if there is no game. `at` is the cell to keep in view.
pub fn play(
    play: &Play<Heap>,
    profile: &Profile<Heap>,
    pointer: Pointer,
    at: Option<Cell>,
) -> Option<PlayScreen> {
    let scene = play.scene(profile)?;
    let (status, sight) = (&scene.status, scene.board.as_ref());
    let picture = match sight {
        Some(sight) => sight::picture(sight, at),
        None if status.phase == Phase::Paused => {
            sight::hidden(status.size.shape(), BoardState::Paused)
        }
        None => sight::hidden(status.size.shape(), BoardState::Ready),
    };
    let (title, mood, text) = words_of(status, pointer);
    let mut screen = Screen::new(picture, title, mood, text);
    if let PlayMessage::Lost(Some(verdict)) = status.message {
        screen.rest_on(verdict.technique);
        screen.speak(&format_args!("{}. {verdict}", words::cell_name(verdict.cell)));
    }
    if let (PlayMessage::Won(_), Some(score)) = (status.message, status.score) {
        let praise = screen.text.clone();
        screen.speak(&format_args!("{}. {praise}", words::precise_time(score.time_ms)));
    }
    sight.inspect(|sight| screen.advise(sight));
    let offers = |action| play.offers(action, profile);
    let of_the_help =
        sight.and_then(|sight| help::own_buttons(sight, &|help| offers(PlayAction::Help(help))));
    let shows_a_step = of_the_help.is_some();
    screen.buttons = of_the_help.unwrap_or_else(|| buttons(status, sight, profile, &offers)).0;
    if shows_a_step {
        let mut pause = Buttons(screen.buttons);
        pause.add(Place::Tool, "Pause", Command::Pause, offers(PlayAction::Pause));
        screen.buttons = pause.0;
    }
    let score = status.score.filter(|_| !shows_a_step);
    let day = day(status);
    Some(PlayScreen {
        screen,
        size: if day.is_some() { "Daily" } else { words::size_name(status.size) },
        daily: day.filter(|_| status.state.is_over()).map(Day::link),
        about: about(status),
        deal_meaning: words::deal_explained(status.deal, status.grade).to_string(),
        mines_left: sight
            .map(|sight| if status.state == State::Won { 0 } else { sight.mines_left() }),
        dealt_percent: match status.phase {
            Phase::Dealing { percent } => Some(percent),
            _ => None,
        },
        is_running: play.clock_runs(profile),
        counters: Vec::new(),
        figures: score.map_or_else(Vec::new, |score| figures(score, status.state)),
        figures_meaning: words::BBBV_MEANING,
    })
}

fn day(status: &PlayStatus<'_>) -> Option<Day> {
    Day::of_game(status.size, status.number?)
}

fn words_of(status: &PlayStatus<'_>, pointer: Pointer) -> (&'static str, Mood, String) {
    let (title, mood) = match status.message {
        _ if matches!(status.phase, Phase::Dealing { .. }) => {
            return (words::FINDING_A_BOARD, Mood::Plain, WHILE_DEALING.into());
        }
        PlayMessage::Tip(Tip::Controls(_)) => return ("", Mood::Quiet, controls(status, pointer)),
        PlayMessage::Tip(_) => ("", Mood::Quiet),
        PlayMessage::Won(Praise::Numbered) if day(status).is_some() => {
            return ("You win", Mood::Good, "You have cleared the daily board.".into());
        }
        PlayMessage::Won(_) => ("You win", Mood::Good),
        PlayMessage::Lost(_) | PlayMessage::Avoidable => ("Boom", Mood::Bad),
        PlayMessage::Paused { .. } | PlayMessage::NoDeal(_) => {
            (status.message.title(), Mood::Plain)
        }
    };
    (title, mood, status.message.to_string())
}

/// Until a size has a record, the tip also says what the game is, and what a chord is.
fn controls(status: &PlayStatus<'_>, pointer: Pointer) -> String {
    let (tap, flag) =
        if pointer == Pointer::Mouse { ("click", "Right-click") } else { ("tap", "Hold") };
    match (status.best_time_ms, status.state) {
        (Some(_), _) => Tip::Controls(pointer).to_string(),
        (_, State::Ready) => format!("Open every cell that has no mine. To start, {tap} any cell."),
        _ => format!(
            "A number counts the mines that touch it. {flag} to flag a mine. Once a number has all its flags, {tap} it to dig the rest: that is a chord."
        ),
    }
}

fn about(status: &PlayStatus<'_>) -> String {
    let deal = status.grade.map_or(words::deal_name(status.deal), words::grade_name);
    let about = format!("{} · {deal}", words::board(status.size));
    match (status.number, status.best_time_ms) {
        (Some(number), _) => format!("{about} · No. {number}"),
        (_, Some(best)) => format!("{about} · Best {}", words::precise_time(best)),
        _ => about,
    }
}

fn figures(score: Score, state: State) -> Vec<Figure> {
    let (solved, whole) = (score.measures.solved_bbbv, score.measures.bbbv);
    let bbbv = if state == State::Won { whole.to_string() } else { format!("{solved}/{whole}") };
    vec![
        Figure { name: "Time", value: words::precise_time(score.time_ms).to_string() },
        Figure { name: "3BV", value: bbbv },
        Figure { name: "3BV/s", value: words::speed(score.speed).to_string() },
        Figure { name: "Efficiency", value: format!("{}%", score.efficiency) },
    ]
}

fn buttons(
    status: &PlayStatus<'_>,
    sight: Option<&Sight<'_, Heap>>,
    profile: &Profile<Heap>,
    offers: &dyn Fn(PlayAction) -> Offer,
) -> Buttons {
    use Place::{Main, Menu, Side, Tool};
    let mut buttons = Buttons::default();
    let mut add = |place, label, command, offer| buttons.add(place, label, command, offer);
    let help = |action| offers(PlayAction::Help(action));
    let is_over = status.state.is_over();
    let can_be_reviewed = offered_if(is_over && Play::can_be_reviewed(profile));

    // The way back to a game that a dig would lose takes the place of rarer buttons.
    let is_at_a_fork = profile.dig_would_forfeit() && status.phase == Phase::Live;
    let rare = if is_at_a_fork { Menu } else { Side };
    add(Side, "Back to your game", Command::BackToGame, offered_if(is_at_a_fork));
    add(rare, "Flag", Command::FlagMode, offers(PlayAction::FlagMode(true)));
    add(Side, "Hint", Command::Hint, help(HelpAction::Hint(Cell::default())));
    add(rare, "Odds", Command::Odds, help(HelpAction::Odds));
    if status.state == State::Playing {
        add(Menu, "Try it in pencil", Command::TryIt, help(HelpAction::TryIt));
    }
    add(Side, "Cancel", Command::CancelDeal, offers(PlayAction::CancelDeal));
    add(Tool, "Pause", Command::Pause, offers(PlayAction::Pause));
    add(Main, "Resume", Command::Pause, offers(PlayAction::Resume));
    if let Some(deal) = status.phase.other_deal() {
        let label = if deal == Deal::NoGuess { "Any grade" } else { "Safe start" };
        add(Main, label, Command::DealInstead, offers(PlayAction::DealInstead(deal)));
    }
    if status.message == PlayMessage::Avoidable {
        add(Main, "Find the mistake", Command::FindMistake, can_be_reviewed);
    }
    let has_a_result = is_over && day(status).is_some();
    add(Main, "Your result", Command::DailyResult, offered_if(has_a_result));
    let next = if is_over && !has_a_result { Main } else { Menu };
    add(next, "New game", Command::NewGame, offers(PlayAction::Again));
    add(if is_over { Side } else { Main }, "Why", Command::Why, help(HelpAction::Why));
    add(Menu, "Show the answer", Command::ShowAnswer, offers(PlayAction::ShowAnswer));
    add(
        if status.state == State::Won { Side } else { Menu },
        "Review",
        Command::Review,
        can_be_reviewed,
    );
    add(Menu, "Take back", Command::TakeBack, offers(PlayAction::TakeBack));
    add(Menu, "Retry", Command::Retry, offers(PlayAction::Retry));
    let shows_numbers = sight.is_some() && status.state != State::Ready;
    add(Menu, "Analyse", Command::Analyse, offered_if(shows_numbers));
    let has_a_board =
        status.state != State::Ready || status.number.is_some() || status.deal.is_none();
    add(Menu, "Share this board", Command::Share, offered_if(sight.is_some() && has_a_board));
    buttons
}
