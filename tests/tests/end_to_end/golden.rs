use std::collections::HashSet;
use std::fs;
use std::path::Path;

use mines_tests::gallery::{Shot, golden_file, shots};

#[test]
fn every_screen_looks_as_it_did() {
    let golden = fs::read_to_string(golden_file()).unwrap();
    let golden: HashSet<&str> = golden.lines().collect();
    let shots = shots();
    let is_changed = |shot: &&Shot| !golden.contains(shot.line().as_str());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut changed = Vec::new();
    for shot in shots.iter().filter(is_changed) {
        shot.picture.save(&folder.join(&shot.name).with_extension("png"));
        changed.push(&shot.name);
    }
    assert!(
        changed.is_empty() && shots.len() == golden.len(),
        "{changed:?} changed. Look at them in {}, then run 'cargo xtask screenshots'.",
        folder.display()
    );
}
