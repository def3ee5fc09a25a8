//! Finds the fewest clues that prove something, and marks them in a hint.

use super::clues::Content;
use super::hint::{Hint, Role};
use super::reason::{Named, Reason};
use super::{Odds, SolveError, Solver};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position, tile};

/// The table entries that may be spent on making a proof shorter.
const TRIMMING_WORK: usize = 2500;
/// A proof that takes more clues than this is shown with all of them, as one by the mine total is.
const LONGEST_PROOF: usize = 160;
/// The clues that are looked at together when all of them are too many, and how often.
const NEIGHBOURHOOD: usize = 12;
const NEIGHBOURHOODS_TRIED: usize = 500;

/// A search for any safe cell, or for a proof that `target` is one.
pub(super) struct Search<'a> {
    pub position: Position<'a>,
    pub near: Cell,
    pub target: Option<usize>,
}

impl<M: Memory> Odds<'_, M> {
    /// The chance of a cell on the board, if single numbers decide it. This much is known even
    /// past the work limit.
    pub(crate) fn settled(&self, cell: Cell) -> Option<f64> {
        match self.0.clues.spots[self.0.clues.spot_of(cell)].kind {
            Content::Safe => Some(0.0),
            Content::Mine => Some(1.0),
            _ => None,
        }
    }
}

impl<M: Memory> Solver<M> {
    /// The odds and true, or past the work limit false and odds that only know what is `settled`.
    pub(crate) fn odds_within_limit(
        &mut self,
        position: Position<'_>,
    ) -> Result<(Odds<'_, M>, bool), SolveError> {
        let complete = match self.odds(position) {
            Ok(_) => true,
            Err(SolveError::TooComplex) => false,
            Err(error) => return Err(error),
        };
        Ok((Odds(self), complete))
    }

    /// Odds that are 0 or 1 where the numbers decide a cell without the mine total.
    pub(crate) fn odds_without_total(
        &mut self,
        position: Position<'_>,
    ) -> Result<Odds<'_, M>, SolveError> {
        self.load(position)?;
        self.clues.apply_single_clues()?;
        self.weigh_clues(None)?;
        Ok(Odds(self))
    }

    /// Explains why a cell that the odds show to be certain has the given role.
    pub(super) fn explain(
        &mut self,
        position: Position<'_>,
        cell: Cell,
        role: Role,
    ) -> Result<Hint<M>, SolveError> {
        self.load_plain(position)?;
        let spot = self.clues.spot_of(cell);
        if let Some(witness) = self.witness(position, spot) {
            let mut hint =
                Hint::new(position.size.shape(), Reason::Crowded(self.number(position, witness)))?;
            self.mark_all(&mut hint, [witness].into_iter(), Role::Clue);
            self.mark_all(&mut hint, self.settled_mines(witness), Role::Mine);
            return Ok(hint);
        }
        if role == Role::Safe {
            let search = Search { position, near: cell, target: Some(spot) };
            if let Some(hint) = self.by_one_or_two_clues(&search)? {
                return Ok(hint);
            }
        }
        self.by_several_clues(position, cell, role)
    }

    pub(super) fn by_one_or_two_clues(
        &self,
        search: &Search<'_>,
    ) -> Result<Option<Hint<M>>, SolveError> {
        let position = search.position;
        let active = || self.clues.active.iter().map(|&clue| clue as usize);
        let effort = |clue: usize| {
            (
                self.unflagged_mines(position, clue).count(),
                self.clues.cell_of(clue).distance(search.near),
            )
        };
        let wanted = |cell: usize| search.target.is_none_or(|target| target == cell);

        let filled = active().filter(|&clue| {
            self.clues.spots[clue].need == 0 && self.clues.cells_of(clue).any(wanted)
        });
        if let Some(clue) = filled.min_by_key(|&clue| effort(clue)) {
            return self.filled_clue(position, clue).map(Some);
        }
        let pairs = active().flat_map(|filled| self.partners(filled).map(move |by| (by, filled)));
        let deciding = pairs.filter(|&(by, filled)| {
            let surplus = self.clues.spots[by].need - self.clues.spots[filled].need;
            surplus >= 0
                && self.own_cells(by, filled).count() == surplus as usize
                && self.own_cells(filled, by).any(wanted)
        });
        let simplest = deciding
            .min_by_key(|&(by, filled)| (effort(by).0 + effort(filled).0, effort(filled).1));
        simplest.map(|(by, filled)| self.clue_pair(position, by, filled)).transpose()
    }

    /// The other clues that share an unknown cell with `clue`; some more than once.
    fn partners(&self, clue: usize) -> impl Iterator<Item = usize> {
        self.clues
            .cells_of(clue)
            .flat_map(|cell| self.clues_of(cell))
            .filter(move |&other| other != clue)
    }

    fn clues_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.clues.neighbours(cell).filter(|&other| self.clues.spots[other].kind == Content::Clue)
    }

    /// The unknown cells of `clue` that `other` does not see.
    fn own_cells(&self, clue: usize, other: usize) -> impl Iterator<Item = usize> {
        self.clues.cells_of(clue).filter(move |&cell| !self.clues.touch(cell, other))
    }

    fn filled_clue(&self, position: Position<'_>, clue: usize) -> Result<Hint<M>, SolveError> {
        let mut hint =
            Hint::new(position.size.shape(), Reason::Filled(self.number(position, clue)))?;
        self.mark_clues(&mut hint, position, &[clue as u32]);
        self.mark_all(&mut hint, self.clues.cells_of(clue), Role::Safe);
        let mut witnesses =
            self.unflagged_mines(position, clue).filter_map(|mine| self.witness(position, mine));
        if let Some(first) = witnesses.next() {
            hint.reason = if witnesses.all(|other| other == first) {
                self.mark_all(&mut hint, self.settled_mines(first), Role::Mine);
                let (crowded, filled) = self.named(position, first, clue);
                Reason::FilledBy { crowded, filled }
            } else {
                Reason::FilledBySeveral(self.number(position, clue))
            };
        }
        Ok(hint)
    }

    fn clue_pair(
        &self,
        position: Position<'_>,
        by: usize,
        filled: usize,
    ) -> Result<Hint<M>, SolveError> {
        let (first, second) = self.named(position, by, filled);
        let need = |clue: usize| self.clues.spots[clue].need as u8;
        let reason =
            Reason::Pair { by: first, filled: second, need: need(by), shared: need(filled) };
        let mut hint = Hint::new(position.size.shape(), reason)?;
        self.mark_clues(&mut hint, position, &[by as u32, filled as u32]);
        self.mark_all(&mut hint, self.own_cells(by, filled), Role::Mine);
        self.mark_all(&mut hint, self.own_cells(filled, by), Role::Safe);
        Ok(hint)
    }

    /// Takes clues outward from the cell until they prove it, then drops those not needed.
    pub(super) fn by_several_clues(
        &mut self,
        position: Position<'_>,
        cell: Cell,
        role: Role,
    ) -> Result<Hint<M>, SolveError> {
        let spot = self.clues.spot_of(cell);
        let certain = Some(if role == Role::Mine { 1.0 } else { 0.0 });
        let mut chosen = self.clues_outward_from(spot, LONGEST_PROOF);
        let mut work = 0;
        let mut proves = |solver: &mut Self, chosen: &[u32]| {
            let proven = solver.weigh_clues(Some(chosen)).is_ok() && solver.chance(spot) == certain;
            work += solver.table.entries.len() + chosen.len();
            (proven, work)
        };
        let mut count = 0;
        loop {
            if count == chosen.len() {
                return self.by_mine_total(position, Some((cell, role)));
            }
            count = chosen.len().min(count + count / 2 + 3);
            if proves(self, &chosen[..count]).0 {
                break;
            }
        }
        for doubtful in (0..count).rev() {
            chosen[doubtful..count].rotate_left(1);
            let (proven, work) = proves(self, &chosen[..count - 1]);
            count -= usize::from(proven);
            if work > TRIMMING_WORK {
                break;
            }
        }
        let chosen = &mut chosen[..count];
        // The order decides the size of the table; one that is too large costs only extra marks.
        let weighed = self.weigh_clues(Some(chosen)).is_ok();
        let mut hint = Hint::new(position.size.shape(), Reason::Finished)?;
        hint.mark(cell, role);
        self.mark_clues(&mut hint, position, chosen);
        if weighed {
            self.mark_certain(
                &mut hint,
                chosen.iter().flat_map(|&clue| self.clues.cells_of(clue as usize)),
            );
        }
        let numbers = hint.marks().filter(|(_, role)| *role == Role::Clue);
        hint.reason = Reason::several(
            numbers.map(|(index, _)| position.tiles[index] - b'0'),
            hint.safe().count(),
        );
        Ok(hint)
    }

    /// When the whole frontier is too much, a few clues at a time may still prove a cell safe.
    pub(super) fn weigh_until_a_neighbourhood_decides(&mut self) -> Result<(), SolveError> {
        for index in
            (0..self.clues.active.len()).step_by(NEIGHBOURHOOD / 3).take(NEIGHBOURHOODS_TRIED)
        {
            let Some(cell) = self.clues.cells_of(self.clues.active[index] as usize).next() else {
                continue;
            };
            let near = self.clues_outward_from(cell, NEIGHBOURHOOD);
            if self.weigh_clues(Some(&near)).is_ok()
                && self.table.groups.iter().any(|group| group.chance == 0.0)
            {
                return Ok(());
            }
        }
        Err(SolveError::TooComplex)
    }

    /// Up to `most` of the clues joined to a cell through unknown cells, nearest first.
    fn clues_outward_from(&self, cell: usize, most: usize) -> heapless::Vec<u32, LONGEST_PROOF> {
        let mut order = heapless::Vec::new();
        let mut cells: heapless::Vec<usize, 8> = heapless::Vec::from_array([cell]);
        for next in 0.. {
            for clue in cells.iter().flat_map(|&cell| self.clues_of(cell)).map(|clue| clue as u32) {
                if order.len() < most && !order.contains(&clue) {
                    order.push(clue).ok();
                }
            }
            let Some(&clue) = order.get(next) else { break };
            cells = self.clues.cells_of(clue as usize).collect();
        }
        order
    }

    /// The hint for what only the mine total proves: the one cell given, or else all that the
    /// table shows to be certain.
    pub(super) fn by_mine_total(
        &self,
        position: Position<'_>,
        only: Option<(Cell, Role)>,
    ) -> Result<Hint<M>, SolveError> {
        let total = position.size.mines();
        let left = total.saturating_sub(self.clues.known_mines);
        let mut hint = Hint::new(position.size.shape(), Reason::Total { total, left })?;
        let of_kind = |kind| {
            (0..self.clues.spots.len()).filter(move |&spot| self.clues.spots[spot].kind == kind)
        };
        self.mark_all(&mut hint, self.clues.active.iter().map(|&clue| clue as usize), Role::Clue);
        let unflagged =
            of_kind(Content::Mine).filter(|&mine| self.tile(position, mine) == tile::UNREVEALED);
        self.mark_all(&mut hint, unflagged, Role::Mine);
        match only {
            Some((cell, role)) => hint.mark(cell, role),
            None => self.mark_certain(
                &mut hint,
                of_kind(Content::Unknown).filter(|&spot| self.chance(spot) == Some(0.0)),
            ),
        }
        Ok(hint)
    }

    fn mark_all(&self, hint: &mut Hint<M>, spots: impl Iterator<Item = usize>, role: Role) {
        spots.for_each(|spot| hint.mark(self.clues.cell_of(spot), role));
    }

    fn mark_certain(&self, hint: &mut Hint<M>, spots: impl Iterator<Item = usize>) {
        for spot in spots {
            match self.chance(spot) {
                Some(0.0) => hint.mark(self.clues.cell_of(spot), Role::Safe),
                Some(1.0) => hint.mark(self.clues.cell_of(spot), Role::Mine),
                _ => {}
            }
        }
    }

    /// Marks clues, the settled mines around them, and what proves those that have no flag.
    fn mark_clues(&self, hint: &mut Hint<M>, position: Position<'_>, clues: &[u32]) {
        let clues = clues.iter().map(|&clue| clue as usize);
        self.mark_all(hint, clues.clone(), Role::Clue);
        for clue in clues {
            self.mark_all(hint, self.settled_mines(clue), Role::Mine);
            let witnesses = self
                .unflagged_mines(position, clue)
                .filter_map(|mine| self.witness(position, mine));
            self.mark_all(hint, witnesses, Role::Support);
        }
    }

    fn settled_mines(&self, clue: usize) -> impl Iterator<Item = usize> {
        self.clues.neighbours(clue).filter(|&cell| self.clues.spots[cell].kind == Content::Mine)
    }

    fn unflagged_mines(&self, position: Position<'_>, clue: usize) -> impl Iterator<Item = usize> {
        self.settled_mines(clue).filter(move |&mine| self.tile(position, mine) == tile::UNREVEALED)
    }

    /// The smallest number that proves a settled mine by having no other room.
    fn witness(&self, position: Position<'_>, mine: usize) -> Option<usize> {
        let crowded = |&clue: &usize| self.clues.spots[clue].unknown == 0;
        self.clues_of(mine).filter(crowded).min_by_key(|&clue| self.number(position, clue))
    }

    fn tile(&self, position: Position<'_>, spot: usize) -> u8 {
        position.tiles[position.size.shape().index(self.clues.cell_of(spot))]
    }

    fn number(&self, position: Position<'_>, clue: usize) -> u8 {
        self.tile(position, clue) - b'0'
    }

    fn named(&self, position: Position<'_>, a: usize, b: usize) -> (Named, Named) {
        let clue = |spot| (self.number(position, spot), self.clues.cell_of(spot));
        (Named::beside(clue(a), clue(b)), Named::beside(clue(b), clue(a)))
    }
}
