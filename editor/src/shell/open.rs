//! An open project, with a workspace for each game.

use std::path::{Path, PathBuf};

use egui::Ui;
use nightjar_app::{Platform, watch_project};
use nightjar_core::{Files, Project, ProjectError, ProjectId, UserFolders, log_reload};

use crate::{
    Documents, GameEntry, folder,
    preferences::OpenMap,
    recovery::{Orphan, Recovery},
    schemas,
    workspace::{SuspendedWorkspace, Workspace},
};

pub(super) struct Open {
    pub project: Project,
    pub root: PathBuf,
    /// In the order of the editor's list of games.
    pub workspaces: Vec<Box<dyn Workspace>>,
    pub current: usize,
    /// Work that a dead editor left, until the designer has decided about it.
    pub orphan: Option<Orphan>,
    /// The last build's recovery file, until this one's holds the same work.
    inherited: Option<Orphan>,
    games: Vec<GameEntry>,
    folders: UserFolders,
    /// `None` before the first frame.
    recovery: Option<Recovery>,
    /// The revision that the recovery file was last given.
    kept: u64,
    /// The files whose shaders, sprites and sounds the platform has. `None` before the first frame.
    on_platform: Option<Files>,
    /// What a save found changed on disk, for the next frame to take in.
    changed: Vec<String>,
}

impl Open {
    /// Opens each game on its map in `maps`, and shows the game that is first there.
    pub(super) fn new(
        project: Project,
        root: &Path,
        games: &[GameEntry],
        maps: &[OpenMap],
        seed: Option<u64>,
        folders: &UserFolders,
    ) -> Self {
        let open = |game: &GameEntry| {
            let map = maps.iter().find(|open| open.game == game.name());
            (game.editable.open)(project.files(), map.map(|open| open.map.as_str()), seed)
        };
        // A project that has none gets them at its first save, so that looking changes nothing.
        if schemas::are_in(root) {
            schemas::refresh(&project, games);
        }
        let workspaces: Vec<_> = games.iter().map(open).collect();
        let asked =
            maps.first().and_then(|open| games.iter().position(|game| game.name() == open.game));
        let has_files =
            |workspace: &dyn Workspace| workspace.documents().parsed().paths().next().is_some();
        let current =
            asked.or_else(|| workspaces.iter().position(|workspace| has_files(&**workspace)));
        Self {
            orphan: recovery_folder(folders).and_then(|folder| Orphan::find(&folder, &project)),
            inherited: None,
            games: games.to_vec(),
            folders: folders.clone(),
            recovery: None,
            project,
            root: root.to_owned(),
            workspaces,
            current: current.unwrap_or(0),
            kept: 0,
            on_platform: None,
            changed: Vec::new(),
        }
    }

    pub(super) fn workspace(&mut self) -> &mut dyn Workspace {
        &mut *self.workspaces[self.current]
    }

    pub(super) fn documents(&self) -> impl Iterator<Item = &Documents> {
        self.workspaces.iter().map(|workspace| workspace.documents())
    }

    /// A number that grows whenever any document changes.
    pub(super) fn revision(&self) -> u64 {
        self.documents().map(Documents::revision).sum()
    }

    pub(super) fn unsaved_paths(&self) -> Vec<String> {
        self.documents().flat_map(Documents::unsaved_paths).map(str::to_owned).collect()
    }

    /// Brings the documents and the platform up to date with the disk. Returns what is worth saying.
    pub(super) fn sync_from_disk(&mut self, ui: &Ui, platform: &mut Platform) -> Option<String> {
        if self.on_platform.is_none() {
            platform.audio.hush();
            watch_project(&mut self.project, ui.ctx());
            let on_failure = ui.ctx().clone();
            if let Some(folder) = recovery_folder(&self.folders).filter(|_| self.recovery.is_none())
            {
                self.recovery = Some(Recovery::start(&folder, &self.root, move || {
                    on_failure.request_repaint()
                }));
            }
        }
        let mut applied = std::mem::take(&mut self.changed);
        applied.extend(self.project.refresh());
        applied.retain(|path| {
            self.documents()
                .map(Documents::parsed)
                .all(|it| it.kind(path).is_none() && !it.is_linked(path))
        });
        let files = self.project.files();
        if self.on_platform.as_ref() != Some(files) {
            platform.reload(files);
            self.on_platform = Some(files.clone());
            self.workspace().redraw();
        }
        platform.keep_applied(&mut applied);
        for workspace in &mut self.workspaces {
            applied.extend(workspace.sync_from_disk(self.project.files()));
        }
        self.move_scores();
        log_reload(&applied);
        let mut names = Vec::from_iter(applied.iter().map(|path| crate::widgets::file_name(path)));
        names.sort_unstable();
        names.dedup();
        (!names.is_empty()).then(|| format!("Reloaded {}.", names.join(", ")))
    }

    /// Saves every game's files. One game's failure does not hold back the others.
    pub(super) fn save(&mut self) -> Result<(), ProjectError> {
        self.changed.extend(self.project.refresh());
        let save =
            |workspace: &mut Box<dyn Workspace>| workspace.documents_mut().save(&mut self.project);
        let saved = self.workspaces.iter_mut().map(save).fold(Ok(()), Result::and);
        self.move_scores();
        saved?;
        folder::keep_id(&mut self.project);
        if !schemas::are_in(&self.root) {
            schemas::refresh(&self.project, &self.games);
        }
        Ok(())
    }

    fn move_scores(&mut self) {
        for workspace in &mut self.workspaces {
            workspace.move_scores(&self.folders, &self.project);
        }
    }

    /// Whether `other` is this project, as far as can be told.
    pub(super) fn is_same_as(&self, other: &Project) -> bool {
        other.id() == self.project.id()
            || other.files().differences(self.project.files()).is_empty()
    }

    /// Goes on in `moved`, with every edit and all that can be undone.
    pub(super) fn relocate(&mut self, mut moved: Project) -> Result<(), ProjectError> {
        if moved.files().find(ProjectId::PATH).is_none() {
            moved.save(ProjectId::PATH, self.project.id().to_bytes().into())?;
        }
        self.root = moved.root().map(Path::to_owned).unwrap_or_default();
        self.project = moved;
        self.on_platform = None;
        self.kept = 0;
        Ok(())
    }

    /// Hands what is unsaved to the recovery file, if it has changed.
    pub(super) fn keep_for_recovery(&mut self) {
        let revision = self.revision();
        if let Some(recovery) = self.recovery.as_ref().filter(|_| revision != self.kept) {
            let listings: Vec<_> = self.documents().map(Documents::unsaved).collect();
            recovery.keep(&self.project, || listings.into_iter().flat_map(|list| list()).collect());
            self.kept = revision;
            if let Some(inherited) = self.inherited.take() {
                recovery.adopt(inherited);
            }
        }
    }

    /// Why unsaved work would not outlive a crash, if it would not.
    pub(super) fn recovery_failure(&mut self) -> Option<String> {
        self.recovery.as_mut()?.failure().map(str::to_owned)
    }

    /// Brings back the work that a dead editor left, and shows a game that it belongs to.
    pub(super) fn recover(&mut self) {
        let Some(orphan) = self.orphan.take() else { return };
        for workspace in &mut self.workspaces {
            workspace.documents_mut().recover(&orphan.files);
        }
        let has_work = |documents: &Documents| documents.unsaved_paths().next().is_some();
        if !has_work(self.workspace().documents()) {
            let with_work = self.documents().position(has_work);
            self.current = with_work.unwrap_or(self.current);
        }
        self.keep_for_recovery();
        if let Some(recovery) = &self.recovery {
            recovery.adopt(orphan);
        }
    }

    /// The name of the game that is shown, and each game's workspace for the next build.
    pub(super) fn suspend(&mut self) -> (String, Vec<(String, SuspendedWorkspace)>) {
        let games = self.games.iter().map(|game| game.name().to_owned());
        let workspaces = self.workspaces.iter_mut().map(|workspace| workspace.suspend());
        (self.games[self.current].name().to_owned(), games.zip(workspaces).collect())
    }

    /// Takes over the last build's workspaces, and shows the one of `game`.
    pub(super) fn restore(&mut self, game: &str, workspaces: Vec<(String, SuspendedWorkspace)>) {
        for (name, suspended) in workspaces {
            if let Some(index) = self.index_of(&name) {
                self.workspaces[index].restore(suspended);
            }
        }
        self.current = self.index_of(game).unwrap_or(self.current);
        // The last build's recovery file was there in case this one never started.
        let unsaved = self.unsaved_paths();
        self.inherited = self.orphan.take().filter(|orphan| {
            !unsaved.is_empty() && orphan.files.iter().all(|file| unsaved.contains(&file.path))
        });
    }

    /// The place among the workspaces of the game called `name`.
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.games.iter().position(|game| game.name() == name)
    }

    /// Lets go of the project on purpose, so that nothing is left to recover.
    pub(super) fn close(self) {
        if let Some(recovery) = &self.recovery {
            recovery.keep(&self.project, Vec::new);
        }
    }
}

impl super::Editor {
    /// Whether the game that is shown has been drawn in the viewport.
    pub(crate) fn has_picture(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.workspaces[open.current].has_picture())
    }
}

fn recovery_folder(folders: &UserFolders) -> Option<PathBuf> {
    folders.data.as_ref().map(|data| data.join("recovery"))
}
