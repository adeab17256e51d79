//! Whatever is done to the documents, undoing it all gives back the original bytes.

use nightjar_core::{FieldPath, Files, GameData, Parsed, schema::Schema};
use nightjar_editor::{Documents, Selection, Side, ValuePath, objects};
use nightjar_testkit::{seeded, shipped};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::Value;

use crate::toy;

#[derive(Clone, Debug)]
enum Operation {
    Change(Index, f64),
    Duplicate(Index),
    Delete(Index),
    DeleteFile,
    BreakFile,
    ChangeOnDisk(Index, f64),
    Keep(bool),
    Release,
    Cancel,
    Undo,
    Redo,
}

fn operations() -> impl Strategy<Value = Vec<(Index, Operation)>> {
    let value = || (any::<Index>(), 0.0..1.0);
    let operation = prop_oneof![
        8 => value().prop_map(|(which, share)| Operation::Change(which, share)),
        2 => any::<Index>().prop_map(Operation::Duplicate),
        2 => any::<Index>().prop_map(Operation::Delete),
        1 => prop_oneof![Just(Operation::DeleteFile), Just(Operation::BreakFile)],
        2 => value().prop_map(|(which, share)| Operation::ChangeOnDisk(which, share)),
        1 => any::<bool>().prop_map(Operation::Keep),
        8 => Just(Operation::Release),
        1 => Just(Operation::Cancel),
        2 => Just(Operation::Undo),
        1 => Just(Operation::Redo),
    ];
    vec((any::<Index>(), operation), 1..30)
}

/// The path of every value under `at`.
fn paths(value: &Value, at: &FieldPath) -> Vec<FieldPath> {
    let inner: Vec<_> = match value {
        Value::Object(table) => {
            table.iter().map(|(key, inner)| (at.join(key.as_str()), inner)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (at.join(index), item)).collect()
        }
        _ => Vec::new(),
    };
    inner
        .into_iter()
        .flat_map(|(path, value)| paths(value, &path).into_iter().chain([path]))
        .collect()
}

fn pick(documents: &Documents, file: &str, which: Index) -> Option<ValuePath> {
    let all = paths(&*documents.tree(file)?, &FieldPath::default());
    Some(ValuePath { file: file.to_owned(), field: which.get(&all).clone() })
}

fn change(documents: &mut Documents, file: &str, which: Index, share: f64) -> Option<()> {
    let (item, tree) = (pick(documents, file, which)?, documents.tree(file)?);
    let value = match documents.schema(file)?.at(&item.field, &tree)? {
        Schema::Number(number) => {
            number.value(number.min + share * (number.max - number.min).min(1e3))
        }
        Schema::Text(_) => format!("\"이름\" # {share}\n").into(),
        other => other.blank(),
    };
    documents
        .edit_tree(file, "Change", |tree| *item.field.place(tree).unwrap() = value)
        .then_some(())
}

fn perform<D: GameData>(
    documents: &mut Documents,
    disk: &mut Files,
    file: &str,
    operation: Operation,
) {
    let mut selection = Selection::default();
    if matches!(operation, Operation::Change(..) | Operation::Duplicate(_) | Operation::Delete(_)) {
        documents.begin();
    }
    match operation {
        Operation::Change(which, share) => drop(change(documents, file, which, share)),
        Operation::Duplicate(which) => {
            selection.set(pick(documents, file, which).map(|item| item.object()));
            if let Some(text) = objects::copy(documents, &selection) {
                objects::paste(
                    documents,
                    &mut selection,
                    "Duplicate",
                    &text,
                    &ValuePath::file(file),
                )
                .ok();
            }
        }
        Operation::Delete(which) => {
            selection.set(pick(documents, file, which).map(|item| item.object()));
            objects::delete(documents, &mut selection);
        }
        Operation::DeleteFile => documents.replace_files("Delete", [(file.to_owned(), None)]),
        Operation::BreakFile => {
            documents.replace_files("Type", [(file.to_owned(), Some(b"= [".as_slice().into()))])
        }
        Operation::ChangeOnDisk(which, share) => {
            let mut other = Documents::open::<D>(disk);
            change(&mut other, file, which, share);

            disk.clone_from(other.files());
        }
        Operation::Keep(mine) => {
            if let Some(path) = documents.conflicts().first().cloned() {
                documents.keep(&path, if mine { Side::Mine } else { Side::Disk });
            }
        }
        Operation::Release => documents.commit(),
        Operation::Cancel => documents.abort(),
        Operation::Undo => documents.undo(),
        Operation::Redo => documents.redo(),
    }
    documents.sync_from_disk(disk);
}

fn undoes_to_the_original<D: GameData>(original: &Files, operations: Vec<(Index, Operation)>) {
    let (mut documents, mut disk) = (Documents::open::<D>(original), original.clone());
    let files: Vec<_> = documents.parsed().paths().map(str::to_owned).collect();
    for (file, operation) in operations {
        perform::<D>(&mut documents, &mut disk, file.get(&files).as_str(), operation);
    }
    documents.commit();
    let edited = documents.files().clone();
    let differences = Parsed::read::<D>(&edited).differences(documents.parsed());
    assert!(differences.is_empty(), "the text of {differences:?} does not hold the values shown");

    let steps =
        std::iter::from_fn(|| documents.undo_name().is_some().then(|| documents.undo())).count();
    assert_eq!(documents.files().differences(original), [""; 0]);
    assert_eq!(documents.parsed().differences(&Parsed::read::<D>(original)), [""; 0]);
    (0..steps).for_each(|_| documents.redo());
    assert_eq!(documents.files().differences(&edited), [""; 0]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_edits_to_oddly_written_files_undo_to_the_original_bytes(operations in operations()) {
        undoes_to_the_original::<toy::Data>(&toy::files(), operations);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_edits_to_cluster_defense_undo_to_the_original_bytes(operations in operations()) {
        undoes_to_the_original::<nightjar_defense::Data>(&shipped(), operations);
    }
}
