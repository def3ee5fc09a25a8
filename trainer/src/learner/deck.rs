//! The schedule of the cards that have been answered, by FSRS.
//!
//! A card's answers are ordered by their `turn` and not by their dates, which a clock may upset.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, TimeDelta};
use rs_fsrs::{FSRS, Parameters, Rating};
use serde::{Deserialize, Serialize};

use super::lines::Attempt;
use super::study::Slip;
use super::{DAY, HOUR, Posed, days};

pub const REVIEWS_A_DAY: usize = 20;
/// Less than a day, so that one who trains each evening need not start later each time.
const CAP_LASTS: i64 = 20 * HOUR;
/// The days that a card must be expected to last, to be known and to leave the deck.
const KNOWN_DAYS: f32 = 7.0;
const RETIRED_DAYS: f32 = 180.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    answered: BTreeMap<String, Answered>,
    retired: BTreeSet<String>,
    /// The last word on each, with its turn.
    dropped: BTreeMap<String, (u32, bool)>,
    /// The times of the last answers.
    latest: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Answered {
    /// As it was last shown. So the card outlasts its game, and a fresh position that was missed
    /// is the one that comes back.
    puzzle: Posed,
    fault: String,
    was_replaced: bool,
    /// Each turn, time and whether it was solved.
    answers: Vec<(u32, i64, bool)>,
    interval_days: i64,
    stability: f32,
}

/// A card in the deck, answered before or not.
#[derive(Clone, Copy, Debug)]
pub struct Card<'a> {
    pub id: &'a str,
    pub puzzle: &'a Posed,
    pub fault: &'a str,
    /// The number of the next answer, from 0.
    pub turn: u32,
    /// 0 if it is due.
    pub days_to_go: i64,
    /// A fresh position takes its place.
    pub is_known: bool,
    /// Its position is no longer the one from the game.
    pub was_replaced: bool,
    pub was_missed: bool,
}

impl Deck {
    /// Whether that turn of the card has had its answer, as on another device.
    pub fn has_had(&self, attempt: &Attempt) -> bool {
        let Some((id, turn)) = attempt.card.as_ref().zip(attempt.turn) else { return false };
        let has_turn = |card: &Answered| card.answers.iter().any(|answer| answer.0 == turn);
        self.retired.contains(id) || self.answered.get(id).is_some_and(has_turn)
    }

    pub fn add(&mut self, attempt: &Attempt, time: i64) {
        let Some(id) = attempt.card.as_ref().filter(|id| !self.retired.contains(*id)) else {
            return;
        };
        self.latest.push(time);
        self.latest.drain(..self.latest.len().saturating_sub(2 * REVIEWS_A_DAY));
        let card = self.answered.entry(id.clone()).or_default();
        let answer = (attempt.turn.unwrap_or(0), time, attempt.is_solved());
        let place = card.answers.partition_point(|earlier| *earlier <= answer);
        if place == card.answers.len() {
            card.puzzle = attempt.puzzle.clone();
            card.was_replaced = attempt.fresh;
            card.fault = attempt.fault.clone().unwrap_or_default();
        }
        card.answers.insert(place, answer);
        card.schedule();
        if card.stability >= RETIRED_DAYS {
            self.answered.remove(id);
            self.retired.insert(id.clone());
        }
    }

    pub fn set_dropped(&mut self, card: String, dropped: bool, turn: u32) {
        let last = self.dropped.entry(card).or_default();
        if turn >= last.0 {
            *last = (turn, dropped);
        }
    }

    pub fn next_drop_turn(&self, card: &str) -> u32 {
        self.dropped.get(card).map_or(0, |(turn, _)| turn.saturating_add(1))
    }

    pub fn retired(&self) -> usize {
        self.retired.len()
    }

    /// How many more cards today may have.
    pub fn allowance(&self, now: i64) -> usize {
        let today = self.latest.iter().filter(|&&time| (0..CAP_LASTS).contains(&(now - time)));
        REVIEWS_A_DAY.saturating_sub(today.count())
    }

    /// All cards in the order that they come up: those that are due again, with the least known
    /// first; then `slips` that are new; then the rest.
    pub fn cards<'a>(&'a self, slips: impl Iterator<Item = &'a Slip>, now: i64) -> Vec<Card<'a>> {
        let mut answered: Vec<_> = self.answered.iter().collect();
        answered.sort_by(|(_, one), (_, other)| one.stability.total_cmp(&other.stability));
        let answered = answered.into_iter().map(|(id, card)| card.shown(id, now));
        let is_new = |slip: &&Slip| {
            !self.answered.contains_key(&slip.id) && !self.retired.contains(&slip.id)
        };
        let new = slips.filter(is_new).map(|Slip { id, puzzle, fault, .. }| Card {
            id,
            puzzle,
            fault,
            turn: 0,
            days_to_go: 0,
            is_known: false,
            was_replaced: false,
            was_missed: false,
        });
        let is_kept = |card: &Card<'_>| self.dropped.get(card.id).is_none_or(|(_, gone)| !gone);
        let mut cards: Vec<_> = answered.chain(new).filter(is_kept).collect();
        cards.sort_by_key(|card| card.days_to_go);
        cards
    }
}

impl Answered {
    fn schedule(&mut self) {
        let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let (mut card, mut date) = (rs_fsrs::Card::default(), DateTime::UNIX_EPOCH);
        let mut before = None;
        for &(_, time, solved) in &self.answers {
            // FSRS counts whole days, and would take 23 hours for none.
            let gap = before.map_or(0.0, |before| days(before, time).round()) as i64;
            // A far longer gap than was planned may be a wrong clock's, and must not retire it.
            let gap = gap.min(2 * self.interval_days + 1);
            date = date.checked_add_signed(TimeDelta::days(gap)).unwrap_or(date);
            card = fsrs.next(card, date, if solved { Rating::Good } else { Rating::Again }).card;
            self.interval_days = if solved { card.scheduled_days } else { 1 };
            before = Some(time);
        }
        self.stability = card.stability as f32;
    }

    fn shown<'a>(&'a self, id: &'a str, now: i64) -> Card<'a> {
        let (turn, time, solved) = self.answers.last().copied().unwrap_or_default();
        // An answer from the future was made by a wrong clock, and must not put the card off.
        let days_to_go = match time > now + DAY {
            true => 0,
            false => (self.interval_days - days(time, now).round() as i64).max(0),
        };
        Card {
            id,
            puzzle: &self.puzzle,
            fault: &self.fault,
            turn: turn.saturating_add(1),
            days_to_go,
            was_replaced: self.was_replaced,
            was_missed: !solved,
            is_known: solved && self.stability >= KNOWN_DAYS,
        }
    }
}
