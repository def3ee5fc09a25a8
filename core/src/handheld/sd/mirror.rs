//! Decides, for one card, which block of its file to read or write next.

use super::file::{BLOCKS, Block, Label, Reader, Summary, Survey, Trouble, Whole, Writer};
use super::lineage::Kinship;
use super::link::Standing;
use crate::handheld::keeper::Keeper;

/// What to do with the block before the next call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Nothing, for now.
    Nothing,
    /// Fill it from this block of the file.
    Read(usize),
    /// Write it to this block of the file.
    Write(usize),
}

#[derive(Clone, Debug)]
enum Job {
    /// Until it is settled which side is kept, neither is written.
    Deciding,
    Restoring(Reader),
    Following,
    Writing(usize),
    ReadingBack,
}

/// The file on one card, from its survey until that card is taken out or fails.
#[derive(Clone, Debug)]
pub struct Mirror {
    job: Job,
    found: Option<Whole>,
    writer: Writer,
    /// Why the file can only be read.
    obstacle: Option<Trouble>,
    is_newer: bool,
    /// The count of saves at which the card was last up to date.
    in_step_at: Option<u32>,
}

impl Mirror {
    /// It asks to write only the blocks in `own`.
    pub fn new(survey: &Survey, own: [bool; BLOCKS], is_read_only: bool) -> Self {
        let writer = Writer::new(survey, own);
        let damage = (!writer.has_room()).then_some(Trouble::Damaged);
        Self {
            job: Job::Deciding,
            found: survey.newest,
            writer,
            obstacle: damage.or(is_read_only.then_some(Trouble::ReadOnly)),
            is_newer: survey.is_newer,
            in_step_at: None,
        }
    }

    #[inline(never)] // Inlined into the firmware, it would not be built for least size.
    pub(crate) fn next(
        &mut self,
        keeper: &mut Keeper,
        block: &mut Block,
        is_off: bool,
    ) -> Result<Request, Trouble> {
        match &mut self.job {
            Job::Deciding if self.is_newer => return Err(Trouble::Newer),
            Job::Deciding | Job::Restoring(_) if is_off => return Ok(Request::Nothing),
            Job::Deciding => self.decide(keeper),
            Job::Restoring(reader) => {
                reader.take(block, &mut keeper.saved)?;
                if reader.wants().is_none() {
                    keeper.keep_what_was_restored();
                    self.in_step_at = Some(keeper.saved.lineage.saves);
                    self.job = Job::Following;
                }
            }
            Job::Following => {}
            &mut Job::Writing(index) => {
                self.job = Job::ReadingBack;
                return Ok(Request::Read(index));
            }
            Job::ReadingBack => {
                // The first copy stays up to date while the second is being written.
                let still = self.in_step_at.filter(|&saves| saves == keeper.saved.lineage.saves);
                self.in_step_at = self.writer.check(block)?.or(still);
                self.job = Job::Following;
            }
        }
        match &self.job {
            Job::Restoring(reader) => Ok(reader.wants().map_or(Request::Nothing, Request::Read)),
            Job::Following => self.follow(keeper, block, is_off),
            _ => Ok(Request::Nothing),
        }
    }

    /// The player may go on meanwhile, so this is asked anew each time.
    fn decide(&mut self, keeper: &mut Keeper) {
        if keeper.is_restoring() {
            if let Some(found) = self.found.as_ref().filter(|_| keeper.is_ready_to_be_filled()) {
                self.job = Job::Restoring(Reader::new(found));
            }
            return;
        }
        let ours = Label { lineage: keeper.lineage(), summary: Summary::of(keeper.profile()) };
        let kinship = match &self.found {
            None if keeper.saved.is_blank() => Kinship::Same,
            Some(found) if keeper.card() != Standing::Overruled => {
                match found.label.kinship_of(&ours) {
                    Kinship::Older => return keeper.set_card(Standing::Ahead),
                    // One of the answers could not be carried out, so the trouble comes first.
                    Kinship::Apart if self.obstacle.is_none() => {
                        return keeper.set_card(Standing::Apart(found.label.summary));
                    }
                    kinship => kinship,
                }
            }
            _ => Kinship::Newer,
        };
        match kinship {
            Kinship::Same => self.in_step_at = Some(ours.lineage.saves),
            _ => self.writer.renew_both_copies(),
        }
        self.job = Job::Following;
    }

    fn follow(
        &mut self,
        keeper: &mut Keeper,
        block: &mut Block,
        is_off: bool,
    ) -> Result<Request, Trouble> {
        if let Some(obstacle) = self.obstacle {
            return Err(obstacle);
        }
        let is_in_step = self.in_step_at == Some(keeper.saved.lineage.saves);
        let is_done = is_in_step && (is_off || !self.writer.lacks_a_second_copy());
        keeper.set_card(match self.in_step_at {
            _ if is_done => Standing::InStep,
            Some(_) => Standing::Behind,
            None => Standing::FarBehind,
        });
        if !self.writer.has_begun() {
            // The first save is the long one, and shows how fast the card is. Power-off needs both
            // behind it.
            keeper.hasten_the_next_save();
        }
        if is_done || keeper.flash_is_behind() {
            return Ok(Request::Nothing);
        }
        let index = self.writer.fill(block, &keeper.saved, is_off)?;
        self.job = Job::Writing(index);
        Ok(Request::Write(index))
    }
}
