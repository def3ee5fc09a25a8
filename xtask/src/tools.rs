//! Finds the programs and libraries that a command needs, and installs those that are missing.

mod managers;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use managers::Manager::{self, Apt, Dnf, Homebrew, Pacman, Winget};

use crate::shell::{command, is_installed, output, root, run, spelled};

pub struct Tool {
    name: &'static str,
    is_present: fn() -> bool,
    packages: &'static [(Manager, &'static str)],
}

const fn tool(
    name: &'static str,
    is_present: fn() -> bool,
    packages: &'static [(Manager, &'static str)],
) -> Tool {
    Tool { name, is_present, packages }
}

impl Tool {
    fn package(&self, manager: Manager) -> Option<&'static str> {
        self.packages.iter().find(|(other, _)| *other == manager).map(|&(_, package)| package)
    }
}

/// Windows has no SDL2 to find, so the build compiles it.
pub const SDL: &[Tool] = &[if cfg!(windows) { CMAKE_FOR_SDL } else { SDL_LIBRARY }];
const SDL_LIBRARY: Tool = tool(
    "SDL2",
    has_sdl,
    &[
        (Apt, "libsdl2-dev pkg-config"),
        (Dnf, "SDL2-devel pkgconf-pkg-config"),
        (Pacman, "sdl2 pkgconf"),
        (Homebrew, "sdl2 pkgconf"),
    ],
);
const CMAKE_FOR_SDL: Tool = tool("CMake", || is_installed("cmake"), &[(Winget, "Kitware.CMake")]);
pub const EMULATOR: &[Tool] = &[
    tool(
        "CMake and Make",
        || is_installed("cmake") && is_installed("make"),
        &[(Apt, "cmake make"), (Homebrew, "cmake")],
    ),
    tool("libclang", has_libclang, &[(Apt, "libclang-dev")]),
];
pub const FAT: &[Tool] = &[
    tool("dosfstools", has_dosfstools, &[(Apt, "dosfstools"), (Homebrew, "dosfstools")]),
    tool("mtools", || is_installed("mcopy"), &[(Apt, "mtools"), (Homebrew, "mtools")]),
];
pub const DESKTOP: &[Tool] = &[
    tool("Xvfb", || is_installed("Xvfb"), &[(Apt, "xvfb")]),
    tool("xdotool", || is_installed("xdotool"), &[(Apt, "xdotool")]),
    tool("xclip", || is_installed("xclip"), &[(Apt, "xclip")]),
];
pub const PEERS: &[Tool] = &[
    tool("sgt-mines", || is_installed("sgt-mines"), &[(Apt, "sgt-puzzles")]),
    tool(
        "Python with venv",
        || output(command("python3", "-c").arg("import ensurepip")).is_some(),
        &[(Apt, "python3 python3-venv"), (Homebrew, "python")],
    ),
];
pub const LINTERS: &[Tool] =
    &[tool("ShellCheck", || is_installed("shellcheck"), &[(Apt, "shellcheck")])];
pub const PROFILER: &[Tool] =
    &[tool("Valgrind", || is_installed("valgrind"), &[(Apt, "valgrind")])];
pub const NODE: &[Tool] = &[tool(
    "Node.js 20.19 or later",
    has_node,
    &[
        (Apt, "nodejs npm"),
        (Dnf, "nodejs npm"),
        (Pacman, "nodejs npm"),
        (Homebrew, "node"),
        (Winget, "OpenJS.NodeJS.LTS"),
    ],
)];
pub const BROWSER: &[Tool] = &[tool("Chromium", || is_installed("chromium"), &[(Apt, "chromium")])];

/// Vite needs this version.
fn has_node() -> bool {
    let version = output(&mut command("node", "--version")).unwrap_or_default();
    let numbers =
        version.trim_start_matches('v').split('.').map_while(|part| part.parse::<u32>().ok());
    numbers.ge([20, 19])
}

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
    env::var_os("LIBCLANG_PATH").is_some()
        || llvm.any(holds_it)
        || ["/usr/lib", "/usr/lib64"].map(PathBuf::from).into_iter().any(holds_it)
}

pub fn ensure(groups: &[&[Tool]]) -> Result<()> {
    // What Homebrew lacks is either part of macOS, or serves only work that needs Linux.
    let applies = |tool: &&Tool| !cfg!(target_os = "macos") || tool.package(Homebrew).is_some();
    let find_missing = || -> Vec<&Tool> {
        let tools = groups.iter().copied().flatten();
        tools.filter(applies).filter(|tool| !(tool.is_present)()).collect()
    };
    let missing = find_missing();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Missing: {}.", names(&missing));
    let is_root = output(&mut command("id", "-u")).is_some_and(|id| id.trim() == "0");
    install(plan(&missing, Manager::of_this_system(), is_root)?, is_root)?;
    match find_missing().as_slice() {
        [] => Ok(()),
        still => bail!(
            "{} is still not found after installing it; try again in a new terminal",
            names(still)
        ),
    }
}

fn names(tools: &[&Tool]) -> String {
    tools.iter().map(|tool| tool.name).collect::<Vec<_>>().join(", ")
}

/// The commands that install the tools. Failing that, the error has those of other systems.
fn plan(tools: &[&Tool], manager: Option<Manager>, is_root: bool) -> Result<Vec<Command>> {
    let steps = |manager: Manager| {
        let packages: Option<Vec<_>> = tools.iter().map(|tool| tool.package(manager)).collect();
        Some(manager.steps(&packages?.join(" "), is_root))
    };
    manager.and_then(steps).with_context(|| {
        let others = Manager::ALL.into_iter().filter_map(|manager| steps(manager)?.pop());
        let others: String = others.map(|step| format!("\n    {}", spelled(&step))).collect();
        format!(
            "{} cannot be installed from here. Install it yourself; other systems use:\n{others}\n",
            names(tools)
        )
    })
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
    if env::var_os("XTASK_ASSUME_YES").is_some_and(|value| value == "1") {
        return Ok(true);
    }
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

/// Debian has no actionlint, so it comes from the path, or else from conda-forge.
pub fn actionlint() -> Result<Option<PathBuf>> {
    if is_installed("actionlint") {
        return Ok(Some("actionlint".into()));
    }
    let folder = root().join("target/actionlint");
    let program = folder.join("bin/actionlint");
    if !program.exists() && is_installed("micromamba") {
        let mut create =
            command("micromamba", "create --yes --quiet --channel conda-forge actionlint --prefix");
        create.arg(&folder);
        install(vec![create], true)?;
    }
    Ok(program.exists().then_some(program))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_step(tool: &Tool, manager: Manager) -> String {
        spelled(plan(&[tool], Some(manager), false).unwrap().last().unwrap())
    }

    #[test]
    fn each_system_is_told_its_own_command() {
        assert_eq!(
            last_step(&SDL_LIBRARY, Apt),
            "sudo apt-get install -y --no-install-recommends libsdl2-dev pkg-config"
        );
        assert!(last_step(&SDL_LIBRARY, Dnf).starts_with("sudo dnf install -y SDL2-devel"));
        assert_eq!(last_step(&SDL_LIBRARY, Homebrew), "brew install sdl2 pkgconf");
        assert_eq!(last_step(&CMAKE_FOR_SDL, Winget), "winget install --exact Kitware.CMake");
    }

    #[test]
    fn an_unknown_system_is_told_the_commands_of_the_others() {
        let advice = plan(&[&SDL_LIBRARY], None, true).unwrap_err().to_string();
        assert!(
            ["SDL2", "apt-get", "dnf", "pacman", "brew"].iter().all(|word| advice.contains(word))
        );
        assert!(plan(&[&DESKTOP[0]], Some(Dnf), true).unwrap_err().to_string().contains("xvfb"));
    }
}
