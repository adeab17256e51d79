//! A connection's HTTP request: for the game's WebSocket, for the server's status, or for the host's page.

use std::{borrow::Cow, io, time::Duration};

use nightjar_net::protocol::{MAX_UP_BYTES, PATH, VERSION, encode};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::timeout,
};
use tokio_tungstenite::{WebSocketStream, accept_async_with_config, tungstenite::Error};

use super::{ServerContext, neighbours::LISTING_PATH, site::Site};
use crate::system::{Duplex, websocket_config};

const MAX_REQUEST_BYTES: usize = 8192;
const MAX_HEADERS: usize = 64;
/// How long a browser has to take one file of the site.
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(120);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) type WebSocket = WebSocketStream<Box<dyn Duplex>>;

pub(super) enum Answer<'a> {
    WebSocket(Box<WebSocket>),
    Http(Box<dyn Duplex>, Response<'a>),
}

pub(super) struct Response<'a> {
    status: &'static str,
    content_type: &'static str,
    body: Cow<'a, [u8]>,
}

impl<'a> Response<'a> {
    fn ok(content_type: &'static str, body: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { status: "200 OK", content_type, body: body.into() }
    }

    fn text(status: &'static str, body: &'static str) -> Self {
        Self { status, content_type: "text/plain", body: body.as_bytes().into() }
    }

    pub(super) async fn send(self, mut stream: Box<dyn Duplex>) {
        let (Self { status, content_type, body }, length) = (&self, self.body.len());
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\
             Connection: close\r\n\r\n"
        );
        let write = async {
            stream.write_all(head.as_bytes()).await?;
            stream.write_all(body).await?;
            stream.shutdown().await
        };
        timeout(DOWNLOAD_LIMIT, write).await.ok();
    }
}

/// Reads the request.
pub(super) async fn answer(
    mut stream: Box<dyn Duplex>,
    shared: &ServerContext,
) -> Result<Answer<'_>, Error> {
    let mut head = Vec::with_capacity(MAX_REQUEST_BYTES);
    let response = loop {
        if head.len() >= MAX_REQUEST_BYTES {
            break Some(Response::text("431 Request Header Fields Too Large", ""));
        }
        if stream.read_buf(&mut head).await? == 0 {
            return Err(Error::ConnectionClosed);
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => break respond(&request, shared),
            Err(_) => break Some(Response::text("400 Bad Request", "")),
        }
    };
    if let Some(response) = response {
        return Ok(Answer::Http(stream, response));
    }
    // tungstenite reads the request again.
    head.shrink_to_fit();
    let (reader, writer) = tokio::io::split(stream);
    let stream: Box<dyn Duplex> =
        Box::new(tokio::io::join(io::Cursor::new(head).chain(reader), writer));
    let socket = accept_async_with_config(stream, Some(websocket_config(MAX_UP_BYTES))).await?;
    Ok(Answer::WebSocket(socket.into()))
}

/// The response, or `None` for a request that gets the WebSocket.
fn respond<'a>(
    request: &httparse::Request<'_, '_>,
    shared: &'a ServerContext,
) -> Option<Response<'a>> {
    let values = |name: &'static str| {
        request
            .headers
            .iter()
            .filter(move |it| it.name.eq_ignore_ascii_case(name))
            .map(|it| it.value)
    };
    let site = shared.site.get().and_then(|files| Site::for_host(files, values("host").next()?));
    // A browser says which page is asking, and lets any page ask any address.
    let is_allowed = |origin: &[u8]| {
        let mut allowed = shared.origins.iter().chain(site.as_ref().map(|site| &site.origin));
        allowed.any(|it| origin.eq_ignore_ascii_case(it.as_bytes()))
    };
    let path = request.path.and_then(|target| target.split('?').next()).unwrap_or_default();
    // What follows the socket's path is for a proxy to pick a server by.
    let is_game =
        path.strip_prefix(PATH).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    let (status, unavailable) = (&shared.status, "503 Service Unavailable");
    Some(match path {
        _ if is_game && !values("origin").all(is_allowed) => Response::text(
            "403 Forbidden",
            "This server does not let that page in: see --allow-origin.\n",
        ),
        _ if is_game && values("upgrade").next().is_some() => return None,
        _ if is_game => {
            Response::text("426 Upgrade Required", "This is a WebSocket: join it from the game.\n")
        }
        "/healthz" | "/readyz" if !status.is_ticking() => {
            Response::text(unavailable, "the tick loop has stopped\n")
        }
        "/readyz" if status.is_draining() => Response::text(unavailable, "draining\n"),
        "/healthz" | "/readyz" => Response::text("200 OK", "ok\n"),
        "/metrics" => Response::ok(OPEN_METRICS, status.metrics().into_bytes()),
        LISTING_PATH if let Some(listing) = status.listing() => {
            Response::ok("application/octet-stream", encode(&(VERSION, listing)))
        }
        _ => match site.as_ref().and_then(|site| site.file(path)) {
            Some((content_type, body)) => Response::ok(content_type, &body[..]),
            None => Response::text("404 Not Found", ""),
        },
    })
}
