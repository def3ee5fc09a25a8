//! A game's review as one line of JSON.

use std::io::Write;

use anyhow::Result;
use mines_core::review::Kind;
use mines_core::rules::{Cell, Move};
use mines_core::teach::Lesson;
use serde_json::{Map, Value, json};

use super::game::{COUNTED, Game};

pub fn write(out: &mut dyn Write, name: Map<String, Value>, game: &Game) -> Result<()> {
    let pair = |cell: Cell| [cell.x, cell.y];
    let mut findings = Vec::new();
    for (time_ms, moment) in game.stops() {
        if let Some(think) = moment.think {
            findings.push(without_nulls(json!({
                "time_ms": time_ms,
                "cell": pair(moment.action.cell()),
                "kind": Kind::LongThink.name(),
                "technique": think.technique.map(Lesson::name),
                "think_ms": think.length_ms,
                "text": think.to_string(),
            })));
        }
        if let Some(finding) = moment.finding {
            let is_chord = matches!(moment.action, Move::Chord(_));
            findings.push(without_nulls(json!({
                "time_ms": time_ms,
                "cell": pair(finding.cell),
                "kind": finding.kind.name(),
                "risk": finding.risk,
                "least_risk": finding.least_risk,
                "technique": finding.technique.map(Lesson::name),
                "safest": finding.safest.map(pair),
                "chord": is_chord.then(|| pair(moment.action.cell())),
                "wrong_flag": finding.wrong_flag.map(pair),
                "flagged_ms": finding.flagged_ms,
                "fatal": moment.is_fatal.then_some(true),
                "text": finding.to_string(),
            })));
        }
    }
    let count = |kind: Kind| (kind.name().to_owned(), game.review.count(kind).into());
    let counts: Map<_, _> = COUNTED.into_iter().map(|(kind, ..)| count(kind)).collect();
    let fields = json!({
        "outcome": game.outcome(),
        "time_ms": game.end_ms,
        "counts": counts,
        "survival": game.review.survival(),
        "findings": findings,
    });
    write_line(out, name, fields)
}

/// One object: the fields that name the game, and then the others.
pub fn write_line(out: &mut dyn Write, mut name: Map<String, Value>, fields: Value) -> Result<()> {
    if let Value::Object(fields) = fields {
        name.extend(fields);
    }
    Ok(writeln!(out, "{}", Value::Object(name))?)
}

/// A field that does not apply is left out.
fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
