//! The settings, and the sizes to choose from.

use mines_core::activity::settings::{Setting, ThemeName, playable_size};
use mines_core::activity::words;
use mines_core::deal::{Deal, Grade};
use mines_core::rules::{Size, State};
use mines_formats::log;
use mines_web_screen::LARGEST_BOARD;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::Game;

/// By the work that a board takes. Easy is small, but a quarter of it is mines.
const LADDER: [Size; 5] =
    [Size::BEGINNER, Size::EASY, Size::HARD, Size::INTERMEDIATE, Size::EXPERT];

/// A row of the settings.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Topic {
    /// How the mines are laid.
    Deal,
    /// The logic that a board needs.
    Grade,
    /// The colours.
    Theme,
    /// On or off.
    Sound,
    /// Whether a loss shows the mines.
    Loss,
    /// Whether flagging a number flags its mines.
    Number,
    /// Whether the clicks are counted beside the board.
    Counters,
}

impl Topic {
    /// Its name and its choices. `None` is a choice that only the browser has.
    fn row(self) -> (&'static str, Vec<(&'static str, Option<Setting>)>) {
        let deal = |deal| (words::deal_name(Some(deal)), Some(Setting::Deal(deal)));
        let grade = |grade: Option<Grade>| {
            (grade.map_or("Any", words::grade_name), Some(Setting::Grade(grade)))
        };
        let theme = |label, theme| (label, Some(Setting::Theme(theme)));
        let switch = |on, off, setting: fn(bool) -> Setting| {
            vec![(on, Some(setting(true))), (off, Some(setting(false)))]
        };
        match self {
            Self::Deal => (
                "Deal",
                [Deal::NoGuess, Deal::SafeStart, Deal::SafeCell, Deal::Classic].map(deal).into(),
            ),
            Self::Grade => {
                let grades = Grade::ALL.iter().copied().map(Some);
                ("Grade", std::iter::once(None).chain(grades).map(grade).collect())
            }
            Self::Theme => {
                let themes = vec![
                    ("System", None),
                    theme("Light", ThemeName::Light),
                    theme("Dark", ThemeName::Dark),
                    theme("Colour-safe", ThemeName::ColourSafe),
                ];
                ("Theme", themes)
            }
            Self::Sound => ("Sound", switch("On", "Off", Setting::Sound)),
            Self::Loss => ("After a loss", switch("Show mines", "Hide mines", Setting::ShowMines)),
            Self::Number => ("Flag from a number", switch("On", "Off", Setting::NumberFlagsMines)),
            Self::Counters => ("Live counters", vec![("On", None), ("Off", None)]),
        }
    }
}

/// A few choices, of which one holds.
#[derive(Serialize, Tsify)]
pub struct Row {
    /// What is chosen.
    pub label: &'static str,
    /// Each choice's label.
    pub choices: Vec<&'static str>,
    /// The place of the one that holds.
    pub chosen: usize,
    /// What that means. It may be empty.
    pub help: String,
}

/// The sizes, from the gentlest.
#[derive(Serialize, Tsify)]
pub struct Ladder {
    /// The named sizes.
    pub rungs: Vec<Rung>,
    /// The last size of the player's own.
    pub custom: Rung,
    /// The longest that its width and height may be.
    pub largest: (u32, u32),
}

/// One size.
#[derive(Serialize, Tsify)]
pub struct Rung {
    /// Its word in a link.
    pub size: String,
    /// Such as `Expert`.
    pub name: &'static str,
    /// Its measures in words.
    pub detail: String,
    /// Its width, height and mines.
    pub measures: (u32, u32, u32),
    /// The share of its cells that are mines, in words.
    pub density: String,
}

impl Rung {
    fn of(size: Size) -> Self {
        let shape = size.shape();
        Self {
            size: log::size_name(size),
            name: words::size_name(size),
            detail: words::board(size).to_string(),
            measures: (shape.width(), shape.height(), size.mines()),
            density: match words::density(size).to_string() {
                // The words round up to 1%.
                text if size.mines() as usize * 100 < shape.area() => format!("Under {text}"),
                text => text,
            },
        }
    }
}

/// The nearest size to these measures that can be played.
#[wasm_bindgen(js_name = nearestSize)]
pub fn nearest_size(width: f64, height: f64, mines: f64) -> Result<Ts<Rung>, JsError> {
    Ok(Rung::of(playable_size(width as u32, height as u32, mines as u32, LARGEST_BOARD))
        .into_ts()?)
}

#[wasm_bindgen]
impl Game {
    /// The sizes to choose from.
    pub fn ladder(&self) -> Result<Ts<Ladder>, JsError> {
        let custom = Rung::of(self.profile.settings().custom);
        Ok(Ladder { rungs: LADDER.map(Rung::of).into(), custom, largest: LARGEST_BOARD }
            .into_ts()?)
    }

    /// One row of the settings, as it stands.
    pub fn row(&self, topic: Topic) -> Result<Ts<Row>, JsError> {
        let (settings, (label, choices)) = (self.profile.settings(), topic.row());
        let holds = |(_, setting): &(_, Option<Setting>)| {
            setting.map_or(self.state.follows_system_theme, |setting| settings.has(setting))
        };
        let help = match topic {
            Topic::Deal => words::deal_meaning(Some(settings.deal)).into(),
            Topic::Grade => format!("{} {}", words::grade_meaning(settings.grade_in_force()), words::GRADES_MEANING),
            Topic::Number => "When a number has just that many covered neighbours, flagging the number flags them all.".into(),
            Topic::Loss => "After a loss that could have been avoided, they wait until you have looked for the mistake.".into(),
            Topic::Counters => "For speed players. Counts your clicks beside the board: left digs, right flags, and a chord digs around a number.".into(),
            _ => String::new(),
        };
        let chosen = match topic {
            Topic::Counters => usize::from(!self.state.shows_counters),
            _ => choices.iter().position(holds).unwrap_or(0),
        };
        Ok(Row { label, choices: choices.iter().map(|(label, _)| *label).collect(), chosen, help }
            .into_ts()?)
    }

    /// Takes a row's choice. A board that nobody has dug in is dealt the new way.
    pub fn choose(&mut self, topic: Topic, place: usize) {
        let Some(&(_, setting)) = topic.row().1.get(place) else { return };
        match topic {
            Topic::Theme => self.state.follows_system_theme = setting.is_none(),
            Topic::Counters => self.state.shows_counters = place == 0,
            _ => {}
        }
        self.profile
            .change_settings(&|settings| setting.into_iter().for_each(|it| settings.choose(it)));
        let Some(status) = self.play.scene(&self.profile).map(|scene| scene.status) else { return };
        let is_undealt = status.state == State::Ready
            && status.deal.is_some()
            && status.number.is_none()
            && !status.is_practice;
        if is_undealt && matches!(topic, Topic::Deal | Topic::Grade) {
            let setup = self.profile.next_setup(status.size);
            self.call(|_, cx| cx.begin(setup));
        }
    }

    /// The place of the theme in its row, which the page needs on every screen.
    pub fn theme(&self) -> usize {
        if self.state.follows_system_theme { 0 } else { 1 + self.profile.settings().theme as usize }
    }

    /// Whether the player has asked for live counters, and so wants figures elsewhere too.
    #[wasm_bindgen(js_name = showsCounters)]
    pub fn shows_counters(&self) -> bool {
        self.state.shows_counters
    }

    /// Whether a first visit's line still shows.
    #[wasm_bindgen(js_name = isNewcomer)]
    pub fn is_newcomer(&self) -> bool {
        !self.state.welcomed
    }

    /// Takes that line away for good.
    pub fn welcome(&mut self) {
        self.state.welcomed = true;
        self.profile.save_at_once();
    }
}
