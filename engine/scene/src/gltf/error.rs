//! Why a glTF file is refused.

use nightjar_core::LinkError;

use crate::ImageError;

/// Why a glTF file is refused. Each reads as what follows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GltfError {
    /// It ends before its data does.
    #[error("this model is cut short: export it again")]
    CutShort,
    /// So does the file of one of its buffers.
    #[error("this model's file {0} is cut short: export it again")]
    BufferCutShort(String),
    /// The file of one of its buffers is from another export.
    #[error(
        "this model's file {0} is not of the size that the model gives: export the two together"
    )]
    BufferMisfit(String),
    /// It breaks the format's rules.
    #[error("this is not a valid glTF 2.0 model: {0}. Export it again, as glTF 2.0")]
    Invalid(String),
    /// It needs an extension that is not read.
    #[error("this model {0}")]
    Unsupported(String),
    /// It is past a limit.
    #[error("this model has {count} {what}, and the limit is {most}: {advice}")]
    PastLimit {
        /// How many it has.
        count: u64,
        /// Of what.
        what: &'static str,
        /// How many it may have.
        most: u64,
        /// What to do.
        advice: &'static str,
    },
    /// It has nothing to draw.
    #[error("this model has no triangles: export it with a mesh in its scene")]
    Empty,
    /// A file that it names cannot be had.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// An image is too large.
    #[error(transparent)]
    Image(#[from] ImageError),
}

pub(super) type Result<T> = std::result::Result<T, GltfError>;

pub(super) fn invalid(cause: impl ToString) -> GltfError {
    GltfError::Invalid(cause.to_string())
}

/// Refuses what holds a `nan` or an infinity.
pub(super) fn finite(is_finite: bool, what: &str) -> Result<()> {
    is_finite.then_some(()).ok_or_else(|| invalid(format!("its {what} hold a nan or an infinity")))
}

/// The most of something that a model may have.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) most: u64,
    pub(super) what: &'static str,
    pub(super) advice: &'static str,
}

impl Limit {
    pub(super) const SPLIT: &str = "split it into several files";

    pub(super) fn check(&self, count: impl TryInto<u64>) -> Result<()> {
        let (Self { most, what, advice }, count) = (*self, count.try_into().unwrap_or(u64::MAX));
        if count > most { Err(GltfError::PastLimit { count, what, most, advice }) } else { Ok(()) }
    }
}
