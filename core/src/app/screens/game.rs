//! The game: its bar of buttons, what its card says, and the pause.

use core::fmt::{self, Display};

use super::card::{Card, Fact, Weight, fact};
use super::widgets::{BAR, key, take};
use super::{Ui, format};
use crate::app::{Action, Screen};
use crate::game::{Game, Origin, Score};
use crate::rules::State;
use crate::view::layout::{Arrangement, CardPlace};
use crate::view::{Font, Grid, Rect, glyphs};

impl Ui<'_> {
    pub fn game(&mut self) {
        let Some(game) = self.app.profile.game() else { return };
        let Arrangement { grid, card } = Arrangement::new(game.board.shape(), false);
        self.board(grid, &game.board, game.safe_start());
        match (&self.app.dealer, self.app.profile.score()) {
            (Some(dealer), _) => self.dealing_bar(dealer.percent_done()),
            (None, Some(_)) => self.result_bar(game),
            (None, None) => self.play_bar(game),
        }
        if !self.message(grid, card) {
            match self.app.profile.score() {
                Some(score) => self.result_card(grid, card, game, score),
                None => self.info_card(grid, card, game),
            }
        }
        match self.app.animation {
            Some(animation) => self.animation(grid, animation),
            None => self.magnifier(grid),
        }
    }

    fn play_bar(&mut self, game: &Game) {
        let (theme, progress, mut bar) = (self.theme, game.record.progress, BAR);
        self.icon_button(
            take(&mut bar, 28, 3),
            key("Menu", Action::Show(Screen::Menu)),
            &glyphs::MENU,
        );
        self.icon_button(
            take(&mut bar, 28, 4),
            key("Pause", Action::Show(Screen::Paused)),
            &glyphs::PAUSE,
        );

        let icon = take(&mut bar, 16, 2).centre();
        if self.app.battery_low {
            self.battery_warning(icon);
        } else {
            self.view.sprite(icon, &glyphs::MINE, theme.text);
        }
        let left = game.record.size().mines() as i32 - game.board.flags() as i32;
        self.view.line(take(&mut bar, 35, 0), Font::Bold.left(theme.text), &left);
        self.view.line(
            take(&mut bar, 44, 4),
            Font::Bold.left(theme.text),
            &format::clock(progress.elapsed_ms),
        );

        let mode = |label, on| key(label, Action::FlagMode(on)).lit(progress.flag_mode == on);
        self.icon_button(take(&mut bar, 29, 1), mode("Dig", false), &glyphs::SPADE);
        self.icon_button(take(&mut bar, 29, 5), mode("Flag", true), &glyphs::FLAG);
        self.aid_buttons(bar, true);
    }

    pub fn aid_buttons(&mut self, mut bar: Rect, enabled: bool) {
        self.button(
            take(&mut bar, 43, 3),
            key("Odds", Action::Odds).lit(self.app.aid.odds_shown).enabled(enabled),
        );
        self.button(bar, key("Hint", Action::Hint).enabled(enabled));
    }

    fn dealing_bar(&mut self, percent: u32) {
        let mut bar = BAR;
        self.view.line(
            take(&mut bar, 130, 4),
            Font::Bold.left(self.theme.text),
            &"Finding a fair board",
        );
        self.progress_bar(Rect::around(take(&mut bar, 104, 8).centre(), 104, 6), percent);
        self.button(bar, key("Cancel", Action::CancelDeal));
    }

    fn result_bar(&mut self, game: &Game) {
        let keys = [
            key("Menu", Action::Show(Screen::Menu)),
            key("Again", Action::Again).lit(true),
            key("Replay", Action::Replay)
                .enabled(self.app.profile.last_game() == Some(&game.record)),
            key("Retry", Action::Retry),
        ];
        let mut bar = BAR;
        if game.can_take_back() {
            self.button_row(take(&mut bar, 232, 4), 4, &keys);
            self.button(bar, key("Take back", Action::TakeBack));
        } else {
            self.button_row(bar, 4, &keys);
        }
    }

    fn info_card(&mut self, grid: Grid, place: CardPlace, game: &Game) {
        let (setup, progress) = (game.setup(), game.record.progress);
        let (size, deal) = (setup.size, setup.origin.deal());
        let (shape, mines, deal_name) =
            (format::shape(size), size.mines(), format::deal_name(deal));
        let best = self
            .app
            .profile
            .stats()
            .get(Some(size), deal)
            .best_times_ms()
            .next()
            .map(format::precise_time);
        let mut facts = heapless::Vec::<Fact<'_>, 5>::new();
        facts.extend([
            fact("Board", "", &shape),
            fact("Mines", "Mines ", &mines),
            fact("Deal", "", &deal_name),
        ]);
        match (setup.origin, &best) {
            (Origin::Numbered(_), _) => facts.extend([fact("No.", "No. ", &setup.seed)]),
            (_, Some(best)) => facts.extend([fact("Best", "Best ", best)]),
            _ => {}
        }
        let odds = self.aimed_odds(grid);
        let text: &dyn Display = match &odds {
            Some(odds) => odds,
            None if self.app.aid.odds_shown && !game.is_dealt() && self.app.aid.odds.is_empty() => {
                &"The first dig is safe. Odds show after it."
            }
            None if game.state() == State::Ready && game.safe_start().is_some() => {
                &"Start at the marked cell."
            }
            None if setup.practice => &"Practice: this game does not count.",
            None if progress.assisted => &"Assisted: this game sets no record.",
            None if progress.flag_mode => &"Tap to flag. Tap a number to chord.",
            None => &"Tap to dig. Hold to flag. Tap a number to chord.",
        };
        let (title, colour) = (format::size_name(size), self.theme.accent);
        self.card(grid, place, &Card { weight: Weight::Quiet, title, colour, facts: &facts, text });
    }

    fn result_card(&mut self, grid: Grid, place: CardPlace, game: &Game, score: Score) {
        let won = game.state() == State::Won;
        let (solved, whole) = (score.measures.solved_bbbv, score.measures.bbbv);
        let bbbv =
            fmt::from_fn(
                |f| if won { write!(f, "{whole}") } else { write!(f, "{solved}/{whole}") },
            );
        let (time, speed) = (format::precise_time(score.time_ms), format::speed(score.speed));
        let efficiency = format_args!("{}%", score.efficiency);
        let facts = [
            fact("Time", "", &time),
            fact("3BV", "3BV ", &bbbv),
            fact("3BV/s", "3BV/s ", &speed),
            fact("Efficiency", "Eff. ", &efficiency),
        ];
        let tally =
            self.app.profile.stats().get(Some(game.record.size()), game.setup().origin.deal());
        let praise = fmt::from_fn(|f| {
            let best_time = tally.best_times_ms().next() == Some(score.time_ms);
            let best_speed = score.speed.is_some() && tally.best_speed() == score.speed;
            f.write_str(match (best_time, best_speed) {
                _ if game.setup().practice => {
                    return f.write_str("Practice: this game does not count.");
                }
                _ if game.record.progress.assisted => {
                    return f.write_str("Assisted, so it sets no record.");
                }
                _ if matches!(game.setup().origin, Origin::Numbered(_)) => {
                    return f.write_str("A numbered game sets no record.");
                }
                _ if !game.can_set_records() => {
                    return f.write_str("This board sets no record.");
                }
                (true, true) => "New best time and 3BV/s!",
                (true, false) => "New best time!",
                (false, true) => "New best 3BV/s!",
                (false, false) => "Well swept.",
            })?;
            match tally.streak {
                ..=1 => Ok(()),
                streak if streak == tally.best_streak => write!(f, " Best streak: {streak}."),
                streak => write!(f, " Streak: {streak}."),
            }
        });
        let (title, colour, text): (_, _, &dyn Display) = match &self.app.aid.verdict {
            _ if won => ("YOU WIN", self.theme.good, &praise),
            Some(verdict) => ("BOOM", self.theme.bad, verdict),
            None => ("BOOM", self.theme.bad, &""),
        };
        self.card(
            grid,
            place,
            &Card { weight: Weight::Result, title, colour, facts: &facts, text },
        );
    }

    pub fn paused(&mut self) {
        let elapsed = self.app.profile.game().map_or(0, |game| game.record.progress.elapsed_ms);
        let advice = if self.app.profile.saving_fails() {
            "Switching off would lose this game."
        } else {
            "It is safe to switch off."
        };
        let text = format_args!("The clock has stopped at {}.\n{advice}", format::clock(elapsed));
        let answers = [
            key("Menu", Action::Show(Screen::Menu)),
            key("Resume", Action::Show(Screen::Game)).lit(true),
        ];
        self.dialog("Paused", &text, &answers);
    }
}
