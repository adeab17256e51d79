//! One accepted socket: its HTTP request, and then its WebSocket.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use nightjar_net::{
    protocol::{Fault, MAX_UP_BYTES, PATH},
    server::{PeerId, oversized},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, accept_async_with_config,
    tungstenite::{Error, Message},
};

use super::{server::Shared, site::Site, websocket_config};

const MAX_REQUEST_BYTES: usize = 8192;
const MAX_HEADERS: usize = 64;
/// WebSocket pings allowed beyond one a second.
const SPARE_PINGS: u64 = 10;
/// How long a browser has to take one file of the site.
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(120);
/// How long a dropped client has to read why.
pub(crate) const FAREWELL: Duration = Duration::from_secs(1);

/// What connections tell the server's loop.
pub(crate) enum Event {
    Opened(PeerId, Outlet),
    Message(PeerId, Vec<u8>),
    Broke(PeerId, Fault),
    Closed(PeerId),
    /// Not from a connection: the games have taken new files.
    Reloaded,
}

/// The loop's end of a connection. Dropping it closes the connection.
pub(crate) struct Outlet {
    messages: mpsc::UnboundedSender<Vec<u8>>,
    unsent_bytes: Arc<AtomicUsize>,
    _open: oneshot::Sender<()>,
}

impl Outlet {
    /// Queues a message, and returns the bytes that now wait.
    pub(crate) fn send(&self, message: Vec<u8>) -> usize {
        let unsent = self.unsent_bytes.fetch_add(message.len(), Relaxed) + message.len();
        // If the task has ended, its `Closed` is on the way.
        self.messages.send(message).map_or(0, |()| unsent)
    }
}

/// Serves one socket to its end. It holds `unknown` until the socket is a WebSocket.
pub(crate) async fn serve(
    stream: TcpStream,
    id: PeerId,
    (patience, unknown): (Duration, Arc<()>),
    shared: Arc<Shared>,
    events: mpsc::Sender<Event>,
) {
    let Ok(Ok(Some(answer))) = timeout(patience, open(stream, &shared)).await else { return };
    let socket = match answer {
        Answer::WebSocket(socket) => *socket,
        Answer::Http(stream, response) => {
            return drop(timeout(DOWNLOAD_LIMIT, response.send(stream)).await);
        }
    };
    drop(unknown);
    let (messages, queue) = mpsc::unbounded_channel();
    let (open, dropped) = oneshot::channel();
    let unsent_bytes = Arc::<AtomicUsize>::default();
    let outlet = Outlet { messages, unsent_bytes: unsent_bytes.clone(), _open: open };
    if events.send(Event::Opened(id, outlet)).await.is_ok() {
        let farewell = async {
            dropped.await.ok();
            sleep(FAREWELL).await;
        };
        tokio::select! {
            () = converse(socket, id, queue, &unsent_bytes, &events) => {}
            () = farewell => {}
        }
        events.send(Event::Closed(id)).await.ok();
    }
}

type Stream = tokio::io::Join<
    tokio::io::Chain<io::Cursor<Vec<u8>>, tokio::net::tcp::OwnedReadHalf>,
    tokio::net::tcp::OwnedWriteHalf,
>;

enum Answer<'a> {
    WebSocket(Box<WebSocketStream<Stream>>),
    Http(TcpStream, Response<'a>),
}

struct Response<'a> {
    status: &'static str,
    content_type: &'static str,
    body: &'a [u8],
}

impl Response<'_> {
    async fn send(self, mut stream: TcpStream) -> io::Result<()> {
        let (Self { status, content_type, body }, length) = (&self, self.body.len());
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\
             Connection: close\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).await?;
        stream.write_all(body).await
    }
}

/// Reads the request. `None` if the socket ends first.
async fn open(mut stream: TcpStream, shared: &Shared) -> Result<Option<Answer<'_>>, Error> {
    stream.set_nodelay(true)?;
    let mut head = Vec::with_capacity(MAX_REQUEST_BYTES);
    let (status, body) = loop {
        if head.len() >= MAX_REQUEST_BYTES {
            break ("431 Request Header Fields Too Large", "");
        }
        if stream.read_buf(&mut head).await? == 0 {
            return Ok(None);
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(httparse::Status::Partial) => continue,
            Ok(httparse::Status::Complete(_)) => {}
            Err(_) => break ("400 Bad Request", ""),
        }
        let upgrades = request.headers.iter().any(|it| it.name.eq_ignore_ascii_case("upgrade"));
        // A browser says which page is asking, and lets any page ask any address.
        let mut origins =
            request.headers.iter().filter(|it| it.name.eq_ignore_ascii_case("origin"));
        let host = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case("host"));
        let site = shared.site.get().and_then(|files| Site::for_host(files, host?.value));
        let is_allowed = |origin: &[u8]| {
            let mut allowed = shared.origins.iter().chain(site.as_ref().map(|site| &site.origin));
            allowed.any(|it| origin.eq_ignore_ascii_case(it.as_bytes()))
        };
        match request.path.and_then(|target| target.split('?').next()) {
            Some(PATH) if origins.any(|origin| !is_allowed(origin.value)) => {
                break (
                    "403 Forbidden",
                    "This server does not let that page in: see --allow-origin.\n",
                );
            }
            Some(PATH) if upgrades => {
                // tungstenite reads the request again.
                let (reader, writer) = stream.into_split();
                let stream = tokio::io::join(io::Cursor::new(head).chain(reader), writer);
                let config = Some(websocket_config(MAX_UP_BYTES));
                let socket = accept_async_with_config(stream, config).await?;
                return Ok(Some(Answer::WebSocket(socket.into())));
            }
            Some(PATH) => {
                break ("426 Upgrade Required", "This is a WebSocket: join it from the game.\n");
            }
            Some("/healthz") if shared.is_ticking() => break ("200 OK", "ok\n"),
            Some("/healthz") => break ("503 Service Unavailable", "the tick loop has stopped\n"),
            Some(path)
                if let Some((content_type, body)) = site.as_ref().and_then(|it| it.file(path)) =>
            {
                let response = Response { status: "200 OK", content_type, body };
                return Ok(Some(Answer::Http(stream, response)));
            }
            Some(_) | None => break ("404 Not Found", ""),
        }
    };
    let response = Response { status, content_type: "text/plain", body: body.as_bytes() };
    Ok(Some(Answer::Http(stream, response)))
}

async fn converse(
    socket: WebSocketStream<Stream>,
    id: PeerId,
    mut queue: mpsc::UnboundedReceiver<Vec<u8>>,
    unsent_bytes: &AtomicUsize,
    events: &mpsc::Sender<Event>,
) {
    let (mut sink, mut source) = socket.split();
    let write = async {
        while let Some(message) = queue.recv().await {
            let length = message.len();
            sink.send(Message::binary(message)).await?;
            unsent_bytes.fetch_sub(length, Relaxed);
        }
        sink.close().await?;
        // Closing a socket with unread bytes resets it, and the client could lose the goodbye.
        std::future::pending::<Result<(), Error>>().await
    };
    let read = async {
        let (opened, mut pings) = (Instant::now(), 0);
        while let Some(message) = source.next().await {
            let fault = match message {
                Ok(Message::Binary(bytes)) => {
                    events.send(Event::Message(id, bytes.into())).await.ok();
                    continue;
                }
                // A proxy may send these now and then. They do not show that anyone is reading.
                Ok(Message::Ping(_) | Message::Pong(_)) => {
                    pings += 1;
                    if pings <= SPARE_PINGS + opened.elapsed().as_secs() {
                        continue;
                    }
                    Fault::new("Too many pings were sent too quickly.")
                }
                Ok(Message::Text(_) | Message::Frame(_)) => {
                    Fault::new("The server takes only binary messages.")
                }
                Err(Error::Capacity(_)) => oversized(),
                Ok(Message::Close(_)) | Err(_) => return,
            };
            events.send(Event::Broke(id, fault)).await.ok();
            return std::future::pending().await;
        }
    };
    tokio::select! {
        _ = write => {}
        () = read => {}
    }
}
