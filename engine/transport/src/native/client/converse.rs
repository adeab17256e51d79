//! Carrying messages over a connection that has been made.

use std::{
    fmt::Display,
    io,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use nightjar_net::{
    Arrival,
    channel::Carrier,
    protocol::{Fault, MAX_DOWN_BYTES, ToClient, ToServer, encode},
};
use tokio::sync::{Notify, mpsc};
use tokio_tungstenite::tungstenite::Message;

use super::dial::{Link, WebSocket, describe};
use crate::system::quic;

/// The program's side of a connection. The end of `queue` is the player leaving.
pub(super) struct Ends<'a> {
    pub(super) epoch: Instant,
    pub(super) queue: mpsc::UnboundedReceiver<(Carrier, Vec<u8>)>,
    pub(super) arrivals: &'a mpsc::Sender<Arrival>,
}

/// Passes on what comes.
struct Reader<'a> {
    epoch: Instant,
    arrivals: &'a mpsc::Sender<Arrival>,
    heartbeat: Vec<u8>,
    /// Heartbeats are answered here too, so that a program busy with a long frame keeps its seat.
    owes_answer: &'a Notify,
}

impl Reader<'_> {
    async fn take(&self, message: Vec<u8>) {
        if message == self.heartbeat {
            self.owes_answer.notify_one();
        }
        self.arrivals.send(Ok((self.epoch.elapsed(), message))).await.ok();
    }
}

/// Gives what is to go.
struct Writer<'a> {
    queue: mpsc::UnboundedReceiver<(Carrier, Vec<u8>)>,
    owes_answer: &'a Notify,
}

impl Writer<'_> {
    async fn next(&mut self) -> Option<(Carrier, Vec<u8>)> {
        tokio::select! {
            biased;
            () = self.owes_answer.notified() => Some((Carrier::Stream, encode(&ToServer::Heartbeat))),
            message = self.queue.recv() => message,
        }
    }
}

pub(super) async fn converse(
    link: Link,
    Ends { epoch, queue, arrivals }: Ends<'_>,
) -> Result<(), Fault> {
    let owes_answer = &Notify::new();
    let reader = Reader { epoch, arrivals, heartbeat: encode(&ToClient::Heartbeat), owes_answer };
    let writer = Writer { queue, owes_answer };
    match link {
        Link::WebSocket(socket) => over_websocket(*socket, reader, writer).await,
        Link::Quic(connection) => over_quic(connection, reader, writer).await,
    }
}

fn lost(cause: impl Display) -> Fault {
    Fault(format!("The connection was lost: {cause}"))
}

async fn over_websocket(
    socket: WebSocket,
    reader: Reader<'_>,
    mut writer: Writer<'_>,
) -> Result<(), Fault> {
    let (mut sink, mut source) = socket.split();
    let read = async {
        while let Some(message) = source.next().await {
            match message.map_err(|error| lost(describe(error)))? {
                Message::Binary(bytes) => reader.take(bytes.into()).await,
                Message::Close(_) => break,
                Message::Ping(_) | Message::Pong(_) | Message::Text(_) | Message::Frame(_) => {}
            }
        }
        Ok(())
    };
    let write = async {
        // A failed write is left for the reader to report: a goodbye may come before it, and says more.
        while let Some((_, message)) = writer.next().await {
            sink.send(Message::binary(message)).await.ok();
        }
        sink.close().await.ok();
    };
    tokio::select! {
        ended = read => ended,
        () = write => Ok(()),
    }
}

async fn over_quic(
    connection: quinn::Connection,
    reader: Reader<'_>,
    mut writer: Writer<'_>,
) -> Result<(), Fault> {
    /// Time for quinn's own task to send the packet that closes a connection.
    const CLOSING: Duration = Duration::from_millis(2);
    let (mut sink, mut source) = connection.open_bi().await.map_err(lost)?;
    let read = async {
        loop {
            match quic::read(&mut source, MAX_DOWN_BYTES).await {
                Ok(message) => reader.take(message).await,
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
                Err(error) => {
                    return Err(connection.close_reason().map_or_else(|| lost(error), lost));
                }
            }
        }
    };
    let read_datagrams = async {
        while let Ok(datagram) = connection.read_datagram().await {
            reader.take(datagram.into()).await;
        }
        std::future::pending().await
    };
    let write = async {
        while let Some((carrier, message)) = writer.next().await {
            match carrier {
                Carrier::Stream => drop(quic::write(&mut sink, &message).await),
                Carrier::Datagram => drop(connection.send_datagram(message.into())),
            }
        }
        connection.close(quic::LEAVING, b"");
    };
    tokio::select! {
        biased;
        () = write => {}
        ended = read => return ended,
        () = read_datagrams => {}
    }
    tokio::time::sleep(CLOSING).await;
    Ok(())
}
