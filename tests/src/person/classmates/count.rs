//! The classmates' own counts, kept from what they saw and pressed.

use std::fmt;

use mines_core::rules::Cell;
use mines_core::store::{Ending, Saved};

use crate::card_image::Image;
use crate::person::Card;
use crate::person::ledger::GAMES_KEPT;

/// Every result since the last reset, oldest first: the game's mines, and whether it was won.
#[derive(Clone, Default, PartialEq)]
pub struct Count(Vec<(Vec<Cell>, bool)>);

impl Count {
    pub fn with(&self, mines: Vec<Cell>, won: bool) -> Self {
        Self([self.0.as_slice(), &[(mines, won)]].concat())
    }

    pub fn has_all_of(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    fn wins(&self) -> usize {
        self.0.iter().filter(|(_, won)| *won).count()
    }

    /// Whether the statistics and the history show just these results.
    pub fn is_in(&self, saved: &Saved) -> bool {
        let wins: u32 = saved.tallies().iter().map(|tally| tally.wins).sum();
        let losses: u32 = saved.tallies().iter().map(|tally| tally.losses).sum();
        let history =
            saved.history().iter().map(|game| (game.mines().collect(), game.ending == Ending::Won));
        let latest = &self.0[self.0.len().saturating_sub(GAMES_KEPT)..];
        (wins as usize, (wins + losses) as usize) == (self.wins(), self.0.len())
            && history.eq(latest.iter().cloned())
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wins in {} games", self.wins(), self.0.len())
    }
}

/// A card on the desk.
pub struct NotedCard<'a> {
    pub card: Card,
    pub note: Note<'a>,
}

impl<'a> NotedCard<'a> {
    pub fn new(image: &'a Image) -> Self {
        let note =
            Note { image, holds: Count::default(), may_hold: Vec::new(), is_given_up: false };
        Self { card: Card::formatted(image.disk()), note }
    }
}

/// What is known of a card.
pub struct Note<'a> {
    image: &'a Image,
    /// When it was last looked at.
    pub holds: Count,
    /// What the handheld that it is in has had since then. A slow card may stop at any of them.
    pub may_hold: Vec<Count>,
    /// Someone has agreed to lose its results, with it in the slot.
    pub is_given_up: bool,
}

impl Note<'_> {
    /// Panics if the card has lost a result unasked, or was written outside its file.
    pub fn check(&mut self, card: &Card) {
        self.image.assert_only_the_file_was_written(&card.disk);
        let (saved, _) = self.image.saves(&card.disk);
        if self.holds.is_in(&saved) {
            return;
        }
        let Some(found) = self.may_hold.iter().find(|count| count.is_in(&saved)) else {
            panic!("a card with {:?} now has what nobody played", self.holds);
        };
        assert!(
            found.has_all_of(&self.holds) || self.is_given_up,
            "a card's {:?} were replaced unasked, by {found:?}",
            self.holds
        );
        self.holds = found.clone();
    }
}
