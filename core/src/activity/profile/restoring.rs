//! For a store that keeps each game whole, as the browser's log does: what it needs to know of a
//! profile, and how it puts one back.

use alloc::vec::Vec;

use super::Profile;
use crate::activity::game::{Game, Record, Score};
use crate::activity::game::{Origin, Setup};
use crate::activity::mastery::Mastery;
use crate::activity::settings::Settings;
use crate::activity::stats::{Outcome, Stats, Tally};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::Heap;
use crate::logic::rules::{Cell, Measures, Size, State};

impl Profile<Heap> {
    /// Replaces all that is kept. A finished game in hand is not counted again.
    ///
    /// The clock of a game that goes on is never set back, and it says by how much it would have
    /// been. If that game has not moved, its pause, its help and a new board over it all stay.
    pub fn restore(
        &mut self,
        settings: Settings,
        mastery: Mastery,
        tallies: &Tallies,
        in_hand: Option<Record<Heap>>,
    ) -> u32 {
        let (mut ahead_ms, mut has_not_moved) = (0, false);
        let own = self.kept.in_hand.as_ref().filter(|game| game.is_under_way());
        if let (Some(Game { record: own, .. }), Some(stored)) = (own, &in_hand)
            && own.setup == stored.setup
            && own.progress.clicks <= stored.progress.clicks
        {
            ahead_ms = own.progress.elapsed_ms.saturating_sub(stored.progress.elapsed_ms);
            has_not_moved =
                own.log == stored.log && own.progress.assisted == stored.progress.assisted;
        }
        let (fresh, serial) = (self.fresh.take(), self.game_serial);
        self.kept.clear();
        (self.kept.settings, self.kept.mastery) = (settings, mastery);
        for &row in &tallies.0 {
            self.kept.stats.make_room_and_put(row);
        }
        self.kept.in_hand = in_hand.and_then(Record::into_game);
        if let Some(game) = self.kept.in_hand.as_ref().filter(|game| game.state().is_over()) {
            self.kept.last.keep(&game.record);
        }
        self.take_up_the_kept();
        if let Some(game) = self.kept.in_hand.as_mut().filter(|_| ahead_ms > 0) {
            game.pass_time(ahead_ms);
        }
        if has_not_moved {
            (self.fresh, self.game_serial) = (fresh, serial);
            self.update_score();
        }
        ahead_ms
    }

    /// The game on the board, which may be a new one that is not in hand yet.
    pub fn current_record(&self) -> Option<&Record<Heap>> {
        self.game().map(|game| &game.record)
    }

    /// The game to store. A new one takes the place of one under way only at its first dig.
    pub fn record_in_hand(&self) -> Option<&Record<Heap>> {
        self.kept.in_hand.as_ref().map(|game| &game.record)
    }

    /// Changes whenever another game becomes [`Profile::last_game`].
    pub fn last_game_serial(&self) -> u32 {
        self.kept.last.serial
    }
}

/// What a record's moves come to.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub state: State,
    pub score: Score,
    /// Useless ones too.
    pub clicks: u32,
    /// The safe cell that the game began with.
    pub start: Option<Cell>,
    /// Whether leaving the game counts as a loss.
    pub is_at_stake: bool,
    pub can_set_records: bool,
}

impl Record<Heap> {
    pub fn standing(&self) -> Option<Standing> {
        let game = self.clone().into_game()?;
        Some(Standing {
            state: game.state(),
            score: game.score(),
            clicks: self.clicks(),
            start: self.setup.safe_start().or(self.start()),
            is_at_stake: game.is_at_stake(),
            can_set_records: game.can_set_records(),
        })
    }

    /// Whether two records of one profile differ by no more than added moves and time.
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.revision == other.revision
    }

    fn into_game(self) -> Option<Game<Heap>> {
        Some(Game { board: self.board_after(usize::MAX).ok()?, record: self })
    }
}

/// The games that share a [`Tally`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Category {
    pub size: Size,
    pub deal: Option<Deal>,
    pub grade: Option<Grade>,
}

impl Category {
    pub fn holds(self, row: &Tally) -> bool {
        (row.size, row.deal, row.grade) == (Some(self.size), self.deal, self.grade)
    }
}

/// How a game that counts ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Lost,
    /// With help, or on a board that could have been looked up.
    Won,
    WonForTheRecords {
        time_ms: u32,
        speed: Option<u32>,
    },
}

/// A profile's statistics with no limit on the rows. The row played last comes last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tallies(Vec<Tally>);

impl Tallies {
    pub fn rows(&self) -> &[Tally] {
        &self.0
    }

    /// Lends the game's own rows to a profile's statistics, so that the rules stay in one place.
    pub fn count(&mut self, category: Category, counted: Counted) {
        let mut stats = Stats::default();
        let of_the_deal = Category { grade: None, ..category };
        self.0.retain(|row| !((category.holds(row) || of_the_deal.holds(row)) && stats.put(*row)));
        let origin = category.deal.map_or(Origin::Loaded, Origin::Dealt);
        let setup = Setup::<Heap> { grade: category.grade, ..Setup::new(category.size, origin, 0) };
        let outcome = match counted {
            Counted::Lost => Outcome::Lost,
            Counted::Won => Outcome::Won(None),
            Counted::WonForTheRecords { time_ms, speed } => {
                let measures = Measures::default();
                Outcome::Won(Some(Score { time_ms, speed, measures, efficiency: 0 }))
            }
        };
        stats.count(&setup, outcome);
        self.0.extend_from_slice(&stats.rows);
    }

    /// A row's results as numbers, for [`Tallies::put_back`].
    pub fn numbers(row: &Tally) -> [u32; 8] {
        let [first, second, third] = row.times;
        [row.wins, row.losses, row.streak, row.best_streak, row.speed, first, second, third]
    }

    pub fn put_back(&mut self, category: Category, numbers: [u32; 8]) {
        let [wins, losses, streak, best_streak, speed, times @ ..] = numbers;
        let empty = Tally::new(Some(category.size), category.deal);
        let grade = category.grade;
        self.0.push(Tally { grade, wins, losses, streak, best_streak, speed, times, ..empty });
    }
}
