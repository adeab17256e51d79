//! The problems found in each standalone file, kept until that file or one that it uses changes.

use std::{collections::BTreeMap, sync::Arc};

use super::{GameData, Parsed, Version, codec::Content};
use crate::{Problem, Problems};

#[derive(Clone, Debug, Default)]
pub(super) struct Findings(BTreeMap<String, Arc<Finding>>);

#[derive(Debug)]
struct Finding {
    /// The file and those that it uses, as they were when it was checked.
    inputs: Vec<(String, Option<Content>)>,
    problems: Problems,
}

impl Finding {
    fn holds_for(&self, parsed: &Parsed, paths: &[String]) -> bool {
        let is_same = |(path, then): &(String, Option<Content>)| {
            then.as_ref().map(Arc::as_ptr).map(<*const _>::addr)
                == parsed.content(path).map(Arc::as_ptr).map(<*const _>::addr)
        };
        self.inputs.iter().map(|(path, _)| path).eq(paths) && self.inputs.iter().all(is_same)
    }
}

impl Findings {
    /// Makes these the findings of `paths`, calling `check` for each whose inputs have changed.
    pub(super) fn update<'a, D: GameData>(
        &mut self,
        parsed: &Parsed,
        paths: impl Iterator<Item = &'a str>,
        check: impl Fn(&str, &mut Problems),
    ) {
        let mut before = std::mem::take(&mut self.0);
        for path in paths {
            let inputs = [vec![path.to_owned()], D::uses(parsed, path)].concat();
            let kept = before.remove(path).filter(|finding| finding.holds_for(parsed, &inputs));
            let finding = kept.unwrap_or_else(|| {
                let mut problems = Problems::default();
                check(path, &mut problems);
                let with_content = |path: String| (path.clone(), parsed.content(&path).cloned());
                Arc::new(Finding {
                    inputs: inputs.into_iter().map(with_content).collect(),
                    problems,
                })
            });
            self.0.insert(path.to_owned(), finding);
        }
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.0.values().flat_map(|finding| finding.problems.iter())
    }
}

/// What the slow checks found. A later version costs only the files that it has changed.
#[derive(Clone, Debug, Default)]
pub struct Review {
    whole: Problems,
    findings: Findings,
}

impl Review {
    /// Makes this the review of `version`.
    pub fn update<D: GameData>(&mut self, version: &Version<D>) {
        self.whole = Problems::default();
        version.review(&mut self.whole);
        let parsed = version.parsed();
        let valid = parsed
            .game_paths()
            .filter(|path| parsed.is_standalone(path) && !version.is_broken(path));
        self.findings.update::<D>(parsed, valid, |path, found| version.review_file(path, found));
    }

    /// The warnings. Those that name a field have no line yet.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.whole.iter().chain(self.findings.problems())
    }
}
