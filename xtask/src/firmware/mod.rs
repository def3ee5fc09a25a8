//! Builds the image for the board, and holds it to its size.

pub mod linker;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use crc::{CRC_32_ISO_HDLC, Crc};
use object::elf::{FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::shell::{cargo, command, output, root, run};
use crate::srec::{self, Image};
use crate::tools;

const TARGET: &str = "thumbv7em-none-eabi";
const RAM_START: u32 = 0x1FFF_0000;
/// The image's share of flash block 0, which ends where block 1 starts.
const BLOCK_0: Range<u32> = 0xC000..0x4_0000;
const FREE_IN_BLOCK_0: u32 = 16 * 1024;
/// Where `memory.x` leaves room for the checksum of block 1.
const COLD_CRC: u32 = 0xC414;
/// Of 128 KiB, the stack has 24.
const RAM_BUDGET: u32 = 100 * 1024;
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
    let is_installed = libraries.join(TARGET).exists();
    if !is_installed && libraries.join("src/rust/library/core").exists() {
        cargo.arg("-Zbuild-std=core").env("RUSTC_BOOTSTRAP", "1");
    } else {
        // Routines are placed by their names in this form, which the way above gives by itself.
        flags.push("-Csymbol-mangling-version=v0".into());
        if !is_installed {
            eprintln!("Missing: Rust's {TARGET} target.");
            tools::install(vec![command("rustup", &format!("target add {TARGET}"))], true)?;
        }
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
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

fn own_linker() -> Result<OsString> {
    let mut flag = OsString::from("-Clinker=");
    flag.push(std::env::current_exe()?);
    Ok(flag)
}

/// Writes `CODE.S19`, and fails if it leaves too little room to grow.
pub fn build() -> Result<()> {
    build_keeping_free(FREE_IN_BLOCK_0).map(drop)
}

/// Writes `CODE.S19` and returns its text. Another compiler's larger image is still good to load.
pub fn build_to_load() -> Result<String> {
    build_keeping_free(0)
}

fn build_keeping_free(reserve: u32) -> Result<String> {
    run(cross("rustc")?.args(["--bin", "firmware", "--"]).arg(own_linker()?))?;
    let Built { mut image, block_0_end, statics } = read("firmware")?;
    let cold = image.bytes.get(BLOCK_0.len()..).context("there is no cold code")?.to_vec();
    image.place(COLD_CRC, &Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&cold).to_le_bytes())?;

    let free = BLOCK_0.end - block_0_end;
    ensure!(
        free >= reserve,
        "flash block 0 has {free} bytes free, and must keep {reserve}; make more code cold"
    );
    ensure!(
        statics <= RAM_BUDGET,
        "the statics take {statics} bytes of RAM, over their budget of {RAM_BUDGET}"
    );
    let text = save(&image, "CODE.S19")?;
    let kib = |bytes: u32| f64::from(bytes) / 1024.0;
    let mut out = io::stdout();
    writeln!(out, "{}", folder().join("CODE.S19").display())?;
    writeln!(
        out,
        "Flash block 0: {:.1} KiB, and {:.1} free",
        kib(block_0_end - BLOCK_0.start),
        kib(free)
    )?;
    writeln!(out, "Flash block 1: {:.1} KiB", kib(cold.len() as u32))?;
    writeln!(out, "Static RAM: {:.1} KiB of {}", kib(statics), kib(RAM_BUDGET))?;
    Ok(text)
}

pub fn build_probe() -> Result<()> {
    // The game's solver is compiled with the core, so a probe's own copy must be no faster.
    let like_the_core = "profile.firmware.package.proteus-fw.opt-level='z'";
    for name in ["coach", "teach", "probe"] {
        let arguments = ["--example", name, "--config", like_the_core, "--"];
        // This one holds the game, and so is too large for block 0 alone.
        let linker = (name == "probe").then(own_linker).transpose()?;
        run(cross("rustc")?.args(arguments).args(linker))?;
        save(&read(&format!("examples/{name}"))?.image, &format!("{name}.srec"))?;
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

struct Built {
    image: Image,
    block_0_end: u32,
    /// The bytes of RAM that they take.
    statics: u32,
}

fn read(file: &str) -> Result<Built> {
    let elf = fs::read(folder().join(TARGET).join("firmware").join(file))?;
    let (header, order) = (FileHeader32::parse(&*elf)?, object::LittleEndian);
    let mut image = Image { bytes: Vec::new(), entry: header.e_entry(order) };
    let (mut block_0_end, mut statics) = (BLOCK_0.start, 0);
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
            let address = segment.p_paddr(order);
            image.place(address, bytes)?;
            if BLOCK_0.contains(&address) {
                block_0_end = block_0_end.max(address + bytes.len() as u32);
            }
        }
    }
    Ok(Built { image, block_0_end, statics })
}
