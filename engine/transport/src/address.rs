//! Servers' addresses as people type and read them.

use std::{fmt, str::FromStr};

use http::Uri;
use nightjar_net::{
    Dial,
    protocol::{Fault, PATH, PORT},
};

/// What names a server's key: the first 16 bytes of the SHA-256 of its public half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(crate) u128);

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = Fault;

    fn from_str(digits: &str) -> Result<Self, Fault> {
        let number = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32);
        number.map(Self).ok_or_else(|| {
            Fault::new("This invite is not whole: its # should be followed by 32 letters and digits. Copy it again.")
        })
    }
}

/// Where a server is, and the key that it must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// Whether it is a `wss://` one, where a certificate vouches for the server.
    pub is_wss: bool,
    /// A name or a number. That of IPv6 has its brackets.
    pub host: String,
    /// The port, unless it is the scheme's own.
    pub port: Option<u16>,
    /// The WebSocket's path.
    pub path: String,
    /// An invite's key.
    pub key: Option<Fingerprint>,
}

impl FromStr for Address {
    type Err = Fault;

    /// A bare host gets `ws://` and the usual port, and a URL the usual path.
    fn from_str(typed: &str) -> Result<Self, Fault> {
        let typed = typed.trim();
        let wrong = || {
            Fault(format!(
                "\"{typed}\" is not a server's address. Give an invite, a host name, or a URL such as \
                 ws://192.168.1.20:{PORT}{PATH} or wss://example.org{PATH}."
            ))
        };
        let (place, key) = typed.split_once('#').map_or((typed, None), |(a, b)| (a, Some(b)));
        let (scheme, rest) = place.split_once("://").map_or((None, place), |(a, b)| (Some(a), b));
        let is_wss = match scheme.map(str::to_ascii_lowercase).as_deref() {
            None | Some("ws") => false,
            Some("wss") => true,
            Some(_) => return Err(wrong()),
        };
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| wrong())?;
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or_else(wrong)?;
        if authority.port_u16().is_none() && authority.as_str() != authority.host() {
            return Err(wrong());
        }
        let path = uri.path_and_query().map(|path| path.as_str()).filter(|path| path.len() > 1);
        Ok(Self {
            is_wss,
            host: authority.host().to_owned(),
            port: authority.port_u16().or(scheme.is_none().then_some(PORT)),
            path: path.unwrap_or(PATH).to_owned(),
            key: key.map(str::parse).transpose()?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.url())?;
        self.key.map_or(Ok(()), |key| write!(out, "#{key}"))
    }
}

impl Address {
    /// The URL of its WebSocket.
    pub fn url(&self) -> String {
        let scheme = if self.is_wss { "wss" } else { "ws" };
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{scheme}://{}{port}{}", self.host, self.path)
    }

    /// Its port, for TCP and for UDP alike.
    pub fn port_or_usual(&self) -> u16 {
        self.port.unwrap_or(if self.is_wss { 443 } else { 80 })
    }

    /// Whether a server has to prove itself to a player who begins here. If not, neither does one that
    /// it sends them to, whatever certificate that has.
    pub fn is_checked(&self) -> bool {
        self.is_wss || self.key.is_some()
    }

    /// Where `dial` leads a player who began at this address. Servers that share a lobby share a
    /// key, and the way there is never less checked than the way here.
    pub fn following(&self, dial: &Dial) -> Result<Self, Fault> {
        let Dial::Other(server) = dial else { return Ok(self.clone()) };
        let mut all: Vec<Self> = server.0.iter().filter_map(|it| it.parse().ok()).collect();
        all.retain(|other| other.is_wss || !self.is_wss || self.key.is_some());
        let best = all.into_iter().min_by_key(|other| other.is_wss != self.is_wss);
        let none =
            || Fault::new("That room's server has no address as safe as the one you came by.");
        Ok(Self { key: self.key, ..best.ok_or_else(none)? })
    }
}

/// The URL meant by `typed`, with any invite's key.
pub fn server_url(typed: &str) -> Result<String, Fault> {
    Ok(typed.parse::<Address>()?.to_string())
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
