//! Asking the servers that share a lobby for their rooms.

use std::{collections::BTreeSet, io, net::SocketAddr, time::Duration};

use futures_util::future::join_all;
use nightjar_net::{
    protocol::{VERSION, decode},
    server::Listing,
};
use tokio::{
    net::{TcpStream, lookup_host},
    sync::mpsc,
    time::sleep,
};

use super::{
    ServerOptions,
    ask::{get, in_time},
    event::Event,
};
use crate::{Fingerprint, system::tls::KeyCheck};

pub(super) const LISTING_PATH: &str = "/rooms";
const ASK_EVERY: Duration = Duration::from_secs(1);

/// Gives the loop the listings of the servers that `options` names, for as long as it runs.
pub(super) async fn poll_listings(options: ServerOptions, events: mpsc::Sender<Event>) {
    let (key, mut complaints) = (options.key.fingerprint(), BTreeSet::new());
    if options.peers.is_empty() {
        return;
    }
    loop {
        let answers = join_all(options.peers.iter().map(|name| listings_at(name, key))).await;
        let (mut listings, earlier) = (Vec::new(), std::mem::take(&mut complaints));
        for answer in answers.into_iter().flatten() {
            match answer {
                Ok(listing) => listings.push(listing),
                Err(complaint) => drop(complaints.insert(complaint)),
            }
        }
        complaints.difference(&earlier).for_each(|it| tracing::warn!("the lobby leaves out {it}"));
        events.send(Event::Listings(listings)).await.ok();
        sleep(ASK_EVERY).await;
    }
}

/// For each server that `name` stands for, its listing, or its address and why it has given none.
async fn listings_at(name: &str, key: Fingerprint) -> Vec<Result<Listing, String>> {
    let ask =
        async |place| in_time(listing(place, key)).await.map_err(|why| format!("{place}: {why}"));
    match in_time(lookup_host(name)).await {
        Ok(places) => join_all(places.map(ask)).await,
        Err(why) => vec![Err(format!("{name}: {why}"))],
    }
}

async fn listing(place: SocketAddr, key: Fingerprint) -> io::Result<Listing> {
    let check = KeyCheck::new(Some(key));
    let stream = check.secure(TcpStream::connect(place).await?).await;
    if check.has_failed() {
        return Err(io::Error::other("it has another key"));
    }
    match decode::<(u32, Listing)>(&get(stream?, LISTING_PATH).await?) {
        Ok((VERSION, listing)) => Ok(listing),
        Ok(_) | Err(_) => Err(io::Error::other("it speaks another version of the protocol")),
    }
}
