//! A picture of every screen, and the hashes that `tests/golden.txt` holds them to. The device and
//! the simulator share a painter, so comparing those two finds no slip in it.

use std::path::PathBuf;

use embedded_graphics::geometry::Point;
use mines_core::Heap;
use mines_core::app::{Input, Key};
use mines_core::deal::Deal;
use mines_core::rules::{Cell, Layout, Size};
use mines_core::sd::Trouble;
use mines_core::store::Health;

use crate::build::root;
use crate::person::{Card, Handheld, flash};
use crate::picture::Picture;
use crate::player::Entry;
use crate::tour::tour;

pub const THEMES: [&str; 3] = ["Light", "Dark", "Colour-safe"];

pub struct Shot {
    pub name: String,
    pub picture: Picture,
}

pub fn golden_file() -> PathBuf {
    root().join("tests/golden.txt")
}

impl Shot {
    /// Its line in the golden file.
    pub fn line(&self) -> String {
        format!("{:016x} {}", self.picture.hash(), self.name)
    }
}

/// The tour, and the states that it does not pass, in every theme.
pub fn shots() -> Vec<Shot> {
    std::thread::scope(|scope| {
        let themes = THEMES.map(|theme| scope.spawn(move || shots_in(theme)));
        themes.into_iter().flat_map(|theme| theme.join().unwrap()).collect()
    })
}

fn shots_in(theme: &'static str) -> Vec<Shot> {
    let mut shots = Vec::new();
    let mut visit =
        Visit { theme, shots: &mut shots, handheld: Handheld::switch_on(flash(&[]), 1) };
    for entry in tour(theme, 2) {
        if let Entry::Shot { name, picture } = entry {
            visit.keep(&name, picture);
        }
    }
    visit.handheld.wait(3000);
    visit.handheld.press(&["Settings", theme, "Back"]);
    visit.menus();
    for size in ["9x9n18", "16x16n40", "30x16n99", "30x20n120"] {
        visit.game(size.parse().unwrap());
    }
    visit.grades_and_lessons();
    visit.zoomed();
    visit.mouse();
    visit.card();
    visit.troubles();
    for (name, picture) in crate::gallery_history::pictures(theme)
        .into_iter()
        .chain(crate::gallery_teaching::pictures(theme))
    {
        visit.keep(&name, picture);
    }
    shots
}

struct Visit<'a> {
    theme: &'static str,
    shots: &'a mut Vec<Shot>,
    handheld: Handheld,
}

impl Visit<'_> {
    fn keep(&mut self, name: &str, picture: Picture) {
        let mut name = format!("{}-{name}", self.theme.to_lowercase());
        while self.shots.iter().any(|shot| shot.name == name) {
            name += "-again";
        }
        self.shots.push(Shot { name, picture });
    }

    fn shot(&mut self, name: &str) {
        let picture = self.handheld.picture();
        self.keep(name, picture);
    }

    /// Keeps the stylus down, takes a picture, and cancels the touch.
    fn shot_holding(&mut self, name: &str, point: Point, ms: u64) {
        for _ in 0..ms / 10 {
            self.handheld.feed(Input::Stylus(point));
            self.handheld.wait(10);
        }
        self.shot(name);
        self.handheld.feed(Input::Interrupt);
        self.handheld.feed(Input::Lift);
    }

    fn menus(&mut self) {
        self.shot_holding("pressed", self.handheld.button("Easy").unwrap().center(), 50);
        self.handheld.feed(Input::Key(Key::Tab));
        self.shot("focus");
        self.handheld.press(&[
            "More",
            "Custom",
            "Width -5",
            "Height -5",
            "Mines +10",
            "Mines +10",
            "Play",
        ]);
        self.handheld.tap(self.handheld.area_of(Cell::new(3, 3)).center());
        self.handheld.wait(500);
        self.shot("dealing");
        self.handheld.press(&["Cancel", "Menu"]);
    }

    /// A game that is lost, watched, taken back and won.
    fn game(&mut self, size: Size) {
        let mines = self.load(size, Cell::new(4, 4));
        let name = |state: &str| format!("{}-{state}", size.shape());
        self.shot(&name("opened"));
        let mine = self.handheld.area_of(mines[mines.len() / 2]).center();
        self.shot_holding(&name("held"), mine, 500);
        self.handheld.press(&["Hint", "Hint"]);
        self.shot(&name("hint"));
        self.handheld.press(&["Why"]);
        self.shot(&name("why"));
        self.handheld.press(&["Close"]);
        self.handheld.press(&["Odds"]);
        self.shot(&name("odds"));
        self.handheld.press(&["Odds"]);
        self.handheld.tap(mine);
        self.handheld.wait(300);
        self.shot(&name("explosion"));
        self.handheld.wait(2000);
        self.shot(&name("lost"));
        self.handheld.press(&["Replay"]);
        self.handheld.wait(3000);
        self.shot(&name("replay"));
        self.handheld.press(&["Next"]);
        self.shot(&name("finding"));
        self.handheld.press(&["Close"]);
        self.shot(&name("replay-moves"));
        self.handheld.press(&["Back", "Take back"]);
        for (index, cell) in size.shape().cells().enumerate() {
            if !mines.contains(&cell) && self.handheld.tiles()[index] == b' ' {
                self.handheld.tap(self.handheld.area_of(cell).center());
            }
        }
        self.handheld.wait(400);
        self.shot(&name("confetti"));
        self.handheld.wait(2000);
        self.shot(&name("won"));
        self.handheld.press(&["Menu"]);
    }

    fn load(&mut self, size: Size, start: Cell) -> Vec<Cell> {
        let mines = Deal::NoGuess.mines(size, start, 3).unwrap();
        let layout = Layout::<Heap>::new(size.shape(), mines.clone()).unwrap();
        self.handheld.app.play_board(&layout, Some(start)).unwrap();
        self.handheld.wait(100);
        mines
    }

    fn grades_and_lessons(&mut self) {
        self.handheld.press(&["Settings", "Grade", "Pairs"]);
        self.shot("grade");
        self.handheld.press(&["Any", "Back", "Back", "Statistics", "Details", "Grades"]);
        self.shot("details-of-grades");
        self.handheld.press(&["Back"]);
        self.handheld.feed(Input::Key(Key::Escape));
        self.handheld.press(&["Learn"]);
        self.shot("learn");
        self.handheld.press(&["Back"]);
    }

    fn zoomed(&mut self) {
        self.load(Size::EXPERT, Cell::new(1, 1));
        self.handheld.press(&["Zoom"]);
        self.shot("zoomed-top-left");
        let mines = self.load("30x20n120".parse().unwrap(), Cell::new(28, 18));
        self.shot("zoomed-bottom-right");
        for _ in 0..25 {
            self.handheld.press(&["Hint", "Hint"]);
            let safe = self.handheld.app.board_scene().unwrap().safe().next().unwrap();
            self.handheld.tap(self.handheld.area_of(safe).center());
        }
        self.shot("zoomed-middle");
        self.handheld.press(&["Hint", "Hint"]);
        self.shot("zoomed-hint");
        let mine = mines.iter().find(|&&mine| self.handheld.drag_towards(mine).is_none());
        self.handheld.tap(self.handheld.area_of(*mine.unwrap()).center());
        self.handheld.wait(2000);
        self.shot("zoomed-lost");
        self.handheld.press(&["Replay"]);
        self.handheld.wait(2000);
        self.shot("zoomed-replay");
        self.handheld.press(&["Zoom", "Back", "Menu"]);
    }

    fn mouse(&mut self) {
        self.handheld.press(&["Settings", "Controls", "Mouse", "Hold to flag"]);
        self.shot("controls-changed");
        self.load(Size::EXPERT, Cell::new(4, 4));
        let number = self.handheld.tiles().iter().rposition(|&tile| tile > b'0').unwrap() as u32;
        let number = self.handheld.area_of(Cell::new(number % 30, number / 30)).center();
        self.shot_holding("mouse-chord", number, 50);
        self.handheld.press(&["Odds"]);
        self.handheld.feed(Input::Hover(number + Point::new(10, 10)));
        self.shot("mouse-odds");
        self.handheld.press(&["Explain"]);
        self.shot("explained");
        self.handheld.press(&["Menu"]);
    }

    fn card(&mut self) {
        let mut card = Card::blank();
        card.put_in(0, u64::MAX);
        let mut other_player = Handheld::switch_on(flash(crate::card_figures::SAVES), 2);
        other_player.card = Some(card);
        other_player.wait(5000);

        let own = self.handheld.flash.bytes.clone();
        let usual = std::mem::replace(&mut self.handheld, Handheld::switch_on(flash(&own), 3));
        self.handheld.card = other_player.card;
        self.handheld.card.iter_mut().for_each(|card| card.put_in(0, u64::MAX));
        self.handheld.wait(3000);
        for (name, labels) in [
            ("which-saves", &[][..]),
            ("confirm-saves", &["This Proteus"]),
            ("settings-check-card", &["Cancel", "Decide later", "Settings"]),
            ("sd-card-other-saves", &["SD card"]),
            ("confirm-cards-saves", &["Choose", "The card"]),
            ("restoring", &["Replace"]),
        ] {
            self.handheld.press(labels);
            self.shot(name);
        }

        self.handheld = usual;
        self.handheld.press(&["Settings", "SD card"]);
        self.shot("sd-card-simulator");
        for trouble in [Trouble::NoCard, Trouble::ForeignFormat, Trouble::Damaged] {
            self.handheld.app.report_card(Some(trouble));
            self.handheld.wait(100);
            self.shot(&format!("sd-card-{trouble:?}").to_lowercase());
        }
        self.handheld.press(&["Back", "Back"]);
    }

    fn troubles(&mut self) {
        self.handheld.feed(Input::BatteryLow(true));
        self.handheld.app.report(Health::Failed);
        self.shot("troubled-menu");
        self.handheld.press(&["Easy"]);
        self.handheld.feed(Input::Key(Key::Down));
        self.shot("troubled-game");
        self.handheld.press(&["Pause"]);
        self.shot("troubled-pause");
        self.load("30x20n120".parse().unwrap(), Cell::new(4, 4));
        self.shot("troubled-largest");
        self.handheld.app.tell("A notice on the largest board lies over the buttons, where it takes no tap meant for a cell.");
        self.shot("troubled-notice");
    }
}
