//! Builds, serves and checks the browser app.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::ci::step;
use crate::firmware::without_own_paths;
use crate::shell::{cargo, command, output, root, run};
use crate::tools;

const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 2] = ["mines_web_game", "mines_web_library"];
/// What counts is the size after gzip. That does best on like code which is left alike and lies side
/// by side, so the passes that merge it are left out.
const SHRINK: &str = "-Oz -Oz --skip-pass=merge-similar-functions --skip-pass=code-folding \
    --skip-pass=local-cse --one-caller-inline-max-function-size 20 --low-memory-unused \
    --reorder-functions-by-name --strip-debug --strip-producers";

#[derive(clap::Args)]
pub struct Options {
    /// The port on 127.0.0.1. A browser keeps each port's games apart
    #[arg(long, value_name = "N", default_value_t = 8137)]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Only write target/web, which any static host can serve from any folder
    #[arg(long)]
    build: bool,
    /// Build sooner after a change, with a larger and slower wasm
    #[arg(long)]
    quick: bool,
}

pub fn perform(options: &Options) -> Result<()> {
    if options.build {
        build(options.quick)?;
        return Ok(writeln!(io::stdout(), "{}", root().join("target/web").display())?);
    }
    // A port in use is reported before the build, not after it.
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
        .and_then(|listener| listener.local_addr())
        .with_context(|| format!("cannot use port {}; choose another with --port", options.port))?
        .port();
    build(options.quick)?;
    let mut server = npm_tool("vite/bin/vite.js", "preview --host 127.0.0.1 --strictPort --port");
    server.arg(port.to_string()).env("NO_COLOR", "1");
    if !options.no_open {
        server.arg("--open");
    }
    become_program(&mut server)
}

/// Whatever stops this process then stops the server too.
#[cfg(unix)]
fn become_program(program: &mut Command) -> Result<()> {
    Err(std::os::unix::process::CommandExt::exec(program)).context("cannot run node")
}

#[cfg(not(unix))]
fn become_program(program: &mut Command) -> Result<()> {
    run(program)
}

/// The web's steps of `cargo xtask ci`. They test the files that are shipped.
pub fn check() -> Result<()> {
    tools::ensure(&[tools::NODE, tools::BROWSER])?;
    build(false)?;
    step(&mut npm_tool("@biomejs/biome/bin/biome", "ci --error-on-warnings"))?;
    step(&mut npm_tool("typescript/bin/tsc", ""))?;
    step(cross("clippy", "web")?.args(["--", "--deny", "warnings"]))?;
    step(&mut npm_tool("@playwright/test/cli.js", "test"))
}

/// The browser's section of `cargo xtask bench`.
pub fn bench() -> Result<()> {
    run_in_chromium("playwright.bench.ts")
}

/// Renews `docs/pictures/web.png`.
pub fn take_pictures() -> Result<()> {
    run_in_chromium("playwright.pictures.ts")
}

fn run_in_chromium(config: &str) -> Result<()> {
    tools::ensure(&[tools::NODE, tools::BROWSER])?;
    build(false)?;
    run(npm_tool("@playwright/test/cli.js", "test --config").arg(config))
}

fn build(quick: bool) -> Result<()> {
    tools::ensure(&[tools::NODE])?;
    let profile = if quick { "web-quick" } else { "web" };
    // From cold, each of these three leaves a core idle for much of its time.
    thread::scope(|scope| {
        let packages = scope.spawn(install_packages);
        let generator = scope.spawn(|| run(&mut bindgen("build")));
        run(&mut cross("build", profile)?)?;
        [packages, generator]
            .into_iter()
            .try_for_each(|job| job.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;

    let (compiled, bindings) = (folder().join(TARGET).join(profile), root().join("web/src/wasm"));
    let modules = MODULES.map(|module| compiled.join(format!("{module}.wasm")));
    run(bindgen("run").arg("--").arg(&bindings).args(modules))?;
    if !quick {
        for module in MODULES {
            let wasm = bindings.join(format!("{module}_bg.wasm"));
            let mut shrink = npm_tool("binaryen/bin/wasm-opt", SHRINK);
            run(shrink.arg(&wasm).arg("--output").arg(&wasm))?;
        }
    }
    run(&mut npm_tool("vite/bin/vite.js", "build --logLevel warn"))
}

fn folder() -> PathBuf {
    root().join("target/wasm")
}

fn bindgen(subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    cargo.args("--quiet --locked --package mines-web-bindgen --profile web-tools".split(' '));
    cargo.arg("--target-dir").arg(folder());
    cargo
}

/// A cargo call for both wasm modules. It uses the installed target, or else builds `std` from its
/// source, or else asks rustup.
fn cross(subcommand: &str, profile: &str) -> Result<Command> {
    let sysroot = output(&mut command("rustc", "--print sysroot")).context("cannot run rustc")?;
    let libraries = PathBuf::from(sysroot.trim()).join("lib/rustlib");
    let mut cargo = cargo(&format!("{subcommand} --locked --profile {profile} --target {TARGET}"));
    cargo.args(MODULES.map(|module| format!("--package={}", module.replace('_', "-"))));
    cargo.arg("--target-dir").arg(folder());
    if profile == "web" {
        // For the first visit's sake a panic gives only its message. `--quick` has its place too.
        let mut flags = without_own_paths(&libraries)?;
        flags.push("-Zlocation-detail=none".into());
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("RUSTC_BOOTSTRAP", "1");
    }
    if libraries.join(TARGET).exists() {
        return Ok(cargo);
    }
    if libraries.join("src/rust/library/std").exists() {
        cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]);
        cargo.env("RUSTC_BOOTSTRAP", "1");
    } else {
        eprintln!("Missing: Rust's {TARGET} target.");
        tools::install(vec![command("rustup", &format!("target add {TARGET}"))], true)?;
    }
    Ok(cargo)
}

/// Fills `web/node_modules`, unless it was filled from the same lock file.
fn install_packages() -> Result<()> {
    let web = root().join("web");
    let wanted = fs::read(web.join("package-lock.json"))?;
    let installed = web.join("node_modules/.installed-lock.json");
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        let mut install = command(npm, "ci --no-audit --no-fund --ignore-scripts");
        install.current_dir(web);
        tools::install(vec![install], true)?;
        fs::write(installed, wanted)?;
    }
    Ok(())
}

/// A script of an installed package, to be run in `web/`.
fn npm_tool(script: &str, arguments: &str) -> Command {
    let mut node = command("node", &format!("node_modules/{script} {arguments}"));
    node.current_dir(root().join("web"));
    node
}
