use mines_tests::endurance;
use mines_tests::figures::assert_hold;

#[test]
fn a_person_loses_nothing() {
    assert_hold(endurance::figures(4, 25));
}

#[test]
fn classmates_lose_nothing_unasked() {
    assert_hold(endurance::classmates(2, 200));
}

#[test]
fn an_unsteady_hand_is_not_cheated() {
    assert_hold(mines_tests::hands::figures(2000, 20));
}
