use core::task::Poll;
use std::string::ToString;
use std::vec::Vec;

use super::{at, layout};
use crate::logic::deal::{DealError, Grade, GradedDealer};
use crate::logic::rules::Size;
use crate::logic::solver::Solver;

#[test]
fn layouts_get_their_grades() {
    for (mines, grade) in [
        ("... ... ..*", Some(Grade::Singles)),
        ("... ... .*.", Some(Grade::Pairs)),
        ("...* ....", None),
        ("*... ....", None),
    ] {
        assert_eq!(
            Grade::of(&layout(mines), at(0, 0), &mut Solver::default()),
            Ok(grade),
            "{mines}"
        );
    }
    assert_eq!(Grade::of(&layout(".*"), at(2, 0), &mut Solver::default()), Ok(None));
}

#[test]
fn the_handheld_deals_in_steps_what_the_library_deals() {
    let mut solver = Solver::default();
    for (seed, &grade) in (0..12).zip(Grade::ALL.iter().cycle()) {
        let mut dealer = GradedDealer::new(Size::EXPERT, grade, at(3, 3), seed).unwrap();
        while dealer.step(&mut solver).is_pending() {}
        assert_eq!(dealer.step(&mut solver), Poll::Ready(Ok(())));
        let mines: Vec<_> = dealer.mines().collect();
        assert_eq!(Ok(mines), grade.mines(Size::EXPERT, dealer.start(), seed));
    }
}

#[test]
fn a_grade_that_a_size_lacks_is_an_error_after_steady_progress() {
    let (size, mut solver) = ("3x3n1".parse().unwrap(), Solver::default());
    let mut dealer = GradedDealer::new(size, Grade::Chains, at(0, 0), 1).unwrap();
    let mut percents = Vec::new();
    while dealer.step(&mut solver).is_pending() {
        percents.push(dealer.percent_done());
    }
    assert!(percents.is_sorted() && percents.contains(&50) && dealer.percent_done() == 100);
    let error = DealError::NoneOfGrade(size, Grade::Chains);
    assert_eq!(dealer.step(&mut solver), Poll::Ready(Err(error)));

    let new =
        |size: &str| GradedDealer::new(size.parse().unwrap(), Grade::Pairs, at(0, 0), 1).err();
    assert_eq!(new("31x5n9"), Some(DealError::TooLarge));
    assert_eq!(new("2x2n4"), Some(DealError::NoSafeCell));
}

#[test]
fn grades_are_read_as_they_are_written() {
    let complaint = "easy".parse::<Grade>().unwrap_err().to_string();
    for &grade in Grade::ALL {
        assert_eq!(grade.to_string().parse(), Ok(grade));
        assert!(complaint.contains(grade.name()));
    }
}
