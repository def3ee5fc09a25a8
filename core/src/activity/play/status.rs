//! How a game stands, and what there is to say of it.

use super::{Play, Stage};
use crate::activity::game::{Game, Origin, Score};
use crate::activity::help::Help;
use crate::activity::profile::Profile;
use crate::activity::scene::{Scene, Sight};
use crate::activity::settings::Pointer;
use crate::activity::stats::Tally;
use crate::logic::deal::{Deal, DealError, Grade};
use crate::logic::memory::Memory;
use crate::logic::review::Finding;
use crate::logic::rules::{Cell, Size, State};
use crate::logic::solver::FirstDig;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The board shows. It takes moves until the game is over.
    Live,
    /// With the share of the work limit that is used up.
    Dealing {
        percent: u32,
    },
    NoDeal(DealError),
    Paused,
}

impl Phase {
    /// The deal to offer, where no board was found.
    pub fn other_deal(self) -> Option<Deal> {
        match self {
            Self::NoDeal(DealError::TooDense(_)) => Some(Deal::SafeStart),
            Self::NoDeal(DealError::NoneOfGrade(..)) => Some(Deal::NoGuess),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlayStatus<'a> {
    pub phase: Phase,
    pub size: Size,
    /// `None` for a loaded board.
    pub deal: Option<Deal>,
    pub grade: Option<Grade>,
    /// Of a numbered game.
    pub number: Option<u32>,
    pub state: State,
    pub elapsed_ms: u32,
    pub is_assisted: bool,
    pub is_practice: bool,
    /// Once the game is over.
    pub score: Option<Score>,
    /// The record for its size, deal and grade.
    pub best_time_ms: Option<u32>,
    pub message: PlayMessage<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayMessage<'a> {
    Tip(Tip),
    Won(Praise),
    /// With the verdict, once that is in.
    Lost(Option<&'a Finding>),
    /// Logic could have avoided the loss. How is held back.
    Avoidable,
    Paused {
        elapsed_ms: u32,
    },
    NoDeal(DealError),
}

/// A quiet word while a game goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tip {
    OddsAfterTheFirstDig,
    OddsAfterTheStart,
    Start,
    Practice,
    Assisted,
    FlagMode,
    Controls(Pointer),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Praise {
    Practice,
    Assisted,
    Numbered,
    /// A loaded board, or one that took no time.
    NoRecord,
    Fair {
        is_best_time: bool,
        is_best_speed: bool,
        streak: u32,
        is_best_streak: bool,
    },
}

impl<M: Memory> Play<M> {
    /// `None` if the profile has no game.
    pub fn scene<'a>(&'a self, profile: &'a Profile<M>) -> Option<Scene<'a, M, PlayStatus<'a>>> {
        let game = profile.game()?;
        let (setup, progress, phase) = (game.setup(), game.record.progress, self.phase(profile));
        let (tally, score) = (profile.stats().of(setup), profile.score());
        let message = match (phase, game.state(), score) {
            (Phase::Paused, ..) => PlayMessage::Paused { elapsed_ms: progress.elapsed_ms },
            (Phase::NoDeal(error), ..) => PlayMessage::NoDeal(error),
            (_, State::Won, Some(score)) => PlayMessage::Won(praise(game, score, &tally)),
            (_, State::Lost, _) if self.hides_the_answer(profile) => PlayMessage::Avoidable,
            (_, State::Lost, _) => PlayMessage::Lost(self.help(profile).and_then(Help::verdict)),
            _ => PlayMessage::Tip(self.tip(game, profile)),
        };
        let status = PlayStatus {
            phase,
            size: setup.size,
            deal: setup.origin.deal(),
            grade: setup.grade,
            number: setup.number(),
            state: game.state(),
            elapsed_ms: progress.elapsed_ms,
            is_assisted: progress.assisted,
            is_practice: setup.practice,
            score,
            best_time_ms: tally.best_times_ms().next(),
            message,
        };
        Some(Scene { board: self.sight(profile), status })
    }

    /// The scene's board alone.
    pub fn sight<'a>(&'a self, profile: &'a Profile<M>) -> Option<Sight<'a, M>> {
        let (game, phase) = (profile.game()?, self.phase(profile));
        if matches!(phase, Phase::Paused | Phase::NoDeal(_)) {
            return None;
        }
        let knowledge = game.record.knowledge(&game.board);
        let mut sight = Sight::new(&game.board, knowledge, &self.help, profile.settings());
        sight.help = self.help(profile);
        sight.takes_moves = matches!(phase, Phase::Live) && !game.state().is_over();
        let may_hide = self.holds_answers_back && self.awaits_verdict(profile);
        sight.shows_mines &= !may_hide && !self.hides_the_answer(profile);
        Some(sight)
    }

    /// Where the player last was, or else where to begin.
    pub fn last_cell(profile: &Profile<M>) -> Option<Cell> {
        profile.game().map(Game::last_cell)
    }

    /// Whether the game is the profile's last finished one, which the coach reviews.
    pub fn can_be_reviewed(profile: &Profile<M>) -> bool {
        profile.game().is_some_and(|game| profile.last_game() == Some(&game.record))
    }

    pub(super) fn phase(&self, profile: &Profile<M>) -> Phase {
        if self.game_serial == profile.game_serial { self.own_phase() } else { Phase::Live }
    }

    /// For a front end that changes games only through this activity.
    pub(crate) fn own_phase(&self) -> Phase {
        match &self.stage {
            Stage::Live => Phase::Live,
            Stage::Dealing(dealing, _) => Phase::Dealing { percent: dealing.percent_done() },
            &Stage::NoDeal(error, _) => Phase::NoDeal(error),
            Stage::Paused => Phase::Paused,
        }
    }

    /// The help that may show.
    pub(super) fn help(&self, profile: &Profile<M>) -> Option<&Help<M>> {
        let is_of_this_game = self.game_serial == profile.game_serial;
        Some(&self.help).filter(|_| is_of_this_game && !self.hides_the_answer(profile))
    }

    pub(super) fn hides_the_answer(&self, profile: &Profile<M>) -> bool {
        self.holds_answers_back
            && !self.answer_was_asked_for
            && self.game_serial == profile.game_serial
            && self.help.verdict().is_some_and(|finding| finding.missed.is_some())
    }

    fn tip(&self, game: &Game<M>, profile: &Profile<M>) -> Tip {
        let progress = game.record.progress;
        let odds_shown = self.help(profile).is_some_and(Help::odds_shown);
        match game.record.knowledge(&game.board).first_dig {
            FirstDig::SafeAnywhere if odds_shown => Tip::OddsAfterTheFirstDig,
            FirstDig::SafeAt(_) if odds_shown => Tip::OddsAfterTheStart,
            FirstDig::SafeAt(_) => Tip::Start,
            _ if game.setup().practice => Tip::Practice,
            _ if progress.assisted => Tip::Assisted,
            _ if progress.flag_mode => Tip::FlagMode,
            _ => Tip::Controls(profile.settings().pointer),
        }
    }
}

fn praise<M: Memory>(game: &Game<M>, score: Score, tally: &Tally) -> Praise {
    if game.can_set_records() {
        Praise::Fair {
            is_best_time: tally.best_times_ms().next() == Some(score.time_ms),
            is_best_speed: score.speed.is_some() && tally.best_speed() == score.speed,
            streak: tally.streak,
            is_best_streak: tally.streak == tally.best_streak,
        }
    } else if game.setup().practice {
        Praise::Practice
    } else if game.record.progress.assisted {
        Praise::Assisted
    } else if matches!(game.setup().origin, Origin::Numbered(_)) {
        Praise::Numbered
    } else {
        Praise::NoRecord
    }
}
