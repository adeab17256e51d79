//! Tables that go to a spreadsheet and come back.

use egui::{Event, Key, OutputCommand};
use nightjar_core::{DataFile, GameData, field, load};
use nightjar_defense::{Attack, Data, DefenseView, Hits, MapFile, OnHit, RulesFile, WavesFile};
use nightjar_editor::{
    Documents, NoTools, ValuePath,
    sheet::{DecimalMark, Paste, PasteError, Sheet},
};
use nightjar_testkit::{Scratch, seeded};
use proptest::prelude::*;
use serde_json::json;

use crate::rig::Rig;

fn open() -> Documents {
    Documents::open::<Data>(Scratch::shipped().open().files())
}

fn list(key: &str) -> ValuePath {
    match key {
        "groups" => ValuePath::of::<WavesFile>("standard", field![key]),
        _ => ValuePath::of::<RulesFile>("", field![key]),
    }
}

fn read(documents: &Documents, list: &ValuePath, text: &str) -> Result<Paste, PasteError> {
    let data = load::<Data>(documents.files()).unwrap();
    Paste::read(documents, list, text, None, &|set| data.names(set))
}

fn paste(documents: &mut Documents, key: &str, text: &str) {
    read(documents, &list(key), text).unwrap().apply(documents, false).unwrap();
}

fn rules_after(key: &str, text: &str) -> RulesFile {
    let mut documents = open();
    paste(&mut documents, key, text);
    RulesFile::clone(&documents.get("").unwrap())
}

fn refusal(key: &str, text: &str) -> String {
    read(&open(), &list(key), text).unwrap_err().to_string()
}

#[test]
fn a_sheet_is_written_with_either_decimal_mark_and_its_names_guarded() {
    let sheet = Sheet::of([
        json!({ "map": "=SUM(A1)", "time": { "mean": 2.5 }, "won": true }),
        json!({ "map": "1-2", "time": { "mean": -3.0 }, "note": "a, \"b\"" }),
        json!({ "map": "Stage 2", "won": false, "note": "007" }),
    ]);
    assert_eq!(
        sheet.to_csv(DecimalMark::Point),
        "map,time.mean,won,note\n'=SUM(A1),2.5,TRUE,\n'1-2,-3,,\"a, \"\"b\"\"\"\nStage 2,,FALSE,'007\n"
    );
    assert!(sheet.to_csv(DecimalMark::Comma).contains("\n'=SUM(A1);2,5;TRUE;\n"));
    assert!(sheet.to_clipboard(DecimalMark::Comma).contains("\n'=SUM(A1)\t2,5\tTRUE\t\n"));
}

#[test]
fn every_shipped_list_comes_back_unchanged_with_either_mark() {
    let documents = open();
    let mut lists = 0;
    for file in documents.parsed().paths() {
        let Some(tree) = documents.tree(file) else { continue };
        for (key, items) in tree.as_object().unwrap() {
            let list = ValuePath { file: file.to_owned(), field: field![key.as_str()] };
            let Some(sheet) = Sheet::of_list(&documents, &list).filter(|_| items[0].is_object())
            else {
                continue;
            };
            for mark in [DecimalMark::Point, DecimalMark::Comma] {
                let text = sheet.to_clipboard(mark).replace('\n', "\r\n");
                let paste =
                    Paste::read(&documents, &list, &text, Some(mark), &|_| Vec::new()).unwrap();
                assert_eq!(paste.changes(true), [""; 0], "{file}: {key}");
                assert!(paste.missing().is_empty() && paste.unknown_columns().is_empty());
            }
            lists += 1;
        }
    }
    assert!(lists > 10);
}

#[test]
fn numbers_are_read_as_spreadsheets_in_any_country_show_them() {
    for (cell, damage) in [
        ("12.5", 12.5),
        ("12,5", 12.5),
        (" 12 ", 12.0),
        ("0,125", 0.125),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u{202f}234,5", 1234.5),
        ("1\u{a0}234", 1234.0),
        ("1’234.5", 1234.5),
        ("1,23,456.5", 123_456.5),
        ("1.000.000", 1e6),
        ("1,25E+03", 1250.0),
        ("7%", 0.07),
    ] {
        let rules = rules_after("towers", &format!("name\tdamage\nfalco\t{cell}"));
        assert_eq!(rules.towers[0].damage, damage, "{cell}");
    }
    for cell in ["1,2,3", "12 5", "1-2", "02.01.2024", "inf", "NaN", "1e999", "$5", "#DIV/0!", "."]
    {
        let expected = format!("Row 2 (falco), column damage: \"{cell}\" is not a number.");
        assert_eq!(refusal("towers", &format!("name\tdamage\nfalco\t{cell}")), expected);
    }
}

#[test]
fn an_ambiguous_number_follows_the_rest_of_the_table_or_else_is_asked_about() {
    let table = |range| format!("name\tdamage\trange_cells\nfalco\t1,250\t{range}");
    assert_eq!(rules_after("towers", &table("2.5")).towers[0].damage, 1250.0);
    assert_eq!(rules_after("towers", &table("2,5")).towers[0].damage, 1.25);
    let error = read(&open(), &list("towers"), &table("2")).unwrap_err();
    assert!(error.is_ambiguous);
    assert!(error.faults[0].contains("\"1,250\" could be 1.25 or 1250"), "{error}");
}

#[test]
fn titles_notes_empty_rows_labels_and_csv_make_no_difference() {
    let clean = rules_after("towers", "name\tcooldown_s\thits\nbreaker\t0.5\tair");
    assert_eq!((clean.towers[1].cooldown_s, clean.towers[1].hits), (0.5, Hits::Air));
    for text in [
        "My towers\t\t\r\n\t\t\r\nName\tCooldown (s)\tHits\r\n\t\t\r\n breaker \t0,5\tAir\r\n\t\t\r\n",
        "\u{feff}hits\tnotes\tcooldown\tNAME\nair\t\"two\nlines\"\t0.5\tbreaker\n\ta sum\t\t\n",
        "name;cooldown_s;hits\r\"breaker\";0,5;air\r",
        "name,cooldown_s,hits\nbreaker,\"0,5\",air\n",
    ] {
        assert_eq!(rules_after("towers", text), clean, "{text:?}");
    }
}

#[test]
fn flags_are_read_in_the_spreadsheets_language_and_quotes_stay_the_texts_own() {
    let rules = rules_after(
        "enemies",
        "name\ttitle\tflying\nbug\t\"Big\" bug\tWAHR\nddos\t6\" worm\tTRUE\n",
    );
    let bug = rules.enemy("bug").unwrap();
    assert_eq!((bug.title.as_str(), bug.flying), ("\"Big\" bug", true));
    assert_eq!(rules.enemy("ddos").unwrap().title, "6\" worm");
}

#[test]
fn each_faulty_row_is_named_with_its_column() {
    let table = "name\tprice\tattack.kind\tattack.slow_s\n\
        falco\t12.5\tsingle\t\n\
        breaker\t0\tpulse\t1\n\
        velero\t5\tsingle\t2\n\
        falco\t5\tsingle\t\n\
        trivy\t\tsingle\t\n\
        waf\t5\tlaser\t\n\
        istio\t5\tsingle\t\t9";
    let expected = [
        "Row 2 (falco), column price: \"12.5\" is not a whole number.",
        "Row 3 (breaker), column price: \"0\" is not from 1 to 100000.",
        "Row 4 (velero), column attack.slow_s: single has no such value, so leave it empty.",
        "Row 5 (falco), column name: an earlier row has that name.",
        "Row 6 (trivy), column price: it is empty, and needs a value.",
        "Row 7 (waf), column attack.kind: \"laser\" is not one of single, pulse, shell, aura.",
        "Row 8 (istio) has more cells than there are headings.",
    ];
    assert_eq!(refusal("towers", table), expected.join("\n"));
    for (key, text, part) in [
        ("groups", "enemy\nbgu", "Row 2, column enemy: \"bgu\" is not one of "),
        ("towers", "name\tprice\nrose\t5", "column title: the table has no such column"),
        ("towers", "falco\t5", "needs a row of headings, such as name, title, price"),
        ("towers", "price\tPrice\n1\t2", "Two columns are headed price"),
        ("towers", "name\tprice\n", "no row under its headings"),
    ] {
        assert!(refusal(key, text).contains(part), "{}", refusal(key, text));
    }
}

#[test]
fn kinds_lists_and_optional_tables_inside_a_row_are_set_and_cleared() {
    let mut documents = open();
    let headings = "name\tattack.kind\tattack.slow_s\ton_hit[0].kind\ton_hit[0].duration_s\tupgrades.max_level";
    paste(&mut documents, "towers", &format!("{headings}\nfalco\tpulse\t2\tstun\t0.5\t5"));
    let falco = documents.get::<RulesFile>("").unwrap().towers[0].clone();
    assert_eq!(falco.attack, Attack::Pulse { slow_s: 2.0 });
    assert_eq!(falco.on_hit, [OnHit::Stun { duration_s: 0.5 }]);
    assert_eq!(falco.upgrades.unwrap().max_level, Some(5));
    paste(&mut documents, "towers", &format!("{headings}\nfalco\tsingle\t\t\t\t"));
    assert_eq!(documents.get::<RulesFile>(""), open().get(""));
}

#[test]
fn rows_that_are_missing_stay_unless_asked_and_a_new_name_in_place_is_a_rename() {
    let mut documents = open();
    let part = read(&documents, &list("groups"), "count\n30\n").unwrap();
    assert_eq!(part.changes(false), ["Group 1: count 30 (was 7)"]);
    let groups =
        |documents: &Documents| documents.get::<WavesFile>("standard").unwrap().groups.clone();
    for (removes_missing, length) in [(false, 4), (true, 1)] {
        part.apply(&mut documents, removes_missing).unwrap();
        assert_eq!((groups(&documents).len(), groups(&documents)[0].count), (length, 30));
        documents.undo();
    }

    let copy =
        Sheet::of_list(&documents, &list("towers")).unwrap().to_clipboard(DecimalMark::Point);
    let added = copy.lines().nth(1).unwrap().replace("falco", "rose");
    paste(&mut documents, "towers", &(copy.replace("\nfalco\t", "\n'007\t") + &added));
    let rules = documents.get::<RulesFile>("").unwrap();
    assert_eq!([&rules.towers[0].name, &rules.towers.last().unwrap().name], ["007", "rose"]);
    assert_eq!(documents.get::<MapFile>("homelab").unwrap().bot_towers[0].tower, "007");
    assert!(load::<Data>(documents.files()).is_ok());
    assert_eq!(documents.undo_name(), Some("Paste a table of towers"));
    documents.undo();
    assert_eq!((documents.undo_name(), documents.unsaved_paths().count()), (None, 0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_name_survives_whether_or_not_the_spreadsheet_keeps_its_apostrophe(
        title in prop_oneof![
            prop::sample::select(vec!["1-2", "007", "=SUM(A1)", "+1", "@home", "TRUE", "1e5", "Mar 1", "'tis", "5%"]).prop_map(str::to_owned),
            "[a-c0-9=\"',;é-][a-c0-9=\"',; \t-]{0,6}[a-c0-9\"]",
        ],
    ) {
        static DOCUMENTS: std::sync::LazyLock<nightjar_core::Files> =
            std::sync::LazyLock::new(|| Scratch::shipped().open().files().clone());
        let mut documents = Documents::open::<Data>(&DOCUMENTS);
        let text = Sheet::of([json!({ "name": "falco", "title": title })]).to_clipboard(DecimalMark::Point);
        let cell = text.split_once("falco\t").unwrap().1.trim_start_matches('"');
        prop_assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
        let is_plain = !title.starts_with('\'') && !title.contains('"');
        for text in [text.clone()].into_iter().chain(is_plain.then(|| text.replacen("falco\t'", "falco\t", 1))) {
            let paste = Paste::read(&documents, &list("towers"), &text, None, &|_| Vec::new()).unwrap();
            paste.apply(&mut documents, false).unwrap();
            prop_assert_eq!(&documents.get::<RulesFile>("").unwrap().towers[0].title, &title);
        }
    }
}

/// Picks a line of an open menu, and returns what that put on the clipboard.
pub(crate) fn copied(rig: &mut Rig, line: &str) -> String {
    rig.widget(line).click_accesskit();
    rig.ui.step();
    let text = rig.ui.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    rig.settle();
    text.expect("something is copied")
}

#[test]
fn a_list_in_the_inspector_is_copied_and_pasted_after_a_preview() {
    let scratch = Scratch::shipped();
    let mut rig = Rig::of::<NoTools<DefenseView>>(&scratch);
    rig.click("rules.toml");
    rig.click("Table of towers");
    let copy = copied(&mut rig, "Copy with decimal commas");
    assert!(copy.contains("\nfalco\tFalco watchtower\t50\t9\t2,6\t0,38\tsingle\t"), "{copy}");

    rig.click("Table of towers");
    rig.click("Paste a table…");
    rig.ui.event(Event::Paste("name\tdamage\tdps\nfalco\t1.250\t3".into()));
    rig.settle();
    rig.click("Apply");
    assert!(rig.shows("could be 1.25 or 1250") && rig.documents().undo_name().is_none());
    rig.click("a comma, as in 2,5");
    assert!(rig.shows("falco: damage 1250 (was 9)") && rig.shows("name no value: dps"));
    rig.click("Apply");
    let expected = scratch.read(RulesFile::PATH).replacen("damage = 9.0", "damage = 1250.0", 1);
    assert_eq!(rig.text(RulesFile::PATH), expected);
    assert!(!rig.shows("Paste a table of"));
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(RulesFile::PATH), scratch.read(RulesFile::PATH));
}
