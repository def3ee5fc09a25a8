//! Every check and test, in the order that fails soonest.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, command, output, root, run, spelled};
use crate::{firmware, layers, tools, web};

pub fn run_all() -> Result<()> {
    layers::check_the_core()?;
    if output(&mut cargo("fmt --version")).and(output(&mut cargo("clippy --version"))).is_none() {
        tools::install(vec![command("rustup", "component add rustfmt clippy")], true)?;
    }
    if cfg!(target_os = "linux") { run_on_linux() } else { run_elsewhere() }
}

/// The end-to-end tests need an X server, FAT tools and peers that only Linux has.
fn run_elsewhere() -> Result<()> {
    const PACKAGES: &str = "--locked --workspace --exclude mines-tests";
    tools::ensure(&[tools::SDL])?;
    step(&mut cargo("fmt --all --check"))?;
    step(&mut cargo(&format!("clippy {PACKAGES} --all-targets -- --deny warnings")))?;
    firmware::build()?;
    step(&mut cargo(&format!("test {PACKAGES} --exclude mines-web-bindgen")))?;
    eprintln!("These checks passed. The end-to-end tests and the other linters need Linux.");
    Ok(())
}

fn run_on_linux() -> Result<()> {
    tools::ensure(&[
        tools::SDL,
        tools::EMULATOR,
        tools::FAT,
        tools::DESKTOP,
        tools::PEERS,
        tools::LINTERS,
        tools::NODE,
        tools::BROWSER,
    ])?;
    let python = tools::ensure_python()?;

    step(&mut cargo("fmt --all --check"))?;
    step(&mut command("shellcheck", ".ci/run"))?;
    lint_workflows()?;
    step(&mut command(python.join("ruff"), "check --no-cache tests/peers"))?;
    step(&mut command(python.join("ruff"), "format --check --no-cache tests/peers"))?;
    step(&mut command(python.join("mypy"), "--strict --cache-dir target/mypy tests/peers"))?;
    // Each of the two leaves a core idle for minutes.
    thread::scope(|scope| {
        let web = scope.spawn(web::check);
        lint_rust()?;
        test_rust()?;
        web.join().unwrap_or_else(|panic| resume_unwind(panic))
    })?;
    eprintln!("All checks passed.");
    Ok(())
}

fn lint_rust() -> Result<()> {
    // Both take the whole workspace, so that its dependencies keep their features and are checked once.
    const ALL: &str = "clippy --locked --workspace --all-targets";
    const WITHOUT_SDL: &str = "--no-default-features --features mines-core/default";
    step(&mut cargo(&format!("{ALL} -- --deny warnings")))?;
    step(&mut cargo(&format!("{ALL} {WITHOUT_SDL} -- --deny warnings")))?;
    // With the others, the fuzzer's features of `cc` would have the emulator compiled twice.
    step(&mut cargo("clippy --locked --package mines-fuzz --features targets -- --deny warnings"))?;
    step(firmware::cross("clippy")?.args("--bins --examples -- --deny warnings".split(' ')))?;
    step(
        cargo("doc --locked --workspace --lib --no-deps --document-private-items")
            .env("RUSTDOCFLAGS", "--deny warnings"),
    )
}

fn test_rust() -> Result<()> {
    const OTHERS: &str = "--locked --workspace --exclude mines-core --exclude mines-web-bindgen";
    firmware::build()?;
    core_filter_skips_nothing()?;
    step(&mut cargo("test --locked core"))?;
    step(&mut cargo("run --locked --quiet --example classic_client"))?;
    // That builds the two programs beside this one, where the end-to-end tests then find them.
    let programs = std::env::current_exe()?.parent().map(PathBuf::from).unwrap_or_default();
    // Without `--tests` it would also build the examples, which are benchmarks.
    step(cargo(&format!("test {OTHERS} --tests")).env("MINES_PROGRAMS", programs))?;
    step(&mut cargo(&format!("test {OTHERS} --doc")))
}

fn lint_workflows() -> Result<()> {
    let Some(actionlint) = tools::actionlint()? else {
        eprintln!("\nThe workflows are not checked: there is neither actionlint nor micromamba.");
        return Ok(());
    };
    // Left to itself it finds them only in a git repository.
    let mut lint = command(actionlint, "");
    for workflow in fs::read_dir(root().join(".github/workflows"))? {
        lint.arg(workflow?.path());
    }
    step(&mut lint)
}

pub fn step(command: &mut Command) -> Result<()> {
    eprintln!("\n$ {}", spelled(command));
    let start = Instant::now();
    run(command)?;
    eprintln!("{} s for {}", start.elapsed().as_secs(), spelled(command));
    Ok(())
}

/// Cargo takes the `core` of `cargo test core` as a filter on test names.
fn core_filter_skips_nothing() -> Result<()> {
    let listing = output(&mut cargo("test --package mines-core -- --list"))
        .context("cannot list the core's tests")?;
    let tests: Vec<_> = listing.lines().filter_map(|line| line.strip_suffix(": test")).collect();
    let skipped: Vec<_> = tests.iter().filter(|name| !name.contains("core")).collect();
    ensure!(
        !tests.is_empty() && skipped.is_empty(),
        "'cargo test core' would skip {skipped:?}; put them in core_tests"
    );
    Ok(())
}
