//! Runs the benchmarks. Each part needs tools of its own.

use anyhow::Result;

use crate::shell::{cargo, run};
use crate::{tools, web};

/// Each word, and its example in the trainer's crate.
const TRAINER_SECTIONS: [(&str, &str); 3] =
    [("learner", "learner_figures"), ("rated", "puzzle_figures"), ("pace", "pace_figures")];

/// With no words, every section. A miss in one part still runs the others.
pub fn print(mut words: Vec<String>) -> Result<()> {
    let is_all = words.is_empty();
    let mut is_asked = |section: &str| {
        words.extract_if(.., |word| word.eq_ignore_ascii_case(section)).count() > 0 || is_all
    };
    let mut outcome = Ok(());
    for (_, name) in TRAINER_SECTIONS.into_iter().filter(|(word, _)| is_asked(word)) {
        let example = format!("run --release --package mines-trainer --example {name}");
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
