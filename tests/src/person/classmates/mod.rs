//! Two classmates, each with a handheld and a card, and a third card that is new now and then.
//! They borrow cards, reset, load programs, lose power, and answer the question either way.
//!
//! Each keeps a count of what their handheld should hold, and a note goes with each card. They
//! panic as soon as either loses a result that nobody agreed to lose.

mod classmate;
mod count;
mod habits;

use classmate::Classmate;
use count::NotedCard;

use super::Dice;
use crate::card_image::{Format, Image};

/// What the two have been through.
#[derive(Clone, Debug, Default)]
pub struct Term {
    pub sittings: u32,
    pub games: u32,
    /// Of cards, while the game was on.
    pub swaps: u32,
    pub resets: u32,
    pub loads: u32,
    pub cuts: u32,
    pub card_tears: u32,
    /// The times that a card brought results which the handheld lacked, with no question.
    pub restores: u32,
    /// The answers to the question.
    pub kept_the_proteus: u32,
    pub kept_the_card: u32,
}

/// What the two share.
struct Desk<'a> {
    dice: Dice,
    /// The first one's, the second one's, and the spare, unless it is in a slot.
    cards: [Option<NotedCard<'a>>; 3],
    term: Term,
}

const SPARE: usize = 2;

/// The kinds of card that they come across. Two would lead a careless writer into other files.
pub fn kinds_of_card() -> [Image; 4] {
    [
        Image::new(Format { has_partitions: false, ..Format::FAT16 }),
        Image::new(Format { is_fragmented: true, ..Format::FAT32 }),
        Image::partitioned_later(),
        Image::new(Format::FAT16).sharing_a_cluster(100),
    ]
}

/// The two take turns for that many sittings in all.
pub fn term(seed: u64, sittings: u32, kinds: &[Image]) -> Term {
    let new_card =
        |dice: &mut Dice| Some(NotedCard::new(&kinds[dice.below(kinds.len() as u32) as usize]));
    let mut dice = Dice::new(seed);
    let mut classmates = [0, 1].map(|own_card| Classmate::new(own_card, &mut dice));
    let cards = std::array::from_fn(|_| new_card(&mut dice));
    let mut desk = Desk { dice, cards, term: Term::default() };
    while desk.term.sittings < sittings {
        if desk.dice.one_in(8) {
            desk.cards[SPARE] = new_card(&mut desk.dice);
        }
        classmates[desk.dice.below(2) as usize].sit_down(&mut desk);
        desk.term.sittings += 1;
    }
    desk.term
}
