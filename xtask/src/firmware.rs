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
const RAM_START: u32 = 0x2000_0000;
const FLASH_BUDGET: usize = 192 * 1024;
const RAM_BUDGET: u32 = 64 * 1024;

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
    save(&link("--example coach", "examples/coach")?.0, "coach.srec")?;
    save(&link("--example teach", "examples/teach")?.0, "teach.srec")?;
    save(&link("--example probe", "examples/probe")?.0, "probe.srec").map(drop)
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
    let (mut image, mut ram_end) =
        (Image { bytes: Vec::new(), entry: header.e_entry(order) }, RAM_START);
    for segment in header
        .program_headers(order, &*elf)?
        .iter()
        .filter(|segment| segment.p_type(order) == PT_LOAD)
    {
        ram_end = ram_end.max(segment.p_vaddr(order) + segment.p_memsz(order));
        let bytes =
            segment.data(order, &*elf).ok().context("a segment of the ELF file is cut short")?;
        if !bytes.is_empty() {
            image.place(segment.p_paddr(order), bytes)?;
        }
    }
    Ok((image, ram_end - RAM_START))
}
