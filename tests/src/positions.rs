//! Positions as JSON lines: `mines`, `rows`, and perhaps a `name` and their `probabilities`.

use std::path::Path;

use mines_core::rules::{Position, Size};
use serde_json::{Value, json};

pub struct Sample {
    pub json: Value,
    size: Size,
    tiles: Vec<u8>,
}

impl Sample {
    pub fn position(&self) -> Position<'_> {
        Position::new(self.size, &self.tiles).unwrap()
    }
}

pub fn read(path: &Path) -> Vec<Sample> {
    let sample = |line: &str| {
        let json: Value = line.parse().unwrap();
        let rows: Vec<_> =
            json["rows"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let size = Size::new(
            rows[0].len() as u32,
            rows.len() as u32,
            json["mines"].as_u64().unwrap() as u32,
        )
        .unwrap();
        Sample { size, tiles: rows.concat().replace('.', " ").into(), json }
    };
    std::fs::read_to_string(path).unwrap().lines().map(sample).collect()
}

pub fn line(position: Position<'_>) -> String {
    let rows = position.tiles().chunks(position.size().shape().width() as usize);
    let rows: Vec<_> = rows.map(|row| String::from_utf8_lossy(row).replace(' ', ".")).collect();
    format!("{}\n", json!({"mines": position.size().mines(), "rows": rows}))
}

/// The largest difference between odds and a JSON grid of them, over the covered cells.
pub fn largest_error(odds: impl Iterator<Item = Option<f64>>, expected: &Value) -> f64 {
    let expected = expected.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    odds.zip(expected)
        .filter_map(|(own, other)| Some((own? - other.as_f64().unwrap()).abs()))
        .fold(0.0, f64::max)
}
