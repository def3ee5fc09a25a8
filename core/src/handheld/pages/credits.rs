//! The credits.

use super::{Actions, NoAction, Screen};
use crate::activity::profile::Profile;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Command, Font, Rect};

/// Each has a title, a text, and the number of lines in that.
const SECTIONS: [(&str, &str, i32); 3] = [
    ("Made by", "The Proteus Mines contributors", 1),
    ("References", "The Ohio State FEH Proteus game\nThe Waterloo CS 136 module", 2),
    ("Typeface", "Inter, by the Inter Project Authors", 1),
];

#[derive(Clone, Debug)]
pub(crate) struct Credits;

impl Screen for Credits {
    type Action = NoAction;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "credits"
    }

    fn view(&self, ui: &mut Ui<'_>, _: &mut Actions<NoAction>, _: &Profile) {
        ui.view.backdrop = Some(Command::Back);
        ui.heading(&"Credits");
        let mut top = 40;
        for (title, text, lines) in &SECTIONS {
            let panel = Rect::new(16, top, 288, 32 + lines * Font::Body.line_height());
            ui.panel(panel);
            ui.view.line(
                Rect::new(16, top + 7, 288, 16),
                Font::Bold.centred(ui.theme.accent),
                title,
            );
            ui.view.paragraph(
                Rect { top: top + 25, ..panel },
                Font::Body.centred(ui.theme.text),
                text,
            );
            top = panel.bottom + 6;
        }
        ui.footer(&"Touch anywhere to go back");
    }
}
