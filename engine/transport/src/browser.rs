//! A browser's WebSocket, through the page's `socket.js`.

use std::{net::SocketAddr, time::Duration};

use nightjar_net::{
    Arrival, Connection, RunningServer,
    protocol::{Fault, MAX_DOWN_BYTES, ToClient, ToServer, encode},
    server::Server,
};

use crate::CONNECT_LIMIT;

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./socket.js")]
    extern "C" {
        pub(super) type Socket;
        #[wasm_bindgen(constructor)]
        pub(super) fn new(
            url: &str,
            connect_limit_s: f64,
            max_message_bytes: usize,
            heartbeat: Vec<u8>,
            answer: Vec<u8>,
        ) -> Socket;
        #[wasm_bindgen(method, js_name = nowMs)]
        pub(super) fn now_ms(this: &Socket) -> f64;
        #[wasm_bindgen(method)]
        pub(super) fn send(this: &Socket, message: Vec<u8>);
        #[wasm_bindgen(method)]
        pub(super) fn receive(this: &Socket) -> Option<Message>;
        #[wasm_bindgen(method, js_name = takeEnding)]
        pub(super) fn take_ending(this: &Socket) -> Option<String>;
        #[wasm_bindgen(method)]
        pub(super) fn close(this: &Socket);

        pub(super) type Message;
        #[wasm_bindgen(method, getter, js_name = atMs)]
        pub(super) fn at_ms(this: &Message) -> f64;
        #[wasm_bindgen(method, getter)]
        pub(super) fn bytes(this: &Message) -> Vec<u8>;
    }
}

pub(crate) fn listen(_: Server, _: SocketAddr) -> Result<Box<dyn RunningServer>, Fault> {
    Err(Fault::new("cannot run in a web page"))
}

/// A connection to a server. No call waits, and dropping it closes it.
pub struct Socket(page::Socket);

impl Socket {
    /// Starts connecting to `url`, whose server must allow the page's origin.
    pub fn connect(url: &str) -> Self {
        let (heartbeat, answer) = (encode(&ToClient::Heartbeat), encode(&ToServer::Heartbeat));
        Self(page::Socket::new(url, CONNECT_LIMIT.as_secs_f64(), MAX_DOWN_BYTES, heartbeat, answer))
    }
}

fn from_ms(ms: f64) -> Duration {
    Duration::from_secs_f64(ms / 1e3)
}

impl Connection for Socket {
    fn now(&self) -> Duration {
        from_ms(self.0.now_ms())
    }

    fn send(&self, message: Vec<u8>) {
        self.0.send(message);
    }

    fn receive(&mut self) -> Option<Arrival> {
        match self.0.receive() {
            Some(message) => Some(Ok((from_ms(message.at_ms()), message.bytes()))),
            None => self.0.take_ending().map(|reason| Err(Fault(reason))),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.close();
    }
}
