//! The SD card's part in the app: what the firmware calls, and when the card may take the screen.

use super::App;
use super::router::Router;
use crate::pages::{Next, Page, Route, SdCard};
use crate::profile::Standing;
use crate::sd::{Block, Mirror, Request, Trouble};

/// For the project's own firmware, like [`crate::sd`].
#[doc(hidden)]
impl<S> App<S> {
    /// Says why the card takes no saves, or with `None` that it is being read. Either ends the use
    /// of its `Mirror`.
    pub fn report_card(&mut self, trouble: Option<Trouble>) {
        self.router.profile.set_card(trouble.map_or(Standing::BeingRead, Standing::Trouble));
    }

    /// What to do next with `block`, once the request before has been carried out.
    pub fn card_request(
        &mut self,
        mirror: &mut Mirror,
        block: &mut Block,
    ) -> Result<Request, Trouble> {
        mirror.next(&mut self.router.profile, block, self.router.shell.is_off)
    }
}

impl Router {
    /// A restore and the question both wait for the menu, so that neither breaks into a game.
    pub(super) fn attend_to_the_card(&mut self) -> Next {
        let standing = self.profile.card();
        let has_changed = core::mem::replace(&mut self.card_seen, standing) != standing;
        let is_apart = matches!(standing, Standing::Apart(_));
        self.has_asked_which_saves &= is_apart;

        let is_at_the_title = matches!(self.page, Page::Title(..));
        let is_at_rest = matches!(self.page, Page::Menu(..)) && self.shell.touch.is_none();
        if standing == Standing::Ahead && (is_at_the_title || is_at_rest) {
            self.profile.restore_from_the_card();
        }
        let is_restoring = self.profile.is_restoring();
        match self.page {
            Page::Title(..) => Next::Same,
            Page::SdCard(SdCard::Restoring, _) if is_restoring => Next::Same,
            _ if is_restoring => Next::Go(Route::Restoring),
            Page::SdCard(SdCard::State, _) | Page::Settings(..) => Next::redraw_if(has_changed),
            Page::SdCard(SdCard::Question | SdCard::Confirm(_), _) if is_apart => {
                self.has_asked_which_saves = true;
                Next::Same
            }
            Page::SdCard(..) => Next::Go(Route::Menu),
            _ if is_at_rest && is_apart && !self.has_asked_which_saves => {
                Next::Go(Route::WhichSaves)
            }
            _ => Next::Same,
        }
    }
}
