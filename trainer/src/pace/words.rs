//! The coach's sentences, for the browser and the terminal alike.

use std::fmt;

use mines_core::teach::Lesson;

use super::advice::{Advice, Cost, FEWEST_GAMES, Verdict};
use super::clicks::Waste;
use super::coach::Wins;
use super::game::Hesitation;
use super::trend::{Change, Trend};
use crate::counted;

/// What the word means.
pub const HESITATION: &str = "A hesitation is time beyond your usual pace in that game, for the same \
     distance and flags. Only the slow moves are added up: quick ones take nothing off. Moves \
     that need a single number set the pace, so they are the baseline, and never the thing to practise.";

/// Such as `0.47 s`, or `12.3 s`.
pub fn seconds(ms: u32) -> String {
    match ms {
        ..9995 => format!("{}.{:02} s", (ms + 5) / 1000, (ms + 5) / 10 % 100),
        _ => format!("{}.{} s", ms.saturating_add(50) / 1000, ms.saturating_add(50) / 100 % 10),
    }
}

/// The lesson's title, but `Single numbers` for the two that set the pace.
pub fn technique_title(technique: Lesson) -> &'static str {
    if technique <= Lesson::AllSafe { "Single numbers" } else { technique.title() }
}

impl Hesitation {
    /// The pause beside the usual time, in one sentence.
    pub fn length(&self) -> String {
        let (pause, usual) = (seconds(self.pause_ms), seconds(self.usual_ms));
        format!("A pause of {pause}, where your usual pace takes {usual}.")
    }
}

impl fmt::Display for Hesitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.technique {
            Lesson::Guessing => write!(f, "{} The move was a guess.", self.length()),
            technique => write!(f, "{} The move needed \"{}\".", self.length(), technique.title()),
        }
    }
}

impl Advice {
    /// The finding in a few words, with no full stop.
    pub fn headline(&self) -> String {
        match self.costs.iter().find(|cost| Some(cost.technique) == self.practise) {
            Some(cost) => {
                let (title, lost) = (cost.technique.title(), seconds(cost.lost_ms_a_game));
                format!("{title} costs you {lost} a game")
            }
            None if self.verdict == Verdict::TooFewGames => "Too few games for advice".into(),
            None => "No pattern slows you down".into(),
        }
    }

    /// What bears the headline out.
    pub fn evidence(&self) -> String {
        let games = counted(self.timed_games, "game");
        match self.costs.iter().find(|cost| Some(cost.technique) == self.practise) {
            Some(cost) => format!(
                "In {games}, {} needed it. They typically took {}, where a single number takes you \
                 {} for the same distance and flags.",
                counted(cost.moves, "move"),
                seconds(cost.median_ms),
                seconds(cost.usual_ms.unwrap_or(0)),
            ),
            None if self.verdict == Verdict::TooFewGames => format!(
                "It takes {FEWEST_GAMES} games to tell a habit from chance, and this is {}.",
                match self.games - self.timed_games {
                    0 => self.games.to_string(),
                    short => format!("{}, with {short} more too short to time", self.timed_games),
                }
            ),
            None => format!("In {games}, no pattern was clearly slower than single numbers."),
        }
    }

    /// `None` if every game counts.
    pub fn left_out_text(&self) -> Option<String> {
        (self.left_out > 0).then(|| {
            format!(
                "Left out: {} with help, on a board seen before, or with moves that may be misread.",
                counted(self.left_out, "game")
            )
        })
    }

    /// The clicks of a game, and those of a win beside the ZiNi of its board.
    pub fn clicks_text(&self) -> String {
        let (clicks, wasted) = (self.a_game(self.clicks), self.a_game(self.wasted));
        let all =
            format!("You click {clicks} times a game, and {wasted} of those do nothing useful.");
        let Wins { games, clicks, zini } = self.wins;
        let won = match games {
            0 => return all,
            _ if games == self.games => String::new(),
            _ => format!(" A win takes you {} clicks.", mean(clicks, games)),
        };
        format!(
            "{all}{won} A thrifty player who knew the mines would clear such a board in {} clicks, \
             which is called its ZiNi.",
            mean(zini, games)
        )
    }

    /// A count's mean for one game, such as `4.3` or `212`.
    pub fn a_game(&self, count: u64) -> String {
        mean(count, self.games)
    }
}

fn mean(count: u64, games: u32) -> String {
    let games = u64::from(games.max(1));
    match (10 * count + games / 2) / games {
        0 if count > 0 => "under 0.1".into(),
        tenths @ 1..100 => format!("{}.{}", tenths / 10, tenths % 10),
        _ => ((count + games / 2) / games).to_string(),
    }
}

impl Cost {
    /// Its hesitation a game. Beside the patterns', that of single numbers would read as the thing
    /// to mend.
    pub fn lost_text(&self) -> String {
        match self.technique <= Lesson::AllSafe {
            true => "Baseline".into(),
            false => seconds(self.lost_ms_a_game),
        }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let change = match self.change {
            Change::Quicker => "It is getting quicker",
            Change::Slower => "It is getting slower",
            Change::Unclear => "No clear change yet",
        };
        let [before, now] = [self.earlier, self.later].map(|it| seconds(it.lost_ms.unwrap_or(0)));
        write!(
            f,
            "{change}: you hesitated {before} a move in the first {}, and {now} in the last {}.",
            counted(self.earlier.games, "game"),
            self.later.games
        )
    }
}

impl Change {
    /// Its word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quicker => "quicker",
            Self::Slower => "slower",
            Self::Unclear => "unclear",
        }
    }
}

impl Waste {
    /// Its word in JSON, such as `empty-chord`.
    pub fn name(self) -> &'static str {
        match self {
            Self::EmptyChord => "empty-chord",
            Self::EmptyDig => "empty-dig",
            Self::EmptyFlag => "empty-flag",
            Self::Reflag => "reflag",
            Self::IdleFlag => "idle-flag",
            Self::DearChord => "dear-chord",
        }
    }

    /// Its heading in a list.
    pub fn title(self) -> &'static str {
        match self {
            Self::EmptyChord => "Chords that opened nothing",
            Self::EmptyDig => "Digs that opened nothing",
            Self::EmptyFlag => "Right clicks that did nothing",
            Self::Reflag => "Flags that were taken off",
            Self::IdleFlag => "Flags that did not pay",
            Self::DearChord => "Chords that did not pay",
        }
    }

    /// The heading of one such click.
    pub fn title_of_one(self) -> &'static str {
        match self {
            Self::EmptyChord => "This chord opened nothing",
            Self::EmptyDig => "This dig opened nothing",
            Self::EmptyFlag => "This right click did nothing",
            Self::Reflag => "This flag was taken off",
            Self::IdleFlag => "This flag did not pay",
            Self::DearChord => "This chord did not pay",
        }
    }

    /// What it means, in a sentence.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::EmptyChord => "The cell had nothing left to open, or not the right flags.",
            Self::EmptyDig => "The cell was open or flagged already, or off the board.",
            Self::EmptyFlag => "There was no covered cell to flag.",
            Self::Reflag => "Only a flag that goes on a mine and stays there is useful.",
            Self::IdleFlag => "No number beside it had two cells to open, and no chord used it.",
            Self::DearChord => {
                "With the flags placed only for it, it took more clicks than digging."
            }
        }
    }
}
