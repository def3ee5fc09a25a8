//! What a front end cannot do, in whatever order it calls.

use super::player::play_action;
use super::{Player, cell};
use crate::activity::game::Setup;
use crate::activity::{Busy, Coach, Context, Event, Notice, Play, Profile, Role};
use crate::logic::rules::{Size, State};

#[test]
fn any_help_marks_a_game_and_it_sets_no_record() {
    let helps: [fn(&mut Player); 5] = [
        |player| _ = player.does("hint"),
        |player| _ = player.does("odds, odds"),
        |Player { play, profile, solver, .. }| _ = play.share(&mut Context::new(profile, solver)),
        |Player { profile, solver, .. }| {
            let copy = profile.kept.in_hand.clone().unwrap().record;
            Coach::of(copy, &mut Context::new(profile, solver));
        },
        |player| {
            let copy = player.profile.kept.in_hand.as_ref().unwrap().setup().again();
            player.set_up(copy).unwrap().does("leave");
        },
    ];
    for help in helps {
        let mut player = Player::easy();
        help(&mut player);
        let tally = player.wins().is_told("Assisted").tally();
        assert_eq!(
            (tally.wins, tally.best_streak, tally.best_times_ms().count(), tally.best_speed()),
            (1, 0, 0, None)
        );
    }
}

#[test]
fn a_finished_games_own_set_up_is_practice() {
    let mut player = Player::easy();
    let setup = player.loses().profile.last_game().unwrap().setup().clone();
    player.set_up(setup).unwrap().does("dig D4, wait 50").wins().is_told("Practice");
    assert_eq!(player.totals(Size::EASY), (0, 1));
}

#[test]
fn a_set_up_whose_size_was_changed_does_not_panic() {
    let mut player = Player::easy();
    let mut setup = player.loses().profile.last_game().unwrap().setup().clone();
    setup.size = Size::EXPERT;
    player.set_up(setup).unwrap().does("dig Z16");
    assert_eq!(player.totals(Size::EXPERT), (0, 0));
}

#[test]
fn a_deal_that_comes_too_late_lays_no_mines() {
    let mut player = Player::new();
    let mut slow = player.begin(Size::EASY).play.clone();
    let cx = &mut Context::new(&mut player.profile, &mut player.solver);
    slow.act(play_action("dig", cell("A1")), cx).unwrap();
    let won = player.does("dig G7, wait 50").wins().profile.kept.clone();

    while slow.tick(0, &mut Context::new(&mut player.profile, &mut player.solver)) == Busy::Yes {}
    assert!(player.profile.kept == won);
}

#[test]
fn a_hint_does_not_outlast_a_move_made_elsewhere() {
    let mut player = Player::new();
    let hinted = player.begin(Size::EASY).does("hint").play.clone();
    player.does("dig A1").play = hinted;
    assert_eq!(player.marked(Role::Safe), []);
}

#[test]
fn a_coach_does_not_take_a_later_game_for_its_own() {
    let mut player = Player::on("...*..*.", "dig A1 D1, review");
    let outdated = player.coach.take();
    player.begin(Size::HARD).does("dig E5").loses().coach = outdated;
    for action in ["hint", "step", "next", "play on"] {
        assert!(player.tries(action).is_err(), "{action}");
    }
    let Player { coach: Some(mut coach), mut profile, mut solver, .. } = player else { panic!() };
    assert!(coach.scene(&profile).is_none() && coach.share(&profile).is_none());
    assert_eq!(coach.tick(1000, &mut Context::new(&mut profile, &mut solver)), Busy::No);
}

#[test]
fn playing_on_from_the_start_of_a_one_dig_win_finishes_no_game() {
    let mut player = Player::on("... ... ..*", "dig A1, review");
    let last = player.profile.last_game().cloned();
    assert_eq!(player.does("play on").state(), State::Ready);
    assert_eq!(player.profile.last_game(), last.as_ref());
}

#[test]
fn a_context_that_is_kept_for_long_keeps_its_newest_events() {
    let Player { mut solver, .. } = Player::new();
    let mut profile = Profile::new(1);
    let mut play = Play::new(&profile);
    let mut cx = Context::new(&mut profile, &mut solver);
    let load = |mines| Setup::loaded(&crate::core_tests::layout(mines), None).unwrap();
    let mut does = |cx: &mut Context<'_, _>, verb, name| {
        play.act(play_action(verb, cell(name)), cx).unwrap();
        while play.tick(1000, cx) == Busy::Yes {}
    };
    for last in ["D1", "G1"] {
        cx.begin(load("...*..*.")).unwrap();
        for (verb, name) in [("dig", "A1"), ("flag", "H1"), ("odds", "A1"), ("hint", "A1")] {
            does(&mut cx, verb, name);
        }
        Play::new(cx.profile).share(&mut cx);
        if last == "G1" {
            does(&mut cx, "dig", last);
        }
    }
    let mut coach = Coach::of_last_game(&mut cx).unwrap();
    coach.finish_review(&mut cx);
    coach.act(crate::activity::CoachAction::NextFinding, &mut cx).unwrap();
    cx.begin(load("..*")).unwrap();
    does(&mut cx, "dig", "A1");
    let events = cx.into_events();
    assert_eq!((events.all().len(), events.all().last()), (12, Some(&Event::Finished(State::Won))));
    assert!(events.all().contains(&Event::Told(Notice::SharingIsHelp)));
}
