//! Checking after a change covers only what depends on the changed file.

use std::cell::RefCell;

use nightjar_core::{FileKind, Files, GameData, Loader, Parsed, Problems, internal::Review};
use nightjar_testkit::edited;

use crate::toy::{self, OVAL, RACE, Race, Track};

const RING: &str = "assets/toy/tracks/ring.toml";

thread_local! {
    static CHECKED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// The toy's files, with tracks that stand alone and checks that write down what they are given.
struct Counted;

impl GameData for Counted {
    const NAME: &'static str = "toy";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Race>(), FileKind::toml::<Track>().standalone()]
    }

    fn gather(_: &Parsed) -> Option<Self> {
        Some(Self)
    }

    fn validate(&self, _: &mut Problems) {}

    fn validate_file(&self, path: &str, _: &mut Problems) {
        CHECKED.with_borrow_mut(|checked| checked.push(format!("validate {path}")));
    }

    fn review_file(&self, path: &str, _: &mut Problems) {
        CHECKED.with_borrow_mut(|checked| checked.push(format!("review {path}")));
    }

    fn uses(_: &Parsed, _: &str) -> Vec<String> {
        vec![RACE.to_owned()]
    }
}

#[test]
fn a_saved_map_is_checked_alone_and_a_file_that_all_use_has_all_checked() {
    let mut files = toy::files();
    files.insert(RING, files.get(OVAL).expect("a track").clone());
    let (mut loader, mut review) = (Loader::<Counted>::new(&files), Review::default());
    review.update(loader.version().expect("valid data"));
    CHECKED.take();
    let mut checked_after = |files: &Files| {
        review.update(&loader.update(files).expect("a change").version);
        CHECKED.take()
    };
    let files = edited(&files, RING, "40.0", "50.0");
    assert_eq!(checked_after(&files), [format!("validate {RING}"), format!("review {RING}")]);
    assert_eq!(checked_after(&edited(&files, RACE, "laps = 3", "laps = 4")).len(), 4);
}
