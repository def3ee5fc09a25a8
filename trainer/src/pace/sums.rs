//! As little of a game as it takes to name the pattern that the coach would. The trainer caches it.

use mines_core::teach::Lesson;
use serde::{Deserialize, Serialize};

use super::advice::FEWEST_GAMES;
use super::game::{GamePace, is_a_pattern};
use super::tally::{Ranking, Sums};

/// For each technique.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PaceSums([Sums; Lesson::ALL.len()]);

impl PaceSums {
    pub fn of(game: &GamePace) -> Self {
        let (mut sums, singles) = (Self::default(), Ranking::of(&game.moves));
        for it in &game.moves {
            if let Some(technique) = it.technique {
                sums.0[technique as usize].add(Sums::of(it, &singles));
            }
        }
        sums
    }

    /// As [`Advice::practise`](super::Advice::practise).
    pub fn slow_pattern<'a>(games: impl Iterator<Item = &'a Self>) -> Option<Lesson> {
        let (mut all, mut timed_games) = (Self::default(), 0);
        for game in games.filter(|game| game.0.iter().any(|sums| sums.timed > 0)) {
            timed_games += 1;
            all.0.iter_mut().zip(game.0).for_each(|(all, sums)| all.add(sums));
        }
        let of = |lesson: Lesson| &all.0[lesson as usize];
        let is_slow = |&it: &Lesson| is_a_pattern(it) && of(it).is_slower_than(of(Lesson::AllSafe));
        let slow = Lesson::ALL.iter().copied().filter(is_slow);
        slow.max_by_key(|&it| of(it).lost_ms).filter(|_| timed_games >= FEWEST_GAMES)
    }
}
