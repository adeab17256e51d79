//! Recording what the sound server's default sink plays, through `parec`.

use std::{
    io::Read,
    process::{Child, ChildStdout, Command, Stdio},
    thread::{self, JoinHandle},
    time::Instant,
};

use anyhow::{Context, bail};

use super::Recording;

const NO_SERVER: &str = "there is no sound server to record from. Start PulseAudio or PipeWire, \
    or use scripts/audio-latency, which starts one of its own";

/// A sink runs at the least latency that anyone asks of it, so this is more than a game asks for.
const LATENCY_MS: u32 = 25;
const FRAME_BYTES: usize = 2 * size_of::<f32>();

pub(super) struct Recorder {
    parec: Child,
    reading: Option<JoinHandle<Recording>>,
}

impl Recorder {
    /// Returns once the first samples have come.
    pub(super) fn start() -> anyhow::Result<Self> {
        let mut parec = Command::new("parec")
            .args(["--device=@DEFAULT_MONITOR@", "--raw", "--format=float32le", "--channels=2"])
            .arg(format!("--rate={}", Recording::RATE_HZ))
            .arg(format!("--latency-msec={LATENCY_MS}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("{NO_SERVER} (parec could not be started)"))?;
        let mut samples = parec.stdout.take().expect("it is piped");
        if samples.read_exact(&mut [0; FRAME_BYTES]).is_err() {
            let said = parec.wait_with_output()?.stderr;
            let said = String::from_utf8_lossy(&said);
            bail!("{NO_SERVER} (parec says: {})", said.lines().next().unwrap_or("nothing"));
        }
        Ok(Self { parec, reading: Some(thread::spawn(|| read(samples))) })
    }

    pub(super) fn finish(mut self) -> Recording {
        let reading = self.reading.take().expect("it is taken only here");
        drop(self);
        reading.join().expect("reading does not panic")
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.parec.kill().ok();
        self.parec.wait().ok();
    }
}

fn read(mut samples: ChildStdout) -> Recording {
    let (mut recording, mut waiting, mut buffer) =
        (Recording::default(), Vec::new(), vec![0; 1 << 16]);
    while let Ok(length @ 1..) = samples.read(&mut buffer) {
        let arrived = Instant::now();
        waiting.extend_from_slice(&buffer[..length]);
        let whole = waiting.len() - waiting.len() % FRAME_BYTES;
        let (values, _) = waiting[..whole].as_chunks();
        let frames = values.as_chunks::<2>().0.iter().map(|frame| frame.map(f32::from_le_bytes));
        recording.add(frames, arrived);
        waiting.drain(..whole);
    }
    recording
}
