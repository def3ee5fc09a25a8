//! The copy on the SD card.

mod choosing;
mod file;
mod following;
mod slot;

use slot::File;
pub use slot::Slot;

use super::rig::Rig;
use super::{Flash, at, flash};
use crate::handheld::app::Input;
use crate::handheld::sd::Standing;
use crate::handheld::sd::Trouble;
use crate::handheld::store::{Health, Saved};

impl Rig {
    /// Switched on with the card in, and past the title.
    fn with_card(flash: Flash, file: &File, seed: u64) -> Self {
        let mut rig = Self::boot(flash, seed);
        rig.insert(file);
        rig.wait(5000);
        rig
    }

    fn insert(&mut self, file: &File) {
        self.card = Some(Slot::new(file.clone(), &mut self.app));
    }

    fn eject(&mut self) -> File {
        self.app.report_card(Some(Trouble::NoCard));
        self.card.take().unwrap().file
    }

    fn slot(&mut self) -> &mut Slot {
        self.card.as_mut().unwrap()
    }

    fn file(&self) -> &File {
        &self.card.as_ref().unwrap().file
    }

    fn standing(&self) -> Standing {
        self.app.card()
    }

    /// From the menu to the menu.
    fn win_easy(&mut self) {
        self.press("Easy");
        self.tap(at(3, 3));
        self.win();
        self.press("Menu");
        self.wait(300);
    }

    fn switch_off(mut self) -> (Flash, File) {
        self.feed(Input::Power);
        (flash(&self.flash.bytes), self.eject())
    }

    #[track_caller]
    fn assert_in_step(&self) {
        assert_eq!(self.standing(), Standing::InStep);
        assert!(self.file().read() == (self.stored(), Health::Sound), "the card differs");
        super::saves::assert_stored_whole(self);
    }
}

/// The flash and the card of a player who has won so many games.
fn player(wins: u32, seed: u64) -> (Flash, File) {
    let mut rig = Rig::with_card(flash(&[]), &File::new(), seed);
    (0..wins).for_each(|_| rig.win_easy());
    rig.switch_off()
}

fn wins(saved: &Saved) -> u32 {
    saved.tallies().iter().map(|tally| tally.wins).sum()
}
