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
use crate::logic::cold;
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
    FirstSteps,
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
    /// Puts its screen in the place of `page`.
    pub fn open(self, page: &mut Page, cx: &mut Context<'_>) -> Result<(), Closed> {
        use settings::SettingsPage;
        match self {
            Self::Menu => put(page, cx, |cx| Some(menu::Menu::open(cx.profile))),
            Self::Rules => put(page, cx, |_| Some(rules::Rules::default())),
            Self::Learn => put(page, cx, |_| Some(learn::Learn)),
            Self::Lesson(_) | Self::Drill | Self::FirstSteps => {
                put(page, cx, |cx| Some(lesson::LessonPage::open(self, cx.profile)))
            }
            Self::More => put(page, cx, |_| Some(more::More)),
            Self::Custom => put(page, cx, |_| Some(custom::Custom)),
            Self::Number => put(page, cx, |cx| Some(number::Number(cx.shell.keypad))),
            Self::Settings => put(page, cx, |_| Some(SettingsPage::General)),
            Self::Grade => put(page, cx, |_| Some(SettingsPage::Grade)),
            Self::Controls => put(page, cx, |_| Some(SettingsPage::Controls)),
            Self::Calibration | Self::BlindCalibration => {
                put(page, cx, |_| Some(calibration::Calibrator::new(self == Self::Calibration)))
            }
            Self::SdCard => put(page, cx, |_| Some(SdCard::State)),
            Self::WhichSaves => put(page, cx, |_| Some(SdCard::Question)),
            Self::Restoring => put(page, cx, |_| Some(SdCard::Restoring)),
            Self::Statistics => put(page, cx, |_| Some(statistics::Statistics::default())),
            Self::History => put(page, cx, |_| Some(history::HistoryPage::default())),
            Self::Details => put(page, cx, |cx| Some(details::Details::open(cx.profile))),
            Self::ConfirmReset => put(page, cx, |_| Some(reset::ConfirmReset)),
            Self::Credits => put(page, cx, |_| Some(credits::Credits)),
            Self::Game => put(page, cx, play::PlayPage::open),
            Self::Replay => put(page, cx, replay::ReplayPage::open),
        }
    }

    pub fn is_a_lesson(self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Drill | Self::FirstSteps)
    }

    /// Whether `Back` leads from it to the menu, however it was reached.
    pub fn forgets_the_way(self) -> bool {
        matches!(self, Self::Menu | Self::Game)
    }
}

/// Why a route leads nowhere.
pub(crate) enum Closed {
    NothingToShow,
    ColdCodeIsUnusable,
}

/// The only way to a new page, so a cold one exists only where its code is sound.
#[inline(always)]
fn put<S: Screen + Into<Page>>(
    page: &mut Page,
    cx: &mut Context<'_>,
    open: impl FnOnce(&mut Context<'_>) -> Option<S>,
) -> Result<(), Closed> {
    if S::IS_COLD && cx.shell.lacks_cold_code {
        return Err(Closed::ColdCodeIsUnusable);
    }
    run::<S, _>(|| {
        *page = open(cx).ok_or(Closed::NothingToShow)?.into();
        Ok(())
    })
}

/// Runs code of the screen `S`.
#[inline(always)]
fn run<S: Screen, T>(call: impl FnOnce() -> T) -> T {
    if S::IS_COLD { cold::enter(call) } else { call() }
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
/// so that what one needs is not on the device's stack during the others. Those that do little are
/// not worth a door to cold code.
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
                match self { $(Self::$variant(screen, actions) => run::<$screen, _>(|| view(screen, ui, actions, profile)),)* }
            }

            #[inline(never)]
            pub fn act(&mut self, place: u8, cx: &mut Context<'_>) -> Next {
                match self {
                    $(Self::$variant(screen, actions) => match actions.get(place) {
                        Some(Choice::Go(route)) => Next::Go(route),
                        Some(Choice::Act(action)) => run::<$screen, _>(|| screen.act(action, cx)),
                        None => Next::Same,
                    },)*
                }
            }

            #[inline(never)]
            pub fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => run::<$screen, _>(|| screen.use_tool(tool, cx)),)* }
            }

            #[inline(never)]
            pub fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => run::<$screen, _>(|| screen.gesture(gesture, cx)),)* }
            }

            #[inline(never)]
            pub fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
                match self { $(Self::$variant(screen, _) => run::<$screen, _>(|| screen.key(key, cx)),)* }
            }

            #[inline(never)]
            pub fn tick(&mut self, cx: &mut Context<'_>) -> Next {
                match self { $(Self::$variant(screen, _) => run::<$screen, _>(|| screen.tick(cx)),)* }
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
