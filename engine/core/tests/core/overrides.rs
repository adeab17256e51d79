//! Tables that override another type's values, and keys that exclude each other.

use nightjar_core::{internal::toml::Format, schema::Overrides};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::toy::{RACE, RACE_TEXT, Race};

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Heat {
    title: String,
    #[schemars(extend("excludes" = "late_s"))]
    early_s: Option<f64>,
    #[schemars(extend("excludes" = "early_s"))]
    late_s: Option<f64>,
    /// For this heat alone.
    #[serde(default)]
    race: Overrides<Race>,
}

const PLAIN: &str = "title = \"Final\" # the last\n";

fn read(text: &str) -> Result<Heat, Vec<String>> {
    let read = Format::default().read_valid("heat.toml", text.as_bytes());
    read.map_err(|problems| problems.iter().map(ToString::to_string).collect())
}

fn with(text: &str, race: Value) -> String {
    let race = serde_json::from_value(race).expect("a table");
    let heat = Heat { race, ..read(text).expect("it is valid") };
    let written = Format::default().write(&heat, Some(text.as_bytes()));
    let written = String::from_utf8(written).expect("UTF-8");
    assert_eq!(read(&written), Ok(heat));
    written
}

#[test]
fn only_the_values_that_are_given_replace_the_others() {
    let base: Race = Format::default().read(RACE, RACE_TEXT.as_bytes()).expect("it parses");
    let heat = read(&format!("{PLAIN}[race]\nlaps = 9\n[race.weather]\nrain = true\n"));
    let mut wanted = base.clone();
    wanted.laps = 9;
    wanted.weather.rain = true;
    assert_eq!(heat.expect("it is valid").race.over(&base), Some(wanted));
    assert_eq!(read(&format!("{PLAIN}[race.weather]\n")), read(PLAIN));
}

#[test]
fn overrides_have_the_ranges_and_the_keys_of_their_type() {
    let message = |entry| read(&format!("{PLAIN}[race]\n{entry}\n")).expect_err("it is wrong");
    let range = "heat.toml:3:8: `race.laps` is 0, but must be a whole number from 1 to 100";
    assert_eq!(message("laps = 0"), [range]);
    assert!(message("weather.rian = true")[0].contains("did you mean `rain`?"));
}

#[test]
fn overrides_are_written_as_a_section_which_goes_with_the_last_of_them() {
    let rain = with(PLAIN, json!({ "weather": { "rain": true } }));
    let section = "\n# For this heat alone.\n[race]\n# Whether it rains.\nweather.rain = true\n";
    assert_eq!(rain, format!("{PLAIN}{section}"));
    let both = with(&rain, json!({ "laps": 2, "weather": { "rain": true } }));
    assert_eq!(both, format!("{rain}# How many laps.\nlaps = 2\n"));
    let laps = with(&both, json!({ "laps": 2, "weather": { "rain": null } }));
    assert!(!laps.contains("rain"), "{laps}");
    assert_eq!(with(&laps, json!({})), PLAIN);
}

#[test]
fn two_keys_that_exclude_each_other_are_one_error() {
    assert!(read(&format!("{PLAIN}late_s = 1")).is_ok());
    let errors = read(&format!("{PLAIN}early_s = 1\nlate_s = 0")).expect_err("they clash");
    assert_eq!(errors.len(), 1);
    assert!(errors[0].ends_with("give `late_s` or `early_s`, not both"), "{errors:?}");
}
