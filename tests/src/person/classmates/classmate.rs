//! One classmate's sitting: the power, the cards, and checking the count.

use mines_core::sd::Trouble;
use mines_core::store::Saved;

use super::count::{Count, Note, NotedCard};
use super::{Desk, SPARE};
use crate::person::{Dice, Flash, Hand, Handheld, flash};

pub struct Classmate {
    own_card: usize,
    hand: Hand,
    flash: Flash,
    /// What the handheld should hold.
    count: Count,
}

/// From switching on until the power goes.
pub struct Sitting<'a, 'b> {
    pub desk: &'b mut Desk<'a>,
    pub hand: Hand,
    pub handheld: Handheld,
    pub count: Count,
    own_card: usize,
    /// Where the card in the slot belongs on the desk, and its note.
    in_the_slot: Option<(usize, Note<'a>)>,
    /// What the cards held as they were put in. Any may be restored that lacks nothing.
    offered: Vec<Count>,
    /// What the classmate chose in place of the count.
    chosen: Option<Count>,
    /// What the flash may have, if a save did not end.
    pub if_cut: Vec<Count>,
    /// The question was asked about the card in the slot, and has had no answer.
    pub is_undecided: bool,
    /// The first of the question's two answers.
    pub prefers_the_card: bool,
}

impl Classmate {
    pub fn new(own_card: usize, dice: &mut Dice) -> Self {
        let hand = Hand { aim: 1.0 + 2.0 * dice.fraction(), jitter: 1.0 + dice.fraction() };
        Self { own_card, hand, flash: flash(&[]), count: Count::default() }
    }

    /// Plays until the power goes: by the button, a flat battery, or a cut in a write.
    pub fn sit_down(&mut self, desk: &mut Desk<'_>) {
        if desk.dice.one_in(8) {
            (self.flash, self.count) = (flash(&[]), Count::default());
            desk.term.loads += 1;
        }
        let seed = desk.dice.below(u32::MAX).into();
        let mut handheld = Handheld::switch_on(flash(&self.flash.bytes), seed);
        let (ms, ending) = (desk.dice.below(120_000).into(), desk.dice.below(4));
        handheld.lose_power_in(ms, ending > 0);
        if ending == 1 {
            handheld.flash.backing.cut_after = Some(desk.dice.below(600));
        }
        let mut sitting = Sitting {
            desk,
            hand: self.hand,
            handheld,
            count: self.count.clone(),
            own_card: self.own_card,
            in_the_slot: None,
            offered: Vec::new(),
            chosen: None,
            if_cut: Vec::new(),
            is_undecided: false,
            prefers_the_card: false,
        };
        sitting.put_a_card_in();
        while sitting.handheld.is_on() {
            sitting.act();
        }
        sitting.take_the_card_out();
        sitting.desk.term.cuts += u32::from(!sitting.handheld.switched_off_in_order());
        (self.flash, self.count) = (sitting.handheld.flash, sitting.count);
    }
}

impl Sitting<'_, '_> {
    /// Mostly their own, and at times none.
    pub fn put_a_card_in(&mut self) {
        let dice = &mut self.desk.dice;
        let which = match dice.below(10) {
            ..5 => self.own_card,
            5..7 => 1 - self.own_card,
            7..9 => SPARE,
            _ => return,
        };
        let NotedCard { mut card, mut note } = self.desk.cards[which].take().expect("it is out");
        let is_slow = dice.one_in(3);
        card.put_in(if is_slow { 500 } else { 0 }, u64::MAX);
        card.read_ms = if is_slow { 100 } else { 0 };
        card.busy_until =
            self.handheld.now + u64::from(dice.below(if is_slow { 20_000 } else { 1000 }));
        (note.may_hold, note.is_given_up) = (vec![self.count.clone()], false);
        self.offered.push(note.holds.clone());
        self.handheld.app.report_card(None);
        self.handheld.card = Some(card);
        self.in_the_slot = Some((which, note));
        self.is_undecided = false;
    }

    pub fn take_the_card_out(&mut self) {
        self.check_the_handheld();
        self.handheld.app.report_card(Some(Trouble::NoCard));
        if let Some((mut card, (which, mut note))) =
            self.handheld.card.take().zip(self.in_the_slot.take())
        {
            card.lose_power();
            self.desk.term.card_tears += std::mem::take(&mut card.tears);
            note.check(&card);
            self.desk.cards[which] = Some(NotedCard { card, note });
        }
    }

    pub fn set_count(&mut self, count: Count) {
        if let Some((_, note)) = &mut self.in_the_slot {
            note.may_hold.push(count.clone());
        }
        (self.count, self.chosen, self.if_cut) = (count, None, Vec::new());
    }

    /// It reaches the card in the slot, unless that has results of its own.
    pub fn agree_to_a_reset(&mut self) {
        let before = self.count.clone();
        if let Some((_, note)) = &mut self.in_the_slot {
            note.is_given_up |= before.has_all_of(&note.holds);
        }
        self.set_count(Count::default());
        self.if_cut.push(before);
        self.desk.term.resets += 1;
    }

    pub fn agree_to_replace(&mut self) {
        // The question may still show for a moment after the card has gone.
        let Some((_, note)) = &mut self.in_the_slot else { return };
        self.is_undecided = false;
        if self.prefers_the_card {
            self.chosen = Some(note.holds.clone());
            self.desk.term.kept_the_card += 1;
        } else {
            note.is_given_up = true;
            self.desk.term.kept_the_proteus += 1;
        }
    }

    /// Panics if the flash has lost a result unasked. The count then follows a restore or a cut.
    pub fn check_the_handheld(&mut self) {
        let (saved, _) = Saved::read(&mut flash(&self.handheld.flash.bytes));
        let is_there = |count: &&Count| count.is_in(&saved);
        if self.count.is_in(&saved) {
            return;
        }
        let restored =
            self.offered.iter().filter(|card| card.has_all_of(&self.count)).find(is_there);
        self.desk.term.restores += u32::from(restored.is_some());
        let mut found = restored.or(self.chosen.as_ref().filter(is_there));
        if found.is_none() && !self.handheld.switched_off_in_order() {
            found = self.if_cut.iter().find(is_there);
            if found.is_some() && self.handheld.is_on() {
                return;
            }
        }
        match found {
            Some(count) => self.set_count(count.clone()),
            None => panic!("a handheld's {:?} were replaced unasked", self.count),
        }
    }

    /// Panics unless a quick card that has had its time holds what the handheld does.
    pub fn check_that_the_card_follows(&mut self) {
        self.check_the_handheld();
        if let Some(card) = self.handheld.card.as_ref().filter(|card| card.keeps_up()) {
            assert!(self.is_undecided || self.count.is_in(&card.saves()), "the card is behind");
        }
    }
}
