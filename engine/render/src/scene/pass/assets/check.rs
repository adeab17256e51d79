//! Checking every model and texture of a project, with no GPU.

use nightjar_core::{Bytes, Files, Import, ImportedFile, Problem, names};
use nightjar_scene::{ImageFile, ModelAsset, ModelFile};

use super::reader::warning;

/// What is wrong with a project's models, and with the images in its folders called `textures`.
pub(crate) fn check(files: &Files) -> Vec<Problem> {
    let (mut problems, mut sound) = (Vec::new(), Vec::<Bytes>::new());
    let mut fault_of = |image: &ImageFile| {
        let is_known = image.bytes.as_ref().is_ok_and(|bytes| sound.contains(bytes));
        let fault = if is_known { None } else { image.decode().err() };
        sound.extend(image.bytes.clone().ok().filter(|_| !is_known && fault.is_none()));
        fault.map(|fault| fault.to_string())
    };
    for (path, bytes) in files.entries().filter_map(|(path, bytes)| Some((path, bytes.ok()?))) {
        let ending = names::ending(path);
        let faults = if ModelFile::ENDINGS.contains(&ending.as_str()) {
            match ModelAsset::read(bytes, &mut Import::new(files, path)) {
                Ok(asset) => {
                    asset.used_images().filter_map(|it| fault_of(&asset.images[it])).collect()
                }
                Err(error) => vec![error.to_string()],
            }
        } else if ImageFile::is_texture(path) {
            fault_of(&ImageFile::at(path, bytes)).into_iter().collect()
        } else {
            Vec::new()
        };
        problems.extend(faults.iter().map(|fault| warning(path, fault)));
    }
    problems
}
