//! The server under load, in a process of its own so that its processor time and memory are its own.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    net::{Ipv4Addr, SocketAddr},
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use anyhow::Context;
use cpu_time::ProcessTime;
use nightjar_net::server::Server;
use nightjar_transport::ServerThread;
use serde::{Deserialize, Serialize};

/// The flag that makes `bench load` this process.
pub(super) const FLAG: &str = "be-the-server";

/// How the server stands.
#[derive(Serialize, Deserialize)]
pub(super) struct Reading {
    pub(super) address: SocketAddr,
    pub(super) processor_time: Duration,
    pub(super) resident_mb: f64,
    pub(super) rooms: usize,
    pub(super) players: usize,
    pub(super) rejoins: u64,
    /// The latest ticks, the newest last.
    pub(super) ticks: Vec<Duration>,
    pub(super) tick_count: usize,
}

/// Serves, and answers each line of input with a [`Reading`], until the input ends.
pub(super) fn serve(server: Server) -> anyhow::Result<()> {
    let host = ServerThread::start(server, (Ipv4Addr::LOCALHOST, 0).into())?;
    for _ in std::io::stdin().lines().map_while(Result::ok) {
        let stats = host.stats();
        let reading = Reading {
            address: host.address(),
            processor_time: ProcessTime::try_now()?.as_duration(),
            resident_mb: crate::bench::resident_mb().unwrap_or_default(),
            rooms: stats.rooms,
            players: stats.seated,
            rejoins: stats.rejoins,
            tick_count: stats.tick_count,
            ticks: stats.ticks.into(),
        };
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&reading)?)?;
    }
    Ok(())
}

/// The process that runs [`serve`].
pub(super) struct ServerProcess {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl ServerProcess {
    /// Starts this program again, with the arguments that it has.
    pub(super) fn start() -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(std::env::args_os().skip(1)).arg(format!("--{FLAG}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers =
            BufReader::new(child.stdout.take().context("the server has no output")?).lines();
        Ok(Self { child, answers })
    }

    pub(super) fn read(&mut self) -> anyhow::Result<Reading> {
        writeln!(self.child.stdin.as_mut().context("the server has no input")?)?;
        Ok(serde_json::from_str(&self.answers.next().context("the server has stopped")??)?)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
