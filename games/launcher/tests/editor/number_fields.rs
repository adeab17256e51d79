//! Number fields: sums, refusals, and the axes of a position.

use egui::Modifiers;
use nightjar_editor::widgets::{NumberError, parse_number};
use nightjar_testkit::seeded;
use proptest::prelude::*;

use crate::toy::{self, RULES, RULES_TEXT};

#[test]
fn sums_follow_the_usual_order_and_carry_no_binary_noise() {
    for (typed, number) in [
        ("2*1.5+0.25", 3.25),
        (" -(1 + 2) * -3 ", 9.0),
        ("8/4/2", 1.0),
        ("5-2-1", 2.0),
        ("1--1", 2.0),
        ("0.1+0.2", 0.3),
        ("1e-3*2E+3", 2.0),
        ("−.5×4÷2", -1.0),
        ("0.12345678901234566", 0.123_456_789_012_345_66),
    ] {
        assert_eq!(parse_number(typed), Ok(number), "{typed}");
    }
    assert!(parse_number("-0").unwrap().is_sign_positive());
}

#[test]
fn what_comes_to_no_number_is_refused_with_its_cause() {
    let deep = format!("{}1{}", "(".repeat(17), ")".repeat(17));
    for (typed, error) in [
        ("", NumberError::Malformed),
        ("nan", NumberError::Malformed),
        ("inf", NumberError::Malformed),
        ("2 m", NumberError::Malformed),
        ("1 000", NumberError::Malformed),
        ("2**3", NumberError::Malformed),
        ("1.2.3", NumberError::Malformed),
        ("1,5", NumberError::Comma),
        ("(1+2", NumberError::Unbalanced),
        ("1+2)", NumberError::Unbalanced),
        ("1/(2-2)", NumberError::DivisionByZero),
        ("1e999", NumberError::Overflow),
        ("1/(1e200*1e200)", NumberError::Overflow),
        (&deep, NumberError::TooDeep),
        (&"-".repeat(100_000), NumberError::TooLong),
    ] {
        assert_eq!(parse_number(typed), Err(error), "{typed:.30}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_a_finite_number_or_is_refused(
        letters in prop::collection::vec(prop::sample::select(Vec::from_iter("0199e.+-*/() 달".chars())), 0..9),
    ) {
        prop_assert!(parse_number(&String::from_iter(letters)).ok().is_none_or(f64::is_finite));
    }
}

#[test]
fn the_inspector_takes_a_sum_and_says_why_it_refuses_one() {
    let (_scratch, mut rig) = toy::open();
    rig.click("rules.toml");
    for (typed, why) in [("1/0", "divides by zero"), ("60*2", "60*2 is not from 0 to 100")] {
        rig.enter("speed_m_per_s", typed);
        assert!(rig.shows(why) && rig.text(RULES) == RULES_TEXT, "{typed}");
    }
    rig.enter("speed_m_per_s", "2*1.5+0.25");
    assert_eq!(rig.text(RULES), RULES_TEXT.replace("1.50", "3.25"));
}

#[test]
fn a_position_in_a_2d_game_has_an_x_and_a_y() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(14.0, 7.0), Modifiers::NONE);
    let shown = ["posts[2].at[0]", "posts[2].at[1]"].map(|it| rig.widget(it).value().unwrap());
    assert_eq!(shown, ["X 14", "Y 7"]);
}
