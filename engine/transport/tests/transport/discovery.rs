//! Multicast DNS, in a network namespace so that nothing reaches a real network.

use std::{net::Ipv4Addr, process::Command};

use nightjar_net::{LocalServer, RunningServer, server::Limits};
use nightjar_testkit::wait_until;
use nightjar_transport::{SOCKETS, ServerThread};

use crate::sockets::server;

const IS_INSIDE: &str = "NIGHTJAR_TEST_NAMESPACE";
const SET_UP: &str = "ip link set lo up && ip link add near type veth peer name far \
    && ip address add 192.0.2.7/24 dev near && ip link set near up && ip link set far up && exec \"$@\"";

#[test]
fn a_search_lists_the_servers_of_its_game_until_they_stop() {
    if std::env::var_os(IS_INSIDE).is_none() {
        let mut again = Command::new("unshare");
        again.args(["--net", "--map-root-user", "sh", "-c", SET_UP, "sh"]);
        again.arg(std::env::current_exe().unwrap());
        again.args(["--exact", std::thread::current().name().unwrap()]);
        let output =
            again.env(IS_INSIDE, "1").output().expect("scripts/test installs unshare and ip");
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let [mut open, mut private] = [Ipv4Addr::UNSPECIFIED, Ipv4Addr::LOCALHOST]
        .map(|ip| ServerThread::start(server(Limits::default()), (ip, 0).into()).unwrap());
    private.announce("Nobody");
    open.announce("Ada 지수");
    let [mut ours, mut other] = ["tally", "chess"]
        .map(|game| (SOCKETS.search)(game, Ipv4Addr::UNSPECIFIED.into()).unwrap());
    wait_until("the announcement", || !ours.servers().is_empty());
    let address = ([192, 0, 2, 7], open.address().port()).into();
    assert_eq!(ours.servers(), [LocalServer { name: "Ada 지수".into(), address }]);
    assert_eq!(other.servers(), []);
    drop(open);
    wait_until("the server to go", || ours.servers().is_empty());
}
