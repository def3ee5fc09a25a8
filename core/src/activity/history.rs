//! The last games that counted, each with its board and how it ended. Only the newest can be
//! waiting for its verdict, since that needs the moves, and only the last game's are kept.

use crate::activity::game::{self, Game, MINE_WORDS, MineMap, Origin, Record, Score, Setup, fits};
use crate::logic::bits::BitSet;
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::{Fixed, Memory};
use crate::logic::review::{self, Kind};
use crate::logic::rules::{Cell, Size, State};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

pub(crate) const CAPACITY: usize = 50;

/// How a game ended: in a win, or by one cause of a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every safe cell was dug.
    Won,
    /// A dig on a provable mine.
    Mine,
    /// A chord that trusted a wrong flag.
    WrongFlag,
    /// A guess while another cell was provably safe.
    NeedlessGuess,
    /// A guess while no cell was provably safe.
    ForcedGuess,
    /// A guess that no dig elsewhere could ever have helped, such as a 50/50.
    UnavoidableGuess,
    /// It was under way when another game had its first dig.
    Forfeited,
    /// A loss in a position that is too complex to judge.
    NotJudged,
}

impl Ending {
    /// Its word in JSON, such as `needless-guess`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Mine => Kind::Mine.name(),
            Self::WrongFlag => Kind::WrongFlag.name(),
            Self::NeedlessGuess => Kind::NeedlessGuess.name(),
            Self::ForcedGuess => Kind::ForcedGuess.name(),
            Self::UnavoidableGuess => Kind::UnavoidableGuess.name(),
            Self::Forfeited => "forfeited",
            Self::NotJudged => Kind::NotJudged.name(),
        }
    }
}

/// A game of the history: its board and its result, without its moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastGame {
    /// The shape and the number of mines.
    pub size: Size,
    /// `None` stands for a board loaded from an ID or a file.
    pub deal: Option<Deal>,
    /// The grade that was asked of the deal.
    pub grade: Option<Grade>,
    /// A win, or the cause of the loss.
    pub ending: Ending,
    /// The lesson that teaches a better move than the fatal one, if there was one.
    pub lesson: Option<Lesson>,
    /// Whether a hint or the odds were shown.
    pub assisted: bool,
    /// The time on the clock at the end.
    pub time_ms: u32,
    /// The player's clicks, useless ones too.
    pub clicks: u32,
    /// The fewest digs that clear the board.
    pub bbbv: u16,
    /// How much of that was cleared.
    pub solved_bbbv: u16,
    pub(crate) awaits_verdict: bool,
    /// The index of a safe start cell.
    pub(crate) start: Option<u16>,
    pub(crate) mines: BitSet<MINE_WORDS>,
}

impl PastGame {
    /// The mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        let shape = self.size.shape();
        shape.cells().filter(move |&cell| self.mines.contains(shape.index(cell)))
    }

    /// The first cell that was dug, if it was safe.
    pub fn start(&self) -> Option<Cell> {
        self.start.map(|index| self.size.shape().cell(index.into()))
    }

    /// The 3BV solved in a second, in thousandths; undefined at time 0.
    pub fn speed(&self) -> Option<u32> {
        game::speed(self.solved_bbbv.into(), self.time_ms)
    }

    /// The same board, to play again.
    pub(crate) fn practice(&self) -> Setup<Fixed> {
        let origin = self.deal.map_or(Origin::Loaded, Origin::Dealt);
        Setup {
            grade: self.grade,
            mines: MineMap::from_words(self.size.shape(), &self.mines.0),
            start: self.start(),
            practice: true,
            ..Setup::new(self.size, origin, 0)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Oldest first.
    games: heapless::Vec<PastGame, CAPACITY>,
    /// The games that are no longer kept. With it each game has a number, by which saving goes.
    pub dropped: usize,
    /// Changes when it is cleared.
    pub epoch: u32,
}

/// The numbers are bookkeeping.
impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.games == other.games
    }
}

impl History {
    /// Oldest first.
    pub fn games(&self) -> &[PastGame] {
        &self.games
    }

    /// Keeps a game that is over, or else is forfeited, if the handheld could play it.
    #[inline(never)]
    pub fn keep<M: Memory>(&mut self, game: &Game<M>, score: &Score) {
        let Record { setup, progress, .. } = &game.record;
        let Some(mines) = mines_of(setup) else { return };
        let start = setup.safe_start().or(game.record.start());
        let ending = match game.state() {
            State::Won => Ending::Won,
            State::Lost => Ending::NotJudged,
            _ => Ending::Forfeited,
        };
        self.push(PastGame {
            size: setup.size,
            deal: setup.origin.deal(),
            grade: setup.grade,
            ending,
            lesson: None,
            assisted: progress.assisted,
            time_ms: score.time_ms,
            clicks: game.record.clicks(),
            bbbv: score.measures.bbbv as u16,
            solved_bbbv: score.measures.solved_bbbv as u16,
            awaits_verdict: ending == Ending::NotJudged,
            start: start.map(|cell| setup.size.shape().index(cell) as u16),
            mines,
        });
    }

    #[inline(never)]
    pub fn push(&mut self, game: PastGame) {
        self.give_verdict(Ending::NotJudged, None);
        if self.games.is_full() {
            self.games.remove(0);
            self.dropped += 1;
        }
        self.games.push(game).ok();
    }

    pub fn clear(&mut self) {
        self.dropped += self.games.len();
        self.games.clear();
        self.epoch += 1;
    }

    pub fn awaits_verdict(&self) -> bool {
        self.games.last().is_some_and(|game| game.awaits_verdict)
    }

    /// Does nothing unless the newest game awaits one.
    pub fn give_verdict(&mut self, ending: Ending, lesson: Option<Lesson>) {
        if let Some(game) = self.games.last_mut().filter(|game| game.awaits_verdict) {
            (game.ending, game.lesson, game.awaits_verdict) = (ending, lesson, false);
        }
    }

    /// Finds the verdict that the newest game awaits, from the last finished game.
    pub fn judge<M: Memory>(&mut self, last: Option<&Record<M>>, solver: &mut Solver<M>) {
        let Some(game) = self.games.last().filter(|game| game.awaits_verdict) else { return };
        // Damage to the saves can leave another game as the last one.
        let record = last.filter(|record| mines_of(&record.setup) == Some(game.mines));
        let verdict = record.and_then(|record| cause_of_loss(record, solver));
        let (ending, lesson) = verdict.unwrap_or((Ending::NotJudged, None));
        self.give_verdict(ending, lesson);
    }

    /// The lesson that would have saved the most games, and how many. Of equals, the first taught.
    pub fn best_lesson(&self) -> Option<(Lesson, u32)> {
        let (mut best, mut most) = (None, 0);
        for &lesson in Lesson::ALL {
            let mut saved = 0;
            for game in self.games() {
                saved += u32::from(game.lesson == Some(lesson));
            }
            if saved > most {
                (best, most) = (Some(lesson), saved);
            }
        }
        Some((best?, most))
    }
}

fn mines_of<M: Memory>(setup: &Setup<M>) -> Option<BitSet<MINE_WORDS>> {
    let words = setup.mines.as_ref().filter(|_| fits::<Fixed>(setup.size.shape()))?.words();
    let mut mines = BitSet::default();
    mines.0[..words.len()].copy_from_slice(words);
    Some(mines)
}

/// What a lost game's last move was, and the lesson that teaches a better one.
#[inline(never)] // Its board is on the stack only meanwhile.
pub fn cause_of_loss<M: Memory>(
    record: &Record<M>,
    solver: &mut Solver<M>,
) -> Option<(Ending, Option<Lesson>)> {
    let (_, fatal) = record.moves().last()?;
    let index = record.moves().count() - 1;
    let Ok(before) = &record.board_after(index) else { return None };
    let first_dig = record.knowledge(before).first_dig;
    let finding = review::look_back(solver, before, first_dig, fatal, record.moves_before(index))?;
    let ending = match finding.kind {
        _ if finding.wrong_flag.is_some() => Ending::WrongFlag,
        Kind::Mine => Ending::Mine,
        Kind::NeedlessGuess => Ending::NeedlessGuess,
        Kind::ForcedGuess => Ending::ForcedGuess,
        Kind::UnavoidableGuess => Ending::UnavoidableGuess,
        _ => return None,
    };
    // No lesson saves a player whose guess was as good as any.
    let was_bad_luck = finding.was_as_safe_as_any();
    let lesson = finding.technique.filter(|&lesson| lesson != Lesson::Guessing || !was_bad_luck);
    Some((ending, lesson))
}
