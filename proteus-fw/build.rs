//! Links the binaries with `memory.x` when building for the board.

fn main() {
    for input in ["memory.x", "cold.x", "../xtask/src/firmware/linker.rs"] {
        println!("cargo::rerun-if-changed={input}");
    }
    if std::env::var_os("CARGO_FEATURE_BOARD").is_some() {
        let folder = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
        println!("cargo::rustc-link-search={folder}");
        // Without --nmagic the linker pads segments down to 64 KiB, into the bootloader.
        println!("cargo::rustc-link-arg=--nmagic");
        println!("cargo::rustc-link-arg=-Tlink.x");
        // Keep one copy of functions that came out the same. Nothing compares their addresses.
        println!("cargo::rustc-link-arg=--icf=all");
    }
}
