//! The loop that owns the [`Server`]: it runs the ticks, and takes what the connections have read.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use nightjar_core::Files;
use nightjar_net::{
    Ticker,
    channel::Carrier,
    server::{Loader, PeerId, Server, Wire},
};
use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, sleep_until, timeout},
};

use super::{
    ServerContext,
    accept::{self, Sockets},
    connection::FAREWELL,
    event::{Event, Outlet},
    handle::Stop,
    neighbours,
    status::{MAX_STANDSTILL, Status},
};

/// Messages waiting for the loop. Beyond these, sockets are not read.
const INBOX: usize = 2048;
/// How often the listing for other servers is made anew, each second.
const LISTING_RATE: u32 = 4;

/// One server of several drains for at least this long, while players are still being routed to it.
const MIN_SHARED_DRAIN: Duration = Duration::from_secs(5);

struct Outlets<'a>(BTreeMap<PeerId, Outlet>, &'a Status);

impl Wire for Outlets<'_> {
    fn send(&mut self, peer: PeerId, carrier: Carrier, message: Vec<u8>) -> usize {
        self.1.sent_bytes.inc_by(message.len() as u64);
        self.0.get(&peer).map_or(0, |outlet| outlet.send(carrier, message))
    }

    fn close(&mut self, peer: PeerId) {
        self.0.remove(&peer);
    }
}

pub(super) async fn run(
    mut server: Server,
    sockets: Sockets,
    shared: Arc<ServerContext>,
    (files, mut stop): (watch::Receiver<Files>, watch::Receiver<Stop>),
) {
    let (events, mut inbox) = mpsc::channel(INBOX);
    let mut helpers = JoinSet::new();
    helpers.spawn(reload(server.loader(), files, events.clone()));
    helpers.spawn(neighbours::poll_listings(shared.options.clone(), events.clone()));
    helpers.spawn(accept::accept(sockets, server.limits().connections, shared.clone(), events));
    let mut outlets = Outlets(BTreeMap::new(), &shared.status);
    let (epoch, mut listings) = (Instant::now(), Ticker::default());
    let (mut due, mut stopping) = (Duration::ZERO, None);
    let mut alarm = std::pin::pin!(sleep(due));
    let least_drain =
        if shared.options.peers.is_empty() { Duration::ZERO } else { MIN_SHARED_DRAIN };
    let goes_on = |(since, limit): (Instant, Duration), rooms: usize| {
        since.elapsed() < if rooms > 0 { limit } else { limit.min(least_drain) }
    };
    while stopping.is_none_or(|stopping| goes_on(stopping, server.rooms())) {
        let event = tokio::select! {
            biased;
            changed = stop.changed() => {
                let drain = changed.map_or(Duration::ZERO, |()| stop.borrow().drain);
                stopping = Some((Instant::now(), drain));
                if !drain.is_zero() {
                    tracing::info!("stopping once the matches have ended, or in {} s", drain.as_secs());
                    server.drain();
                }
                continue;
            }
            () = &mut alarm => None,
            Some(event) = inbox.recv() => Some(event),
        };
        let now = epoch.elapsed();
        if now > due + MAX_STANDSTILL {
            server.resume_after(now - due);
            due = now;
        }
        if let Some(event) = event {
            handle(event, &mut server, &mut outlets, now);
            server.flush(&mut outlets);
        } else {
            // When ticks follow with no pause between them, this is the only time that inputs are read.
            for event in std::iter::from_fn(|| inbox.try_recv().ok()).take(INBOX) {
                handle(event, &mut server, &mut outlets, now);
            }
            let ticked = server.advance(now);
            shared.status.record(&server, ticked.then(|| epoch.elapsed().saturating_sub(due)));
            if listings.due(now, LISTING_RATE, 1) > 0 {
                shared.status.publish(server.listing());
            }
            due = server.next_due(now);
            alarm.set(sleep_until((epoch + due).into()));
            server.flush(&mut outlets);
            tokio::task::yield_now().await;
        }
    }
    helpers.abort_all();
    let reason = stop.borrow().reason.clone();
    server.shut_down(&reason);
    server.flush(&mut outlets);
    // The inbox ends when the last connection has.
    timeout(FAREWELL, async { while inbox.recv().await.is_some() {} }).await.ok();
}

fn handle(event: Event, server: &mut Server, outlets: &mut Outlets<'_>, now: Duration) {
    match event {
        Event::Opened(id, kind, outlet) => {
            outlets.0.insert(id, outlet);
            server.connect(id, kind, now);
        }
        Event::Message(id, message) => {
            outlets.1.received_bytes.inc_by(message.len() as u64);
            server.receive(id, &message, now);
        }
        Event::Faulted(id, fault) => server.dismiss(id, &fault.0),
        Event::Left(id) => {
            outlets.close(id);
            server.disconnect(id);
        }
        Event::Lost(id) => {
            outlets.close(id);
            server.lose(id);
        }
        Event::Reloaded => server.offers_changed(),
        Event::Listings(listings) => server.set_listings(listings),
    }
}

/// Reads each new version of the project on another thread, since a large map takes several ticks.
async fn reload(loader: Loader, mut files: watch::Receiver<Files>, events: mpsc::Sender<Event>) {
    while files.changed().await.is_ok() {
        let (loader, files) = (loader.clone(), files.borrow_and_update().clone());
        if tokio::task::spawn_blocking(move || loader(&files)).await.is_ok() {
            events.send(Event::Reloaded).await.ok();
        }
    }
}
