//! The shipped site, in Debian's nginx.

use std::{
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use nightjar_net::Phase;
use nightjar_testkit::{Scratch, wait_until};

use crate::programs::{Guest, Process, play_until, serve, three_play_and_see_the_map_change};

const SITE: &str = include_str!("../../deploy/nginx.conf");
/// In place of the site's hour.
const TIMEOUT_S: u64 = 3;
const TRUSTED_FOLDER: &str = "NIGHTJAR_TEST_CERTIFICATE";

fn make_certificate(folder: &Path) {
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 \
        -keyout privkey.pem -out fullchain.pem -subj /CN=nightjar-test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let made =
        Command::new("openssl").args(request.split_whitespace()).current_dir(folder).output();
    assert!(made.expect("scripts/test installs openssl").status.success());
}

/// Starts nginx in `folder`, in front of the server at `upstream`, and returns it with its URL.
fn proxy(folder: &Path, upstream: &str) -> (Process, String) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let changes = [
        ("listen 443", format!("listen {address}")),
        ("listen [::]:443 ssl;", String::new()),
        ("/etc/letsencrypt/live/example.org/", String::new()),
        ("127.0.0.1:4000", upstream.to_owned()),
        ("timeout 1h", format!("timeout {TIMEOUT_S}s")),
    ];
    let site = changes.iter().fold(SITE.to_owned(), |site, (from, to)| {
        assert!(site.contains(from), "the site has no {from:?}");
        site.replace(from, to)
    });
    let kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = kinds.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}";
    let whole = format!("{main} http {{ access_log off; {temporary}\n{site} }}");
    std::fs::write(folder.join("nginx.conf"), whole).unwrap();

    let mut command = Command::new("/usr/sbin/nginx");
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder);
    let mut nginx = Process::start(&mut command, folder.join("nginx.log"));
    wait_until("nginx", || {
        assert!(nginx.ended().is_none(), "{}", nginx.log());
        TcpStream::connect(address).is_ok()
    });
    (nginx, format!("wss://{address}/fps"))
}

#[test]
fn three_play_through_tls_and_an_idle_client_outlasts_three_timeouts() {
    // A process cannot safely change its own environment, so the test runs again in a child that
    // trusts the certificate as a player's program would.
    let Some(folder) = std::env::var_os(TRUSTED_FOLDER) else {
        let folder = tempfile::tempdir().unwrap();
        make_certificate(folder.path());
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["--exact", std::thread::current().name().unwrap()]);
        again.env("SSL_CERT_FILE", folder.path().join("fullchain.pem")).env_remove("SSL_CERT_DIR");
        let output = again.env(TRUSTED_FOLDER, folder.path()).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        return assert!(printed.contains("1 passed"), "{printed}");
    };
    let project = Scratch::shipped();
    let (server, upstream) = serve(&project.root(), project.home(), &[]);
    let (_nginx, url) = proxy(Path::new(&folder), &upstream);
    let (mut idle, since) = ([Guest::new(&url, "idle")], Instant::now());
    play_until(&mut idle, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    three_play_and_see_the_map_change(&url, &project, &server);

    make_certificate(project.home());
    let (_impostor, untrusted_url) = proxy(project.home(), &upstream);
    assert!(Guest::new(&untrusted_url, "wary").bad_news().contains("certificate"));

    let has_waited = |_: &Guest| since.elapsed() > Duration::from_secs(3 * TIMEOUT_S + 1);
    play_until(&mut idle, "three timeouts", has_waited);
    assert!(matches!(idle[0].client.phase(), Phase::Lobby));
    play_until(&mut idle, "the room to be dropped", |guest| guest.client.lobby().rooms.is_empty());
}

#[test]
fn one_address_can_join_only_so_often() {
    let folder = tempfile::tempdir().unwrap();
    make_certificate(folder.path());
    let (_server, upstream) = serve(folder.path(), folder.path(), &[]);
    let (_nginx, url) = proxy(folder.path(), &upstream);
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--noproxy", "*", "--write-out", "\n%{http_code}\n", "--cacert"])
        .arg(folder.path().join("fullchain.pem"));
    let output = curl
        .arg(format!("{}?[1-60]", url.replace("wss", "https")))
        .output()
        .expect("scripts/test installs curl");
    let output = String::from_utf8(output.stdout).unwrap();
    let statuses: Vec<_> = output.lines().filter(|line| line.len() == 3).collect();
    assert!(
        statuses[..32].iter().all(|it| *it == "426") && statuses.contains(&"429"),
        "{statuses:?}"
    );
}

#[test]
fn the_renewal_hook_has_nginx_read_its_certificate_again() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/bin/echo", folder.path().join("nginx")).unwrap();
    let hook = Command::new("deploy/reload-nginx").env("PATH", folder.path()).output().unwrap();
    assert_eq!(hook.stdout, b"-s reload\n");
}

#[test]
fn compose_bounds_the_log() {
    let compose = include_str!("../../deploy/compose.yaml");
    assert!(
        ["driver: json-file", "max-size:", "max-file:"].iter().all(|line| compose.contains(line))
    );
}
