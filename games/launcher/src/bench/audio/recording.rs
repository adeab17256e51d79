//! When the sounds in a recording start, and where its tone breaks off.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

/// Anything fainter is silence: -74 dB, a few steps of a 16-bit sample.
const SILENCE: f32 = 2e-4;
/// A sound starts after at least this many frames of silence, which is 20 ms.
const FRAMES_BEFORE_ONSET: usize = 960;
/// A tone passes through zero in fewer frames than this.
const SHORTEST_GAP_FRAMES: usize = 4;
/// A frame is timed by the deliveries of the next quarter of a second, in which clocks hardly drift.
const TIMING_FRAMES: usize = 12_000;

/// Stereo sound, with the time at which each piece of it was delivered.
///
/// The sum of its channels holds separate sounds, and their difference a steady tone.
#[derive(Default)]
pub struct Recording {
    /// Piece by piece, so that taking one in never copies the rest.
    pieces: Vec<Piece>,
}

struct Piece {
    frames: Vec<[f32; 2]>,
    /// How many frames the recording has up to the end of this.
    end: usize,
    arrived: Instant,
}

impl Recording {
    /// Frames in a second.
    pub const RATE_HZ: u32 = 48_000;

    /// Adds the frames that have `arrived` together.
    pub fn add(&mut self, frames: impl IntoIterator<Item = [f32; 2]>, arrived: Instant) {
        let frames = Vec::from_iter(frames);
        let end = self.pieces.last().map_or(0, |piece| piece.end) + frames.len();
        self.pieces.push(Piece { frames, end, arrived });
    }

    /// When each sound's first sample was played.
    pub fn onsets(&self) -> Vec<Instant> {
        let silences = self.silences(|[left, right]| left + right, FRAMES_BEFORE_ONSET);
        let block = self.block();
        silences.into_iter().filter_map(|silence| self.played_at(silence.end, block)).collect()
    }

    /// The length of each silence in the tone, of those that reach into the time `during`.
    pub fn gaps(&self, during: &Range<Instant>) -> Vec<Duration> {
        let silences = self.silences(|[left, right]| left - right, SHORTEST_GAP_FRAMES);
        let block = self.block();
        let counts = |silence: &Range<usize>| {
            self.played_at(silence.start, block).is_some_and(|start| start < during.end)
                && self.played_at(silence.end, block).is_none_or(|end| end > during.start)
        };
        silences.into_iter().filter(counts).map(|silence| length(silence.len())).collect()
    }

    /// When its last piece was delivered.
    pub fn end(&self) -> Option<Instant> {
        self.pieces.last().map(|piece| piece.arrived)
    }

    /// How much the sink plays at a time: the length of the pieces that most frames came in.
    pub fn block(&self) -> Duration {
        let mut lengths = Vec::from_iter(self.pieces.iter().map(|piece| piece.frames.len()));
        lengths.sort_unstable();
        let (half, mut shorter) = (lengths.iter().sum::<usize>() / 2, 0);
        let middle = lengths.into_iter().find(|frames| {
            shorter += frames;
            shorter > half
        });
        length(middle.unwrap_or_default())
    }

    /// When `frame` was played, or `None` if the recording ends before it.
    ///
    /// A sink hands a `block` to the recorder as it starts to play it, so the last frame of a piece is
    /// played at most that long after it arrives. Each later piece thus sets a limit. The promptest
    /// sets the closest, which leaves out all of the recorder's delay but its least.
    fn played_at(&self, frame: usize, block: Duration) -> Option<Instant> {
        let later = &self.pieces[self.pieces.partition_point(|piece| piece.end <= frame)..];
        let is_near = |piece: &&Piece| piece.end - piece.frames.len() <= frame + TIMING_FRAMES;
        let limit = |piece: &Piece| piece.arrived + block - length(piece.end - frame);
        later.iter().take_while(is_near).map(limit).min()
    }

    /// The runs of `least_frames` or more in which what `combine` makes of the channels is silent.
    fn silences(&self, combine: fn([f32; 2]) -> f32, least_frames: usize) -> Vec<Range<usize>> {
        let frames = self.pieces.iter().flat_map(|piece| &piece.frames);
        let are_heard = frames.map(|&frame| combine(frame).abs() / 2.0 >= SILENCE);
        let (mut silences, mut start) = (Vec::new(), 0);
        for (index, _) in are_heard.chain([true]).enumerate().filter(|(_, is_heard)| *is_heard) {
            if index - start >= least_frames {
                silences.push(start..index);
            }
            start = index + 1;
        }
        silences
    }
}

fn length(frames: usize) -> Duration {
    Duration::from_secs(frames as u64) / Recording::RATE_HZ
}
