//! The screens. Each has a file or a folder with its state, its actions and its view.

mod calibration;
mod credits;
mod custom;
mod details;
mod history;
mod learn;
mod lesson;
mod menu;
mod more;
mod number;
mod play;
mod replay;
mod reset;
mod rules;
mod screen;
mod sd_card;
mod settings;
mod statistics;
mod title;

use screen::{Actions, Choice, NoAction, Screen};
pub(crate) use screen::{Context, Next};
pub(crate) use sd_card::SdCard;
pub(crate) use title::Title;

use crate::activity::profile::Profile;
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::ui::Ui;
use crate::handheld::view::Tool;
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Layout};
use crate::logic::teach::Lesson;

/// The way to a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    Menu,
    Rules,
    Learn,
    Lesson(Lesson),
    Drill,
    More,
    Custom,
    Number,
    Settings,
    Grade,
    Controls,
    Calibration,
    /// With no buttons, for when touch is too far off to avoid them.
    BlindCalibration,
    SdCard,
    WhichSaves,
    Restoring,
    Statistics,
    Details,
    History,
    ConfirmReset,
    Credits,
    Game,
    Replay,
}

impl Route {
    /// Puts its screen in the place of `page`, unless there is nothing to show.
    pub fn open(self, page: &mut Page, cx: &mut Context<'_>) -> Option<()> {
        *page = match self {
            Self::Menu => menu::Menu::open(cx.profile).into(),
            Self::Rules => rules::Rules::default().into(),
            Self::Learn => learn::Learn.into(),
            Self::Lesson(lesson) => lesson::LessonPage::open(Some(lesson), cx.profile).into(),
            Self::Drill => lesson::LessonPage::open(None, cx.profile).into(),
            Self::More => more::More.into(),
            Self::Custom => custom::Custom.into(),
            Self::Number => number::Number(cx.shell.keypad).into(),
            Self::Settings => settings::SettingsPage::General.into(),
            Self::Grade => settings::SettingsPage::Grade.into(),
            Self::Controls => settings::SettingsPage::Controls.into(),
            Self::Calibration => calibration::Calibrator::new(true).into(),
            Self::BlindCalibration => calibration::Calibrator::new(false).into(),
            Self::SdCard => SdCard::State.into(),
            Self::WhichSaves => SdCard::Question.into(),
            Self::Restoring => SdCard::Restoring.into(),
            Self::Statistics => statistics::Statistics::default().into(),
            Self::History => history::HistoryPage::default().into(),
            Self::Details => details::Details::open(cx.profile).into(),
            Self::ConfirmReset => reset::ConfirmReset.into(),
            Self::Credits => credits::Credits.into(),
            Self::Game => play::PlayPage::open(cx)?.into(),
            Self::Replay => replay::ReplayPage::open(cx)?.into(),
        };
        Some(())
    }

    pub fn is_a_lesson(self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Drill)
    }

    /// Whether `Back` leads from it to the menu, however it was reached.
    pub fn forgets_the_way(self) -> bool {
        matches!(self, Self::Menu | Self::Game)
    }
}

#[inline(never)] // All views in one function would need long instructions to reach their stack.
fn view<S: Screen>(
    screen: &S,
    ui: &mut Ui<'_>,
    actions: &mut Actions<S::Action>,
    profile: &Profile,
) {
    screen.view(ui, actions, profile);
}

/// Makes `Page`, which hands each call on to the screen that it holds. The calls are not inlined,
/// so that what one needs is not on the device's stack during the others.
macro_rules! pages {
    ($($variant:ident($screen:ty),)*) => {
        #[derive(Clone, Debug)]
        #[expect(clippy::large_enum_variant, reason = "there is one page, and no heap")]
        pub(crate) enum Page {
            $($variant($screen, Actions<<$screen as Screen>::Action>),)*
        }

        $(impl From<$screen> for Page {
            #[inline(always)]
            fn from(screen: $screen) -> Self {
                Self::$variant(screen, Actions::new())
            }
        })*

        impl Page {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant(screen, _) => screen.name(),)* }
            }

            pub fn view(&mut self, ui: &mut Ui<'_>, profile: &Profile) {
                match self { $(Self::$variant(screen, actions) => view(screen, ui, actions, profile),)* }
            }

            #[inline(never)]
            pub fn act(&mut self, place: u8, cx: &mut Context<'_>) -> Next {
                match self {
                    $(Self::$variant(screen, actions) => match actions.get(place) {
                        Some(Choice::Go(route)) => Next::Go(route),
                        Some(Choice::Act(action)) => screen.act(action, cx),
                        None => Next::Same,
                    },)*
                }
            }

            #[inline(never)]
            pub fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => screen.use_tool(tool, cx),)* }
            }

            #[inline(never)]
            pub fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => screen.gesture(gesture, cx),)* }
            }

            #[inline(never)]
            pub fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
                match self { $(Self::$variant(screen, _) => screen.key(key, cx),)* }
            }

            #[inline(never)]
            pub fn tick(&mut self, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => screen.tick(cx),)* }
            }

            pub fn is_busy(&self) -> bool {
                match self { $(Self::$variant(screen, _) => screen.is_busy(),)* }
            }

            pub fn runs_the_clock(&self, profile: &Profile) -> bool {
                match self { $(Self::$variant(screen, _) => screen.runs_the_clock(profile),)* }
            }

            pub fn run_clock(&mut self, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => screen.run_clock(cx),)* }
            }

            pub fn share(&mut self, cx: &mut Context<'_>) {
                match self { $(Self::$variant(screen, _) => screen.share(cx),)* }
            }

            pub fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
                match self { $(Self::$variant(screen, _) => screen.layout(profile),)* }
            }
        }
    };
}

pages! {
    Title(Title),
    Menu(menu::Menu),
    Rules(rules::Rules),
    Learn(learn::Learn),
    Lesson(lesson::LessonPage),
    More(more::More),
    Custom(custom::Custom),
    Number(number::Number),
    Settings(settings::SettingsPage),
    Calibration(calibration::Calibrator),
    SdCard(SdCard),
    Statistics(statistics::Statistics),
    Details(details::Details),
    History(history::HistoryPage),
    ConfirmReset(reset::ConfirmReset),
    Credits(credits::Credits),
    Play(play::PlayPage),
    Replay(replay::ReplayPage),
}
