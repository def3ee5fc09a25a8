//! Finds a problem near a rating, by playing small games and rating what they pass through.
//!
//! Easy moves cost next to nothing, so only a position that needs the wanted logic is proved.

use mines_core::Heap;
use mines_core::deal::{Deal, Grade, next_seed, start_cell};
use mines_core::rules::Size;
use mines_core::solver::Solver;
use mines_core::teach::{Bound, Lesson, PuzzleMaker};

use super::rating::MOST_HIDDEN_MINES;
use super::table::{Cells, Table, each};
use super::{Problem, RATINGS, ratings_of};

/// How far from the wanted rating a problem may be.
pub const NEAR: u32 = 150;
/// How far it may be at first.
const CLOSE: u32 = 60;
/// That widens over this many positions. After four times as many, the nearest of a
/// wanted technique will do.
const PATIENCE: u32 = 30;
/// A technique that these games do not show comes from its lesson.
const MOST_GAMES: u32 = 1000;
/// A blind dig must be unlikely to solve a problem: there are this many covered cells an answer.
const CELLS_PER_ANSWER: u32 = 3;

impl Problem {
    /// The problem of a seed, the same on every machine. Without a technique it has a safe cell,
    /// and is within 150 of the rating. With one, it is as near as a bounded search finds.
    pub fn near(
        rating: u32,
        technique: Option<Lesson>,
        seed: u64,
        solver: &mut Solver<Heap>,
    ) -> Self {
        let ratings = technique.map_or(RATINGS, ratings_of);
        let rating = rating.clamp(*ratings.start(), *ratings.end());
        let mut hunt = Hunt { rating, technique, seed, solver, tried: 0, best: None };
        // Play never waits for a flag, and seldom has one clearly best guess.
        if !matches!(technique, Some(Lesson::AllMines | Lesson::Guessing)) {
            hunt.run();
        }
        hunt.best.unwrap_or_else(|| {
            let maker = PuzzleMaker::new(technique.unwrap_or(Lesson::AllSafe), seed);
            Self::of_puzzle(&maker.finish(solver), solver)
        })
    }
}

struct Hunt<'a> {
    rating: u32,
    technique: Option<Lesson>,
    seed: u64,
    solver: &'a mut Solver<Heap>,
    /// The positions rated so far.
    tried: u32,
    best: Option<Problem>,
}

impl Hunt<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.seed = next_seed(self.seed);
        (self.seed % u64::from(bound)) as u32
    }

    fn any_of(&mut self, cells: Cells) -> Cells {
        each(cells).nth(self.below(cells.count_ones()) as usize).map_or(0, |at| 1 << at)
    }

    fn miss(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.rating.abs_diff(self.rating))
    }

    fn is_done(&self) -> bool {
        self.miss() <= CLOSE + (NEAR - CLOSE) * self.tried.min(PATIENCE) / PATIENCE
            || self.technique.is_some() && self.best.is_some() && self.tried >= 4 * PATIENCE
    }

    /// Whether a position that needs this much logic could be the one.
    fn wants(&self, logic: Grade) -> bool {
        match self.technique {
            Some(technique) => technique.grade().map(|it| it.min(Grade::Chains)) == Some(logic),
            None => match logic {
                Grade::Singles => self.rating < 950,
                Grade::Pairs => (850..1700).contains(&self.rating),
                _ => self.rating >= 1600,
            },
        }
    }

    /// Harder problems have more around them, and long proofs need crowded boards.
    fn size(&mut self) -> Size {
        let (side, percent) = match (self.technique, self.rating) {
            (Some(Lesson::Counting), _) => (7, 21),
            (Some(Lesson::OneOne | Lesson::OneTwo | Lesson::OneTwoOne), _) => (8, 17),
            (_, ..750) => (6, 17),
            (_, ..1300) => (7, 19),
            (_, ..2000) => (8, 21),
            _ => (9, 23),
        };
        let (width, height) = (side + self.below(2), side + self.below(2));
        Size::new(width, height, width * height * percent / 100).expect("the mines fit")
    }

    fn run(&mut self) {
        let size = self.size();
        let mut table = Table::new(size);
        let mut games = 0;
        while !self.is_done() && (self.technique.is_none() || games < MOST_GAMES) {
            games += 1;
            self.seed = next_seed(self.seed);
            let start = start_cell(size.shape(), self.seed);
            let mines = Deal::SafeStart.mines(size, start, self.seed);
            table.begin(mines.expect("a small board is always dealt"), start);
            while table.left() != 0 && !self.is_done() {
                let cells = self.next_dig(&table);
                table.dig(cells);
            }
        }
    }

    /// Looks at the position, and says what the easiest logic digs in it, or else luck.
    fn next_dig(&mut self, table: &Table) -> Cells {
        let safe = table.safe_by_singles();
        if safe != 0 {
            if !self.wants(Grade::Singles) {
                return safe;
            }
            // Taking the first would give only openings.
            if safe.count_ones() <= 3 && self.below(3) == 0 {
                self.consider(table, safe);
            }
            return self.any_of(safe);
        }
        let mut safe = table.safe_by_pairs();
        let logic = if safe == 0 { Grade::Chains } else { Grade::Pairs };
        if safe == 0 && self.wants(logic) {
            let tiles = table.tiles(true);
            if let Ok(odds) = self.solver.odds(tiles.position()) {
                safe =
                    table.set_of(tiles.shape().cells().filter(|&it| odds.chance(it) == Some(0.0)));
            }
        }
        if safe == 0 {
            return self.any_of(table.left());
        }
        if self.wants(logic) {
            self.consider(table, safe);
        }
        safe
    }

    fn consider(&mut self, table: &Table, safe: Cells) {
        let has_few = |answers: u32| answers * CELLS_PER_ANSWER <= table.in_doubt().count_ones();
        // A count often frees most of what is left.
        let is_count = self.technique == Some(Lesson::Counting);
        if !is_count && !has_few(safe.count_ones()) {
            return;
        }
        // Most people flag, and the easiest problems always do.
        let has_flags = self.rating < 700 || self.below(4) != 0;
        let Ok(mut problem) = Problem::unrated(table.tiles(has_flags), self.solver) else { return };
        let answers = problem.safe.len() as u32;
        if !has_few(if is_count { answers / 2 } else { answers }) {
            return;
        }
        // Counts are common and slow to prove, so most must not crowd out the chains.
        let rests_on_the_total = problem.safe.iter().any(|&cell| {
            let mut around = problem.tiles.shape().neighbours(cell);
            around.all(|near| problem.tiles.number(near).is_none())
        });
        if rests_on_the_total && !is_count && (self.technique.is_some() || self.below(3) != 0) {
            return;
        }
        self.tried += 1;
        if problem.rate(self.solver) == Ok(true)
            && self.technique.is_none_or(|wanted| wanted == problem.technique)
            && problem.rating.abs_diff(self.rating) < self.miss()
            && (has_flags || self.does_without_flags(&problem))
        {
            self.best = Some(problem);
        }
    }

    /// Without flags, the proof that a player is shown may go another way than the rated one, or
    /// be mostly the chore of finding the mines again.
    fn does_without_flags(&mut self, problem: &Problem) -> bool {
        let Some(goal) = problem.goal() else { return false };
        let Ok(Some(proof)) = self.solver.prove(problem.position(), goal) else { return false };
        let hidden = proof.steps().filter(|step| step.bound() == Bound::Mines).count();
        proof.technique() == problem.technique && hidden as u32 <= MOST_HIDDEN_MINES
    }
}
