//! What an answer comes to, and its line for the log.

use super::lines::{Attempt, Mode};
use super::session::Shown;
use super::{Answer, Marked, Plan, Session, Stamp, Standing, deck_view};

const STORM_PENALTY_MS: u32 = 10_000;

impl Session {
    /// Only the first answer to a puzzle counts, and in a Storm only one that comes in time.
    pub fn answer(&mut self, answer: Answer, standing: &Standing<'_>, stamp: Stamp) -> Marked {
        let Answer { right, helped, time_ms } = answer;
        let solved = right && !helped;
        let unmarked = |session: &Self, text: &str| Marked {
            solved: false,
            text: text.into(),
            place: session.place(standing),
            line: None,
        };
        let Shown::Puzzle { attempt, .. } = self.shown.clone() else { return unmarked(self, "") };
        self.shown = Shown::Nothing;
        if standing.is_stale(&attempt) {
            let is_gone = |id| standing.cards().iter().all(|card| card.id != id);
            return match attempt.card.as_deref().is_some_and(is_gone) {
                true => unmarked(self, "This one has left your deck."),
                false => unmarked(self, "This one was answered in another tab."),
            };
        }
        if self.plan == Plan::Storm {
            let is_late = time_ms > self.left_ms;
            let penalty = if solved { 0 } else { STORM_PENALTY_MS };
            self.left_ms = self.left_ms.saturating_sub(time_ms).saturating_sub(penalty);
            if is_late {
                return unmarked(self, "Time is up.");
            }
        }
        let mut attempt = Attempt { right, helped, time_ms, drill: true, ..*attempt };
        self.answered.push(attempt.clone());
        let mut place = self.place(standing);
        attempt.score = (self.plan == Plan::Storm).then(|| self.score());
        let ends_a_drill = attempt.mode == Some(Mode::Timed) && Some(place.done) == place.total;
        attempt.median_ms = self.median_ms().filter(|_| ends_a_drill);
        let line = attempt.mode.map(|_| attempt.line(stamp));

        let mut learner = standing.learner.clone();
        line.iter().for_each(|line| learner.add_line(line, stamp.now));
        let rating = format!("Rating {}", learner.rating.label(stamp.now));
        let text = match (attempt.mode, &attempt.card) {
            (Some(Mode::Rated), _) if standing.learner.rating().is_none() => format!(
                "Your first rating is {}. It shows with a question mark until it has settled.",
                learner.rating.target()
            ),
            (Some(Mode::Rated), _) => {
                let [before, after] = [standing.learner, &learner].map(|it| it.rating.target());
                format!("{rating} ({:+})", i64::from(after) - i64::from(before))
            }
            (Some(Mode::Storm), _) if !solved => {
                format!("{} seconds off.", STORM_PENALTY_MS / 1000)
            }
            (None, Some(card)) => {
                let when = deck_view::comes_back(&learner, card, stamp.now);
                format!("It was not due, so this was only practice. {when}")
            }
            (_, Some(card)) => deck_view::comes_back(&learner, card, stamp.now),
            _ => String::new(),
        };
        match (&self.plan, place.total) {
            (Plan::Rated, _) => place.label = rating,
            (_, Some(total)) => place.label = format!("{} of {total}", place.done),
            _ => {}
        }
        Marked { solved, text, place, line }
    }

    /// Of the solves.
    pub(super) fn median_ms(&self) -> Option<u32> {
        let solves = self.answered.iter().filter(|attempt| attempt.is_solved());
        let mut times: Vec<_> = solves.map(|attempt| attempt.time_ms).collect();
        times.sort_unstable();
        times.get(times.len() / 2).copied()
    }
}

impl Standing<'_> {
    /// Whether a rated puzzle or a card has had its answer, or left the deck, since it was set.
    pub(super) fn is_stale(&self, attempt: &Attempt) -> bool {
        match (attempt.mode, &attempt.card) {
            (Some(Mode::Rated), _) => attempt.turn != Some(self.learner.rating.answers),
            (_, Some(id)) => {
                !self.cards().iter().any(|card| card.id == id && Some(card.turn) == attempt.turn)
            }
            _ => false,
        }
    }
}
