//! What both ends of a QUIC connection share: its settings, and messages on its one stream.

use std::{io, sync::Arc, time::Duration};

use nightjar_net::protocol::MAX_SILENCE;
use quinn::{
    ClientConfig, RecvStream, SendStream, ServerConfig, TransportConfig, VarInt,
    crypto::rustls::{QuicClientConfig, QuicServerConfig},
};
use tokio::io::AsyncReadExt;

use super::{
    ServerKey,
    congestion::FlooredCubic,
    tls::{self, KeyCheck},
};

/// The code with which a player closes a connection and gives up their seat. quinn closes one that is
/// merely dropped with 0.
pub(super) const LEAVING: VarInt = VarInt::from_u32(1);

const HAS_SUITE: &str = "ring has QUIC's first cipher suite";

fn transport(streams: u32) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0u32.into())
        .max_idle_timeout(MAX_SILENCE.try_into().ok())
        // A lost first packet is sent again after three times this.
        .initial_rtt(Duration::from_millis(100))
        .congestion_controller_factory(FlooredCubic::factory())
        // Every path carries 1,200 bytes, and a game's packets are smaller still.
        .mtu_discovery_config(None)
        .stream_receive_window((256 * 1024u32).into())
        .datagram_receive_buffer_size(Some(64 * 1024))
        // The oldest are dropped beyond this, which is right for what a newer one supersedes.
        .datagram_send_buffer_size(4 * 1024);
    Arc::new(config)
}

pub(super) fn server_config(key: &ServerKey) -> ServerConfig {
    let tls = QuicServerConfig::try_from(tls::server_config(key)).expect(HAS_SUITE);
    let mut config = ServerConfig::with_crypto(Arc::new(tls));
    config.transport_config(transport(1)).max_incoming(1024).incoming_buffer_size(16 * 1024);
    config
}

pub(super) fn client_config(check: &Arc<KeyCheck>) -> ClientConfig {
    let tls = QuicClientConfig::try_from(check.client_config()).expect(HAS_SUITE);
    let mut config = ClientConfig::new(Arc::new(tls));
    config.transport_config(transport(0));
    config
}

/// Writes a message after its length.
pub(super) async fn write(stream: &mut SendStream, message: &[u8]) -> io::Result<()> {
    let framed = [&(message.len() as u32).to_be_bytes(), message].concat();
    Ok(stream.write_all(&framed).await?)
}

/// Reads what [`write`] wrote. One past `most_bytes` is an error of the kind `FileTooLarge`.
pub(super) async fn read(stream: &mut RecvStream, most_bytes: usize) -> io::Result<Vec<u8>> {
    let length = stream.read_u32().await? as usize;
    if length > most_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut message = vec![0; length];
    AsyncReadExt::read_exact(stream, &mut message).await?;
    Ok(message)
}
