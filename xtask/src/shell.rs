//! Running other programs, and where the project's folders are.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    let own = env::var_os("CARGO_MANIFEST_DIR")
        .map_or(PathBuf::from(env!("CARGO_MANIFEST_DIR")), PathBuf::from);
    own.parent().map_or(own.clone(), Path::to_path_buf)
}

/// A program with space-separated arguments, to be run at the top of the project.
pub fn command(program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

pub fn cargo(arguments: &str) -> Command {
    command(env::var_os("CARGO").unwrap_or("cargo".into()), arguments)
}

/// The command as one would type it.
pub fn spelled(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words = [program].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run '{}'", spelled(command)))?;
    ensure!(status.success(), "'{}' failed ({status})", spelled(command));
    Ok(())
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output =
        command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn is_installed(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    // Debian keeps games off root's path.
    let mut folders = env::split_paths(&path).chain(["/usr/games".into()]);
    folders.any(|folder| holds(&folder, program))
}

fn holds(folder: &Path, program: &str) -> bool {
    let file = folder.join(format!("{program}{}", env::consts::EXE_SUFFIX));
    // Windows starts winget through a kind of link that cannot be followed.
    file.is_file() || (cfg!(windows) && file.symlink_metadata().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_is_part_of_a_programs_name() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(format!("mkfs{}", env::consts::EXE_SUFFIX)), "").unwrap();
        assert!(holds(folder.path(), "mkfs") && !holds(folder.path(), "mkfs.vfat"));
    }
}
