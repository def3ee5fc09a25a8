//! The records with flags and without.

use mines_core::activity::words::{self, precise_time};
use mines_core::store::Tally;
use mines_formats::log::{StyleRecord, Summary};
use serde::Serialize;
use tsify::Tsify;

pub(crate) const TEXT: &str = "Speed players keep two sets of records. A game is \u{201c}no flags\u{201d} \
    if no mine in it was flagged. Games from a Proteus are in neither.";

/// One board's two records.
#[derive(Serialize, Tsify)]
pub struct StyleRow {
    size: String,
    /// The deal or the grade.
    deal: &'static str,
    flags: Option<StyleBest>,
    no_flags: Option<StyleBest>,
}

/// The best of one way to play.
#[derive(Serialize, Tsify)]
pub struct StyleBest {
    time: String,
    /// With its unit.
    speed: String,
    /// Of the fastest game.
    key: String,
}

/// Nothing for a row that has neither.
pub(crate) fn row(summary: &Summary, row: &Tally, deal: &'static str) -> Option<StyleRow> {
    let best = |no_flags| {
        let is_it = |it: &&StyleRecord| it.no_flags == no_flags && it.category.holds(row);
        summary.styles.iter().find(is_it).map(|record| StyleBest {
            time: precise_time(record.time_ms).to_string(),
            speed: format!("{} 3BV/s", words::speed(record.speed)),
            key: record.key.clone(),
        })
    };
    let (size, flags, no_flags) =
        (words::size_title(row.size?).to_string(), best(false), best(true));
    (flags.is_some() || no_flags.is_some()).then_some(StyleRow { size, deal, flags, no_flags })
}
