//! A client's WebSocket, on a thread of its own.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use nightjar_net::{
    Arrival, Connection,
    protocol::{Fault, MAX_DOWN_BYTES, ToClient, ToServer, encode},
};
use tokio::{sync::mpsc, time::timeout};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Error, Message},
};

use super::websocket_config;
use crate::{CONNECT_LIMIT, server_url};

/// Messages waiting for the program: about a minute's. Beyond these, the socket is not read.
const INBOX: usize = 1024;

/// A connection to a server. No call waits, and dropping it closes it.
pub struct Socket {
    epoch: Instant,
    outbox: mpsc::UnboundedSender<Vec<u8>>,
    inbox: mpsc::Receiver<Arrival>,
}

impl Socket {
    /// Starts connecting to `address`, as [`server_url`] reads it. A `wss://` server's certificate
    /// must be one that the system trusts, or that `SSL_CERT_FILE` names.
    pub fn connect(address: &str) -> Self {
        let epoch = Instant::now();
        let (outbox, queue) = mpsc::unbounded_channel();
        let (arrivals, inbox) = mpsc::channel(INBOX);
        let url = server_url(address);
        std::thread::spawn(move || {
            let runtime = super::runtime().map_err(|error| Fault(error.to_string()));
            let ended =
                url.and_then(|url| runtime?.block_on(converse(&url, epoch, queue, &arrivals)));
            let fault =
                ended.err().unwrap_or_else(|| Fault::new("The server closed the connection."));
            arrivals.blocking_send(Err(fault)).ok();
        });
        Self { epoch, outbox, inbox }
    }
}

impl Connection for Socket {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn send(&self, message: Vec<u8>) {
        self.outbox.send(message).ok();
    }

    fn receive(&mut self) -> Option<Arrival> {
        self.inbox.try_recv().ok()
    }
}

async fn converse(
    url: &str,
    epoch: Instant,
    mut queue: mpsc::UnboundedReceiver<Vec<u8>>,
    arrivals: &mpsc::Sender<Arrival>,
) -> Result<(), Fault> {
    let connecting = connect_async_with_config(url, Some(websocket_config(MAX_DOWN_BYTES)), true);
    let unreachable = |reason: String| Fault(format!("Could not connect to {url}: {reason}"));
    let (mut socket, _) = timeout(CONNECT_LIMIT, connecting)
        .await
        .map_err(|_| unreachable(format!("no answer in {} seconds", CONNECT_LIMIT.as_secs())))?
        .map_err(|error| unreachable(describe(error)))?;
    let lost = |error| Fault(format!("The connection was lost: {}", describe(error)));
    let heartbeat = encode(&ToClient::Heartbeat);
    loop {
        tokio::select! {
            // Reading comes first: a goodbye says more than the failed write that follows it.
            biased;
            message = socket.next() => match message.transpose().map_err(lost)? {
                Some(Message::Binary(bytes)) => {
                    let is_heartbeat = bytes == heartbeat;
                    arrivals.send(Ok((epoch.elapsed(), bytes.into()))).await.ok();
                    // Answered here too, so that a program busy with a long frame keeps its seat.
                    if is_heartbeat {
                        socket.send(Message::binary(encode(&ToServer::Heartbeat))).await.map_err(lost)?;
                    }
                }
                Some(Message::Close(_)) | None => break,
                Some(Message::Ping(_) | Message::Pong(_) | Message::Text(_) | Message::Frame(_)) => {}
            },
            message = queue.recv() => match message {
                Some(message) => socket.send(Message::binary(message)).await.map_err(lost)?,
                None => break,
            },
        }
    }
    socket.close(None).await.ok();
    Ok(())
}

fn describe(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered {} instead", response.status()),
        other => other.to_string(),
    }
}
