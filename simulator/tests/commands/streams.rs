//! Standard input has the limits and the encodings of a file.

use std::io::{self, Read};

use super::{BOARD, command, run};

#[test]
fn a_line_without_end_stops_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["mines play", "mines-sim --script -", "mines info -"] {
        let mut child = command(folder.path(), line).spawn().unwrap();
        let sent = io::copy(&mut io::repeat(0).take(80 << 20), &mut child.stdin.take().unwrap());
        let output = child.wait_with_output().unwrap();
        assert!(sent.is_err(), "{line} read on past the limit");
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("limit of 64 MiB"), "{line}");
    }
}

#[test]
fn utf16_works_in_a_pipe() {
    let programs =
        [("mines play", "f d1\r\nd2\r\nd3 d4\r\n"), ("mines-sim --script -", "key H\r\ndump\r\n")];
    for (program, text) in programs {
        let line = format!("{program} --board {BOARD}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16: Vec<_> = format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect();
            let piped = run(&line, &utf16);
            assert_eq!((piped.code, piped.out), (Some(0), run(&line, text).out));
        }
    }
}

/// The first `dump`s fill the output pipe, which nobody reads, so the script stands still.
#[cfg(target_os = "linux")]
mod held_up {
    use std::fs;
    use std::io::Write;
    use std::process::Child;
    use std::thread;

    use super::*;

    const SCRIPT_BYTES: usize = 8 << 20;

    fn peak_bytes(child: &Child) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        1024 * peak.trim_end_matches("kB").trim().parse::<usize>().unwrap()
    }

    #[test]
    fn a_script_file_takes_about_its_own_size() {
        let folder = tempfile::tempdir().unwrap();
        let peak = |bytes: usize| {
            fs::write(folder.path().join("s"), "dump\n".repeat(bytes / 5)).unwrap();
            let mut child = command(folder.path(), "mines-sim --script s").spawn().unwrap();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            let peak = peak_bytes(&child);
            child.kill().unwrap();
            child.wait().unwrap();
            peak
        };
        assert!(peak(SCRIPT_BYTES) < peak(50_000) + SCRIPT_BYTES * 3 / 2);
    }

    #[test]
    fn a_pipe_is_read_only_a_little_ahead() {
        let folder = tempfile::tempdir().unwrap();
        let mut child = command(folder.path(), "mines-sim --script -").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let script = "wait 86400000\ndump\n".to_owned() + &"dump\n".repeat(SCRIPT_BYTES / 40);
        let writer = thread::spawn(move || input.write_all(script.as_bytes()));
        // A virtual day is far more work than reading the rest would be.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(writer.join().unwrap().is_err(), "the whole script was queued");
    }
}
