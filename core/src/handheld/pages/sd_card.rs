//! The SD card: its state with the remedy, the question of which saves to keep, and the restore.

use core::fmt;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::profile::Profile;
use crate::handheld::keeper::Order;
use crate::handheld::sd::file::{Summary, Trouble};
use crate::handheld::sd::{Side, Standing};
use crate::handheld::ui::{Button, Ui};
use crate::handheld::view::{Command, Font, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Show(SdCard),
    Keep(Side),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SdCard {
    State,
    Question,
    /// The question can come up under a stylus on its way down, so one tap must erase nothing.
    Confirm(Side),
    Restoring,
}

impl Screen for SdCard {
    type Action = Action;

    fn name(&self) -> &'static str {
        match self {
            Self::State => "sd-card",
            Self::Question => "which-saves",
            Self::Confirm(_) => "confirm-saves",
            Self::Restoring => "restoring",
        }
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        match (*self, ui.storage.card) {
            (Self::State, standing) => state(ui, actions, standing),
            (Self::Question, Standing::Apart(card)) => {
                question(ui, actions, [Summary::of(profile), card])
            }
            (Self::Confirm(side), _) => confirmation(ui, actions, side),
            _ => ui.dialog("One moment", &"Your saves are being restored from the SD card.", &[]),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        match action {
            Action::Show(screen) => {
                *self = screen;
                return Next::Redraw;
            }
            Action::Keep(side) => cx.order = Some(Order::Keep(side)),
        }
        Next::Go(Route::Menu)
    }

    fn is_busy(&self) -> bool {
        *self == Self::Restoring
    }
}

/// The button that leads here, which shows the state in short.
pub(super) fn link<A: Copy + PartialEq>(
    ui: &mut Ui<'_>,
    actions: &mut Actions<A>,
    standing: Standing,
) {
    let (text, needs_a_look) = match standing {
        Standing::NoSlot | Standing::Trouble(Trouble::NoCard) => ("No card", false),
        Standing::BeingRead | Standing::Ahead => ("Reading", false),
        Standing::InStep | Standing::Behind => ("Card OK", false),
        Standing::FarBehind | Standing::Overruled => ("Saving", false),
        Standing::Trouble(_) | Standing::Apart(_) => ("Check card", true),
    };
    let button = actions.link("SD card", Route::SdCard).lit(needs_a_look);
    ui.button_showing(Rect::new(226, 4, 86, 28), button, &text);
}

fn state(ui: &mut Ui<'_>, actions: &mut Actions<Action>, standing: Standing) {
    let (title, remedy) = words(standing);
    ui.heading_with_back(&"SD card");
    ui.panel(Rect::new(8, 40, 304, 150));
    ui.view.line(Rect::new(20, 48, 280, 20), Font::Bold.left(ui.theme.text), &title);
    ui.view.paragraph(Rect::new(20, 72, 280, 112), Font::Body.left(ui.theme.muted), &remedy);
    if matches!(standing, Standing::Apart(_)) {
        let choose = actions.button("Choose", Action::Show(SdCard::Question)).lit(true);
        ui.button(Rect::new(8, 198, 304, 34), choose);
    }
}

fn words(standing: Standing) -> (&'static str, &'static str) {
    match standing {
        Standing::NoSlot => (
            "The simulator has no card",
            "It saves to its data folder. On the Proteus, the SD card keeps a second copy of your saves.",
        ),
        Standing::BeingRead | Standing::Ahead => {
            ("Reading the card", "This takes a moment. You can go on playing.")
        }
        Standing::InStep => (
            "Your saves are on the card",
            "If loading a program erases them here, the card brings them back. It is safe to take out, but new games are copied only while it is in.",
        ),
        Standing::Behind | Standing::FarBehind | Standing::Overruled => {
            ("Saving to the card", "Leave it in for a moment.")
        }
        Standing::Apart(_) => {
            ("The card has other saves", "Nothing is written to it until you choose which to keep.")
        }
        Standing::Trouble(Trouble::NoCard) => (
            "No card",
            "Your saves are only in this Proteus, where loading a program can erase them. Put the FEHSD card in now, and it keeps a copy.",
        ),
        Standing::Trouble(Trouble::Failing) => (
            "The card does not work",
            "Take it out and put it back. If that does not help, copy its files to a new card.",
        ),
        Standing::Trouble(Trouble::ForeignFormat) => (
            "The card cannot be read",
            "Only FAT16 and FAT32 work. On a computer, copy its files off, format it as FAT32 with the name FEHSD, and copy them back. Then run 'cargo xtask flash', and put it back while the game is on.",
        ),
        Standing::Trouble(Trouble::NoFile) => (
            "The card has no MINES.SAV",
            "Put it in a computer and run 'cargo xtask flash', which makes that file. Put it back while the game is on.",
        ),
        Standing::Trouble(Trouble::ReadOnly) => (
            "MINES.SAV is read-only",
            "Nothing is written to it. Put the card in a computer, and allow writing to that file.",
        ),
        Standing::Trouble(Trouble::Damaged) => (
            "MINES.SAV is damaged",
            "Nothing is written to it. On a computer, check the card for errors and rename that file. Then run 'cargo xtask flash', and put the card back while the game is on.",
        ),
        Standing::Trouble(Trouble::Newer) => (
            "MINES.SAV is from a newer version",
            "It is left alone. Load the newer game to use it.",
        ),
    }
}

fn question(ui: &mut Ui<'_>, actions: &mut Actions<Action>, summaries: [Summary; 2]) {
    ui.heading(&"Which saves to keep?");
    let text = "This Proteus and the SD card hold different saves. Choose the ones to keep. The others will be erased.";
    ui.view.paragraph(Rect::new(16, 38, 288, 52), Font::Body.centred(ui.theme.muted), &text);
    let sides = [("This Proteus", Side::Proteus), ("The card", Side::Card)];
    for (column, (label, side)) in sides.into_iter().enumerate() {
        let button = actions.button(label, Action::Show(SdCard::Confirm(side)));
        let place = Rect::new(8, 96, 304, 68).column(column, 2, 6);
        ui.detailed_button(place, button, Font::Bold, &summaries[column]);
        if summaries[column].has_a_game_under_way {
            let line = Rect { top: place.bottom - 19, bottom: place.bottom - 7, ..place };
            ui.view.line(line, Font::Small.centred(ui.theme.muted), &"and a game under way");
        }
    }
    ui.button(Rect::new(8, 172, 304, 38), Button::new("Decide later", Command::Back).lit(true));
    ui.footer(&"The card is left alone until you choose, here or in Settings.");
}

fn confirmation(ui: &mut Ui<'_>, actions: &mut Actions<Action>, kept: Side) {
    let (title, text) = match kept {
        Side::Proteus => (
            "Replace saves on the card?",
            "Its games, records and lessons are erased, and this Proteus's take their place. Its other files stay.",
        ),
        Side::Card => (
            "Replace the saves here?",
            "The games, records and lessons in this Proteus are erased, and the card's take their place.",
        ),
    };
    let answers = [
        actions.button("Cancel", Action::Show(SdCard::Question)).lit(true),
        actions.button("Replace", Action::Keep(kept)),
    ];
    ui.dialog(title, &text, &answers);
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = |count| if count == 1 { "" } else { "s" };
        let Self { games, lessons, .. } = *self;
        write!(f, "{games} game{}, {lessons} lesson{}", ending(games), ending(lessons.into()))
    }
}
