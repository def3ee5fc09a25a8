//! Three pages of rules, each with two small boards.

use super::{Actions, Context, Next, Screen};
use crate::activity::profile::Profile;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Aim, Drawing, Face, Font, Look, Rect};
use crate::logic::solver::{Percent, Role};

const CELL: i32 = 24;

/// A picture of four cells by three, in the letters of `look`, and what it shows.
type Example = ([&'static str; 3], &'static str);

static PAGES: [(&str, [Example; 2]); 3] = [
    (
        "Read the numbers",
        [
            (
                ["001.", "112.", "X..."],
                "Tap a cell to dig it. Dig every safe cell and you win. Dig a mine, and BOOM.",
            ),
            (
                ["*100", "1b11", "01*1"],
                "A number counts the mines in the eight cells around it. This 2 touches two.",
            ),
        ],
    ),
    (
        "Flag and chord",
        [
            (
                ["0111", "01H.", "012."],
                "Hold a cell to flag a mine, or use the switch at the top. Slide to aim, lift to act.",
            ),
            (
                ["1Fs.", "1as.", "sss."],
                "When a number has all its flags, tap it to dig the rest around it at once.",
            ),
        ],
    ),
    (
        "Never guess",
        [
            (
                ["..s.", "aa21", "0000"],
                "Logic clears every no-guess board. Hint shows where to look, then tells you why.",
            ),
            (
                ["1pqq", "ppqq", "qqqq"],
                "Odds shows the chance of a mine in each cell. Games with help set no records.",
            ),
        ],
    ),
];

fn look(letter: u8) -> Look {
    let marked = |face, role| Look::plain(face).with_role(role);
    match letter {
        b'0'..=b'8' => Look::plain(Face::Open(letter - b'0')),
        b'a'..=b'h' => marked(Face::Open(letter - b'a' + 1), Role::Clue),
        b's' => marked(Face::Covered, Role::Safe),
        b'm' => marked(Face::Covered, Role::Mine),
        b'p' => Look::plain(Face::Odds(Percent(33))),
        b'q' => Look::plain(Face::Odds(Percent(25))),
        b'H' => Look::plain(Face::Covered).with_aim(Aim::Held),
        b'F' => Look::plain(Face::Flag),
        b'*' => Look::plain(Face::Mine),
        b'X' => Look::plain(Face::Exploded),
        _ => Look::plain(Face::Covered),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurnThePage;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    page: usize,
}

impl Screen for Rules {
    type Action = TurnThePage;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "rules"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<TurnThePage>, _: &Profile) {
        let (title, examples) = &PAGES[self.page];
        ui.view.backdrop = Some(actions.command(TurnThePage));
        ui.heading(title);
        for (top, (picture, text)) in [44, 134].into_iter().zip(examples) {
            for (y, row) in (0..).zip(picture) {
                for (x, letter) in (0..).zip(row.bytes()) {
                    let tile = Drawing::Tile { look: look(letter), ground: ui.theme.background };
                    ui.view.add(Rect::new(14 + x * CELL, top + y * CELL, CELL, CELL), tile);
                }
            }
            let area = Rect::new(122, top, 186, 3 * CELL);
            ui.view.centred_paragraph(area, Font::Body.left(ui.theme.text), text);
        }
        ui.footer(&format_args!("Page {} of {} · Touch to go on", self.page + 1, PAGES.len()));
    }

    fn act(&mut self, TurnThePage: TurnThePage, _: &mut Context<'_>) -> Next {
        if self.page + 1 == PAGES.len() {
            return Next::Back;
        }
        self.page += 1;
        Next::Redraw
    }
}
