//! An HTTP request to another of our servers.

use std::{io, net::SocketAddr, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use crate::system::Duplex;

/// How long a name or a server has to answer.
const PATIENCE: Duration = Duration::from_secs(2);
/// More than the listing of a full server.
const MAX_RESPONSE_BYTES: u64 = 4 * 1024 * 1024;

/// Asks the server at `address` whether its loop is running.
pub fn probe(address: SocketAddr) -> io::Result<()> {
    let ask = async { get(TcpStream::connect(address).await?, "/healthz").await };
    crate::system::runtime()?.block_on(in_time(ask)).map(drop)
}

pub(super) async fn in_time<T>(work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

/// The body at `path` of one of our own servers, which closes the connection after it.
pub(super) async fn get(mut stream: impl Duplex, path: &str) -> io::Result<Vec<u8>> {
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
    stream.flush().await?;
    let mut bytes = Vec::new();
    stream.take(MAX_RESPONSE_BYTES).read_to_end(&mut bytes).await?;
    let mut headers = [httparse::EMPTY_HEADER; 8];
    let mut response = httparse::Response::new(&mut headers);
    match (response.parse(&bytes), response.code) {
        (Ok(httparse::Status::Complete(head)), Some(200)) => Ok(bytes[head..].to_vec()),
        (_, Some(code)) => Err(io::Error::other(format!("it answered {code}"))),
        (_, None) => Err(io::Error::other("it gave no answer")),
    }
}
