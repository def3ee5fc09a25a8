//! The result on a day's board, which the log knows.

use std::fmt;

use mines_core::activity::words::precise_time;
use mines_core::store::Ending;
use mines_formats::daily::Day;
use mines_formats::log::{Entry, Figures};

const SQUARES: u32 = 10;

/// A go at a daily board. It displays as its result, such as `Cleared in 1:23.45`.
#[derive(Clone, Debug)]
pub struct Go {
    /// Of the game's entry.
    pub key: String,
    figures: Figures,
}

impl Go {
    /// The first on a day's board, among entries that come oldest first. Later ones change nothing.
    pub fn first(day: Day, entries: impl IntoIterator<Item = Entry>) -> Option<Self> {
        entries.into_iter().find_map(|entry| {
            let game = entry.game().filter(|game| game.counted().is_some())?;
            let own = Day::of_game(game.figures.category.size, game.record()?.setup().number()?)?;
            (own == day).then(|| Self { key: entry.key().into(), figures: game.figures.clone() })
        })
    }

    /// Whether the board was cleared.
    pub fn is_won(&self) -> bool {
        self.figures.ending == Ending::Won
    }

    fn percent(&self) -> u32 {
        let Figures { solved_bbbv, bbbv, .. } = self.figures;
        if self.is_won() { 100 } else { (solved_bbbv.saturating_mul(100) / bbbv.max(1)).min(99) }
    }

    /// To pass on, with a link from the app's `address`. Its squares say how far the go came, and never where.
    pub fn to_share(&self, day: Day, address: &str) -> String {
        let cleared = self.percent() * SQUARES / 100;
        let square = |place| match place {
            _ if place < cleared => '🟩',
            _ if place == cleared && self.figures.ending != Ending::Forfeited => '💥',
            _ => '⬜',
        };
        let squares: String = (0..SQUARES).map(square).collect();
        format!("Proteus Mines, {day}\n{squares}\n{self}\n{address}{}", day.link())
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.figures.ending {
            Ending::Won => write!(f, "Cleared in {}", precise_time(self.figures.time_ms)),
            Ending::Forfeited => write!(f, "Given up at {}%", self.percent()),
            _ => write!(f, "Hit a mine at {}%", self.percent()),
        }?;
        f.write_str(if self.figures.assisted { ", with help" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use mines_core::Heap;
    use mines_core::deal::{Deal, Grade, start_cell};
    use mines_core::rules::{Layout, Size};
    use mines_core::solver::Solver;
    use mines_formats::daily::SIZE;

    use super::*;

    #[test]
    fn only_real_dates_are_read() {
        let day = Day::read("2028-02-29").unwrap();
        assert_eq!((day.number(), &*day.to_string()), (20280229, "29 February 2028"));
        let bad = "2027-02-29 2100-02-29 2027-13-01 2027-00-10 2027-04-31 2027-04-00 2027-1-2 \
                   +027-01-02 2027-01-0２ 2027/01/02 2027-01-02x today ";
        for text in bad.split(' ') {
            assert_eq!(Day::read(text), None, "{text}");
        }
    }

    #[test]
    fn five_years_of_boards_need_no_guess() {
        let (size, solver): (Size, _) = (SIZE.parse().unwrap(), &mut Solver::<Heap>::default());
        let dates = (0..5 * 372)
            .map(|n| format!("{}-{:02}-{:02}", 2027 + n / 372, n / 31 % 12 + 1, n % 31 + 1));
        let seeds: Vec<u64> =
            dates.filter_map(|it| Some(Day::read(&it)?.number().into())).collect();
        assert_eq!(seeds.len(), 1826);
        for seed in seeds {
            let start = start_cell(size.shape(), seed);
            let mines = Deal::NoGuess.mines(size, start, seed).unwrap();
            let layout = Layout::new(size.shape(), mines).unwrap();
            assert!(Grade::of(&layout, start, solver).unwrap().is_some(), "{seed}");
        }
    }
}
