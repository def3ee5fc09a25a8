//! `mines-web-bindgen FOLDER WASM...` writes each module's bindings into the folder.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: mines-web-bindgen FOLDER WASM...")?;
    for wasm in arguments {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(false);
        bindgen.generate(&folder)?;
    }
    Ok(())
}
