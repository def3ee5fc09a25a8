//! Builds what is under test, once for each process.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use serde_json::Value;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests lie inside the project")
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}; run 'cargo xtask ci'"));
    assert!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' ')).current_dir(root());
    // What cargo told this process about itself would make build scripts run again.
    let own = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_", "CARGO_CRATE_", "OUT_DIR"];
    for (name, _) in env::vars_os()
        .filter(|(name, _)| own.iter().any(|own| name.to_string_lossy().starts_with(own)))
    {
        command.env_remove(name);
    }
    command
}

/// What `cargo xtask firmware` printed.
pub fn firmware_report() -> &'static str {
    static REPORT: OnceLock<String> = OnceLock::new();
    REPORT.get_or_init(|| output(&mut cargo("xtask firmware --with-probe")))
}

/// The S-records of `CODE.S19`, or of a probe such as `probe.srec`.
pub fn image(name: &str) -> String {
    firmware_report();
    fs::read_to_string(root().join("target/proteus").join(name)).expect("the image was just built")
}

/// `mines` or `mines-sim`, in the profile that this program was built in, or else from the folder
/// `MINES_PROGRAMS`.
pub fn program(name: &str) -> Command {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    let folder = FOLDER.get_or_init(|| {
        // Building one package alone would build most of its dependencies again.
        if let Some(folder) = env::var_os("MINES_PROGRAMS") {
            return folder.into();
        }
        let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
        let messages = output(&mut cargo(&format!(
            "build --package mines-simulator --profile {profile} --message-format json"
        )));
        let built = messages.lines().find_map(|line| {
            Some(PathBuf::from(line.parse::<Value>().ok()?["executable"].as_str()?))
        });
        built
            .and_then(|path| Some(path.parent()?.into()))
            .expect("cargo names the programs it built")
    });
    Command::new(folder.join(name))
}

pub fn sgt_mines() -> Command {
    let debian = Path::new("/usr/games/sgt-mines");
    Command::new(if debian.exists() { debian } else { Path::new("sgt-mines") })
}

/// `peers/toollib.py`, in the environment that `cargo xtask ci` and `bench` set up.
pub fn toollib() -> Command {
    let mut command = Command::new(root().join("target/peers/bin/python"));
    command.arg(root().join("tests/peers/toollib.py")).env("PYTHONHASHSEED", "0");
    command
}
