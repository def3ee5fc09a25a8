//! The replay and review of a finished game.

mod playback;
mod status;
mod stop;
#[cfg(feature = "alloc")]
mod whole;

use playback::Playback;
pub use status::{CoachMessage, CoachStatus, Remark};
pub use stop::Stop;

use super::context::{Busy, Context, Event, Notice, Offer, Refusal};
use super::game::Record;
use super::help::{Help, HelpAction};
use super::profile::Profile;
use crate::logic::memory::Memory;
use crate::logic::review::Review;
use crate::logic::rules::{Cell, Layout, State};
use crate::logic::teach::Answer;

/// The moves judged in one tick.
const JUDGED_AT_ONCE: usize = 4;

/// Steps count the moves that have been made, from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CoachAction {
    Help(HelpAction),
    PlayOrPause,
    StepBack,
    StepOn,
    Seek(usize),
    Speed,
    /// From the summary, the first. After the last, the summary again.
    NextFinding,
    /// Stops there if the move from that step has a finding, and else only goes there.
    Visit(usize),
    /// At a finding, tries a dig on this cell instead.
    Try(Cell),
    /// At a finding, steps through what could have been proved, or else gives a hint.
    Explain,
    /// Begins a practice game from the position on show.
    PlayOn,
    /// Leaves the summary or a finding for the plain replay.
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum Showing {
    Summary,
    Moves,
    Finding(Stop),
}

/// The game under review.
#[derive(Clone, Debug)]
struct Source<M: Memory> {
    /// Without one, it is the profile's last game, which the device has no room to copy.
    #[cfg(feature = "alloc")]
    own: Option<alloc::boxed::Box<Record<M>>>,
    /// Of the last game, so that a later one is not taken for it.
    serial: u32,
    memory: core::marker::PhantomData<M>,
}

impl<M: Memory> Source<M> {
    fn last_game(profile: &Profile<M>) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            own: None,
            serial: profile.kept.last.serial,
            memory: core::marker::PhantomData,
        }
    }

    fn own(&self) -> Option<&Record<M>> {
        #[cfg(feature = "alloc")]
        return self.own.as_deref();
        #[cfg(not(feature = "alloc"))]
        None
    }

    fn record<'a>(&'a self, profile: &'a Profile<M>) -> Option<&'a Record<M>> {
        self.own().or(profile.last_game().filter(|_| profile.kept.last.serial == self.serial))
    }
}

#[derive(Clone, Debug)]
pub struct Coach<M: Memory> {
    source: Source<M>,
    playback: Playback<M>,
    /// Made at the first tick, and then filled a few moves at a time.
    review: Option<Review<M>>,
    showing: Showing,
    help: Help<M>,
    judges: bool,
}

impl<M: Memory> Coach<M> {
    /// Reviews the profile's last finished game, if it has one. Once another has finished, it
    /// has no scene and offers nothing.
    #[inline(always)] // So that the device builds it in place.
    pub fn of_last_game(cx: &mut Context<'_, M>) -> Option<Self> {
        Self::new(Source::last_game(cx.profile), cx)
    }

    /// Reviews any game. It counts for nothing, and the game in hand is left alone.
    #[cfg(feature = "alloc")]
    pub fn of(record: Record<M>, cx: &mut Context<'_, M>) -> Option<Self> {
        cx.profile.mark_assisted_if_in_hand(&record.setup);
        Self::new(Source { own: Some(record.into()), ..Source::last_game(cx.profile) }, cx)
    }

    #[inline(always)]
    fn new(source: Source<M>, cx: &mut Context<'_, M>) -> Option<Self> {
        let record = source.record(cx.profile)?;
        let left_out = record.clicks_left_out();
        if left_out > 0 {
            cx.events.add(Event::Told(Notice::MovesLeftOut(left_out)));
        }
        Some(Self {
            playback: Playback::new(record)?,
            source,
            review: None,
            showing: Showing::Summary,
            help: Help::new(),
            judges: true,
        })
    }

    /// For a file whose moves do not lead to the outcome that it states. They may have been
    /// misread, so none is judged.
    pub fn without_verdicts(mut self) -> Self {
        self.help.clear();
        Self { judges: false, review: None, showing: Showing::Summary, ..self }
    }

    pub fn offers(&self, action: CoachAction, profile: &Profile<M>) -> Offer {
        if self.source.record(profile).is_none() {
            return Offer::Hidden;
        }
        let is_at_a_finding = matches!(self.showing, Showing::Finding(_));
        let may_ask = Offer::Enabled.enabled_if(!self.playback.board.state().is_over());
        match action {
            #[cfg(feature = "alloc")]
            CoachAction::Help(HelpAction::TryIt) => Offer::Hidden,
            CoachAction::Help(action) => self.help.offers(action, may_ask),
            CoachAction::PlayOrPause => Offer::Enabled.selected_if(self.playback.playing),
            CoachAction::NextFinding | CoachAction::Visit(_) => {
                Offer::Enabled.enabled_if(self.whole_review().is_some())
            }
            CoachAction::Try(_) | CoachAction::Explain => Offer::shown_if(is_at_a_finding),
            CoachAction::PlayOn => may_ask,
            CoachAction::Close => Offer::shown_if(!matches!(self.showing, Showing::Moves)),
            CoachAction::StepBack
            | CoachAction::StepOn
            | CoachAction::Seek(_)
            | CoachAction::Speed => Offer::Enabled,
        }
    }

    pub fn act(&mut self, action: CoachAction, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        self.offers(action, cx.profile).or_refuse()?;
        let Playback { step, first, last, playing, .. } = self.playback;
        match action {
            CoachAction::Help(action) => self.ask(action, cx),
            CoachAction::Speed => self.playback.change_speed(),
            CoachAction::PlayOrPause => {
                self.go(if step == last { first } else { step }, !playing, cx)
            }
            CoachAction::StepBack => self.go(step.saturating_sub(1), false, cx),
            CoachAction::StepOn => self.go(step + 1, false, cx),
            CoachAction::Seek(step) => self.go(first.saturating_add(step), false, cx),
            CoachAction::NextFinding => self.go_to_next_finding(cx),
            CoachAction::Visit(step) => self.visit(first.saturating_add(step), cx),
            CoachAction::Try(cell) => self.try_again(cell, cx),
            CoachAction::Explain => self.explain(cx),
            CoachAction::PlayOn => {
                let begun = cx.profile.begin_within(self.source.own(), step);
                cx.announce_game(begun)?;
            }
            CoachAction::Close => {
                self.showing = Showing::Moves;
                self.help.clear();
            }
        }
        Ok(())
    }

    /// Judges a few more moves, and plays on if it is time.
    pub fn tick(&mut self, ms: u32, cx: &mut Context<'_, M>) -> Busy {
        if self.source.record(cx.profile).is_none() {
            (self.playback.playing, self.judges) = (false, false);
        }
        // Finding its place takes a pass over the moves, which a very long game must do seldom.
        self.go_on_reviewing(JUDGED_AT_ONCE.max(self.playback.last / 512), cx);
        if self.source.record(cx.profile).is_some_and(|record| self.playback.wait(record, ms)) {
            self.seek(self.playback.step + 1, cx);
        }
        if self.playback.board.state() == State::Lost
            && self.judges
            && self.help.is_silent()
            && let Some(record) = self.source.record(cx.profile)
        {
            self.help.give_verdict(record, cx.solver, &mut cx.events);
        }
        self.busy()
    }

    pub fn busy(&self) -> Busy {
        Busy::when(self.playback.playing || self.is_reviewing())
    }

    fn is_reviewing(&self) -> bool {
        self.judges && self.whole_review().is_none()
    }

    /// Judges all the moves now, for a front end that has no frames to keep.
    pub fn finish_review(&mut self, cx: &mut Context<'_, M>) {
        self.go_on_reviewing(usize::MAX, cx);
    }

    /// The review, once it has judged every move.
    pub fn whole_review(&self) -> Option<&Review<M>> {
        self.review
            .as_ref()
            .filter(|review| review.steps() == self.playback.last - self.playback.first)
    }

    /// The mines and a safe start cell, to pass the board on. The game is over, so it hides none.
    pub fn share<'a>(&'a self, profile: &Profile<M>) -> Option<(&'a Layout<M>, Option<Cell>)> {
        Some((self.playback.board.layout(), self.source.record(profile)?.start()))
    }

    #[inline(never)] // A new review is on the stack only meanwhile.
    fn begin_review(&mut self, profile: &Profile<M>) {
        if let Some(record) = self.source.record(profile)
            && let Ok(board) = record.board_after(self.playback.first)
        {
            let first_dig = record.knowledge(&board).first_dig;
            self.review = Some(Review::new(board, first_dig));
        }
    }

    fn go_on_reviewing(&mut self, count: usize, cx: &mut Context<'_, M>) {
        if !self.is_reviewing() {
            return;
        }
        if self.review.is_none() {
            self.begin_review(cx.profile);
        }
        let (Some(review), Some(record)) = (&mut self.review, self.source.record(cx.profile))
        else {
            return;
        };
        for (time_ms, action) in
            record.moves().skip(self.playback.first + review.steps()).take(count)
        {
            review.step(cx.solver, time_ms, action);
        }
        cx.events.add(Event::Advanced);
    }

    fn ask(&mut self, action: HelpAction, cx: &mut Context<'_, M>) {
        let Some(record) = self.source.record(cx.profile) else { return };
        self.playback.playing &= !matches!(action, HelpAction::Hint(_) | HelpAction::Why);
        let knowledge = record.knowledge(&self.playback.board);
        self.help.act(action, knowledge, cx.solver, &mut cx.events);
    }

    /// Leaves for the plain replay at a step.
    fn go(&mut self, step: usize, playing: bool, cx: &mut Context<'_, M>) {
        self.playback.playing = playing;
        self.showing = Showing::Moves;
        self.seek(step, cx);
    }

    fn seek(&mut self, step: usize, cx: &mut Context<'_, M>) {
        let Some(record) = self.source.record(cx.profile) else { return };
        if self.playback.seek(record, step) {
            cx.events.add(Event::Stepped);
            let knowledge = record.knowledge(&self.playback.board);
            self.help.position_changed(knowledge, cx.solver, &mut cx.events);
        }
    }

    fn go_to_next_finding(&mut self, cx: &mut Context<'_, M>) {
        let Playback { first, step, last, .. } = self.playback;
        let from = match self.showing {
            Showing::Summary => first,
            Showing::Moves if step == last => first,
            Showing::Moves => step,
            Showing::Finding(_) => step + 1,
        };
        match (from..last).find(|&step| self.has_a_finding(step)) {
            Some(step) => self.visit(step, cx),
            None => {
                self.showing = Showing::Summary;
                self.playback.playing = false;
                self.help.clear();
            }
        }
    }

    fn has_a_finding(&self, step: usize) -> bool {
        self.whole_review().is_some_and(|review| review.mark(step - self.playback.first).is_some())
    }

    fn visit(&mut self, step: usize, cx: &mut Context<'_, M>) {
        self.help.clear();
        self.go(step, false, cx);
        let Playback { step, first, ref board, .. } = self.playback;
        if self.has_a_finding(step)
            && let (Some(record), Some(review)) = (self.source.record(cx.profile), &self.review)
            && let Some(stop) = Stop::at(step, step - first, board, record, review, cx.solver)
        {
            self.showing = Showing::Finding(stop);
            cx.events.add(Event::Stopped);
        }
    }

    fn try_again(&mut self, cell: Cell, cx: &mut Context<'_, M>) {
        let (Showing::Finding(stop), Some(record)) =
            (&mut self.showing, self.source.record(cx.profile))
        else {
            return;
        };
        self.help.clear();
        if let Some(answer) =
            stop.try_again(cell, record.knowledge(&self.playback.board), cx.solver)
        {
            cx.events.add(Event::Answered { is_right: answer == Answer::Right });
        }
    }

    fn explain(&mut self, cx: &mut Context<'_, M>) {
        let Showing::Finding(stop) = self.showing else { return };
        if let Some(goal) = stop.goal() {
            self.help.prove(self.playback.board.position(), goal, cx.solver);
        }
        let is_proved = stop.goal().is_some() && self.help.has_steps();
        let near = stop.attempt.map_or(stop.action.cell(), |(cell, _)| cell);
        self.ask(if is_proved { HelpAction::Why } else { HelpAction::Hint(near) }, cx);
    }
}
