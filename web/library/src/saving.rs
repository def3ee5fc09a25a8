//! Files that the page hands to the player.

use anyhow::{Context, Result};
use mines_formats::Format;
use mines_formats::log::{self, Entry, size_name};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A file to download.
#[derive(Serialize, Tsify)]
pub struct Download {
    name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
}

/// A game of the log as a replay, in the format that has this extension.
#[wasm_bindgen(js_name = writeReplay)]
pub fn write_replay(line: Option<String>, extension: &str) -> Result<Ts<Download>, JsError> {
    match replay(line, extension) {
        Ok(download) => Ok(download.into_ts()?),
        Err(error) => Err(JsError::new(&format!("The game cannot be saved: {error:#}."))),
    }
}

fn replay(line: Option<String>, extension: &str) -> Result<Download> {
    let entry = Entry::parse(&line.context("it is not in this browser")?)?;
    let game = entry.game().context("this version cannot read it")?;
    let document = game.document().context("its moves were not kept")?;
    let format = Format::of_extension(extension).context("no such format is written")?;
    let (time, size) =
        (entry.date()[..19].replace([':', ' '], "-"), size_name(document.layout.size()));
    let name = format!("{time}-{size}-{}.{extension}", game.figures.outcome());
    Ok(Download { name, bytes: format.write(&document)? })
}

/// The first line of an export.
#[wasm_bindgen(js_name = exportHeader)]
pub fn export_header() -> String {
    log::HEADER.into()
}

/// For an export that lacks what is stored.
#[wasm_bindgen(js_name = partialExportText)]
pub fn partial_export_text() -> String {
    "This browser's storage could not be read, so the export has only this visit's games.".into()
}
