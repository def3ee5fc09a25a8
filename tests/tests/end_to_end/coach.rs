use mines_tests::coaching;

#[test]
fn the_best_guess_keeps_to_its_budget_on_the_device() {
    for figure in coaching::guessing_on_the_device(30) {
        assert!(figure.holds(), "{figure}");
    }
}

#[test]
fn the_review_keeps_to_its_budget_on_the_device() {
    for figure in coaching::reviewing_on_the_device(4) {
        assert!(figure.holds(), "{figure}");
    }
}

#[test]
fn the_largest_sealed_region_keeps_to_that_budget_too() {
    for figure in coaching::judging_a_sealed_region_on_the_device() {
        assert!(figure.holds(), "{figure}");
    }
}
