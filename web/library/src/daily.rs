//! What the daily board's page shows.

use mines_formats::daily::{Day, SIZE};
use mines_formats::log::{Entry, Group};
use mines_trainer::daily::Go;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A day's board.
#[derive(Serialize, Tsify)]
pub struct Daily {
    /// The date in words.
    pub title: String,
    /// The query of the link that plays it. It is missing until the day has begun somewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    /// The list of the log that its games are in.
    pub list: String,
    /// Its game number, which is in each of their lines.
    pub number: u32,
}

/// The first go at a day's board.
#[derive(Serialize, Tsify)]
pub struct DailyResult {
    /// Of the game's entry.
    pub key: String,
    /// Whether the board was cleared.
    pub is_won: bool,
    /// A few words.
    pub text: String,
    /// What is copied.
    pub to_share: String,
}

/// `latest` is the latest date that it is anywhere on earth. Nothing if `date` is no date.
#[wasm_bindgen]
pub fn daily(date: &str, latest: &str) -> Result<Option<Ts<Daily>>, JsError> {
    let Some(day) = Day::read(date) else { return Ok(None) };
    let number = day.number();
    let query = (Some(day) <= Day::read(latest)).then(|| format!("size={SIZE}&number={number}"));
    let list = format!("{}/own", Group::CUSTOM);
    Ok(Some(Daily { title: day.to_string(), query, list, number }.into_ts()?))
}

/// From lines of the log, oldest first. `address` is the app's, without a hash.
#[wasm_bindgen(js_name = dailyResult)]
pub fn daily_result(
    date: &str,
    lines: Vec<String>,
    address: &str,
) -> Result<Option<Ts<DailyResult>>, JsError> {
    let entries = lines.iter().filter_map(|line| Entry::parse(line).ok());
    let result = Day::read(date).and_then(|day| {
        let go = Go::first(day, entries)?;
        let (is_won, text, to_share) = (go.is_won(), go.to_string(), go.to_share(day, address));
        Some(DailyResult { key: go.key, is_won, text, to_share })
    });
    Ok(result.map(|result| result.into_ts()).transpose()?)
}
