//! Copying a model or a texture from elsewhere into a project. Nothing that is there is written over.

use std::{
    fs,
    path::{Path, PathBuf},
};

use nightjar_core::{
    Bytes, FileKind, Files, Import, ImportedFile, Project, ProjectError, internal::MAX_FILE_MIB,
    names,
};
use nightjar_scene::{GltfError, ImageError, ImageFile, ModelAsset, ModelFile};

use crate::Documents;

pub(crate) const ENDINGS: &[&str] = &["glb", "gltf", "png", "jpg", "jpeg"];
/// That of a `.gltf`'s buffers.
const BUFFER_ENDING: &str = "bin";
/// Where a file and its companions are put while they are read.
const STAGING: &str = "assets/import/";

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("{0} is larger than the limit of {MAX_FILE_MIB} MiB")]
    TooLarge(String),
    #[error("it names a file outside its own folder: export it as one .glb")]
    Scattered,
    #[error(transparent)]
    Model(#[from] GltfError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Project(#[from] ProjectError),
}

pub(crate) struct Imported {
    /// Its path in the project.
    pub path: String,
    pub is_new: bool,
    pub is_model: bool,
}

fn ending(path: &Path) -> String {
    names::ending(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn is_model(path: &Path) -> bool {
    ModelFile::ENDINGS.contains(&ending(path).as_str())
}

/// Whether the file at `path` was dropped to be imported, even if it cannot be.
pub(crate) fn is_asset(path: &Path) -> bool {
    let ending = ending(path);
    ENDINGS.contains(&ending.as_str())
        || ending == BUFFER_ENDING
        || names::is_foreign_model(&path.to_string_lossy())
}

/// `dropped`, but for the files that a model among them names, and so brings along.
pub(crate) fn without_companions(mut dropped: Vec<PathBuf>) -> Vec<PathBuf> {
    let of_model = |model: &PathBuf| {
        let staged = stage(model).unwrap_or_default();
        let beside = staged.paths().map(|path| model.with_file_name(&path[STAGING.len()..]));
        beside.filter(|path| path != model).collect::<Vec<_>>()
    };
    if dropped.len() > 1 {
        let companions: Vec<_> =
            dropped.iter().filter(|path| is_model(path)).flat_map(of_model).collect();
        dropped.retain(|path| !companions.contains(path));
    }
    dropped
}

/// The kind that a file called `name` would be imported as.
pub(crate) fn kind_for<'a>(documents: &'a Documents, name: &str) -> Option<&'a FileKind> {
    documents
        .parsed()
        .kinds()
        .iter()
        .find(|kind| kind.is_imported() && kind.name(&kind.path(name)).is_some())
}

/// Why no game takes the file called `name`.
pub(crate) fn not_taken(name: &str) -> String {
    if names::ending(name) == BUFFER_ENDING {
        format!("{name} is part of a model: drop its .gltf")
    } else if names::is_foreign_model(name) {
        format!("{name} is not glTF: open it in Blender, and export it as .glb")
    } else {
        format!("No game here takes a file such as {name}")
    }
}

/// Copies the file at `source` to the folder of its kind. A model that names other files gets a folder of its own.
pub(crate) fn copy(
    source: &Path,
    documents: &Documents,
    project: &mut Project,
) -> Result<Imported, ImportError> {
    let (staged, file_name) =
        (stage(source)?, source.file_name().unwrap_or_default().to_string_lossy());
    let kind = kind_for(documents, &file_name).expect("the game was picked for having one");
    let (own, stem, is_model) =
        (format!("{STAGING}{file_name}"), ModelFile::name(&file_name), is_model(source));
    let files = project.files().clone();
    for number in 1.. {
        let name = if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") };
        let folder = if staged.paths().count() > 1 { format!("{name}/") } else { String::new() };
        let path = kind.path(&format!("{folder}{name}.{}", ending(source)));
        let place = |staged: &str| match staged == own {
            true => path.clone(),
            false => kind.path(&format!("{folder}{}", &staged[STAGING.len()..])),
        };
        let save = |project: &mut Project, staged_path: &str| {
            project.save(&place(staged_path), staged.get(staged_path).cloned().unwrap_or_default())
        };
        let mut alike = files.paths().filter(|it| {
            kind.name(it).is_some() && names::is_same_name(ModelFile::name(it), &name)
        });
        if let Some(known) = alike.clone().find(|known| files.get(known) == staged.get(&own))
            && staged.paths().all(|it| {
                it == own || files.get(&place(it)).is_none_or(|old| Some(old) == staged.get(it))
            })
        {
            let is_absent =
                |it: &&str| known == path && *it != own && files.find(&place(it)).is_none();
            let absent: Vec<_> = staged.paths().filter(is_absent).collect();
            for companion in &absent {
                save(project, companion)?;
            }
            return Ok(Imported { path: known.to_owned(), is_new: !absent.is_empty(), is_model });
        }
        let is_taken = alike.next().is_some()
            || (is_model && documents.defines(&name))
            || staged
                .paths()
                .any(|it| project.root().is_some_and(|root| root.join(place(it)).exists()));
        if !is_taken {
            // The model comes last, so that it is never read without the others.
            for staged_path in staged.paths().filter(|it| *it != own).chain([own.as_str()]) {
                save(project, staged_path)?;
            }
            return Ok(Imported { path, is_new: true, is_model });
        }
    }
    unreachable!("some number is free")
}

/// The file at `source` with those that it names, under `STAGING`, if it is fit to use.
fn stage(source: &Path) -> Result<Files, ImportError> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let (own, bytes) = (format!("{STAGING}{name}"), read(source)?);
    let mut files: Files = [(own.clone(), bytes.clone())].into_iter().collect();
    if !is_model(source) {
        ImageFile { name: name.into(), bytes: Ok(bytes) }.decode()?;
        return Ok(files);
    }
    // Reading stops at a buffer that it lacks, so it is tried until it asks for nothing new.
    loop {
        let mut import = Import::new(&files, &own);
        let outcome = ModelAsset::read(&bytes, &mut import);
        let mut found = Vec::new();
        for link in import.notes().links.iter().filter(|link| files.get_in_any_case(link).is_none())
        {
            let beside =
                source.with_file_name(link.strip_prefix(STAGING).ok_or(ImportError::Scattered)?);
            let ending = ending(&beside);
            if beside.is_file()
                && (ending == BUFFER_ENDING || ImageFile::ENDINGS.contains(&ending.as_str()))
            {
                // A link among downloaded files must not bring a private one into the project.
                let folder = source.with_file_name(".").canonicalize()?;
                if !beside.canonicalize()?.starts_with(folder) {
                    return Err(ImportError::Scattered);
                }
                found.push((link.clone(), read(&beside)?));
            }
        }
        if found.is_empty() {
            return Ok(outcome.map(|_| files)?);
        }
        found.into_iter().for_each(|(path, bytes)| files.insert(path, bytes));
    }
}

fn read(path: &Path) -> Result<Bytes, ImportError> {
    if fs::metadata(path)?.len() > MAX_FILE_MIB << 20 {
        return Err(ImportError::TooLarge(
            path.file_name().unwrap_or_default().to_string_lossy().into(),
        ));
    }
    Ok(fs::read(path)?.into())
}
