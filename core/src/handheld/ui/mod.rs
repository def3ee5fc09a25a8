//! Widgets. They see the theme, the pressed button, the focus and the notice, and nothing of games.

mod widgets;

pub(crate) use widgets::{BAR, Button, RADIUS, take};

use crate::activity::settings::ThemeName;
use crate::handheld::keeper::Storage;
use crate::handheld::shell::Shell;
use crate::handheld::view::theme::Theme;
use crate::handheld::view::{Command, Rect, View};

/// A view being built.
pub(crate) struct Ui<'a> {
    pub view: &'a mut View,
    pub theme: &'static Theme,
    pub battery_low: bool,
    pub storage: Storage,
    pressed: Option<(Rect, Command)>,
    focus: Option<Command>,
    notice: Option<&'a str>,
}

impl<'a> Ui<'a> {
    /// Empties the view.
    pub fn new(view: &'a mut View, name: &'static str, theme: ThemeName, shell: &'a Shell) -> Self {
        view.clear(name, theme);
        Self {
            view,
            theme: theme.colours(),
            battery_low: shell.battery_low,
            storage: shell.storage,
            pressed: shell.touch.and_then(|touch| touch.pressed()),
            focus: shell.focus,
            notice: Some(shell.notice.as_str()).filter(|notice| !notice.is_empty()),
        }
    }

    pub fn use_theme(&mut self, theme: ThemeName) {
        self.view.picture.theme = theme;
        self.theme = theme.colours();
    }

    /// The notice, for a screen that has a place for it. Otherwise it becomes a banner.
    pub fn take_notice(&mut self) -> Option<&'a str> {
        self.notice.take()
    }
}
