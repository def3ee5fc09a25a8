use mines_formats::position::Grid;
use mines_web_screen::picture::{Face, Role};
use mines_web_screen::screen::Screen;

use super::Draft;
use super::sketch::Sketch;
use super::study::{self, Question, Study};
use super::why::explain;

fn draft(query: &str) -> Draft {
    Draft::of(Grid::read_query(query).unwrap()).unwrap()
}

fn study(draft: &Draft, asked: Option<u32>, painted: Option<u32>) -> Study {
    study::study(draft, Question { asked, painted, with_the_guess: true })
}

fn having(screen: &Screen, role: Role) -> Vec<usize> {
    let cells = screen.picture.cells.chunks(4).enumerate();
    cells.filter(|(_, look)| look[2] == role as u8).map(|(index, _)| index).collect()
}

#[test]
fn each_change_is_undone_and_redone_and_a_stroke_is_one() {
    let mut sketch = Sketch::new();
    let mut links = vec![sketch.seen().link];
    let changes: [fn(&mut Sketch); 7] = [
        |it| assert_eq!(it.resize(3.0, 2.0, 1.0), None),
        |it| (0..3).for_each(|x| it.paint(x, 0, '1', Some(1))),
        |it| it.paint(2, 0, '1', None),
        |it| assert_eq!([it.set_total(2.0), it.set_total(3.0)], [None, None]),
        |it| assert_eq!(it.resize(2.0, 3.0, 3.0), None),
        |it| it.example(),
        |it| it.clear(),
    ];
    for change in changes {
        change(&mut sketch);
        links.push(sketch.seen().link);
    }
    assert_eq!(links[5], "#/analyse?mines=3&rows=11/../..");
    for link in links.iter().rev() {
        assert_eq!(&sketch.seen().link, link);
        sketch.undo();
    }
    for link in &links {
        assert_eq!(&sketch.seen().link, link);
        sketch.redo();
    }
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let mut sketch = Sketch::new();
    for (problem, cause) in [
        (sketch.open(&"1".repeat(101)), "limit of 100x100"),
        (sketch.open(&"1\n".repeat(300)), "limit of 100x100"),
        (sketch.open(&" ".repeat(2 << 20)), "limit of 1 MiB"),
        (sketch.open("#/analyse?mines=3&rows=1."), "3 mines do not fit in 2 cells"),
        (sketch.resize(101.0, 5.0, 1.0), "100×100"),
        (sketch.resize(2.0, 2.0, 5.0), "0 to 4"),
        (sketch.set_total(f64::NAN), "0 to 81"),
        (sketch.set_total(1.5), "0 to 81"),
        (sketch.set_total(-1.0), "0 to 81"),
    ] {
        assert!(problem.as_ref().is_some_and(|it| it.contains(cause)), "{problem:?}");
    }
    sketch.paint(9, 0, '1', None);
    sketch.paint(0, 0, '9', None);
    assert!(sketch.seen().is_blank && !sketch.seen().can_undo);
    assert_eq!(sketch.open("1.\n.."), None);
    assert!(sketch.seen().notice.contains("taken to be 1"));
}

#[test]
fn a_study_says_what_holds() {
    for (query, asked, said) in [
        ("mines=2&rows=1.1..", None, "1 safe cell"),
        ("mines=2&rows=1.1F.", None, "1 wrong flag"),
        ("mines=2&rows=1.1..", Some(4), "E1 is a mine"),
        ("mines=1&rows=1./..", Some(1), "B1: 33.33% risk"),
        ("mines=1&rows=.1.", None, "Best guess"),
        ("mines=1&rows=1F", None, "Solved"),
        ("mines=1&rows=1.1...1.", None, "needs at least 2 mines"),
        ("mines=3&rows=1..", None, "at most 2 mines"),
        (
            "mines=2&rows=...2",
            None,
            "The ringed 2 on D1 does not fit the cells around it. A 1 there",
        ),
        ("mines=8&rows=.3./.8./...", None, "The ringed 8 on B2"),
    ] {
        let spoken = study(&draft(query), asked, None).screen.spoken;
        assert!(spoken.contains(said), "{query}: {spoken}");
    }
    assert_eq!(study(&draft("mines=1&rows=1.1...1."), None, None).fitting_total, Some(2));
    assert_eq!(having(&study(&draft("mines=2&rows=*1*"), None, None).screen, Role::Broken), [1]);
    // Either number may be the slip, so it is the one that was painted last.
    for painted in [0, 1] {
        let screen = study(&draft("mines=1&rows=12/.."), None, Some(painted)).screen;
        assert_eq!(having(&screen, Role::Broken), [painted as usize]);
    }
}

#[test]
fn every_certain_cell_has_a_proof_that_ends_on_it() {
    let draft = draft("mines=6&rows=001.../001.../002.../112.../....../.....*");
    let screen = study(&draft, None, None).screen;
    for role in [Role::Safe, Role::Mine] {
        assert!(having(&screen, role).len() >= 2);
        for index in having(&screen, role) {
            let last = explain(&draft, Some(index as u32)).pop().unwrap();
            assert!(having(&last, role).contains(&index), "{index}: {}", last.text);
            assert_eq!(last.buttons.last().unwrap().label, "Done");
            assert_eq!(last.picture.cells[35 * 4], Face::Mine as u8);
        }
    }
}

#[test]
fn the_page_finds_what_the_worker_would_or_leaves_it_to_the_worker() {
    let small = draft("mines=3&rows=1..../12.../.....");
    let at_once = study::at_once(&small, None).unwrap();
    assert_eq!(at_once.screen.picture, study::study(&small, Question::default()).screen.picture);
    let large = format!("mines=9&rows=1{}", vec![".".repeat(40); 40].join("/").split_off(1));
    assert!(study::at_once(&draft(&large), None).is_none());
    assert!(study::at_once(&draft("mines=1&rows=3./.."), None).is_none());
}
