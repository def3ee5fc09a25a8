//! The question before the statistics are erased.

use super::{Actions, Context, Next, Screen};
use crate::activity::profile::Profile;
use crate::handheld::ui::{Button, Ui};
use crate::handheld::view::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Erase;

#[derive(Clone, Debug)]
pub(crate) struct ConfirmReset;

impl Screen for ConfirmReset {
    type Action = Erase;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "confirm-reset"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Erase>, _: &Profile) {
        let text = if ui.storage.card.follows() {
            "This erases all wins, losses, streaks, records and history, here and on the SD card. It cannot be undone."
        } else {
            "This erases all wins, losses, streaks and records, for every size, and the history. It cannot be undone."
        };
        let answers =
            [Button::new("Cancel", Command::Back).lit(true), actions.button("Erase", Erase)];
        ui.dialog("Reset statistics?", &text, &answers);
    }

    fn act(&mut self, Erase: Erase, cx: &mut Context<'_>) -> Next {
        cx.profile.reset_stats();
        Next::Back
    }
}
