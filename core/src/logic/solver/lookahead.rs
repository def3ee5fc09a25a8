//! Scores a guess by its chance of surviving both itself and the move after it.

use super::clues::Content;
use super::futile::CERTAIN;
use super::layouts::Layouts;
use super::{SolveError, Solver};
use crate::logic::memory::{List, Memory};
use crate::logic::rules::{Cell, Position};

const MOST_CANDIDATES: usize = 40;
/// A candidate has at least this share of the best safety.
const LEAST_SAFETY: f64 = 0.9;
/// The weight of the second safest cell after a guess: having a choice is worth something.
const SECOND_CHOICE: f64 = 0.2;
/// Chances and scores closer than this are equal.
const NEGLIGIBLE: f64 = 1e-9;
/// The device's instructions in working out the odds, as fitted on Expert games.
const WORK_PER_ENTRY: usize = 800;
const WORK_PER_GROUP: usize = 1900;
const WORK_PER_SPOT: usize = 32;

#[derive(Clone, Copy)]
struct Candidate {
    spot: usize,
    risk: u64,
    /// Its unknown neighbours, a bit for each direction, and their count.
    around: u8,
    unknown: u8,
}

type Candidates = heapless::Vec<(Candidate, u8), MOST_CANDIDATES>;

impl<M: Memory> Solver<M> {
    /// The best live cell with its risk as bits, or the best that `work` was enough to find. The
    /// certain cells must have been settled.
    #[inline(never)]
    pub(super) fn best_by_looking_ahead(
        &mut self,
        layouts: Option<Layouts>,
        mut work: i32,
    ) -> Option<(usize, u64)> {
        let mut candidates = Candidates::new();
        self.list_candidates(&mut candidates);
        let mut best = candidates.first()?.0;
        if let (Some(layouts), 2..) = (layouts, candidates.len()) {
            let mut best_score = 0.0;
            for &(candidate, likeliest) in &candidates {
                let bar = best_score + NEGLIGIBLE;
                if let Some(score) = self.score(candidate, likeliest, layouts, bar, &mut work) {
                    best = candidate;
                    best_score = score;
                }
            }
        }
        Some((best.spot, best.risk))
    }

    /// The chance that a guess, if it is safe, shows a number that proves another cell safe.
    #[inline(never)]
    pub(crate) fn chance_of_progress(&mut self, position: Position<'_>, cell: Cell) -> Option<f64> {
        self.load(position).ok()?;
        self.clues.apply_single_clues().ok()?;
        let layouts = self.count_layouts().ok()??;
        self.settle_certain_cells();
        let spot = self.clues.spot_of(cell);
        let (candidate, _) = self.candidate(spot, self.risk_bits(spot)?);
        let (mut all, mut good, mut work) = (0.0, 0.0, 0);
        for need in 0..=candidate.unknown.min(7) as i8 {
            match self.after_showing(candidate, need, &mut work) {
                Ok((after, [lowest, _])) => {
                    all += after.share_of(layouts);
                    good += if lowest == 0 { after.share_of(layouts) } else { 0.0 };
                }
                Err(SolveError::Impossible(_)) => {}
                Err(_) => return None,
            }
        }
        (all > 0.0).then(|| good / all)
    }

    /// With whether any clue sees it or one of its neighbours.
    fn candidate(&self, spot: usize, risk: u64) -> (Candidate, bool) {
        let mut candidate = Candidate { spot, risk, around: 0, unknown: 0 };
        let mut links = self.clues.spots[spot].link;
        for direction in 0..8 {
            let other = &self.clues.spots[self.clues.neighbour(spot, direction)];
            if other.kind == Content::Unknown {
                candidate.around |= 1 << direction;
                candidate.unknown += 1;
                links |= other.link;
            }
        }
        (candidate, links != 0)
    }

    /// The live cells on the frontier and beside it, and one far corner, each with the number of
    /// mines likeliest to be around it. The safest come first, then those with few neighbours.
    fn list_candidates(&self, candidates: &mut Candidates) {
        let [lowest, _] = self.lowest_live_risks();
        let highest = (1.0 - LEAST_SAFETY * (1.0 - f64::from_bits(lowest))).to_bits();
        let mut corner: Option<Candidate> = None;
        for spot in 0..self.clues.spots.len() {
            let Some(risk) = self.risk_bits(spot).filter(|risk| *risk <= highest) else { continue };
            let (candidate, is_near_a_clue) = self.candidate(spot, risk);
            if is_near_a_clue {
                self.enlist(candidates, candidate);
            } else if (1..corner.map_or(9, |corner| corner.unknown)).contains(&candidate.unknown) {
                corner = Some(candidate);
            }
        }
        if let Some(corner) = corner {
            self.enlist(candidates, corner);
        }
    }

    fn enlist(&self, candidates: &mut Candidates, new: Candidate) {
        let comes_first = |old: &Candidate| (old.risk, old.unknown) <= (new.risk, new.unknown);
        let place = candidates.iter().take_while(|(old, _)| comes_first(old)).count();
        if place == MOST_CANDIDATES || self.is_dead(new.spot) {
            return;
        }
        let mut expected = 0.5;
        for other in self.clues.neighbours(new.spot) {
            expected += f64::from_bits(self.risk_bits(other).unwrap_or(0));
        }
        candidates.truncate(MOST_CANDIDATES - 1);
        candidates.insert(place, (new, expected as u8)).ok();
    }

    /// The two lowest risks among the live cells, as bits; `CERTAIN` where there is no such cell.
    fn lowest_live_risks(&self) -> [u64; 2] {
        let mut lowest = [CERTAIN; 2];
        for spot in 0..self.clues.spots.len() {
            if let Some(risk) = self.risk_bits(spot)
                && risk < lowest[1]
                && !self.is_dead(spot)
            {
                lowest = [risk.min(lowest[0]), risk.max(lowest[0])];
            }
        }
        lowest
    }

    /// The sum, over the numbers that the cell might show, of their chance times the safety of the
    /// next move. `None` as soon as it cannot pass `bar`, or cannot be worked out.
    fn score(
        &mut self,
        candidate: Candidate,
        likeliest: u8,
        layouts: Layouts,
        bar: f64,
        work: &mut i32,
    ) -> Option<f64> {
        // The score starts as if every next move were safe, and can only fall.
        let mut score = 1.0 - f64::from_bits(candidate.risk);
        let mut unseen = score;
        for offset in [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7] {
            if score <= bar || unseen < NEGLIGIBLE {
                break;
            }
            // The table has no room for a need of eight, which is too rare to matter.
            let need = likeliest as i8 + offset;
            if need < 0 || need > candidate.unknown.min(7) as i8 {
                continue;
            }
            if *work <= 0 {
                return None;
            }
            match self.after_showing(candidate, need, work) {
                Ok((after, lowest)) => {
                    let chance = after.share_of(layouts);
                    unseen -= chance;
                    score -= chance * blend(lowest);
                }
                Err(SolveError::Impossible(_)) => {}
                Err(_) => return None,
            }
        }
        (score > bar).then_some(score)
    }

    /// The layouts left, and the two lowest risks, if a cell had `need` mines in its unknown
    /// neighbours. The clues are left as they were.
    fn after_showing(
        &mut self,
        candidate: Candidate,
        need: i8,
        work: &mut i32,
    ) -> Result<(Layouts, [u64; 2]), SolveError> {
        let Candidate { spot, around, unknown, .. } = candidate;
        self.clues.active.try_push(spot as u32)?;
        self.clues.settle(spot, Content::Clue);
        let clue = &mut self.clues.spots[spot];
        clue.around = around;
        clue.unknown = unknown;
        clue.need = need;

        let swept = self.table.sweep_from(&mut self.clues, None, 0);
        let result = swept.and_then(|()| self.table.weigh(&self.clues)).map(|(interior, after)| {
            self.interior = interior;
            (after, self.lowest_live_risks())
        });
        let spent = self.work_in_the_table() + WORK_PER_SPOT * self.clues.spots.len();
        *work = work.saturating_sub(spent as i32);

        self.clues.cover(spot);
        let others = self.clues.active.len() - 1;
        self.clues.active.truncate(others);
        result
    }

    /// What the last set of odds took, but for the passes over the board.
    pub(super) fn work_in_the_table(&self) -> usize {
        WORK_PER_ENTRY * self.table.entries.len() + WORK_PER_GROUP * self.table.groups.len()
    }
}

fn blend(lowest: [u64; 2]) -> f64 {
    match lowest {
        // With no live cell left, there is nothing more to choose.
        [CERTAIN, _] => 0.0,
        [first, CERTAIN] => f64::from_bits(first),
        [first, second] => {
            (1.0 - SECOND_CHOICE) * f64::from_bits(first) + SECOND_CHOICE * f64::from_bits(second)
        }
    }
}
