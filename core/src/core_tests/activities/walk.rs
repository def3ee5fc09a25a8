//! A front end that calls anything in any order, on activities that it keeps for too long.

use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::player::{coach_action, looks, play_action, tutor_action};
use crate::activity::game::{Game, Origin, Setup};
use crate::activity::settings::Setting;
use crate::activity::{
    Coach, Context, Event, Face, Offer, Phase, Play, PlayMessage, Praise, Profile, Refusal, Role,
    Sight, Tutor,
};
use crate::core_tests::layout;
use crate::logic::deal::Deal;
use crate::logic::memory::{Fixed, Heap, Memory};
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Cell, Size, State};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

const PLAY: &str = "tap, dig, flag, chord, hint, odds, why, previous, close, dismiss, taps dig, \
    taps flag, pause, resume, resume, cancel, safe start, any grade, again, retry, take back, answer";
const TUTOR: &str = "tap, dig, flag, chord, hint, odds, why, previous, close, dismiss, taps dig, \
    taps flag, example, skip, again, solution, next, real board";
const COACH: &str = "hint, odds, why, previous, close, dismiss, play or pause, step back, step, \
    seek, visit, speed, next, try, explain, play on, moves";

struct Walk<M: Memory> {
    rng: Rng,
    profile: Profile<M>,
    solver: Solver<M>,
    /// The second holds answers back.
    plays: [Play<M>; 2],
    tutor: Option<Tutor<M>>,
    coach: Option<Coach<M>>,
    /// The seeds of the dealt games that have had help, and of those that have been counted.
    helped: BTreeSet<u64>,
    counted: BTreeSet<u64>,
    results: u32,
    met: BTreeSet<&'static str>,
}

fn choose<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u32) as usize]
}

fn verb(rng: &mut Rng, verbs: &'static str) -> &'static str {
    choose(rng, &verbs.split(", ").collect::<Vec<_>>())
}

#[track_caller]
fn check_offer(offer: Offer, result: Result<(), Refusal>) {
    assert_eq!(offer.is_open(), result != Err(Refusal::NotOffered));
}

/// Draws and words all of it, which must not panic.
fn advice<M: Memory>(sight: &Sight<'_, M>) -> Option<String> {
    looks(sight);
    sight.advice().map(|advice| format!("{advice} {}", advice.with_names()))
}

impl<M: Memory> Walk<M> {
    fn new(seed: u64) -> Self {
        let profile = Profile::new(seed);
        Self {
            rng: Rng::new(seed, Stream::Start),
            plays: [Play::new(&profile), Play::new(&profile).holding_answers_back()],
            profile,
            solver: Solver::default(),
            tutor: None,
            coach: None,
            helped: BTreeSet::new(),
            counted: BTreeSet::new(),
            results: 0,
            met: BTreeSet::new(),
        }
    }

    fn at_stake(&self) -> Option<&Game<M>> {
        self.profile.kept.in_hand.as_ref().filter(|game| game.is_at_stake())
    }

    /// Often off the board.
    fn any_cell(&mut self) -> Cell {
        let places = [0, 1, 2, 3, 4, 5, 6, u32::MAX];
        Cell::new(choose(&mut self.rng, &places), choose(&mut self.rng, &places))
    }

    /// So that games are won too.
    fn safe_cell(&self) -> Option<Cell> {
        let (layout, _) = Play::peek(&self.profile)?;
        let sight = self.plays[0].sight(&self.profile)?;
        layout.shape().cells().find(|&cell| !layout.is_mine(cell) && sight.number(cell).is_none())
    }

    fn any_setup(&mut self) -> Option<Setup<M>> {
        let size = choose(&mut self.rng, &[(5, 5, 4), (6, 4, 5), (4, 4, 12)]);
        let size = Size::preset(size.0, size.1, size.2);
        match self.rng.below(8) {
            0 => Some(Setup::numbered(size, self.rng.below(3))),
            1 => Setup::loaded(&layout("*.... ..... ...*."), Some(self.any_cell())),
            2 => Some(self.profile.last_game()?.setup().clone()),
            3 => {
                let copy = self.at_stake()?.setup().again();
                self.helped.insert(copy.seed);
                Some(copy)
            }
            _ => Some(self.profile.next_setup(size)),
        }
    }

    fn step(&mut self) {
        let (cell, safe, roll) = (self.any_cell(), self.safe_cell(), self.rng.below(200));
        let setup = if roll < 6 { self.any_setup() } else { None };
        let at_stake = self.at_stake().map(|game| game.record.clone());
        let Self { rng, profile, solver, plays, tutor, coach, helped, .. } = self;
        let play = &mut plays[usize::from(rng.below(4) == 0)];
        let mut cx = Context::new(profile, solver);
        match (roll, tutor.as_mut(), coach.as_mut()) {
            (..6, ..) => setup.map_or(Ok(()), |setup| cx.begin(setup)).unwrap(),
            (6, ..) => cx.profile.leave_the_game(),
            (7, ..) => {
                let settings = [
                    Setting::Deal(choose(rng, &Deal::ALL)),
                    Setting::ShowMines(rng.below(4) > 0),
                    Setting::NumberFlagsMines(rng.below(2) > 0),
                ];
                let setting = choose(rng, &settings);
                cx.profile.change_settings(&|settings| settings.choose(setting));
            }
            (8, ..) => {
                let lessons = [None, Some(Lesson::AllSafe), Some(Lesson::Guessing)];
                *tutor = Some(Tutor::new(choose(rng, &lessons), cx.profile));
            }
            (9..12, ..) => *coach = Coach::of_last_game(&mut cx),
            (12, ..) => {
                helped.extend(at_stake.iter().map(|record| record.setup().seed));
                *coach = at_stake.clone().and_then(|record| Coach::of(record, &mut cx));
            }
            (13, ..) => {
                let mines = play.share(&mut cx).is_some();
                let status = play.scene(cx.profile).map(|scene| scene.status).filter(|_| mines);
                assert!(
                    status.is_none_or(|it| it.state.is_over() || it.is_assisted || it.is_practice)
                );
            }
            (14..30, Some(tutor), _) => {
                let action = tutor_action(verb(rng, TUTOR), cell);
                check_offer(tutor.offers(action, cx.profile), tutor.act(action, &mut cx));
            }
            (30..40, Some(tutor), _) => (0..20).for_each(|_| _ = tutor.tick(10, &mut cx)),
            (40..60, _, Some(coach)) => {
                let action = coach_action(verb(rng, COACH), cell);
                check_offer(coach.offers(action, cx.profile), coach.act(action, &mut cx));
            }
            (60..70, _, Some(coach)) => _ = coach.tick(500, &mut cx),
            (70..110, ..) => _ = play.tick(100, &mut cx),
            _ => {
                let action = match roll {
                    110..150 => play_action(verb(rng, PLAY), cell),
                    _ => play_action("dig", safe.unwrap_or(cell)),
                };
                check_offer(play.offers(action, cx.profile), play.act(action, &mut cx));
            }
        }
        let events = cx.into_events();
        self.check_counts(events.all(), at_stake.map(|record| record.setup().clone()));
        (0..2).for_each(|which| self.check_the_game(which));
        self.check_the_others();
    }

    /// Each game that ends is counted once, unless it is practice, and nothing else is.
    fn check_counts(&mut self, events: &[Event], at_stake: Option<Setup<M>>) {
        let mut ended = Vec::new();
        if events.contains(&Event::Forfeited) {
            self.met.insert("a forfeit");
            ended.push(at_stake.unwrap());
        }
        if let Some(status) = self.plays[0].scene(&self.profile).map(|scene| scene.status)
            && status.state.is_over()
            && events.iter().any(|event| matches!(event, Event::Finished(_) | Event::NewGame))
        {
            let setup = self.profile.last_game().unwrap().setup();
            self.met.insert(match status.message {
                PlayMessage::Won(Praise::Fair { .. }) => {
                    assert!(!self.helped.contains(&setup.seed), "help set a record");
                    "a fair win"
                }
                PlayMessage::Won(Praise::Assisted) => "an assisted win",
                PlayMessage::Won(_) => "another win",
                _ => "a loss",
            });
            ended.extend((!status.is_practice).then(|| setup.clone()));
        }
        for setup in ended {
            self.results += 1;
            let is_dealt = matches!(setup.origin, Origin::Dealt(_));
            assert!(!is_dealt || self.counted.insert(setup.seed), "a board counted twice");
        }
        let (history, (rows, _)) = (self.profile.history(), self.profile.stats().split());
        assert_eq!(rows.iter().map(|row| row.wins + row.losses).sum::<u32>(), self.results);
        assert_eq!(history.dropped + history.games().len(), self.results as usize);
    }

    /// Help shows only in a marked game and is true, and mines show only after a loss.
    fn check_the_game(&mut self, which: usize) {
        let Some(scene) = self.plays[which].scene(&self.profile) else { return };
        let status = scene.status;
        assert!(!format!("{}{}", status.message.title(), status.message.with_names()).is_empty());
        assert_eq!(scene.board.is_none(), matches!(status.phase, Phase::Paused | Phase::NoDeal(_)));
        let Some(sight) = scene.board else { return };
        let (mut shows_help, mut shows_mines) = (advice(&sight).is_some(), false);
        let layout = Play::peek(&self.profile).map(|(layout, _)| layout);
        for (cell, look) in sight.shape().cells().zip(looks(&sight)) {
            shows_help |= look.role() != Role::None || sight.odds_of(cell).is_some();
            shows_mines |= matches!(look.face(), Face::Mine | Face::WrongFlag);
            if let (Some(layout), role @ (Role::Safe | Role::Mine)) = (layout, look.role()) {
                assert_eq!(layout.is_mine(cell), role == Role::Mine, "a mark is untrue");
            }
        }
        assert!(!shows_mines || status.state == State::Lost);
        if status.message == PlayMessage::Avoidable {
            self.met.insert("an answer held back");
            assert!(!shows_mines && !shows_help);
        }
        if shows_help && !status.state.is_over() {
            self.met.insert("help");
            assert!(status.is_assisted || status.is_practice);
        }
    }

    fn check_the_others(&mut self) {
        if let Some(scene) = self.tutor.as_ref().map(|tutor| tutor.scene(&self.profile)) {
            assert!(!format!("{}", scene.status.message.with_names()).is_empty());
            self.met.extend(scene.board.as_ref().and_then(advice).map(|_| "a lesson's proof"));
        }
        match self.coach.as_ref().map(|coach| coach.scene(&self.profile)) {
            Some(Some(scene)) => {
                assert!(scene.status.step <= scene.status.steps);
                self.met.extend(scene.board.as_ref().and_then(advice).map(|_| "a coach's hint"));
            }
            Some(None) => _ = self.met.insert("an outdated coach"),
            None => {}
        }
    }
}

fn walk<M: Memory>(seeds: core::ops::Range<u64>) {
    let mut met = BTreeSet::new();
    for seed in seeds {
        let mut walk = Walk::<M>::new(seed);
        (0..5000).for_each(|_| walk.step());
        met.append(&mut walk.met);
    }
    assert_eq!(met.len(), 10, "it met only {met:?}");
}

#[test]
fn any_order_of_calls_is_fair_in_fixed_memory() {
    walk::<Fixed>(0..6);
}

#[test]
fn any_order_of_calls_is_fair_on_the_heap() {
    walk::<Heap>(6..12);
}
