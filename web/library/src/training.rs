//! The trainer, as the worker holds it. `web/src/library/training-worker.ts` feeds it the log.

use mines_core::Heap;
use mines_core::solver::Solver;
use mines_formats::log::Summary;
use mines_trainer::learner::{
    Answer, DeckView, Learner, Marked, Plan, Session, SessionEnd, Stamp, Standing, Studies, Study,
    TrainOverview, Turn, dropped_line,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Times are milliseconds since 1970.
#[wasm_bindgen]
#[derive(Default)]
pub struct Trainer {
    /// The stored lines up to the present, which is what is cached.
    settled: Learner,
    /// With the lines that are dated later, or not stored, if there are any.
    whole: Option<Learner>,
    studies: Studies,
    session: Option<Session>,
    solver: Box<Solver<Heap>>,
    now: i64,
}

#[wasm_bindgen]
impl Trainer {
    /// That of an empty log.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes up a cache, and says whether it could. If not, it starts from nothing.
    #[wasm_bindgen(js_name = takeCache)]
    pub fn take_cache(&mut self, text: &str) -> bool {
        let learner = Learner::decode(text);
        let is_sound = learner.is_some();
        self.settled = learner.unwrap_or_default();
        is_sound
    }

    /// The lines that were given to [`Trainer::add`].
    pub fn cache(&self) -> String {
        self.settled.encode()
    }

    /// The next stored line, dated no later than now.
    pub fn add(&mut self, line: &str) {
        self.settled.add_line(line, i64::MAX);
    }

    /// Sets the clock, and the lines that come on top of the cache for now.
    #[wasm_bindgen(js_name = setPresent)]
    pub fn set_present(&mut self, now: f64, lines: Vec<String>) {
        self.now = now as i64;
        self.whole = (!lines.is_empty()).then(|| {
            let mut learner = self.settled.clone();
            lines.iter().for_each(|line| learner.add_line(line, self.now));
            learner
        });
    }

    /// Takes up what [`Trainer::studies`] gave.
    #[wasm_bindgen(js_name = takeStudies)]
    pub fn take_studies(&mut self, text: &str) {
        self.studies = Studies::decode(text).unwrap_or_default();
    }

    /// The text to cache.
    pub fn studies(&self) -> String {
        self.studies.encode()
    }

    /// The keys of the games to study, newest first.
    pub fn unstudied(&self) -> Vec<String> {
        self.studies.wanted(self.learner()).into_iter().map(String::from).collect()
    }

    /// Takes what [`study_game`] gave. With any other text, the game waits for another visit.
    #[wasm_bindgen(js_name = addStudy)]
    pub fn add_study(&mut self, key: &str, text: &str) {
        let learner = self.whole.as_ref().unwrap_or(&self.settled);
        match Study::decode(text) {
            Some(study) => self.studies.add(key, study, learner),
            None => self.studies.skip(key),
        }
    }

    /// The Train page.
    pub fn overview(&self) -> Result<Ts<TrainOverview>, JsError> {
        Ok(self.standing().overview().into_ts()?)
    }

    /// The deck's page.
    pub fn deck(&self) -> Result<Ts<DeckView>, JsError> {
        Ok(self.standing().deck().into_ts()?)
    }

    /// The line that drops a card, or puts it back. The key must be random.
    #[wasm_bindgen(js_name = dropLine)]
    pub fn drop_line(&self, card: &str, dropped: bool, key: u64) -> String {
        dropped_line(self.learner(), card, dropped, Stamp { now: self.now, key })
    }

    /// The line that says whose replays are.
    #[wasm_bindgen(js_name = claimLine)]
    pub fn claim_line(&self, player: &str, mine: bool, key: u64) -> String {
        self.learner().claim_line(player, mine, Stamp { now: self.now, key })
    }

    /// Takes up what [`Trainer::session`] gave, and says whether that is a session.
    #[wasm_bindgen(js_name = takeSession)]
    pub fn take_session(&mut self, text: &str) -> bool {
        self.session = Session::decode(text);
        self.session.is_some()
    }

    /// The text for the tab to keep.
    pub fn session(&self) -> String {
        self.session.as_ref().map(Session::encode).unwrap_or_default()
    }

    /// Begins a session in the place of the last.
    pub fn start(&mut self, plan: Ts<Plan>, seed: u64) -> Result<Ts<Turn>, JsError> {
        let before = self.session.take();
        self.session = Some(Session::new(plan.to_rust()?, before, &self.standing(), seed));
        self.next()
    }

    /// The next task.
    #[expect(clippy::should_implement_trait, reason = "JavaScript calls it")]
    pub fn next(&mut self) -> Result<Ts<Turn>, JsError> {
        self.in_session(|session, standing, solver| session.next(standing, solver))
    }

    /// The task on show, or else the next.
    pub fn resume(&mut self) -> Result<Ts<Turn>, JsError> {
        self.in_session(|session, standing, solver| session.resume(standing, solver))
    }

    /// The key must be random.
    pub fn answer(&mut self, answer: Ts<Answer>, key: u64) -> Result<Ts<Marked>, JsError> {
        let (answer, stamp) = (answer.to_rust()?, Stamp { now: self.now, key });
        self.in_session(|session, standing, _| session.answer(answer, standing, stamp))
    }

    /// Ends the session.
    pub fn end(&mut self) -> Result<Ts<SessionEnd>, JsError> {
        self.in_session(|session, standing, solver| session.stop(standing, solver))
    }
}

impl Trainer {
    fn learner(&self) -> &Learner {
        self.whole.as_ref().unwrap_or(&self.settled)
    }

    fn standing(&self) -> Standing<'_> {
        Standing::new(self.learner(), &self.studies, self.now)
    }

    fn in_session<T: Tsify + serde::Serialize>(
        &mut self,
        work: impl FnOnce(&mut Session, &Standing<'_>, &mut Solver<Heap>) -> T,
    ) -> Result<Ts<T>, JsError> {
        let session = self.session.as_mut().ok_or_else(|| JsError::new("there is no session"))?;
        let learner = self.whole.as_ref().unwrap_or(&self.settled);
        let standing = Standing::new(learner, &self.studies, self.now);
        Ok(work(session, &standing, &mut self.solver).into_ts()?)
    }
}

/// What a game's line tells the trainer. It can take long, so another worker does it.
#[wasm_bindgen(js_name = studyGame)]
pub fn study_game(line: &str) -> String {
    Study::of(line, &mut Box::default()).encode()
}

/// The number of entries that a summary is of. Counting them in the database is slow.
#[wasm_bindgen(js_name = entriesOf)]
pub fn entries_of(summary: &str) -> Option<u32> {
    Summary::decode(summary).map(|summary| summary.entries())
}
