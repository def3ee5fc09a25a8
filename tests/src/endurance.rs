//! What simulated people's hours of play come to. They panic if anything is lost, so any figure at
//! all means that nothing was.

use crate::figures::{Figure, Limit, figure};
use crate::person::classmates::{self, Term};
use crate::person::{Life, lives, on_every_core};

const ERASES_A_SECTOR_TAKES: f64 = 10_000.0;
/// A hundred hours reach all but the rare ones: `no-deal`, and those for a card that differs.
const SCREENS: f64 = 20.0;

/// The limits are those of 2,000 hours, in proportion.
pub fn figures(people: u64, hours_each: u64) -> Vec<Figure> {
    let lives = lives(people, hours_each);
    let sum = |count: fn(&Life) -> u32| f64::from(lives.iter().map(count).sum::<u32>());
    let hours: f64 = lives.iter().map(Life::hours).sum();
    let planned = (people * hours_each) as f64;
    let sizes: std::collections::BTreeSet<_> = lives.iter().flat_map(|life| &life.sizes).collect();
    let screens: std::collections::BTreeSet<_> =
        lives.iter().flat_map(|life| &life.screens).collect();
    let played = |size: &str| sizes.iter().any(|other| other.starts_with(size));
    let named = ["7x7n12", "9x9n18", "9x9n10", "16x16n40", "30x16n99", "30x20"];
    // One erase more than was seen, so that a round just short of its erase is not missed.
    let lifetime = |life: &Life| ERASES_A_SECTOR_TAKES * life.hours() / f64::from(life.erases + 1);
    vec![
        figure(
            "Hours with no result lost and no failed save",
            hours.floor(),
            Limit::AtLeast(planned),
        ),
        figure("Games finished", sum(|life| life.games), Limit::None),
        figure("Won", sum(|life| life.wins), Limit::AtLeast(1.0)),
        figure("Drags of a zoomed board", sum(|life| life.drags), Limit::AtLeast(1.0)),
        figure("Different sizes", sizes.len() as f64, Limit::None),
        figure(
            "Of the five named sizes and 30x20",
            named.iter().filter(|size| played(size)).count() as f64,
            Limit::AtLeast(6.0),
        ),
        figure("Screens visited", screens.len() as f64, Limit::AtLeast(SCREENS)),
        figure("Restarts", sum(|life| life.power_offs + life.cuts), Limit::AtLeast(5.0 * planned)),
        figure("After a cut", sum(|life| life.cuts), Limit::None),
        figure(
            "After a cut that tore a write or an erase",
            sum(|life| life.torn),
            Limit::AtLeast(1.0),
        ),
        figure("Moves between banks", sum(|life| life.bank_moves), Limit::AtLeast(20.0)),
        figure(
            "With the clock running",
            sum(|life| life.bank_moves_with_the_clock_running),
            Limit::AtLeast(5.0),
        ),
        figure(
            "Loads that wiped the flash, each made good by the card",
            sum(|life| life.loads),
            Limit::AtLeast(10.0),
        ),
        figure("Torn writes to the card", sum(|life| life.card_tears), Limit::AtLeast(1.0)),
        figure(
            "Hours until a sector has 10,000 erases, for the hardest player",
            lives.iter().map(lifetime).fold(f64::MAX, f64::min).floor(),
            Limit::AtLeast(11_500.0),
        ),
    ]
}

/// The lower limits show that each kind of event has had its share of the sittings.
pub fn classmates(pairs: u64, sittings_each: u32) -> Vec<Figure> {
    let kinds = classmates::kinds_of_card();
    let terms = on_every_core(pairs, |seed| classmates::term(seed, sittings_each, &kinds));
    let planned = pairs as f64 * f64::from(sittings_each);
    let row = |name: &str, count: fn(&Term) -> u32, one_in: f64| {
        let sum = terms.iter().map(count).sum::<u32>();
        figure(name, sum.into(), Limit::AtLeast(planned / one_in))
    };
    vec![
        row(
            "Sittings with no result lost unasked, and no byte outside our file changed",
            |term| term.sittings,
            1.0,
        ),
        row("Games finished", |term| term.games, 1.0),
        row("Swaps of cards while the game is on", |term| term.swaps, 10.0),
        row("Resets", |term| term.resets, 20.0),
        row("Loads that wiped the flash", |term| term.loads, 20.0),
        row("Cuts", |term| term.cuts, 10.0),
        row("Torn writes to a card", |term| term.card_tears, 100.0),
        row("Restores with no question", |term| term.restores, 50.0),
        row("Answers that kept the Proteus's saves", |term| term.kept_the_proteus, 20.0),
        row("Answers that kept the card's", |term| term.kept_the_card, 20.0),
    ]
}
