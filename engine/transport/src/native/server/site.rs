//! The web export that a host serves beside its game, for phones on its network.

use std::net::IpAddr;

use http::uri::Authority;
use nightjar_core::{Bytes, Files, names};

/// A site, as one request may see it.
pub(super) struct Site<'a> {
    files: &'a Files,
    /// The `Origin` of its own page.
    pub(super) origin: String,
}

impl<'a> Site<'a> {
    /// `files`, for a request whose `Host` is a numeric address or localhost. Any other name could
    /// be a stranger's, pointed at this machine so that their page may read the site and join.
    pub(super) fn for_host(files: &'a Files, host: &[u8]) -> Option<Self> {
        let authority = Authority::try_from(host).ok()?;
        let name = authority.host().trim_matches(['[', ']']);
        let is_ours = name.parse::<IpAddr>().is_ok() || name.eq_ignore_ascii_case("localhost");
        is_ours.then(|| Self { files, origin: format!("http://{authority}") })
    }

    /// The type and contents of the file at a request's `path`.
    pub(super) fn file(&self, path: &str) -> Option<(&'static str, &'a Bytes)> {
        let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        let content_type = match names::ending(path).as_str() {
            "html" => "text/html; charset=utf-8",
            "js" => "text/javascript",
            "png" => "image/png",
            "txt" => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        Some((content_type, self.files.get(path)?))
    }
}
