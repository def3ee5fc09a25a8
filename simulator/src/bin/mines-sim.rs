//! The handheld's screen in a window, or under a script.

fn main() -> std::process::ExitCode {
    mines_simulator::sim_main()
}
