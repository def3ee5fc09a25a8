//! Finds the programs and libraries that a command needs, and installs those that are missing.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{command, is_installed, output, root, run, spelled};

pub struct Tool {
    name: &'static str,
    is_present: fn() -> bool,
    apt: &'static str,
    /// Empty if only tests that run on Linux need it.
    brew: &'static str,
}

const fn tool(
    name: &'static str,
    is_present: fn() -> bool,
    apt: &'static str,
    brew: &'static str,
) -> Tool {
    Tool { name, is_present, apt, brew }
}

pub const SDL: &[Tool] = &[tool("SDL2", has_sdl, "libsdl2-dev pkg-config", "sdl2 pkgconf")];
pub const EMULATOR: &[Tool] = &[
    tool("CMake", || is_installed("cmake") && is_installed("make"), "cmake make", "cmake"),
    tool("libclang", has_libclang, "libclang-dev", ""),
];
pub const FAT: &[Tool] = &[
    tool("dosfstools", has_dosfstools, "dosfstools", "dosfstools"),
    tool("mtools", || is_installed("mcopy"), "mtools", "mtools"),
];
pub const DESKTOP: &[Tool] = &[
    tool("Xvfb", || is_installed("Xvfb"), "xvfb", ""),
    tool("xdotool", || is_installed("xdotool"), "xdotool", ""),
    tool("xclip", || is_installed("xclip"), "xclip", ""),
];
pub const PEERS: &[Tool] = &[
    tool("sgt-mines", || is_installed("sgt-mines"), "sgt-puzzles", ""),
    tool(
        "Python with venv",
        || output(command("python3", "-c").arg("import ensurepip")).is_some(),
        "python3 python3-venv",
        "python",
    ),
];
pub const LINTERS: &[Tool] =
    &[tool("ShellCheck", || is_installed("shellcheck"), "shellcheck", "shellcheck")];
pub const PROFILER: &[Tool] =
    &[tool("Valgrind", || is_installed("valgrind"), "valgrind", "valgrind")];

fn has_sdl() -> bool {
    output(&mut command("pkg-config", "--exists sdl2")).is_some()
}

/// Debian keeps them where only root looks.
fn has_dosfstools() -> bool {
    is_installed("mkfs.vfat") || PathBuf::from("/sbin/mkfs.vfat").exists()
}

fn has_libclang() -> bool {
    let holds_it = |folder: PathBuf| folder.join("libclang.so").exists();
    let mut llvm = fs::read_dir("/usr/lib")
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().join("lib"));
    std::env::var_os("LIBCLANG_PATH").is_some()
        || llvm.any(holds_it)
        || ["/usr/lib", "/usr/lib64"].map(PathBuf::from).into_iter().any(holds_it)
}

pub fn ensure(groups: &[&[Tool]]) -> Result<()> {
    let applies = |tool: &&Tool| cfg!(target_os = "linux") || !tool.brew.is_empty();
    let missing =
        || groups.iter().copied().flatten().filter(applies).filter(|tool| !(tool.is_present)());
    let list = |field: fn(&Tool) -> &'static str, separator| {
        missing().map(field).collect::<Vec<_>>().join(separator)
    };
    let names = list(|tool| tool.name, ", ");
    if names.is_empty() {
        return Ok(());
    }
    eprintln!("Missing: {names}.");
    let (apt, brew) = (
        format!("install -y {}", list(|tool| tool.apt, " ")),
        format!("install {}", list(|tool| tool.brew, " ")),
    );
    let is_root = output(&mut command("id", "-u")).is_some_and(|id| id.trim() == "0");
    let apt_get = |arguments: &str| match is_root {
        true => command("apt-get", arguments),
        false => command("sudo", &format!("apt-get {arguments}")),
    };
    let steps = if is_installed("apt-get") {
        vec![apt_get("update"), apt_get(&apt)]
    } else if is_installed("brew") {
        vec![command("brew", &brew)]
    } else {
        bail!(
            "there is neither apt nor Homebrew here; install the equivalent of 'sudo apt-get {apt}' or 'brew {brew}'"
        );
    };
    install(steps, is_root)?;
    match list(|tool| tool.name, ", ") {
        still if still.is_empty() => Ok(()),
        still => bail!("{still} is still not found after installing it"),
    }
}

/// Runs the steps at once if `unasked`, and else only if the user agrees.
pub fn install(mut steps: Vec<Command>, unasked: bool) -> Result<()> {
    let typed = steps.iter().map(spelled).collect::<Vec<_>>().join(" && ");
    if !unasked && !agrees(&typed)? {
        bail!("run this, then try again:\n\n    {typed}\n");
    }
    eprintln!("Running: {typed}");
    // A stale source fails the update, but need not stop the installation.
    let last = steps.len() - 1;
    for (index, step) in steps.iter_mut().enumerate() {
        let result = run(step.env("DEBIAN_FRONTEND", "noninteractive").stdout(io::stderr()));
        if index == last {
            result.with_context(|| {
                format!(
                    "the installation failed; get this to work, then try again:\n\n    {typed}\n\n"
                )
            })?;
        }
    }
    Ok(())
}

fn agrees(typed: &str) -> Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("Run '{typed}'? [Y/n] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.ends_with('\n') && ["", "y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// The peer and the Python linters, in a virtual environment under `target/`. Returns its `bin`.
pub fn ensure_python() -> Result<PathBuf> {
    let (folder, requirements) =
        (root().join("target/peers"), root().join("tests/peers/requirements.txt"));
    let (wanted, installed) = (fs::read(&requirements)?, folder.join("requirements.txt"));
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        let (mut create, mut fill) = (
            command("python3", "-m venv"),
            command(folder.join("bin/pip"), "install --quiet --requirement"),
        );
        create.arg(&folder);
        fill.arg(&requirements);
        install(vec![create, fill], true)?;
        fs::write(installed, wanted)?;
    }
    Ok(folder.join("bin"))
}
