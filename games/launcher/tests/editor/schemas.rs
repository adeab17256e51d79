//! The JSON Schemas that text editors complete keys from.

use std::fs;

use egui::Key;
use harvest::tools::HarvestTools;
use nightjar_testkit::Scratch;
use serde_json::{Value, json};
use toml_edit::DocumentMut;

use crate::{kit_3d::project, program::nightjar, rig::Rig};

const RULES: &str = ".schemas/harvest/rules.json";

fn schema(scratch: &Scratch, path: &str) -> Value {
    serde_json::from_str(&scratch.read(path)).unwrap()
}

#[test]
fn new_gives_every_toml_file_a_rule_and_a_schema_that_knows_its_keys() {
    let scratch = Scratch::shipped();
    assert_eq!(nightjar(scratch.home(), &["new", "mine"]).0, 0);
    let root = scratch.home().join("mine");
    let read = |path: &str| fs::read_to_string(root.join(path)).unwrap();
    let config: DocumentMut = read(".taplo.toml").parse().unwrap();
    let project = nightjar_core::Project::open(&root).unwrap();
    for path in project.files().paths().filter(|path| path.ends_with(".toml")) {
        let applies = |rule: &&toml_edit::Table| {
            let pattern = rule["include"][0].as_str().unwrap();
            pattern.split_once('*').map_or(pattern == path, |(head, tail)| {
                path.starts_with(head) && path.ends_with(tail)
            })
        };
        let rule = config["rule"]
            .as_array_of_tables()
            .unwrap()
            .iter()
            .find(applies)
            .unwrap_or_else(|| panic!("no rule for {path}"));
        let schema: Value =
            serde_json::from_str(&read(rule["schema"]["path"].as_str().unwrap())).unwrap();
        for (key, _) in read(path).parse::<DocumentMut>().unwrap().iter() {
            assert!(
                schema["properties"][key]["description"]
                    .as_str()
                    .is_some_and(|help| !help.is_empty()),
                "{path}: {key}"
            );
        }
    }
}

#[test]
fn a_project_gets_schemas_at_its_first_save_and_not_by_being_looked_at() {
    let scratch = project();
    let mut rig = Rig::of::<HarvestTools>(&scratch);
    assert!(!scratch.root().join(".schemas").exists());
    rig.ctrl(Key::S);
    let speed = json!({ "description": "How fast you run.\n\nFrom 1 to 20 m/s", "type": "number", "minimum": 1.0, "maximum": 20.0 });
    assert_eq!(schema(&scratch, RULES)["properties"]["speed_m_per_s"], speed);
    let prop = &schema(&scratch, ".schemas/harvest/maps/any.json")["properties"]["props"]["items"];
    assert_eq!(
        (&prop["required"], &prop["additionalProperties"]),
        (&json!(["model", "at_m", "scale"]), &json!(false))
    );
}

#[test]
fn opening_replaces_a_stale_schema_and_keeps_ones_own_taplo_settings() {
    let (scratch, own) = (project(), "[formatting]\ncolumn_width = 100");
    scratch.write(RULES, "{}");
    scratch.write("taplo.toml", own);
    drop(Rig::of::<HarvestTools>(&scratch));
    assert_eq!(schema(&scratch, RULES)["type"], "object");
    let config = scratch.read("taplo.toml");
    assert!(
        config.starts_with(own) && config.contains(RULES) && config.parse::<DocumentMut>().is_ok()
    );
    drop(Rig::of::<HarvestTools>(&scratch));
    assert_eq!(scratch.read("taplo.toml"), config);
    assert!(!scratch.root().join(".taplo.toml").exists());
}

#[test]
fn help_names_only_the_limits_that_a_number_has() {
    #[derive(schemars::JsonSchema)]
    #[expect(dead_code, reason = "only its schema is read")]
    struct Loose {
        /// Any.
        free: f64,
        /// Some.
        #[schemars(range(min = 2))]
        wide_m: f64,
    }
    let keys = &nightjar_core::schema::Schema::of::<Loose>().to_json_schema()["properties"];
    assert_eq!(keys["free"], json!({ "description": "Any.", "type": "number" }));
    assert_eq!(
        keys["wide_m"],
        json!({ "description": "Some.\n\nAt least 2 m", "type": "number", "minimum": 2.0 })
    );
}
