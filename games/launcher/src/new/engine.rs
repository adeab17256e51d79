//! Where a new game gets the engine.

use std::path::{Path, PathBuf};

use nightjar_editor::cli::UsageError;
use toml_edit::InlineTable;

pub(super) enum Engine {
    /// A checkout on this machine.
    Path(PathBuf),
    /// With no commit, the lock file takes the newest.
    Git { url: String, commit: Option<&'static str> },
}

impl Engine {
    /// The repository that this program was built from.
    pub(super) fn built_from() -> Result<Self, UsageError> {
        let remote = option_env!("NIGHTJAR_GIT_URL")
            .and_then(|remote| git_url(remote).or_else(|| file_url(Path::new(remote))));
        let url = remote.ok_or_else(|| {
            UsageError(
                "this nightjar was not built from a published commit, so say where the engine is: \
             --engine with the folder of a Nightjar checkout, or with its git URL"
                    .into(),
            )
        })?;
        Ok(Self::Git { url, commit: option_env!("NIGHTJAR_GIT_COMMIT") })
    }

    /// What `--engine` names.
    pub(super) fn named(typed: &str) -> Result<Self, UsageError> {
        let folder = std::path::absolute(typed).ok().filter(|folder| folder.is_dir());
        let engine = match folder {
            Some(folder) if folder.join("engine/core/Cargo.toml").is_file() => {
                Some(Self::Path(folder.canonicalize().unwrap_or(folder)))
            }
            // A bare repository.
            Some(folder) => file_url(&folder)
                .filter(|_| folder.join("HEAD").is_file())
                .map(|url| Self::Git { url, commit: None }),
            None => git_url(typed).map(|url| Self::Git { url, commit: None }),
        };
        engine.ok_or_else(|| {
            UsageError(format!(
                "--engine {typed:?} is neither the folder of a Nightjar checkout nor a git URL"
            ))
        })
    }

    /// The keys that name the crate which is at `folder` in the repository.
    pub(super) fn dependency(&self, folder: &str) -> InlineTable {
        match self {
            Self::Path(root) => {
                InlineTable::from_iter([("path", &*root.join(folder).to_string_lossy())])
            }
            Self::Git { url, commit } => {
                let commit = commit.map(|commit| ("rev", commit));
                [("git", url.as_str())].into_iter().chain(commit).collect()
            }
        }
    }
}

/// A remote as cargo takes it, which knows no `host:path`. A host of one letter is a drive.
fn git_url(remote: &str) -> Option<String> {
    if remote.contains("://") {
        return Some(remote.to_owned());
    }
    let (host, path) = remote.split_once(':').filter(|(host, _)| host.len() > 1)?;
    Some(format!("ssh://{host}/{}", path.trim_start_matches('/')))
}

fn file_url(folder: &Path) -> Option<String> {
    let path = folder.to_str().filter(|_| folder.is_absolute())?.replace('\\', "/");
    Some(format!("file:///{}", path.trim_start_matches('/')))
}
