//! Runs the benchmarks. Each part needs tools of its own.

use anyhow::Result;

use crate::shell::{cargo, run};
use crate::{tools, web};

/// Each has an example in the trainer's crate, named such as `pace_figures`.
const TRAINER_SECTIONS: [&str; 3] = ["learner", "puzzle", "pace"];

/// With no words, every section. A miss in one part still runs the others.
pub fn print(mut words: Vec<String>) -> Result<()> {
    let is_all = words.is_empty();
    let mut is_asked = |section: &str| {
        words.extract_if(.., |word| word.eq_ignore_ascii_case(section)).count() > 0 || is_all
    };
    let mut outcome = Ok(());
    for section in TRAINER_SECTIONS.into_iter().filter(|section| is_asked(section)) {
        let example = format!("run --release --package mines-trainer --example {section}_figures");
        outcome = outcome.and(run(&mut cargo(&example)));
    }
    if is_asked("browser") {
        outcome = outcome.and(web::bench());
    }
    if is_all || !words.is_empty() {
        tools::ensure(&[tools::SDL, tools::EMULATOR, tools::FAT, tools::PEERS, tools::PROFILER])?;
        tools::ensure_python()?;
        let others = run(cargo("run --release --package mines-tests --bin bench --").args(words));
        outcome = outcome.and(others);
    }
    outcome
}
