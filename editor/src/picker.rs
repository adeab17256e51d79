//! A file and folder picker drawn in egui, which needs no desktop portal.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Id, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::widgets::{entered, icon_button, list_row, note, primary_button};

/// What a [`Picker`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Want {
    /// A folder that exists.
    Folder,
    /// A file that exists, with one of these extensions in lower case.
    File(&'static [&'static str]),
    /// A file or folder to make, with the name to suggest.
    New(String),
}

/// How a [`Picker`] stands after a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked {
    /// The designer has not decided.
    Open,
    /// The designer gave up.
    Cancelled,
    /// The designer chose this. Keep showing the picker to [`refuse`](Picker::refuse) it.
    Path(PathBuf),
}

#[derive(Debug)]
struct FolderItem {
    name: String,
    is_folder: bool,
    is_project: bool,
}

/// A dialog that asks for a path.
#[derive(Debug)]
pub struct Picker {
    title: String,
    note: Option<&'static str>,
    verb: String,
    want: Want,
    /// The folder as it is typed.
    folder: String,
    name: String,
    entries: Result<Vec<FolderItem>, String>,
    /// Whether the last click in the list opened a folder.
    has_clicked_a_folder: bool,
    refusal: Option<String>,
    /// A file that exists and that the designer was asked about replacing.
    to_replace: Option<PathBuf>,
}

impl Picker {
    /// A dialog that starts in `folder`, and whose confirming button says `verb`.
    pub fn new(title: &str, verb: &str, want: Want, folder: &Path) -> Self {
        let name = if let Want::New(name) = &want { name.clone() } else { String::new() };
        let mut picker = Self {
            title: title.to_owned(),
            note: None,
            verb: verb.to_owned(),
            want,
            folder: String::new(),
            name,
            entries: Ok(Vec::new()),
            has_clicked_a_folder: false,
            refusal: None,
            to_replace: None,
        };
        picker.enter(folder);
        picker
    }

    /// This dialog with a line under its title.
    pub(crate) fn with_note(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }

    /// Shows why the chosen path will not do.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.refusal = Some(reason.to_string());
    }

    fn enter(&mut self, folder: &Path) {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        self.folder = folder.display().to_string();
        self.list();
    }

    fn list(&mut self) {
        let extensions = match &self.want {
            Want::File(extensions) => extensions.to_vec(),
            Want::New(name) => {
                Vec::from_iter(name.rsplit_once('.').map(|(_, extension)| extension))
            }
            Want::Folder => Vec::new(),
        };
        let entry = |entry: std::fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_folder = path.is_dir();
            let is_wanted = is_folder || extensions.contains(&extension.as_str());
            let is_project = is_folder && path.join("assets/project.toml").is_file();
            (is_wanted && !name.starts_with('.')).then_some(FolderItem {
                name,
                is_folder,
                is_project,
            })
        };
        self.refusal = None;
        self.entries = match self.typed_file() {
            Some(_) => Err(format!("That is a file. Press {} to take it.", self.verb)),
            None => std::fs::read_dir(&self.folder)
                .map(|entries| entries.flatten().filter_map(entry).collect::<Vec<_>>())
                .map_err(|error| format!("This folder cannot be read: {error}")),
        };
        if let Ok(entries) = &mut self.entries {
            entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        }
    }

    /// Shows the dialog over everything else.
    pub fn show(&mut self, ui: &Ui) -> Picked {
        self.show_with(ui, |_| {})
    }

    /// As [`show`](Self::show), with `options` above the folder.
    pub(crate) fn show_with(&mut self, ui: &Ui, options: impl FnOnce(&mut Ui)) -> Picked {
        let shown =
            Modal::new(Id::unique("picker")).frame(crate::widgets::dialog(ui)).show(ui, |ui| {
                ui.set_width(520.0);
                ui.heading(&self.title);
                if let Some(text) = self.note {
                    note(ui, text);
                }
                ui.add_space(6.0);
                let top = ui.cursor().top();
                options(ui);
                let taken = ui.cursor().top() - top;
                let mut confirmed = self.address_bar(ui);
                confirmed |= self.listing(ui, taken);
                if self.want != Want::Folder {
                    ui.horizontal(|ui| {
                        let label = ui.label("Name");
                        let field =
                            TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY);
                        let field = ui.add(field).labelled_by(label.id);
                        confirmed |= entered(&field);
                        if !confirmed && ui.memory(|memory| memory.focused().is_none()) {
                            field.request_focus();
                        }
                    });
                }
                if let Some(refusal) = &self.refusal {
                    ui.label(RichText::new(refusal).color(ui.visuals().error_fg_color));
                }
                self.buttons(ui, confirmed)
            });
        if shown.should_close() { Picked::Cancelled } else { shown.inner }
    }

    fn address_bar(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            if icon_button(ui, "⬆", "Go to the folder above").clicked()
                && let Some(parent) = Path::new(&self.folder).parent().map(Path::to_owned)
            {
                self.enter(&parent);
            }
            if icon_button(ui, "🏠", "Go to your home folder").clicked() {
                self.enter(
                    &std::env::home_dir().unwrap_or_else(|| MAIN_SEPARATOR.to_string().into()),
                );
            }
            let field = ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY));
            if field.changed() {
                self.list();
            }
            entered(&field.accessible_name("Folder").on_hover_text("Type or paste a path"))
        });
        match self.want {
            Want::Folder => row.inner,
            Want::File(_) => row.inner && self.typed_file().is_some(),
            Want::New(_) => false,
        }
    }

    /// The file whose whole path stands in the folder's field, when one is to be opened.
    fn typed_file(&self) -> Option<&Path> {
        let path = Path::new(&self.folder);
        (matches!(self.want, Want::File(_)) && path.is_file()).then_some(path)
    }

    /// Returns whether a file was double-clicked. It is lower by what options have `taken`.
    fn listing(&mut self, ui: &mut Ui, taken: f32) -> bool {
        let (mut opened, mut confirmed) = (None, false);
        let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4);
        frame.inner_margin(4).show(ui, |ui| {
            let height = (ui.content_rect().height() - 260.0 - taken).clamp(60.0, 280.0);
            let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
            let area = area.max_height(height).min_scrolled_height(height);
            let entries = self.entries.as_deref().unwrap_or_default();
            if entries.is_empty() {
                let why = self
                    .entries
                    .as_ref()
                    .err()
                    .map_or("Nothing to choose in here.", String::as_str);
                area.show(ui, |ui| note(ui, why));
                return;
            }
            area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
                for FolderItem { name, is_folder, is_project } in &entries[rows] {
                    let text = format!("{}  {name}", if *is_folder { "🗀" } else { "🗋" });
                    let aside = if *is_project { "project" } else { "" };
                    let row = list_row(ui, !is_folder && *name == self.name, text, aside);
                    if row.double_clicked() && self.has_clicked_a_folder {
                        // Its first click has opened that folder, and this row is another's.
                    } else if row.clicked() && *is_folder {
                        opened = Some(Path::new(&self.folder).join(name));
                    } else if row.clicked() {
                        self.name = name.clone();
                        confirmed = row.double_clicked();
                    }
                    if row.clicked() {
                        self.has_clicked_a_folder = opened.is_some();
                    }
                }
            });
        });
        if let Some(folder) = opened {
            self.enter(&folder);
        }
        confirmed
    }

    fn buttons(&mut self, ui: &mut Ui, confirmed: bool) -> Picked {
        let (folder, name) = (PathBuf::from(&self.folder), self.name.trim());
        let (path, is_ready) = match self.want {
            Want::Folder => (folder, self.entries.is_ok()),
            Want::File(_) if self.typed_file().is_some() => (folder, true),
            Want::File(_) => (folder.join(name), folder.join(name).is_file()),
            Want::New(_) => (folder.join(name), !name.is_empty()),
        };
        let is_asked = self.to_replace.as_ref() == Some(&path);
        let verb = if is_asked { "Replace" } else { &self.verb };
        let (clicked, cancelled) = crate::widgets::dialog_buttons(ui, |ui| {
            (primary_button(ui, is_ready, verb).clicked(), ui.button("Cancel").clicked())
        });
        if cancelled {
            Picked::Cancelled
        } else if confirmed && !is_ready && matches!(self.want, Want::File(_)) && !name.is_empty() {
            self.refusal = Some(format!("There is no file called {name} in this folder."));
            Picked::Open
        } else if !(is_ready && (clicked || confirmed)) {
            Picked::Open
        } else if matches!(self.want, Want::New(_)) && path.is_file() && !is_asked {
            self.refusal = Some(format!("There is already a file called {name}."));
            self.to_replace = Some(path);
            Picked::Open
        } else {
            Picked::Path(path)
        }
    }
}
