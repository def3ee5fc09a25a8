mod fairness;
mod merged;
mod player;

use mines_formats::log::Summary;
use player::{Player, START};
use serde_json::{Value, json};

use super::*;
use crate::puzzle::Problem;

fn puzzle(turn: Turn) -> (Posed, String) {
    let Turn::Puzzle { puzzle, title, .. } = turn else { panic!("no puzzle: {turn:?}") };
    (puzzle, title)
}

#[test]
fn a_newcomer_is_taught_in_order_and_what_is_left_alone_fades() {
    let mut player = Player::new();
    let overview = player.standing().overview();
    assert!(
        overview.round.starts_with("First steps")
            && overview.skills_text.contains("too little to tell")
    );
    let (titles, end) = player.go_through(Plan::Round, |_| true);
    assert_eq!(titles[..3], ["(First steps)", "(All mines)", "All mines"]);
    assert_eq!(titles[4..6], ["(All safe)", "All safe"]);
    assert_eq!(end.text, "You solved 4 of 4.");
    assert!(end.changes[0].starts_with("All mines") && end.board.is_some(), "{end:?}");
    let skills = player.standing().overview().skills;
    assert_eq!([0, 1, 2].map(|at| skills[at].course_word.is_some()), [true, true, false]);
    assert_eq!(player.standing().overview().next_lesson, Some("1-1"));

    let (titles, end) = player.go_through(Plan::Round, |puzzle| puzzle.lesson != "1-2");
    assert!(titles.iter().filter(|title| *title == "1-2").count() >= 5, "{titles:?}");
    assert!(end.changes.iter().any(|line| line.starts_with("1-2: 0 of")), "{end:?}");
    assert!(end.board.is_some_and(|board| board.number.is_some() && board.text.contains("1-2")));
    assert_eq!(player.standing().weakest(), Some(Lesson::OneTwo));

    for _ in 0..2 {
        let (titles, end) = player.go_through(Plan::Technique { lesson: "1-2".into() }, |_| true);
        let line = "1-2: 10 of 10 solved. Your chance of solving one rose from";
        assert!(titles == ["1-2"; 10] && end.changes[0].starts_with(line), "{end:?}");
    }
    let view =
        |player: &Player| player.standing().overview().skills.remove(Lesson::OneTwo as usize);
    assert_eq!(view(&player).word, "Known");
    player.now += 200 * DAY;
    let faded = view(&player);
    assert!(faded.word == "Fading" && faded.history[0] > faded.level, "{faded:?}");

    // None of this is a lesson's run, and all of it is counted.
    let mut summary = Summary::default();
    player.log.iter().for_each(|(_, line)| summary.add_line(line));
    assert_eq!((summary.entries(), summary.mastery), (34, Default::default()));
    assert_eq!(player.learner, player.read_afresh());
}

#[test]
fn a_card_comes_back_turned_and_then_fresh_and_at_last_leaves() {
    let mut player = Player::with_a_card();
    let card = player.standing().deck().cards.remove(0);
    let (turned, title) = puzzle(player.start(Plan::Round));
    let read =
        |it: &Posed| Problem::read(&it.rows.join("/"), it.mines, &mut Box::default()).unwrap();
    assert!(title == "From your games" && turned != card.puzzle);
    assert!((1..8).any(|way| read(&card.puzzle).turned(way).rows() == read(&turned).rows()));
    let marked = player.answer(true, true);
    assert_eq!((marked.solved, &*marked.text), (false, "It comes back tomorrow."));
    assert_eq!(player.answer(true, false).line, None, "a second try counts for nothing");

    let mut seen = Vec::new();
    for day in 1..1000 {
        player.now += DAY;
        if player.when() == ["Due now"] {
            let (shown, title) = puzzle(player.start(Plan::Round));
            assert_eq!(shown.lesson, card.puzzle.lesson);
            seen.push((day, title));
            player.answer(true, false);
        }
    }
    let gaps: Vec<_> = seen.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert!(seen[0].0 == 1 && gaps.is_sorted() && (4..10).contains(&seen.len()), "{seen:?}");
    assert_eq!([&seen[1].1, &seen[seen.len() - 1].1], ["From your games", "A fresh position"]);
    assert!(player.standing().deck().text.contains("learnt 1 mistake for good"));
    assert_eq!(player.learner, player.read_afresh());
}

#[test]
fn a_wrong_clock_neither_loses_a_card_nor_keeps_it_due() {
    let mut player = Player::with_a_card();
    player.now += 3650 * DAY;
    player.start(Plan::Round);
    player.answer(true, false);
    assert_eq!(player.when(), ["In 3 days"]);
    player.now = START - 400 * DAY;
    player.start(Plan::Round);
    assert_eq!(player.when(), ["Due now"]);
    player.answer(false, false);
    assert_eq!(player.when(), ["Tomorrow"]);

    let card = player.standing().deck().cards.remove(0).card;
    player.log(dropped_line(&player.learner, &card, true, player.stamp()));
    assert!(player.when().is_empty());
    player.now -= DAY;
    player.log(dropped_line(&player.learner, &card, false, player.stamp()));
    assert_eq!(player.when().len(), 1);
}

#[test]
fn a_clock_that_is_years_out_does_not_retire_a_card() {
    for years in [1, -1, 10, -10] {
        let mut player = Player::with_a_card();
        let card = player.standing().deck().cards.remove(0).card;
        for day in [0, 3, 3 + 365 * years, 20] {
            player.now = START + HOUR + day * DAY;
            player.start(Plan::Card { card: card.clone() });
            assert_ne!(player.answer(true, false).text, "It leaves your deck.", "{years}, {day}");
        }
    }
}

#[test]
fn a_game_whose_study_failed_is_passed_over_but_not_for_good() {
    let (learner, mut studies) = (Player::with_a_card().learner, Studies::default());
    let key = studies.wanted(&learner)[0];
    studies.skip(key);
    assert_eq!(Standing::new(&learner, &studies, START).overview().reading, None);
    assert_eq!(Studies::decode(&studies.encode()).unwrap().wanted(&learner), [key]);
}

#[test]
fn replays_count_once_they_are_claimed_and_a_day_has_twenty_cards() {
    let mut player = Player::new();
    (0..23).for_each(|seed| _ = player.lose(seed, &json!({ "player": "Ann" })));
    player.lose(50, &json!({ "player": "Bob" }));
    player.lose(51, &json!({ "source": "browser", "practice": true }));
    let claims = player.standing().overview().claims;
    assert!(
        claims[0].text.starts_with("23 replays name Ann. Are they yours?") && claims.len() == 2
    );
    player.log(player.learner.claim_line("Bob", false, player.stamp()));
    assert!(player.when().is_empty());
    player.log(player.learner.claim_line("Ann", true, player.stamp()));
    assert!(player.standing().overview().claims.is_empty());
    assert_eq!(player.standing().deck().text, "23 positions, 20 due today.");
    assert!(player.standing().level(Lesson::AllSafe) > Some(0.8));

    let mut cards_in_a_round = |_| {
        let (titles, _) = player.go_through(Plan::Round, |_| true);
        titles.iter().take_while(|title| *title == "From your games").count()
    };
    assert_eq!([0; 5].map(&mut cards_in_a_round), [6, 6, 6, 2, 0]);
    player.now += DAY;
    assert_eq!(player.standing().deck().text, "23 positions, 3 due today.");
}

#[test]
fn a_hint_in_a_game_counts_against_the_technique_that_was_needed() {
    let [(needed, plain), (_, hinted)] =
        [json!({ "source": "browser" }), json!({ "source": "browser", "hints": [] })].map(
            |fields| {
                let mut player = Player::new();
                let needed = player.lose(1, &fields) as usize;
                (needed, player.standing().games[0].1.signs)
            },
        );
    assert!((0..TECHNIQUES).all(|at| (hinted[at].1 > plain[at].1) == (at == needed)));
}

#[test]
fn a_rated_puzzle_cannot_be_dodged_or_counted_twice() {
    let mut player = Player::new();
    let first = player.start(Plan::Rated);
    let other_tab = player.session.take();
    player.now += HOUR;
    assert_eq!(player.start(Plan::Rated), first);
    player.answer(true, false);
    let rating = player.learner.rating().unwrap();
    assert!(rating > 1000 && puzzle(player.next()).0.rating.abs_diff(rating) <= 210);
    assert!(player.answer(true, true).text.contains("(-"));
    player.session = other_tab;
    assert_eq!(player.answer(true, false).line, None);
}

#[test]
fn a_storm_gets_harder_runs_out_and_keeps_its_misses() {
    let mut player = Player::new();
    let (_, end) = player.go_through(Plan::Storm, |puzzle| puzzle.rating < 1200);
    let (score, misses) = (end.score.unwrap(), end.misses.len() as u32);
    assert!(
        end.is_best && score >= 10 && (180..=190).contains(&(5 * score + 15 * misses)),
        "{end:?}"
    );
    let lines = player.log.len();
    let (titles, _) = player.go_through(Plan::Misses, |puzzle| end.misses.contains(puzzle));
    assert_eq!((titles.len() as u32, player.log.len()), (misses, lines));
    let (titles, end) = player.go_through(Plan::Storm, |_| false);
    assert_eq!(
        (titles.len(), end.text),
        (12, format!("You solved 0 of 12. Your best is {score}."))
    );
    assert_eq!(player.learner.rating(), None);

    let timed = || Plan::Timed { lesson: "1-1".into() };
    assert_eq!(
        player.go_through(timed(), |_| true).1.text,
        "1-1: 10 of 10 right, typically 5.0 s each."
    );
    assert!(player.go_through(timed(), |_| true).1.text.ends_with("Last time: 5.0 s."));
}

#[test]
fn an_older_log_is_read_and_odd_lines_are_passed_over() {
    let mut player = Player::with_a_card();
    player.start(Plan::Round);
    let before = player.learner.clone();
    let sound: Value = serde_json::from_str(&player.answer(true, false).line.unwrap()).unwrap();
    let odd = [json!(null), json!(-1), json!(u32::MAX), json!("?"), json!(["9"]), json!(["8."])];
    for mode in ["card", "rated", "storm", "a later one"] {
        for (name, value) in
            sound.as_object().unwrap().keys().flat_map(|it| odd.iter().map(move |odd| (it, odd)))
        {
            let (mut line, mut learner) = (sound.clone(), before.clone());
            (line["mode"], line[name]) = (mode.into(), value.clone());
            learner.add_line(&line.to_string(), START);
            assert_eq!(Learner::decode(&learner.encode()).as_ref(), Some(&learner), "{line}");
            assert!(!Standing::new(&learner, &player.studies, START).deck().cards.is_empty());
        }
    }
    let mut older = Player::new();
    let lines = include_str!("../../../../formats/src/log/tests/version-1.jsonl").lines().skip(1);
    lines.for_each(|line| older.log(line.into()));
    assert!(older.standing().answers().0 > 0 && !older.standing().games.is_empty());
}
