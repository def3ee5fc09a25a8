//! The figures that players compare, on games small enough to count by hand.

use super::*;

fn counters(events: &str) -> Counters {
    let Document { layout, replay, .. } = parse(replay_text(events).as_bytes()).unwrap();
    replay.unwrap().counters(&layout).unwrap()
}

#[test]
fn zini_chords_only_where_that_saves_clicks() {
    let of = |width, height, mines: &[[u32; 2]]| {
        let mines = mines.iter().map(|&[x, y]| Cell::new(x, y));
        zini(&Layout::new(Shape::new(width, height).unwrap(), mines).unwrap())
    };
    assert_eq!(of(1, 1, &[[0, 0]]), 0);
    assert_eq!(of(255, 255, &[]), 1);
    assert_eq!(of(5, 1, &[[2, 0]]), 2, "two openings");
    // Of eight lone numbers, a dig, a flag and a chord take five, and two chords the rest.
    assert_eq!(of(3, 3, &[[1, 1]]), 5);
}

#[test]
fn each_click_is_counted_by_its_kind_and_its_worth() {
    let events = "mr 1 1, lr 0 0, lr 0 0, rc 3 1, rr, rc 3 1, rr, rc 3 0, rr, rc 3 0, rr, rc 3 0, rr, \
                  mr 0 0, mr 2 1, lr 3 3";
    let Document { layout, replay, .. } = parse(replay_text(events).as_bytes()).unwrap();
    let letter = |worth: &Worth| format!("{worth:?}").remove(0);
    let worths: String = replay.unwrap().worth(&layout).unwrap().iter().map(letter).collect();
    assert_eq!(worths, "UEWWWEWWWEE");
    let won = counters(events);
    assert_eq!((won.left, won.right, won.chords, won.effective), (3, 5, 2, 4));
    assert_eq!((won.correctness(), won.throughput()), (Some(0.4), Some(1.0)));
    assert_eq!((won.no_flags, won.stnb()), (false, None));

    let lost = counters("lr 0 0, rc 3 1, rr 3 1, lr 3 0");
    assert_eq!((lost.effective, lost.no_flags), (1, true), "a wrong flag is no flag on a mine");
    assert_eq!(Term::Bbbv.value(&lost, 0).unwrap(), "1/4");
}

#[test]
fn the_path_is_the_way_on_the_board_while_the_clock_runs() {
    let path = counters("mv 3 3, lr 0 0, mv 0 3, mv -9 3, mv 3 3, lr 3 0, mv 0 0").path;
    assert_eq!(path, Some(9.0));
    let only_clicks = format!("{HEADER}0.0 lr (8 8)\n1.0 lr (56 8)");
    let Document { layout, replay, .. } = parse(only_clicks.as_bytes()).unwrap();
    assert_eq!(replay.unwrap().counters(&layout).unwrap().path, None);
}

#[test]
fn stnb_falls_with_the_time_and_with_what_is_left() {
    let size = mines_core::rules::Size::new(16, 16, 40).unwrap();
    let game = Counters { size, time_ms: 10_000, bbbv: 64, solved_bbbv: 16, ..counters("lr") };
    assert_eq!(Term::Stnb.value(&game, 0).unwrap(), "25.9");
    assert_eq!(Counters { time_ms: 0, ..game }.stnb(), None);
}
