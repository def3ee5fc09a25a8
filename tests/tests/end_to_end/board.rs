use mines_core::rules::Size;
use mines_core::store::Saved;
use mines_tests::board::{Board, Flash, Sabotage, Silicon, ms};
use mines_tests::build::image;
use mines_tests::figures::{self, assert_hold, repeat};
use mines_tests::person::flash;
use mines_tests::player::{Entry, Player};
use mines_tests::tour::{self, numbered_game, tour};

/// Repeats a log, and compares each shot but for what depends on the clock.
#[track_caller]
pub fn assert_shows_the_same(board: &mut Board, log: &[Entry]) {
    for entry in log {
        match entry {
            Entry::Step(line) => board.step(line),
            Entry::Shot { name, picture } => {
                let screen = board.screen().expect("the panel is lit");
                let differing =
                    screen.differences(picture).find(|&pixel| !tour::shows_time(name, pixel));
                if let Some(pixel) = differing {
                    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
                    screen.save(&folder.join(format!("{name}-board.png")));
                    picture.save(&folder.join(format!("{name}-simulator.png")));
                    panic!("{name} differs at {pixel:?}; both are in {}", folder.display());
                }
            }
        }
    }
}

fn at_the_menu() -> Player {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    player
}

fn sabotaged(sabotage: Sabotage) -> Board {
    let mut board = Board::new();
    board.chip_mut().sabotage = Some(sabotage);
    board
}

fn easy_results(board: &Board) -> (u32, u32) {
    let (saved, _) = Saved::read(&mut flash(board.flash().saves()));
    let easy = saved.tallies().iter().find(|tally| tally.size == Some(Size::EASY));
    easy.map_or((0, 0), |tally| (tally.wins, tally.losses))
}

/// A game number also has to deal the same board for the pictures to agree.
#[test]
fn every_screen_equals_the_simulators() {
    let mut board = Board::new();
    assert_shows_the_same(&mut board, &tour("Dark", 3));
    assert_eq!(easy_results(&board), (1, 0));
    assert!(board.chip().tones.contains(&(62, 200)), "the explosion was heard to its end");
}

#[test]
fn drawing_is_within_its_budget() {
    assert_hold(figures::drawing(Board::new));
}

#[test]
fn response_is_within_its_budget() {
    assert_hold(figures::response(Board::new));
}

/// The first silicon's figures for drawing are the uncached counts of a later chip's run.
#[test]
fn only_the_first_silicon_draws_at_the_uncached_speed() {
    let [first, later] = [Silicon::First, Silicon::Later].map(|silicon| {
        let mut board = Board::new().timed(silicon);
        board.wait(3600);
        *board.chip().frames.iter().rfind(|frame| frame.strobes >= 320 * 240).unwrap()
    });
    assert_eq!([first.cycles, first.uncached_cycles], [later.uncached_cycles; 2]);
    assert!(later.instructions < later.cycles && later.cycles < first.cycles);
}

#[test]
fn solving_is_within_its_budget() {
    assert_hold(figures::solving(300, 20));
}

#[test]
fn the_firmwares_own_memory_routines_agree_with_loops_over_bytes() {
    let (check_memory, agreed) = (3, 5);
    let mut board = Board::boot(Flash::loaded_with(&image("probe.srec")));
    board.chip_mut().requests = (0..=80).flat_map(|length| [check_memory, length]).collect();
    board.wait(10_000);
    let answers: Vec<_> = board.chip().measured.iter().map(|&(kind, _)| kind).collect();
    assert_eq!(answers, [agreed; 81]);
}

#[test]
fn every_strobe_keeps_its_timing() {
    let mut board = Board::new();
    board.trace();
    let mut player = at_the_menu();
    numbered_game(&mut player, 4, "1");
    repeat(&mut board, &player.finish());
    assert_eq!(board.chip().shortest_phases, [6, 6]);
}

#[test]
fn a_broken_pin_or_clock_gate_is_caught() {
    let fault = |sabotage| sabotaged(sabotage).try_wait(1000).unwrap_err();
    assert!(fault(Sabotage::DeadPin(13)).contains("not driven"));
    assert!(fault(Sabotage::StuckGate(12)).contains("SPI2 was used while its clock gate was shut"));
}

#[test]
fn the_game_goes_on_without_its_pll_its_generator_or_its_flash() {
    let mut player = at_the_menu();
    player.press(&["Credits"]);
    player.shot("credits");
    player.step("tap 5 5");
    numbered_game(&mut player, 0, "1");
    let log: Vec<_> = player
        .finish()
        .into_iter()
        .filter(|entry| !matches!(entry, Entry::Shot { name, .. } if name == "start"))
        .collect();
    for sabotage in [Sabotage::PllNeverLocks, Sabotage::DeadRng, Sabotage::WornFlash] {
        let mut board = sabotaged(sabotage);
        assert_shows_the_same(&mut board, &log);
        assert_eq!(board.chip().tones.is_empty(), sabotage == Sabotage::PllNeverLocks);
    }
}

#[test]
fn the_battery_warning_shows_only_when_low() {
    let menu = |mut board: Board| {
        board.wait(3600);
        board.screen().unwrap()
    };
    let (full, low) = (menu(Board::new()), menu(sabotaged(Sabotage::LowBattery)));
    assert!(low != full && low.differences(&full).all(|(x, y)| x > 250 && y < 44));
}

#[test]
fn a_game_outlasts_a_power_cycle_and_a_result_a_flat_battery() {
    let mut player = at_the_menu();
    numbered_game(&mut player, 0, "7");
    player.follow_hints_until(|player| !player.hinted("mines").is_empty());
    let mine = player.hinted("mines")[0];
    let mut board = Board::new();
    repeat(&mut board, &std::mem::take(&mut player.log));
    assert!(board.switch_off() < 200.0);

    let mut board = Board::boot(board.flash());
    board.wait(3600);
    player.send("button Menu");
    player.press(&["Continue"]);
    player.shot("continued");
    player.hold(mine, 100);
    player.lift(60);
    assert_shows_the_same(&mut board, &player.finish());
    assert_eq!(easy_results(&board), (0, 1));
}

#[test]
fn erasing_delays_no_tap_and_the_power_button_still_works() {
    let mut board = Board::new();
    repeat(&mut board, &[Entry::Step("wait 3600".into()), Entry::Step("tap 60 120".into())]);
    board.switch_off();
    let mut flash = board.flash();
    flash.saves()[0x7800..].fill(0);
    let mut board = Board::boot(flash);
    board.wait(600);
    board.press(5, 5);
    board.wait(1200);
    board.release();
    let lifted = board.now_ms();
    board.wait(1300);
    assert!(ms(board.chip().erases[0]) >= lifted + 1000.0);
    assert!(
        board.switch_off() < 200.0 && board.chip().erases.len() < 15,
        "off in the midst of erasing"
    );
}

#[test]
fn a_noisy_skewed_panel_is_calibrated_and_played() {
    let mut board = Board::new();
    board.chip_mut().stylus.jitter = 25;
    board.chip_mut().stylus.distortion =
        Some(|[x, y]| [3800 - x * 5 / 6 - y / 30, 400 + y * 4 / 5]);
    for line in [
        "wait 600",
        "press 100 100",
        "wait 3000",
        "release",
        "wait 100",
        "tap 28 28",
        "tap 291 28",
        "tap 28 211",
        "tap 291 211",
    ] {
        board.step(line);
    }
    let mut player = at_the_menu();
    numbered_game(&mut player, 4, "2");
    for _ in 0..6 {
        player.press(&["Hint", "Hint"]);
        player.obey_hint();
    }
    player.shot("played");
    assert_shows_the_same(&mut board, &player.finish());
}

#[test]
fn the_power_button_works_while_the_panel_starts() {
    let mut board = Board::new();
    board.wait(20);
    assert!(board.switch_off() < 200.0 && board.screen().is_none());
}

#[test]
fn touches_and_the_power_button_work_after_the_timer_stops() {
    let mut board = Board::new();
    board.wait(3600);
    board.chip_mut().sabotage = Some(Sabotage::DeadTimer);
    board.wait(300);
    let menu = board.screen();
    board.press(60, 120);
    board.wait(300);
    assert!(board.screen() != menu, "the button shows as pressed");
    assert!(board.switch_off() < 200.0);
}

#[test]
fn the_power_button_ends_the_wait_for_the_next_poll() {
    for phase in 0..3 {
        let mut board = Board::new();
        board.wait(1000 + 3 * phase);
        assert!(board.switch_off() < 3.0);
    }
}

#[test]
fn it_switches_off_after_fifteen_idle_minutes() {
    let mut board = Board::new();
    board.wait(600);
    let mut idle = |seconds| {
        for _ in 0..seconds {
            board.chip_mut().skip(88_000_000 - 20 * 88_000);
            board.wait(20);
        }
        board.is_off()
    };
    assert_eq!([idle(890), idle(15)], [false, true]);
}

#[test]
fn a_panic_a_hard_fault_or_a_stack_overflow_is_shown_and_obeys_the_power_button() {
    let mut faulted = Board::new();
    faulted.wait(1000);
    faulted.raise_hard_fault();
    let mut overflowed = Board::new();
    overflowed.wait(1000);
    overflowed.use_up_the_stack();
    overflowed.raise_hard_fault();
    let mut ruined = Board::new();
    ruined.wait(1000);
    ruined.ruin_ram();
    ruined.raise_hard_fault();
    let mut panicked = Board::boot(Flash::loaded_with(&image("probe.srec")));
    panicked.chip_mut().requests = [99, 0].into();
    for mut board in [faulted, overflowed, ruined, panicked] {
        board.wait(1000);
        let screen = board.screen().expect("the panel is lit");
        let inked =
            |top: usize| (0..320 * 15).any(|at| screen.pixel(at % 320, top + at / 320) == [255; 3]);
        assert!(
            screen.pixel(0, 0) == [97, 0, 0] && inked(12) && inked(102),
            "a heading and a cause"
        );

        assert!(board.switch_off() < 200.0);
    }
}

#[test]
fn rewriting_damaged_saves_does_not_hold_up_the_power_button() {
    let mut flash = Flash::loaded_with(&image("CODE.S19"));
    flash.saves().fill(0);
    let mut board = Board::boot(flash);
    board.wait(700);
    assert!(board.switch_off() < 200.0 && (1..15).contains(&board.chip().erases.len()));
}

#[test]
fn the_image_holds_none_of_the_builders_folders() {
    let text = String::from_utf8_lossy(&Flash::loaded_with(&image("CODE.S19")).0).into_owned();
    assert!(text.contains("index out of bounds"), "panics keep their words");
    let root = mines_tests::build::root().to_str().unwrap();
    for folder in [root, ".cargo", ".rustup", "registry", "rustlib"] {
        assert!(!text.contains(folder), "{folder}");
    }
}

#[test]
fn a_persons_zoomed_play_equals_the_simulators() {
    for largest in [false, true] {
        assert_shows_the_same(&mut Board::new(), &tour::zoomed_play(largest, 8));
    }
}

#[test]
fn panning_is_within_its_budget() {
    assert_hold(figures::panning(Board::new));
}
