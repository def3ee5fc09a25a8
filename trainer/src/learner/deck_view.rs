//! The deck's list, and the words for a card.

use serde::Serialize;

use super::deck::{Card, REVIEWS_A_DAY};
use super::{Claim, Learner, Posed, Standing};
use crate::counted;

const MOST_LISTED: usize = 200;

/// The deck's page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct DeckView {
    /// How it stands.
    pub text: String,
    /// In the order that they come up.
    pub cards: Vec<CardView>,
    /// Answered ones too.
    pub claims: Vec<Claim>,
}

/// One card of the list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct CardView {
    /// Its name.
    pub card: String,
    /// As it was last shown.
    pub puzzle: Posed,
    /// The mistake and its technique.
    pub title: String,
    /// When it comes up.
    pub when: String,
    /// Whether today's rounds have it.
    pub is_due: bool,
    /// The key of its game.
    pub game: Option<String>,
    /// The mistake's place among that game's clicks.
    pub click: Option<u32>,
}

impl Standing<'_> {
    /// The deck's page.
    pub fn deck(&self) -> DeckView {
        let due = self.due().len();
        let view = |(place, card): (usize, Card<'_>)| {
            let (game, click) = card.id.rsplit_once('-').unzip();
            CardView {
                card: card.id.into(),
                puzzle: card.puzzle.clone(),
                title: format!("{} · {}", words(card.fault).0, card.puzzle.technique().title()),
                when: match card.days_to_go {
                    0 if place < due => "Due now".into(),
                    0 => "Waiting its turn".into(),
                    1 => "Tomorrow".into(),
                    days => format!("In {days} days"),
                },
                is_due: place < due,
                game: game.map(String::from),
                click: click.and_then(|click| click.parse().ok()),
            }
        };
        let cards = self.cards().into_iter().enumerate().take(MOST_LISTED).map(view).collect();
        DeckView { text: self.deck_text(), cards, claims: self.learner.games.claims() }
    }

    pub(super) fn deck_text(&self) -> String {
        let (cards, due) = (self.cards(), self.due().len());
        let Some(first) = cards.first() else {
            return match self.learner.deck.retired() {
                0 => "When a game has a move that logic could have bettered, that position is \
                      kept here, and comes back until you know it."
                    .into(),
                count => {
                    format!("None left: you have learnt {} for good.", counted(count, "mistake"))
                }
            };
        };
        let all = counted(cards.len(), "position");
        match (due, first.days_to_go) {
            (0, 0) => format!("{all}. You have done today's {REVIEWS_A_DAY}; more come tomorrow."),
            (0, days) => format!("{all}. The next is due {}.", in_days(days)),
            _ => format!("{all}, {due} due today."),
        }
    }
}

fn in_days(days: i64) -> String {
    if days <= 1 { "tomorrow".into() } else { format!("in {days} days") }
}

/// For a card that has just been answered.
pub(super) fn comes_back(learner: &Learner, id: &str, now: i64) -> String {
    match learner.deck.cards(std::iter::empty(), now).iter().find(|card| card.id == id) {
        Some(card) if card.is_known => {
            format!("You know this one. A new one like it comes {}.", in_days(card.days_to_go))
        }
        Some(card) => format!("It comes back {}.", in_days(card.days_to_go)),
        None => "It leaves your deck.".into(),
    }
}

/// What happened in the game, without where.
pub(super) fn story(fault: &str) -> String {
    format!("This is from a game of yours, turned or mirrored. {}", words(fault).1)
}

fn words(fault: &str) -> (&'static str, &'static str) {
    match fault {
        "needless-guess" => ("Needless guess", "You guessed, but there was no need to."),
        "mine" => ("Dug a mine", "You dug a cell that the numbers showed to be a mine."),
        "wrong-flag" => ("Wrong flag", "You put a flag on a safe cell."),
        "fatal-chord" => ("Fatal chord", "You opened around a number, trusting a wrong flag."),
        "risky-guess" => ("Risky guess", "You had to guess, but another cell was safer."),
        _ => ("Mistake", "You made a mistake in it."),
    }
}
