//! Train and the coach agree on a player's slow pattern.

use mines_core::teach::Lesson;
use mines_formats::log::entry_of_replay;

use super::ROUTES;
use super::player::Player;
use crate::learner::{Learner, Stamp, Standing, Studies, Study};

const DATE: &str = "1970-01-01T00:00:00Z";

#[test]
fn the_pattern_that_the_coach_names_is_not_plainly_known() {
    let (mut learner, mut studies) = (Learner::default(), Studies::default());
    let (mut player, solver) =
        (Player::new(2, Some((Lesson::Reduction, 400.0))), &mut Box::default());
    let overview =
        |learner: &Learner, studies: &Studies| Standing::new(learner, studies, 1).overview();
    for (before, route) in ROUTES.iter().enumerate().take(10) {
        let skills = overview(&learner, &studies).skills;
        assert!(skills.iter().all(|it| !it.word.contains("slow")), "{before} games are too few");
        let entry = entry_of_replay(&player.play(route), "a file", DATE, solver).unwrap();
        learner.add_line(entry.line(), 1);
        learner.add_line(&learner.claim_line("", true, Stamp { now: 1, key: 0 }), 1);
        studies.add(entry.key(), Study::of(entry.line(), solver), &learner);
    }
    let page = overview(&learner, &studies);
    assert_eq!(page.skills[Lesson::Reduction as usize].word, "Known, but slow");
    assert!(page.round.ends_with("puzzles, starting with “Reduction”."), "{page:?}");
    assert!(page.skills_text.ends_with("“Reduction” costs you time in your games."));
}
