//! The SD card's part in the app: what the firmware calls, and when the card may take the screen.

use super::App;
use super::router::Router;
use crate::handheld::pages::{Next, Page, Route, SdCard};
use crate::handheld::sd::Standing;
use crate::handheld::sd::{Block, Mirror, Request, Trouble};

/// For the project's own firmware, like [`crate::handheld::sd`].
#[doc(hidden)]
impl<S> App<S> {
    /// Says why the card takes no saves, or with `None` that it is being read. Either ends the use
    /// of its `Mirror`.
    pub fn report_card(&mut self, trouble: Option<Trouble>) {
        self.router.keeper.set_card(trouble.map_or(Standing::BeingRead, Standing::Trouble));
    }

    /// What to do next with `block`, once the request before has been carried out.
    pub fn card_request(
        &mut self,
        mirror: &mut Mirror,
        block: &mut Block,
    ) -> Result<Request, Trouble> {
        mirror.next(&mut self.router.keeper, block, self.router.shell.is_off)
    }
}

impl Router {
    /// A restore comes at once, before play can set the two sides apart. The question waits for
    /// the menu.
    pub(super) fn attend_to_the_card(&mut self) -> Next {
        let standing = self.keeper.card();
        let has_changed = core::mem::replace(&mut self.card_seen, standing) != standing;
        let is_apart = matches!(standing, Standing::Apart(_));
        self.has_asked_which_saves &= is_apart;

        let is_untouched = self.shell.touch.is_none();
        let may_restore = match self.page {
            Page::Title(..) => true,
            Page::Calibration(..) => false,
            _ => is_untouched,
        };
        if standing == Standing::Ahead && may_restore {
            self.keeper.restore_from_the_card();
        }
        let is_restoring = self.keeper.is_restoring();
        match self.page {
            Page::Title(..) => Next::Same,
            Page::SdCard(SdCard::Restoring, _) if is_restoring => Next::Same,
            _ if is_restoring => Next::Go(Route::Restoring),
            Page::SdCard(SdCard::State, _) | Page::Settings(..) | Page::ConfirmReset(..) => {
                Next::redraw_if(has_changed)
            }
            Page::SdCard(SdCard::Question | SdCard::Confirm(_), _) if is_apart => {
                self.has_asked_which_saves = true;
                Next::Same
            }
            Page::SdCard(..) => Next::Go(Route::Menu),
            Page::Menu(..) if is_untouched && is_apart && !self.has_asked_which_saves => {
                Next::Go(Route::WhichSaves)
            }
            _ => Next::Same,
        }
    }
}
