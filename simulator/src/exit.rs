//! How the commands report trouble and end.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

pub use mines_formats::text::{excerpt, printable};

/// A mistake in the arguments that shows only after they were parsed.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn complain(kind: &str, message: &str) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "{kind}: {}", printable(message)).ok();
}

pub fn warn(message: impl Display) {
    complain("warning", &message.to_string());
}

pub fn report(error: &anyhow::Error) {
    complain("error", &format!("{error:#}"));
}

pub fn finish(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(is_a_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn is_a_closed_pipe(error: &io::Error) -> bool {
    /// Windows has this code for it too, which the standard library gives no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED))
}
