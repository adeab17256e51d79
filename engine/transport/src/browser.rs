//! A browser's WebSocket, through the page's `socket.js`.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use nightjar_net::{
    Arrival, Connection, Dial, LinkInfo, LinkKind, LocalSearch, RunningServer,
    channel::Carrier,
    protocol::{Fault, MAX_DOWN_BYTES, ToClient, ToServer, encode},
    server::Server,
};

use crate::{Address, CONNECT_LIMIT, KEEP_SEAT};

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
            keep_seat_code: u16,
        ) -> Socket;
        #[wasm_bindgen(js_name = nowMs)]
        pub(super) fn now_ms() -> f64;
        #[wasm_bindgen(method, js_name = isOpen)]
        pub(super) fn is_open(this: &Socket) -> bool;
        #[wasm_bindgen(method, js_name = breakOff)]
        pub(super) fn break_off(this: &Socket);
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

pub(crate) fn search(_: &str, _: IpAddr) -> Option<Box<dyn LocalSearch>> {
    None
}

/// A connection to a server. No call waits, and dropping it closes it.
pub struct Socket {
    first: Result<Address, Fault>,
    open: Option<page::Socket>,
    refusal: Option<Fault>,
}

impl Socket {
    /// Starts connecting to `address`, whose server must allow the page's origin.
    pub fn connect(address: &str) -> Self {
        let mut socket = Self { first: address.parse(), open: None, refusal: None };
        socket.redial(&Dial::First);
        socket
    }
}

fn open(address: &Address) -> Result<page::Socket, Fault> {
    if address.key.is_some() && !address.is_wss {
        return Err(Fault::new(
            "A browser cannot check an invite's key. Ask the host to press Let phones join, and open that page.",
        ));
    }
    let (heartbeat, answer) = (encode(&ToClient::Heartbeat), encode(&ToServer::Heartbeat));
    let (url, limit_s) = (address.url(), CONNECT_LIMIT.as_secs_f64());
    Ok(page::Socket::new(&url, limit_s, MAX_DOWN_BYTES, heartbeat, answer, KEEP_SEAT))
}

fn from_ms(ms: f64) -> Duration {
    Duration::from_secs_f64(ms / 1e3)
}

impl Connection for Socket {
    fn now(&self) -> Duration {
        from_ms(page::now_ms())
    }

    fn send(&self, _: Carrier, message: Vec<u8>) {
        if let Some(socket) = &self.open {
            socket.send(message);
        }
    }

    fn receive(&mut self) -> Option<Arrival> {
        let Some(socket) = &self.open else { return self.refusal.take().map(Err) };
        match socket.receive() {
            Some(message) => Some(Ok((from_ms(message.at_ms()), message.bytes()))),
            None => socket.take_ending().map(|reason| Err(Fault(reason))),
        }
    }

    fn info(&self) -> Option<LinkInfo> {
        let is_verified = self.first.as_ref().is_ok_and(Address::is_checked);
        let is_open = self.open.as_ref().is_some_and(page::Socket::is_open);
        is_open.then_some(LinkInfo { kind: LinkKind::WebSocket, is_verified })
    }

    fn redial(&mut self, server: &Dial) {
        if let Some(old) = self.open.take() {
            old.break_off();
        }
        match self.first.clone().and_then(|first| open(&first.following(server)?)) {
            Ok(open) => self.open = Some(open),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.open {
            socket.close();
        }
    }
}
