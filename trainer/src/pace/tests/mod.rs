mod player;
mod trained;

use std::sync::LazyLock;

use mines_core::rules::{Cell, Layout, Move, Shape, Size};
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_formats::{Document, OFF_BOARD, Replay};
use player::{Dice, Player, Route};

use super::*;

static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let dice = &mut Dice::new(1);
    (0..12).map(|game| Route::new(Size::EXPERT, game % 2 == 0, dice)).collect()
});

fn measure(document: &Document) -> GamePace {
    GamePace::of(document, &mut Solver::default()).unwrap()
}

fn coach(coach: &mut Coach, player: &mut Player, games: usize) -> Advice {
    for (index, route) in ROUTES.iter().enumerate().take(games) {
        coach.add(&measure(&player.play(route)), &index.to_string());
    }
    coach.advice()
}

fn advice(slow_at: Option<Lesson>, games: usize) -> Advice {
    coach(&mut Coach::default(), &mut Player::new(2, slow_at.map(|it| (it, 900.0))), games)
}

/// `mines` is a picture with a `*` for each, and `moves` is such as `dig 0 0, flag 1 2`.
fn game(mines: &str, moves: &str) -> GamePace {
    let rows: Vec<_> = mines.split_whitespace().map(str::as_bytes).collect();
    let shape = Shape::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let mines = shape.cells().filter(|cell| rows[cell.y as usize][cell.x as usize] == b'*');
    let click = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        let at = |place: usize| words.get(place).map(|word| word.parse().unwrap());
        let cell = at(1).zip(at(2)).map_or(OFF_BOARD, |(x, y)| Cell::new(x, y));
        match words[0] {
            "dig" => Move::Dig(cell),
            "flag" => Move::Flag(cell),
            _ => Move::Chord(cell),
        }
    };
    let clicks = (0..).step_by(100).zip(moves.split(',').map(click)).collect();
    let replay = Some(Replay { clicks, ..Replay::default() });
    measure(&Document { layout: Layout::new(shape, mines).unwrap(), start: None, replay })
}

fn blamed(game: &GamePace) -> Vec<(usize, Waste)> {
    game.clicks.blamed.iter().map(|&(click, _, waste)| (click, waste)).collect()
}

#[test]
fn it_names_the_slow_pattern_though_another_is_commoner() {
    let advice = advice(Some(Lesson::OneOne), 12);
    assert_eq!(advice.practise, Some(Lesson::OneOne));
    let moves = |it| advice.costs.iter().find(|cost| cost.technique == it).unwrap().moves;
    assert!(moves(Lesson::Reduction) > 2 * moves(Lesson::OneOne));
    assert!(advice.headline().starts_with("1-1 costs you "));
    assert_eq!(advice.moments.len(), 3);
    assert!(advice.moments.iter().all(|it| it.hesitation.technique == Lesson::OneOne));
}

#[test]
fn it_names_nothing_without_evidence() {
    assert_eq!(advice(None, 12).verdict, Verdict::NoSlowPattern);
    assert_eq!(advice(Some(Lesson::Guessing), 12).verdict, Verdict::NoSlowPattern);
    let early = advice(Some(Lesson::Reduction), 9);
    assert_eq!((early.verdict, early.practise, early.trend), (Verdict::TooFewGames, None, None));
    assert_eq!(Coach::default().advice().verdict, Verdict::TooFewGames);
}

#[test]
fn the_trend_follows_a_player_who_learns() {
    let (sums, player) =
        (&mut Coach::default(), &mut Player::new(3, Some((Lesson::Reduction, 900.0))));
    assert_eq!(coach(sums, player, 12).trend.unwrap().change, Change::Unclear);
    player.slow_at = Some((Lesson::Reduction, 200.0));
    let trend = coach(sums, player, 12).trend.unwrap();
    assert_eq!((trend.change, trend.earlier.games, trend.later.games), (Change::Quicker, 12, 12));
    assert_eq!(trend.stretches.iter().map(|it| it.games).collect::<Vec<_>>(), [4; 6]);
}

#[test]
fn a_hesitation_points_at_its_clicks_and_a_break_is_none() {
    let mut document = Player::new(4, Some((Lesson::Reduction, 2000.0))).play(&ROUTES[0]);
    let slow = measure(&document).hesitations().next().unwrap();
    let clicks = &mut document.replay.as_mut().unwrap().clicks;
    assert_eq!(clicks[slow.click].0 - clicks[slow.since_click - 1].0, i64::from(slow.pause_ms));
    assert_eq!(clicks[slow.cell_click].1.cell(), slow.cell);
    clicks[slow.click..].iter_mut().for_each(|(time, _)| *time += 300_000);
    assert!(measure(&document).hesitations().all(|it| it.click != slow.click));

    document.replay.as_mut().unwrap().seen_before = true;
    let mut coach = Coach::default();
    coach.add(&measure(&document), "again");
    assert_eq!((coach.advice().games, coach.advice().left_out), (0, 1));
}

#[test]
fn a_pattern_seen_at_a_flag_is_charged_for_the_chord_after_it() {
    let game = game("..... ..... .*.*. ..... *.*.*", "dig 0 0, flag 3 2, chord 4 1");
    let [it] = &game.moves[..] else { panic!("{:?}", game.moves) };
    assert_eq!((it.pause_ms, it.distance, it.flags), (200, 4, 1));
    assert_eq!(
        (it.technique, it.cell, it.cell_click),
        (Some(Lesson::OneTwoOne), Cell::new(3, 2), 1)
    );
}

#[test]
fn a_large_board_gets_the_techniques_from_nearby_numbers() {
    let route = Route::new(Size::new(40, 20, 150).unwrap(), false, &mut Dice::new(5));
    let game = measure(&Player::new(5, Some((Lesson::Reduction, 9000.0))).play(&route));
    let reductions: Vec<_> = game.moves.iter().filter(|it| it.pause_ms > 4500).collect();
    assert!(reductions.len() > 5);
    assert!(reductions.iter().all(|it| it.technique == Some(Lesson::Reduction)));
}

#[test]
fn clicks_are_blamed_only_for_what_showed() {
    const ROW: &str = "..*.*.*..";
    let moves = "dig 0 0, dig 0 0, chord 1 0, flag, flag 3 0, flag 3 0, flag 2 0, dig 3 0, dig 5 0, dig 8 0";
    let won = game(ROW, moves);
    let empty = [(1, Waste::EmptyDig), (2, Waste::EmptyChord), (3, Waste::EmptyFlag)];
    let flags = [(4, Waste::Reflag), (5, Waste::Reflag), (6, Waste::IdleFlag)];
    assert_eq!(blamed(&won), [empty, flags].concat());
    assert_eq!((won.clicks.all, won.clicks.wasted), (10, 5));
    // A flag that was a guess and stayed is not blamed, right or wrong.
    assert_eq!(blamed(&game(ROW, "dig 0 0, flag 5 0, dig 4 0")), []);
    // The game ended before the flag could pay.
    assert_eq!(blamed(&game(ROW, "dig 0 0, flag 2 0, dig 4 0")), []);

    // A flag and a chord for one cell, where a dig would have done.
    assert_eq!(blamed(&game("*..*", "dig 1 0, flag 0 0, chord 1 0")), [(2, Waste::DearChord)]);
    // Here the chord opens four, and one dig would have too; but only an opening made it so.
    assert_eq!(blamed(&game("*... ....", "dig 1 0, dig 0 1, flag 0 0, chord 1 0")), []);
}

#[test]
fn only_wins_are_held_against_zini() {
    let mut coach = Coach::default();
    coach.add(&game("..*.*.*..", "dig 0 0, dig 2 0"), "lost");
    assert!(!coach.advice().clicks_text().contains("ZiNi"));
    coach.add(&game("*..*", "dig 1 0, flag 0 0, chord 1 0"), "won");
    let text = coach.advice().clicks_text();
    assert!(
        text.contains("A win takes you 3.0 clicks") && text.contains(" in 2.0 clicks"),
        "{text}"
    );
}
