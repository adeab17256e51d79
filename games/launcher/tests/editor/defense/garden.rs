//! The garden in `examples`, which is Defense with other data.

use std::path::Path;

use nightjar_core::Project;
use nightjar_testkit::Scratch;

use crate::program::{problems, run};

fn garden() -> Scratch {
    Scratch::of(Project::open(Path::new("../../examples/garden")).unwrap().files())
}

#[test]
fn the_garden_has_no_problem() {
    assert_eq!(problems(&garden()), [""; 0]);
}

/// Its file has only the words that it changes, so a new word of the game's reaches it as it is.
#[test]
fn none_of_the_gardens_words_is_the_clusters() {
    let disk = garden();
    assert_eq!(run(&disk, "words defense").0, 0);
    let file = disk.read("assets/defense/words.toml").to_lowercase();
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    let texts: Vec<_> = lines.filter_map(|line| Some(line.split_once(" = ")?.1)).collect();
    assert!(texts.len() > 200, "{file}");
    for text in texts {
        let shown: String = text.split(['{', '}']).step_by(2).collect();
        for word in ["cluster", "node", "control plane", "credit"] {
            assert!(!shown.contains(word), "{text}");
        }
    }
}
