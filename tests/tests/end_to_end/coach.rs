use mines_tests::coaching;
use mines_tests::figures::assert_hold;

#[test]
fn the_best_guess_keeps_to_its_budget_on_the_device() {
    assert_hold(coaching::guessing_on_the_device(30));
}

#[test]
fn the_review_keeps_to_its_budget_on_the_device() {
    assert_hold(coaching::reviewing_on_the_device(4));
}

#[test]
fn the_largest_sealed_region_keeps_to_that_budget_too() {
    assert_hold(coaching::judging_a_sealed_region_on_the_device());
}
