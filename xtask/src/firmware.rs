//! Builds the image for the board, and holds it to its size.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::elf::{FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::shell::{cargo, command, output, root, run};
use crate::srec::{self, Image};
use crate::tools;

const TARGET: &str = "thumbv7em-none-eabi";
const RAM_START: u32 = 0x1FFF_0000;
/// The 208 KiB of flash block 0 above the bootloader, and 64 of block 1.
const FLASH_BUDGET: usize = 272 * 1024;
/// Statics and stack have 112 KiB, and the tests hold the stack to 24.
const RAM_BUDGET: u32 = (112 - 24) * 1024;
/// Left alone, opt-level "z" makes a call even of indexing an array, and "s" copies whole functions
/// that are marked `#[inline]`. One modest limit for both is smaller and faster.
const INLINING: [&str; 2] =
    ["-Cllvm-args=-inline-threshold=45", "-Cllvm-args=-inlinehint-threshold=45"];

fn folder() -> PathBuf {
    root().join("target/proteus")
}

/// A cargo call for the board alone, so that feature unification cannot slip `alloc` in. It uses
/// the installed target, or else builds `core` from its source, or else asks rustup.
pub fn cross(subcommand: &str) -> Result<Command> {
    let sysroot = output(&mut command("rustc", "--print sysroot")).context("cannot run rustc")?;
    let libraries = Path::new(sysroot.trim()).join("lib/rustlib");
    let mut cargo = cargo(&format!(
        "{subcommand} --package proteus-fw --features board --profile firmware --target {TARGET}"
    ));
    cargo.arg("--target-dir").arg(folder());
    let mut flags = without_own_paths(&libraries)?;
    flags.extend(INLINING.map(String::from));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    if libraries.join(TARGET).exists() {
        return Ok(cargo);
    }
    if libraries.join("src/rust/library/core").exists() {
        cargo.arg("-Zbuild-std=core").env("RUSTC_BOOTSTRAP", "1");
    } else {
        eprintln!("Missing: Rust's {TARGET} target.");
        tools::install(vec![command("rustup", &format!("target add {TARGET}"))], true)?;
    }
    Ok(cargo)
}

/// Flags that keep the builder's folders out of panic messages, so that the image is the same
/// wherever it is built. The project's own paths are relative already.
pub fn without_own_paths(libraries: &Path) -> Result<Vec<String>> {
    let version =
        output(&mut command("rustc", "--version --verbose")).context("cannot run rustc")?;
    let commit = version.lines().find_map(|line| line.strip_prefix("commit-hash: "));
    // As the prebuilt `core` has it.
    let mut folders =
        vec![(libraries.join("src/rust"), format!("/rustc/{}", commit.unwrap_or_default()))];
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or(std::env::home_dir().map(|home| home.join(".cargo"))).unwrap_or_default();
    for registry in fs::read_dir(home.join("registry/src")).into_iter().flatten() {
        folders.push((registry?.path(), String::new()));
    }
    let flag =
        |(from, to): (PathBuf, String)| format!("--remap-path-prefix={}={to}", from.display());
    Ok(folders.into_iter().map(flag).collect())
}

/// Writes `CODE.S19` and returns its text.
pub fn build() -> Result<String> {
    let (image, ram) = link("--bin firmware", "firmware")?;
    let flash = image.bytes.len();
    ensure!(
        flash <= FLASH_BUDGET,
        "the image takes {flash} bytes of flash, over its budget of {FLASH_BUDGET}"
    );
    ensure!(
        ram <= RAM_BUDGET,
        "the statics take {ram} bytes of RAM, over their budget of {RAM_BUDGET}"
    );
    let text = save(&image, "CODE.S19")?;
    let kib = |bytes: usize| bytes as f64 / 1024.0;
    writeln!(
        io::stdout(),
        "{}\nFlash: {:.1} KiB of {}\nStatic RAM: {:.1} KiB of {}",
        folder().join("CODE.S19").display(),
        kib(flash),
        kib(FLASH_BUDGET),
        kib(ram as usize),
        kib(RAM_BUDGET as usize)
    )?;
    Ok(text)
}

pub fn build_probe() -> Result<()> {
    // The game's solver is compiled with the core, so a probe's own copy must be no faster.
    let like_the_core = "--config profile.firmware.package.proteus-fw.opt-level='z'";
    for name in ["coach", "teach", "probe"] {
        let selection = format!("--example {name} {like_the_core}");
        save(&link(&selection, &format!("examples/{name}"))?.0, &format!("{name}.srec"))?;
    }
    Ok(())
}

/// Replaces the file in one step, as a test may be reading it.
fn save(image: &Image, name: &str) -> Result<String> {
    let text = srec::write(image);
    srec::validate(&text).context("the image that was built is not fit to load")?;
    let draft = folder().join(format!("{name}.{}", std::process::id()));
    fs::write(&draft, &text)?;
    fs::rename(draft, folder().join(name))?;
    Ok(text)
}

/// Builds one binary, and returns its image and the bytes of its statics.
fn link(selection: &str, file: &str) -> Result<(Image, u32)> {
    run(cross("build")?.args(selection.split(' ')))?;
    let elf = fs::read(folder().join(TARGET).join("firmware").join(file))?;
    let (header, order) = (FileHeader32::parse(&*elf)?, object::LittleEndian);
    let mut image = Image { bytes: Vec::new(), entry: header.e_entry(order) };
    let mut statics = 0;
    for segment in header
        .program_headers(order, &*elf)?
        .iter()
        .filter(|segment| segment.p_type(order) == PT_LOAD)
    {
        if segment.p_vaddr(order) >= RAM_START {
            statics += segment.p_memsz(order);
        }
        let bytes =
            segment.data(order, &*elf).ok().context("a segment of the ELF file is cut short")?;
        if !bytes.is_empty() {
            image.place(segment.p_paddr(order), bytes)?;
        }
    }
    Ok((image, statics))
}
