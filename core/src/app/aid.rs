//! Hints, odds and the verdict, for the game in hand or a step of a replay.

use super::{App, Notice, Screen};
use crate::deal::Deal;
use crate::memory::{Fixed, MAX_CELLS};
use crate::rules::{Position, State};
use crate::solver::{Hint, Percent, SolveError, Solver, Verdict};

const TOO_COMPLEX: &str =
    "This position is too complex to work out here. Open a few more cells and ask again.";

#[derive(Clone, Debug, Default)]
pub(crate) struct Aid {
    /// A hint, or the cells behind a verdict.
    pub hint: Option<Hint<Fixed>>,
    /// Whether the hint shows its answer, or only the clues to look at.
    pub answered: bool,
    /// Flags have changed since the hint was found.
    pub outdated: bool,
    pub verdict: Option<Verdict>,
    pub odds_shown: bool,
    /// For each cell, row by row; empty while there are none to show.
    pub odds: heapless::Vec<Percent, MAX_CELLS>,
}

impl App {
    /// The position on screen with the solver, unless its mines are not laid yet and will avoid
    /// the first tap.
    fn analysis(&mut self) -> Option<(Position<'_>, &mut Solver<Fixed>, &mut Aid)> {
        let position = match (&self.review, self.profile.game()) {
            (Some(review), _) => review.board.position(),
            (_, Some(game))
                if game.is_dealt() || game.setup().origin.deal() == Some(Deal::Classic) =>
            {
                game.position()
            }
            _ => return None,
        };
        Some((position, &mut self.solver, &mut self.aid))
    }

    fn mark_assisted(&mut self) {
        if self.screen == Screen::Game {
            self.profile.mark_assisted();
        }
    }

    /// Cells were opened, or another position came on screen.
    pub(super) fn position_changed(&mut self) {
        (self.aid.hint, self.aid.verdict, self.card_aside) = (None, None, false);
        self.update_odds();
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.pause_replay();
        self.card_aside = false;
        if self.aid.hint.is_some()
            && self.aid.verdict.is_none()
            && !(self.aid.outdated && self.aid.answered)
        {
            return self.aid.answered = true;
        }
        match self.find_hint() {
            Ok(hint) => {
                self.aid.answered = hint.clues().next().is_none();
                (self.aid.hint, self.aid.outdated, self.aid.verdict) = (Some(hint), false, None);
                self.mark_assisted();
            }
            Err(_) => self.tell(TOO_COMPLEX),
        }
    }

    fn find_hint(&mut self) -> Result<Hint<Fixed>, SolveError> {
        // A board that came with a start cell is only sure to be fair from there.
        let start = self
            .game_in_play()
            .filter(|game| game.state() == State::Ready)
            .map(|game| (game.board.shape(), game.safe_start()));
        let near = self.cursor;
        match (start, self.analysis()) {
            (Some((shape, Some(start))), _) => Hint::first_tap(shape, start),
            (_, Some((position, solver, _))) => solver.hint(position, near),
            (Some((shape, None)), None) => Hint::first_tap(shape, shape.centre()),
            (None, None) => Err(SolveError::TooLarge),
        }
    }

    pub(super) fn toggle_odds(&mut self) {
        self.aid.odds_shown ^= true;
        if self.aid.odds_shown {
            self.aid.hint = self.aid.hint.take().filter(|_| self.aid.verdict.is_some());
            self.mark_assisted();
        }
        self.update_odds();
    }

    fn update_odds(&mut self) {
        self.aid.odds.clear();
        if !self.aid.odds_shown {
            return;
        }
        let Some((position, solver, aid)) = self.analysis() else { return };
        let Ok(odds) = solver.odds(position) else { return self.tell(TOO_COMPLEX) };
        // Most cells share their chance with the one before, and converting is slow on the device.
        let mut last = (0, Percent(0));
        aid.odds.extend(position.size().shape().cells().map(|cell| {
            if let Some(chance) = odds.chance(cell).filter(|chance| chance.to_bits() != last.0) {
                last = (chance.to_bits(), Percent::of(chance));
            }
            last.1
        }));
        if self.notice == TOO_COMPLEX {
            self.notice = Notice::new();
        }
    }

    /// Judges the fatal move, if the board on screen is lost and has no verdict yet.
    #[inline(never)] // Its boards are on the stack only meanwhile.
    pub(super) fn give_verdict(&mut self) {
        let shown = match (self.screen, self.reviewed(), self.profile.game()) {
            _ if self.aid.verdict.is_some() => None,
            (Screen::Replay, Some((review, record)), _) => Some((record, &review.board)),
            (Screen::Game, _, Some(game)) => Some((&game.record, &game.board)),
            _ => None,
        };
        let Some((record, mine)) =
            shown.and_then(|(record, board)| Some((record, board.exploded()?)))
        else {
            return;
        };
        let Ok(before) = record.board_after(record.moves().count().saturating_sub(1)) else {
            return;
        };
        let (verdict, cells) =
            self.solver.verdict(before.position(), mine).unwrap_or((Verdict::Unknown, None));
        (self.aid.verdict, self.aid.hint, self.aid.answered) = (Some(verdict), cells, true);
        self.stale = true;
    }
}
