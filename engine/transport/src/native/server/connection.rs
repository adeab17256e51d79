//! One player's connection, between its socket and the server's loop.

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
    LinkKind,
    protocol::{Fault, MAX_UP_BYTES},
    server::{PeerId, oversized},
};
use quinn::{ConnectionError, RecvStream, SendStream};
use tokio::{
    sync::{mpsc, oneshot},
    time::sleep,
};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{
    event::{Event, Outlet},
    http::WebSocket,
};
use crate::{KEEP_SEAT, system::quic};

/// WebSocket pings allowed beyond one a second.
const SPARE_PINGS: u64 = 10;
/// How long a dropped client has to read why.
pub(super) const FAREWELL: Duration = Duration::from_secs(1);

/// The socket's end of an [`Outlet`].
struct Queue {
    messages: mpsc::UnboundedReceiver<Vec<u8>>,
    unsent_bytes: Arc<AtomicUsize>,
}

impl Queue {
    async fn next(&mut self) -> Option<Vec<u8>> {
        let message = self.messages.recv().await?;
        self.unsent_bytes.fetch_sub(message.len(), Relaxed);
        Some(message)
    }
}

/// Tells the loop of a connection, and runs its two halves until `read` says how it has ended.
async fn serve<Writing: Future<Output = ()>>(
    (id, events): (PeerId, &mpsc::Sender<Event>),
    datagrams: Option<quinn::Connection>,
    read: impl Future<Output = Event>,
    write: impl FnOnce(Queue) -> Writing,
) {
    let kind = if datagrams.is_some() { LinkKind::Quic } else { LinkKind::WebSocket };
    let (messages, queued) = mpsc::unbounded_channel();
    let (open, dropped) = oneshot::channel();
    let queue = Queue { messages: queued, unsent_bytes: Arc::default() };
    let outlet =
        Outlet { messages, unsent_bytes: queue.unsent_bytes.clone(), datagrams, _open: open };
    if events.send(Event::Opened(id, kind, outlet)).await.is_err() {
        return;
    }
    // Closing a socket with unread bytes resets it, and the client could lose the goodbye.
    let writing = async {
        write(queue).await;
        std::future::pending().await
    };
    let farewell = async {
        dropped.await.ok();
        sleep(FAREWELL).await;
    };
    let ending = tokio::select! {
        ending = read => ending,
        () = writing => Event::Lost(id),
        () = farewell => Event::Lost(id),
    };
    events.send(ending).await.ok();
}

/// Reports a fault, and leaves the connection open for the goodbye.
async fn refuse(id: PeerId, fault: Fault, events: &mpsc::Sender<Event>) -> Event {
    events.send(Event::Faulted(id, fault)).await.ok();
    std::future::pending().await
}

pub(super) async fn over_websocket(socket: WebSocket, id: PeerId, events: &mpsc::Sender<Event>) {
    let (mut sink, mut source) = socket.split();
    let write = |mut queue: Queue| async move {
        while let Some(message) = queue.next().await {
            sink.send(Message::binary(message)).await.ok();
        }
        sink.close().await.ok();
    };
    let read = async {
        let (opened, mut pings) = (Instant::now(), 0);
        let fault = loop {
            match source.next().await {
                Some(Ok(Message::Binary(bytes))) => {
                    events.send(Event::Message(id, bytes.into())).await.ok();
                }
                // A proxy may send these now and then. They do not show that anyone is reading.
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {
                    pings += 1;
                    if pings > SPARE_PINGS + opened.elapsed().as_secs() {
                        break Fault::new("Too many pings were sent too quickly.");
                    }
                }
                Some(Ok(Message::Text(_) | Message::Frame(_))) => {
                    break Fault::new("The server takes only binary messages.");
                }
                Some(Err(Error::Capacity(_))) => break oversized(),
                Some(Ok(Message::Close(why))) => {
                    let keeps_seat = why.is_some_and(|why| u16::from(why.code) == KEEP_SEAT);
                    return if keeps_seat { Event::Lost(id) } else { Event::Left(id) };
                }
                Some(Err(_)) | None => return Event::Lost(id),
            }
        };
        refuse(id, fault, events).await
    };
    serve((id, events), None, read, write).await;
}

pub(super) async fn over_quic(
    connection: quinn::Connection,
    (mut sink, mut source): (SendStream, RecvStream),
    id: PeerId,
    events: &mpsc::Sender<Event>,
) {
    let write = |mut queue: Queue| async move {
        while let Some(message) = queue.next().await {
            quic::write(&mut sink, &message).await.ok();
        }
        sink.finish().ok();
    };
    let read_stream = async {
        loop {
            match quic::read(&mut source, MAX_UP_BYTES).await {
                Ok(message) => drop(events.send(Event::Message(id, message)).await),
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    refuse(id, oversized(), events).await;
                }
                Err(_) => return,
            }
        }
    };
    let read_datagrams = async {
        while let Ok(datagram) = connection.read_datagram().await {
            events.send(Event::Message(id, datagram.into())).await.ok();
        }
    };
    let read = async {
        tokio::select! {
            () = read_stream => {}
            () = read_datagrams => {}
        }
        match connection.close_reason() {
            Some(ConnectionError::ApplicationClosed(why)) if why.error_code == quic::LEAVING => {
                Event::Left(id)
            }
            Some(_) | None => Event::Lost(id),
        }
    };
    serve((id, events), Some(connection.clone()), read, write).await;
}
