//! The ASCII game, and tools for boards, positions and replays.

fn main() -> std::process::ExitCode {
    mines_simulator::terminal_main()
}
