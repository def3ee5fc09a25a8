//! What the player's input to a pane came to.

use crate::activity::{HelpAction, Pick};
use crate::logic::teach::Lesson;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Response {
    Same,
    Redraw,
    Picked(Pick),
    Asked(HelpAction),
    /// The setting should change to this.
    Zoom(bool),
    Learn(Lesson),
}

impl Response {
    pub(super) fn redraw_if(changed: bool) -> Self {
        if changed { Self::Redraw } else { Self::Same }
    }
}
