//! What a restart finds, held against the person's own count.

use std::collections::BTreeMap;

use mines_core::deal::Grade;
use mines_core::rules::{Cell, Size, State};
use mines_core::store::{Ending, PastGame, Saved};

use super::ledger::{Counts, Ledger, Memory, Played, looks_of_settings, mines, row};
use super::{Handheld, flash};

/// A clock that runs with no move made is saved this often, in seconds.
const CLOCK_SAVED_WITHIN: u32 = 61;

#[derive(Debug)]
struct Found {
    counts: Counts,
    history: Vec<Played>,
    in_hand: Option<(Size, State, Vec<u8>, Vec<Cell>)>,
    clock: Option<u32>,
    last_mines: Vec<Cell>,
    settings: BTreeMap<&'static str, u64>,
    grade: Option<Grade>,
}

impl Found {
    /// Looks around on a second handheld, so that the person's own is not disturbed.
    fn in_saves(bytes: &[u8]) -> Self {
        let (saved, _) = Saved::read(&mut flash(bytes));
        let mut handheld = Handheld::switch_on(flash(bytes), 0);
        handheld.wait(3000);
        handheld.press(&["Settings"]);
        let mut settings = BTreeMap::from([("settings", looks_of_settings(&mut handheld))]);
        for further in ["Controls", "Grade"] {
            handheld.press(&[further]);
            settings.insert(handheld.app.screen_name(), looks_of_settings(&mut handheld));
            handheld.press(&["Back"]);
        }
        let grade = chosen_grade(&mut handheld);
        handheld.press(&["Back"]);
        if let Some(button) = handheld.button("Continue") {
            handheld.tap(button.center());
        }
        let in_hand = handheld.app.board_scene().map(|scene| {
            let tiles = if scene.state.is_over() { Vec::new() } else { handheld.tiles() };
            (scene.size, scene.state, tiles, mines(&handheld))
        });
        let last_mines = saved.last_game().map(|last| last.mines().collect()).unwrap_or_default();
        let (history, clock) = (saved.history().iter().map(played).collect(), handheld.clock());
        Self { counts: counts(&saved), history, in_hand, clock, last_mines, settings, grade }
    }

    fn agrees_with(&self, ledger: &Ledger) -> bool {
        let in_hand = ledger
            .in_hand
            .as_ref()
            .map(|game| (game.size, game.state, game.tiles.clone(), game.mines.clone()));
        self.counts == ledger.counts
            && self.history == ledger.history
            && self.in_hand == in_hand
            && self.last_mines == ledger.last_mines
            && self.grade == ledger.grade
            && ledger.settings.iter().all(|(screen, looks)| self.settings[screen] == *looks)
    }
}

/// Other deals hide the grade. With no-guess, it is the one whose button changes nothing.
fn chosen_grade(handheld: &mut Handheld) -> Option<Grade> {
    let words = |handheld: &Handheld| handheld.app.texts().collect::<String>();
    handheld.press(&["No-guess", "Grade"]);
    let before = words(handheld);
    let label = ["Singles", "Pairs", "Chains", "Counting"].into_iter().find(|label| {
        handheld.press(&[label]);
        words(handheld) == before
    });
    handheld.press(&["Back"]);
    label.and_then(|label| label.parse().ok())
}

fn played(game: &PastGame) -> Played {
    let state = match game.ending {
        Ending::Won => State::Won,
        Ending::Forfeited => State::Playing,
        _ => State::Lost,
    };
    let PastGame { size, deal, grade, .. } = *game;
    Played { size, deal, grade, state, mines: game.mines().collect() }
}

fn counts(saved: &Saved) -> Counts {
    let mut counts = Counts::new();
    let graded =
        saved.graded_tallies().iter().filter(|tally| tally.size.and_then(Size::name).is_some());
    for tally in saved.tallies().iter().chain(graded) {
        let count = counts.entry(row(tally.size, tally.deal, tally.grade)).or_default();
        count.wins += tally.wins;
        count.losses += tally.losses;
        if tally.size.and_then(Size::name).is_some() {
            count.streak = tally.streak;
            count.best_streak = tally.best_streak;
            count.best_times = tally.best_times_ms().count();
        }
    }
    counts
}

/// Panics unless the saves of a handheld that has gone off are as promised. The memory then goes
/// back to what was saved.
pub fn check(old: &Handheld, memory: &mut Memory) {
    let found = Found::in_saves(&old.flash.bytes);
    let was_cut = !old.switched_off_in_order();
    let earlier = memory.earlier.iter().filter(|(until, _)| was_cut && *until >= old.now);
    let allowed = earlier.map(|(_, ledger)| ledger).chain([&memory.ledger]);
    let agreeing: Vec<_> = allowed.filter(|ledger| found.agrees_with(ledger)).collect();
    let Some(&newest) = agreeing.last() else {
        panic!("something was lost; cut: {was_cut}\nfound {found:?}\nexpected {:?}", memory.ledger);
    };

    let clock_showed = old.glance() == ("game", Some(State::Playing)) && *newest == memory.ledger;
    if let (true, Some(seen), Some(kept)) = (clock_showed, old.clock(), found.clock) {
        let allowance = if was_cut { CLOCK_SAVED_WITHIN } else { 0 };
        assert!(
            (kept..=kept + allowance).contains(&seen),
            "the clock went from {seen} s to {kept}"
        );
    }

    let mut ledger = newest.clone();
    if let Some(game) = &mut ledger.in_hand {
        game.in_doubt |= agreeing.iter().any(|other| other.in_hand != newest.in_hand);
    }
    *memory = Memory::from(ledger);
}
