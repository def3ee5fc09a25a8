//! Prints the figures of `docs/performance.md`. Host instructions are counted by callgrind, with
//! the peers in the same run; the device's by the emulated board.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use mines_core::deal::{Deal, next_seed, start_cell};
use mines_core::rules::{Cell, Size, State};
use mines_core::solver::Solver;
use mines_core::{Fixed, Heap};
use mines_tests::board::Board;
use mines_tests::build::{firmware_report, output, program, sgt_mines, toollib};
use mines_tests::figures::{self, Figure, Limit, figure};
use mines_tests::games::{follow_hints, opened};
use mines_tests::{endurance, positions};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    if let [task, path] = &arguments[..]
        && ["quiet", "load"].contains(&task.as_str())
    {
        work_out_odds(task, path.as_ref());
        return ExitCode::SUCCESS;
    }
    let sections: &[(&str, &dyn Fn() -> Vec<Figure>)] = &[
        ("Dealing", &dealing),
        ("Odds", &odds),
        ("Reading replays", &|| mines_tests::reading::figures(instructions)),
        ("Following the hints", &win_rate),
        ("The best guess and the review", &|| mines_tests::coaching::figures(instructions)),
        ("The device's screen", &|| {
            [
                figures::drawing(Board::new),
                figures::panning(Board::new),
                figures::response(Board::new),
            ]
            .into_iter()
            .flatten()
            .collect()
        }),
        ("The device with a slow SD card", &mines_tests::card_figures::figures),
        ("The device's solver", &|| figures::solving(2000, 1000)),
        ("An unsteady hand", &|| mines_tests::hands::figures(2000, 400)),
        ("The simulated person", &|| endurance::figures(40, 50)),
        ("Two classmates and their cards", &|| endurance::classmates(20, 500)),
        ("Proofs, grades and puzzles", &mines_tests::teaching::figures),
    ];
    let names = |word: &str, title: &str| title.to_lowercase().contains(&word.to_lowercase());
    let titles: Vec<_> = sections.iter().map(|(title, _)| *title).collect();
    if let Some(word) = arguments.iter().find(|word| !titles.iter().any(|title| names(word, title)))
    {
        eprintln!("error: no section has '{word}' in its title; they are: {}", titles.join("; "));
        return ExitCode::from(2);
    }
    print!("{}", firmware_report());
    let mut all_hold = true;
    for (title, measure) in sections {
        if !arguments.is_empty() && !arguments.iter().any(|word| names(word, title)) {
            continue;
        }
        println!("\n## {title}\n\n| | Measured | Target |\n|---|--:|---|");
        for figure in measure() {
            println!("{figure}");
            all_hold &= figure.holds();
        }
    }
    ExitCode::from(u8::from(!all_hold))
}

fn instructions(command: &Command) -> f64 {
    let profile = tempfile::NamedTempFile::new().unwrap();
    let mut valgrind = Command::new("valgrind");
    valgrind
        .arg("--tool=callgrind")
        .arg(format!("--callgrind-out-file={}", profile.path().display()));
    valgrind
        .arg(command.get_program())
        .args(command.get_args())
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    output(valgrind.stdout(Stdio::null()));
    let text = fs::read_to_string(profile.path()).unwrap();
    text.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok()).unwrap()
}

fn dealing() -> Vec<Figure> {
    let mut figures = Vec::new();
    for (name, peer_boards, ratio, least_bbbv) in [
        ("7x7n12", 500, 40.0, None),
        ("9x9n18", 500, 60.0, None),
        ("30x16n99", 200, 150.0, Some(166.0)),
        ("30x16n170", 50, 480.0, Some(200.0)),
    ] {
        // A run of one board is taken off, so that starting a program counts for neither.
        let each = |boards: u32, run: &dyn Fn(&str) -> f64| {
            (run(&(boards + 1).to_string()) - run("1")) / f64::from(boards)
        };
        let ours = each(2000, &|count| {
            instructions(program("mines").args(["generate", name, "--seed", "1", "--count", count]))
        });
        let theirs = each(peer_boards, &|count| {
            instructions(sgt_mines().args(["--generate", count, &format!("{name}#1")]))
        });
        figures.push(figure(
            format!("{name}: `mines generate`, instructions a board"),
            ours,
            Limit::None,
        ));
        figures.push(figure(format!("{name}: `sgt-mines`"), theirs, Limit::None));
        figures.push(figure(format!("{name}: times fewer"), theirs / ours, Limit::AtLeast(ratio)));
        if let Some(least) = least_bbbv {
            let size: Size = name.parse().unwrap();
            let seeds = std::iter::successors(Some(1), |&seed| Some(next_seed(seed))).take(5000);
            let total: usize = seeds
                .map(|seed| {
                    opened(size, Deal::NoGuess, start_cell(size.shape(), seed), seed)
                        .measures()
                        .bbbv
                })
                .sum();
            figures.push(figure(
                format!("{name}: mean 3BV"),
                total as f64 / 5000.0,
                Limit::AtLeast(least),
            ));
        }
    }
    figures
}

/// Our side of `peers/toollib.py`: `quiet` works out and reads every chance, `load` does not.
fn work_out_odds(task: &str, path: &Path) {
    let mut solver = Solver::<Heap>::default();
    for sample in positions::read(path) {
        let position = black_box(sample.position());
        if task != "load" {
            let odds = solver.odds(position).unwrap();
            position.size().shape().cells().for_each(|cell| _ = black_box(odds.chance(cell)));
        }
    }
}

fn odds() -> Vec<Figure> {
    let (mut lines, mut solver) = (Vec::new(), Solver::<Heap>::default());
    for seed in 0..200 {
        let mut board =
            opened(Size::EXPERT, Deal::SafeStart, start_cell(Size::EXPERT.shape(), seed), seed);
        follow_hints(&mut board, &mut solver, |board| {
            lines.push(positions::line(board.position()))
        })
        .unwrap();
    }
    let lines: Vec<_> = lines.into_iter().step_by(40).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, lines.concat()).unwrap();
    let each = |command: fn() -> Command| {
        let [working, loading] =
            ["quiet", "load"].map(|task| instructions(command().arg(task).arg(file.path())));
        (working - loading) / lines.len() as f64
    };
    let (ours, theirs) = (each(|| Command::new(env::current_exe().unwrap())), each(toollib));
    let answers = output(toollib().arg("odds").arg(file.path()));
    let errors =
        positions::read(file.path()).into_iter().zip(answers.lines()).map(|(sample, answer)| {
            let odds = solver.odds(sample.position()).unwrap();
            positions::largest_error(
                Size::EXPERT.shape().cells().map(|cell| odds.chance(cell)),
                &answer.parse().unwrap(),
            )
        });
    vec![
        figure(format!("Instructions a position, over {}", lines.len()), ours, Limit::None),
        figure("ms_toollib", theirs, Limit::None),
        figure("Times fewer", theirs / ours, Limit::AtLeast(75.0)),
        figure(
            "Largest difference from ms_toollib",
            errors.fold(0.0, f64::max),
            Limit::AtMost(1e-9),
        ),
    ]
}

fn win_rate() -> Vec<Figure> {
    let (mut solver, mut played, mut won, mut too_complex) = (Solver::<Fixed>::default(), 0, 0, 0);
    for seed in 0..20_000 {
        let mut board = opened(Size::EXPERT, Deal::Classic, Cell::new(0, 0), seed);
        played += u32::from(board.state() != State::Lost);
        too_complex += u32::from(follow_hints(&mut board, &mut solver, |_| {}).is_err());
        won += u32::from(board.state() == State::Won);
    }
    vec![
        figure(
            "Classic Expert games of 20,000 that survive a corner tap",
            played.into(),
            Limit::None,
        ),
        figure("Won, %", 100.0 * f64::from(won) / f64::from(played), Limit::AtLeast(38.0)),
        figure(
            "Given up as \"too complex\" in the device's memory",
            too_complex.into(),
            Limit::AtMost(2.0),
        ),
    ]
}
