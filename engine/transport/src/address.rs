//! Servers' addresses as people type and read them.

use http::Uri;
use nightjar_net::protocol::{Fault, PATH, PORT};

/// The URL meant by `typed`. A bare host gets `ws://` and the usual port, and a URL the usual path.
pub fn server_url(typed: &str) -> Result<String, Fault> {
    let typed = typed.trim();
    let wrong = || {
        Fault(format!(
            "\"{typed}\" is not a server's address. Give a host name, or a URL such as \
             ws://192.168.1.20:{PORT}{PATH} or wss://example.org{PATH}."
        ))
    };
    let is_bare = !typed.contains("://");
    let url = if is_bare { format!("ws://{typed}") } else { typed.to_owned() };
    let uri: Uri = url.parse().map_err(|_| wrong())?;
    let scheme =
        uri.scheme_str().filter(|scheme| ["ws", "wss"].contains(scheme)).ok_or_else(wrong)?;
    let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or_else(wrong)?;
    if authority.port_u16().is_none() && authority.as_str() != authority.host() {
        return Err(wrong());
    }
    let port =
        if is_bare && authority.port().is_none() { format!(":{PORT}") } else { String::new() };
    let path = uri.path_and_query().map(|path| path.as_str()).filter(|path| path.len() > 1);
    Ok(format!("{scheme}://{authority}{port}{}", path.unwrap_or(PATH)))
}

/// The `Origin` that a browser sends for the page at `typed`.
pub fn page_origin(typed: &str) -> Result<String, Fault> {
    let origin = typed.trim().parse::<Uri>().ok().and_then(|uri| {
        let scheme = uri.scheme_str()?;
        let usual = [("http", 80), ("https", 443)].into_iter().find(|(it, _)| *it == scheme)?.1;
        let port = uri.port_u16().filter(|port| *port != usual).map(|port| format!(":{port}"));
        Some(format!("{scheme}://{}{}", uri.host()?, port.unwrap_or_default()))
    });
    origin.ok_or_else(|| Fault::new("write it as https://example.org or http://localhost:8080"))
}
