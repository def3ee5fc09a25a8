//! The position in a line of `mines puzzle --json`.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Grid;
use crate::text::is_blank;

pub(super) fn resembles(text: &str) -> bool {
    text.trim_start_matches(is_blank).starts_with('{')
}

pub(super) fn read(text: &str) -> Result<Grid> {
    let values = serde_json::Deserializer::from_str(text.trim_matches(is_blank)).into_iter();
    let values: Vec<Value> = values.collect::<Result<_, _>>().map_err(anyhow::Error::msg)?;
    ensure!(values.len() == 1, "there are {} puzzles here; give one line at a time", values.len());
    let rows = values[0]["rows"].as_array();
    let rows: Option<Vec<_>> = rows.and_then(|rows| rows.iter().map(Value::as_str).collect());
    let rows = rows.context("its 'rows' must be a list of texts, one for each row")?;
    let mines = Some(&values[0]["mines"]).filter(|mines| !mines.is_null()).map(|mines| {
        let total = mines.as_u64().and_then(|total| total.try_into().ok());
        total.context("its 'mines' must be a whole number")
    });
    Ok(Grid { mines: mines.transpose()?, ..Grid::read_rows(&rows.join("\n"), "row")? })
}
