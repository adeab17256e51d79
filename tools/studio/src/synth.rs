//! A small subtractive synthesiser: [`Note`]s laid on a mono [`Track`].

use std::{f32::consts::TAU, path::Path};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Samples in a second.
pub const RATE: f32 = 22_050.0;

/// The frequency of a MIDI note: 60 is middle C, and 69 is 440 Hz.
pub fn hz(midi: i32) -> f32 {
    440.0 * ((midi - 69) as f32 / 12.0).exp2()
}

/// What a note is made of.
#[derive(Clone, Copy, Debug)]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Bright and buzzy.
    Saw,
    /// A sine bent by another at this ratio: whole numbers give keys, others bells and metal.
    Bell(f32),
    /// Noise around the note's frequency: low rumbles, high hisses.
    Noise,
}

/// One sound that starts, glides and dies away.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    wave: Wave,
    hz: [f32; 2],
    length_s: f32,
    gain: f32,
    attack_s: f32,
    decay: f32,
    cutoff_hz: Option<[f32; 2]>,
    vibrato: (f32, f32),
}

impl Note {
    /// A plucked note.
    pub fn new(wave: Wave, hz: f32, length_s: f32) -> Self {
        let (hz, vibrato) = ([hz; 2], (0.0, 0.0));
        Self {
            wave,
            hz,
            length_s,
            gain: 1.0,
            attack_s: 0.003,
            decay: 4.0,
            cutoff_hz: None,
            vibrato,
        }
    }

    /// Glides to this frequency by its end.
    pub fn slide(self, to_hz: f32) -> Self {
        Self { hz: [self.hz[0], to_hz], ..self }
    }

    /// Its loudness beside the track's other notes.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Swells for this long at its start.
    pub fn attack(self, attack_s: f32) -> Self {
        Self { attack_s, ..self }
    }

    /// How fast it dies away: 0 holds, 4 is a pluck, 10 a click.
    pub fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// Dulls it with a low-pass filter that glides between two frequencies.
    pub fn lowpass(self, from_hz: f32, to_hz: f32) -> Self {
        Self { cutoff_hz: Some([from_hz, to_hz]), ..self }
    }

    /// Wavers in pitch.
    pub fn vibrato(self, rate_hz: f32, semitones: f32) -> Self {
        Self { vibrato: (rate_hz, semitones), ..self }
    }

    fn samples(self, rng: &mut Xoshiro256PlusPlus) -> impl Iterator<Item = f32> {
        let count = (self.length_s * RATE) as usize;
        let release_s = (self.length_s * 0.25).min(self.attack_s.max(0.04));
        let (mut phase, mut band, mut low) = (0.0_f64, Filter::default(), Filter::default());
        (0..count).map(move |index| {
            let (time_s, along) = (index as f32 / RATE, index as f32 / count as f32);
            let glide = |[from, to]: [f32; 2]| from * (to / from).powf(along);
            let waver = (TAU * self.vibrato.0 * time_s).sin() * self.vibrato.1;
            let hz = glide(self.hz) * (waver / 12.0).exp2();
            let (turn, step) = (phase.fract() as f32, hz / RATE);
            let mut sample = match self.wave {
                Wave::Sine => (TAU * turn).sin(),
                Wave::Triangle => 4.0 * (turn - 0.5).abs() - 1.0,
                Wave::Square => 0.7 * (saw(turn, step) - saw((turn + 0.5).fract(), step)),
                Wave::Saw => saw(turn, step),
                Wave::Bell(ratio) => {
                    let bend = (TAU * (phase * f64::from(ratio)).fract() as f32).sin();
                    (TAU * turn + 2.0 * (-5.0 * along).exp() * bend).sin()
                }
                // A narrow band holds less power, so low noise is turned up to match.
                Wave::Noise => band.run(rng.random_range(-1.0..1.0), hz).1 * (0.3 / step).sqrt(),
            };
            if let Some(cutoff_hz) = self.cutoff_hz {
                sample = low.run(sample, glide(cutoff_hz)).0;
            }
            phase += f64::from(step);
            let edges = (time_s / self.attack_s).min((self.length_s - time_s) / release_s).min(1.0);
            sample * self.gain * edges * (-self.decay * along).exp()
        })
    }
}

/// A saw with its jump rounded off (polyBLEP), which would otherwise alias harshly at this rate.
fn saw(turn: f32, step: f32) -> f32 {
    let after = (1.0 - turn / step).max(0.0);
    let before = (1.0 - (1.0 - turn) / step).max(0.0);
    2.0 * turn - 1.0 + after * after - before * before
}

/// A two-pole state-variable filter, which stays stable while its frequency glides.
#[derive(Default)]
struct Filter([f32; 2]);

impl Filter {
    /// The low and band outputs.
    fn run(&mut self, input: f32, hz: f32) -> (f32, f32) {
        let g = (TAU / 2.0 * (hz / RATE).min(0.45)).tan();
        let band = (self.0[0] + g * (input - self.0[1])) / (1.0 + g * (g + 1.2));
        let low = self.0[1] + g * band;
        self.0 = [2.0 * band - self.0[0], 2.0 * low - self.0[1]];
        (low, band)
    }
}

/// A sound being put together.
pub struct Track {
    samples: Vec<f32>,
    /// What runs past the end of a loop is added to its start, so that it has no seam.
    loop_samples: Option<usize>,
    /// How many of a sample's 16 bits are used.
    bits: u32,
    rng: Xoshiro256PlusPlus,
}

impl Track {
    /// A sound as long as its notes.
    pub fn once() -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(1);
        Self { samples: Vec::new(), loop_samples: None, bits: i16::BITS, rng }
    }

    /// A loop of exactly this length.
    pub fn looped(length_s: f32) -> Self {
        Self { loop_samples: Some((length_s * RATE).round() as usize), ..Self::once() }
    }

    /// Lays a note at a time.
    pub fn add(&mut self, at_s: f32, note: Note) {
        let start = (at_s * RATE).round() as usize;
        self.samples.resize(self.samples.len().max(start + (note.length_s * RATE) as usize), 0.0);
        for (sum, sample) in self.samples[start..].iter_mut().zip(note.samples(&mut self.rng)) {
            *sum += sample;
        }
    }

    /// This track with one more note.
    pub fn with(mut self, at_s: f32, note: Note) -> Self {
        self.add(at_s, note);
        self
    }

    /// Repeats everything so far after a delay, each time fainter by `feedback`.
    pub fn echo(mut self, delay_s: f32, feedback: f32) -> Self {
        let delay = (delay_s * RATE) as usize;
        let repeats = 0.004_f32.log(feedback).ceil() as usize;
        self.samples.resize(self.samples.len() + repeats * delay, 0.0);
        for index in delay..self.samples.len() {
            self.samples[index] += feedback * self.samples[index - delay];
        }
        self
    }

    /// Puts everything so far in a room that rings for `length_s`. `wet` is about 0.1 to 0.5.
    pub fn reverb(mut self, length_s: f32, wet: f32) -> Self {
        const WALLS_S: [f32; 6] = [0.0253, 0.0297, 0.0331, 0.0371, 0.0411, 0.0437];
        self.samples.resize(self.samples.len() + (length_s * RATE) as usize, 0.0);
        let dry = self.samples.clone();
        for delay_s in WALLS_S {
            let (delay, feedback) = ((delay_s * RATE) as usize, 0.001_f32.powf(delay_s / length_s));
            let (mut line, mut dulled) = (vec![0.0; delay], 0.0);
            for (index, (sum, dry)) in self.samples.iter_mut().zip(&dry).enumerate() {
                dulled += 0.6 * (line[index % delay] - dulled);
                line[index % delay] = dry + feedback * dulled;
                *sum += wet * dulled / 3.0;
            }
        }
        self
    }

    /// Rounds its samples to so many bits, which a web export packs smaller. The
    /// hiss that this adds is 6 dB a bit and 5 dB more below full scale.
    pub fn bits(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    pub(crate) fn save(mut self, path: &Path, peak: f32) -> hound::Result<()> {
        if let Some(length) = self.loop_samples {
            self.samples.resize(self.samples.len().max(length), 0.0);
            for (index, sample) in self.samples.split_off(length).into_iter().enumerate() {
                self.samples[index % length] += sample;
            }
        }
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        if self.loop_samples.is_none() {
            let audible = self.samples.iter().rposition(|sample| sample.abs() > loudest * 0.001);
            self.samples.truncate(audible.unwrap_or(0) + 1);
        }
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = hound::WavWriter::create(path, spec)?;
        let step = (1 << (i16::BITS - self.bits)) as f32;
        for sample in self.samples {
            let level = sample / loudest * peak * f32::from(i16::MAX);
            file.write_sample(((level / step).round() * step) as i16)?;
        }
        file.finalize()
    }
}

/// Notes one after another, `step_s` apart.
pub fn run(wave: Wave, notes: &[i32], step_s: f32, length_s: f32) -> Track {
    (notes.iter().enumerate()).fold(Track::once(), |track, (nth, &midi)| {
        track.with(nth as f32 * step_s, Note::new(wave, hz(midi), length_s))
    })
}
