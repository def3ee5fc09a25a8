//! Folds games into sums, and keeps the few moments that bear them out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mines_core::teach::Lesson;

use super::clicks::Waste;
use super::game::{GamePace, Hesitation};
use super::tally::{Ranking, Tally};
use super::trend::Runs;
use super::window::Window;

/// For each technique.
pub(super) const MOMENTS_KEPT: usize = 3;

/// The sums of any number of games. Give it the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    pub(super) games: u32,
    /// Those with enough single numbers to have a pace.
    pub(super) timed_games: u32,
    pub(super) left_out: u32,
    pub(super) clicks: u64,
    pub(super) zini: u64,
    pub(super) wasted: u64,
    pub(super) wins: Wins,
    pub(super) tallies: BTreeMap<Lesson, Tally>,
    pub(super) slowest: BTreeMap<Lesson, Vec<Moment>>,
    pub(super) wastes: BTreeMap<Waste, Wasted>,
    pub(super) runs: Runs,
}

/// ZiNi is of a whole board, so only the clicks of a win compare with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wins {
    pub games: u32,
    pub clicks: u64,
    pub zini: u64,
}

/// One of the slowest moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The label that its game was added with.
    pub game: String,
    /// When it was, and how slow.
    pub hesitation: Hesitation,
    /// The board around it.
    pub picture: Window,
}

/// One way in which clicks were spent for nothing, with a case to look at.
#[derive(Clone, Debug, PartialEq)]
pub struct Wasted {
    /// Which way.
    pub waste: Waste,
    /// How often, in all the games.
    pub count: u64,
    /// The label of the game that has it most often.
    pub game: String,
    /// The place of that game's first such click among its clicks.
    pub click: usize,
    /// The time of that click.
    pub time_ms: i64,
    in_that_game: usize,
}

impl Coach {
    /// Adds a game, which the advice cites by `label`. One that is not fair is left out.
    pub fn add(&mut self, game: &GamePace, label: &str) {
        if !game.is_fair {
            return self.leave_out();
        }
        self.games += 1;
        self.add_moves(game, label);
        self.add_clicks(game, label);
    }

    /// Counts a game that cannot be measured.
    pub fn leave_out(&mut self) {
        self.left_out += 1;
    }

    fn add_moves(&mut self, game: &GamePace, label: &str) {
        let singles = Ranking::of(&game.moves);
        for it in &game.moves {
            let Some(technique) = it.technique else { continue };
            self.tallies.entry(technique).or_default().add(it, &singles);
            if let Some((hesitation, picture)) = Hesitation::of(it).zip(it.picture.clone()) {
                let moments = self.slowest.entry(technique).or_default();
                moments.push(Moment { game: label.into(), hesitation, picture });
                keep_the_slowest(moments);
            }
        }
        if game.moves.iter().any(|it| it.usual_ms.is_some()) {
            self.timed_games += 1;
            self.runs.add(&game.moves);
        }
    }

    fn add_clicks(&mut self, game: &GamePace, label: &str) {
        let clicks = &game.clicks;
        self.clicks += u64::from(clicks.all);
        self.wasted += u64::from(clicks.wasted);
        self.zini += u64::from(clicks.zini);
        if clicks.is_won {
            self.wins.games += 1;
            self.wins.clicks += u64::from(clicks.all);
            self.wins.zini += u64::from(clicks.zini);
        }
        let mut firsts = BTreeMap::new();
        for &(click, time_ms, waste) in &clicks.blamed {
            firsts.entry(waste).or_insert((click, time_ms, 0)).2 += 1;
        }
        for (waste, (click, time_ms, in_that_game)) in firsts {
            let own = Wasted { waste, count: 0, game: label.into(), click, time_ms, in_that_game };
            let kept = self.wastes.entry(waste).or_insert_with(|| own.clone());
            if in_that_game > kept.in_that_game {
                *kept = Wasted { count: kept.count, ..own };
            }
            kept.count += in_that_game as u64;
        }
    }
}

pub(super) fn keep_the_slowest(moments: &mut Vec<Moment>) {
    moments.sort_by_key(|moment| Reverse(moment.hesitation.lost_ms()));
    moments.truncate(MOMENTS_KEPT);
}
