//! Lossless compression of 16-bit sound, to about two fifths.
//!
//! An adaptive filter (normalised least mean squares) guesses each sample from those before it, and
//! how far off it was is written in a Rice code. Any bytes come back as they were, sound or not.
//! Low bits that a sound does not use cost nothing, so one of 12 bits in a 16-bit file is smaller.

const TAPS: usize = 32;
const LEARNING_RATE: f32 = 0.15;
/// Keeps the filter from learning wildly in near silence.
const LEAST_ENERGY: f32 = 100.0;
/// The mean error is taken over about two to this power of samples.
const MEAN_SHIFT: u32 = 4;
/// After this many ones, an error is written whole.
const LONGEST_RUN: u32 = 20;
/// Each block of so many bytes begins with how many low bits are 0 in all of its samples.
const BLOCK_BYTES: usize = 2048;
const SHIFT_BITS: u32 = 4;

pub(super) fn encode(bytes: &[u8]) -> Vec<u8> {
    let (mut model, mut bits) = (Model::default(), BitWriter::default());
    let sample = |pair: &[u8]| i16::from_le_bytes([pair[0], pair.get(1).copied().unwrap_or(0)]);
    for block in bytes.chunks(BLOCK_BYTES) {
        let samples = block.chunks(2).map(sample);
        let shift = samples.clone().fold(i16::MIN, |used, sample| used | sample).trailing_zeros();
        bits.write(shift, SHIFT_BITS);
        for sample in samples {
            let error = fold((sample >> shift).wrapping_sub(model.shifted_guess(shift)));
            let low_bits = model.low_bits();
            match error >> low_bits {
                LONGEST_RUN.. => {
                    bits.write(u32::MAX, LONGEST_RUN);
                    bits.write(error, u16::BITS);
                }
                run => {
                    bits.write((1 << run) - 1, run + 1);
                    bits.write(error, low_bits);
                }
            }
            model.learn(sample, error);
        }
    }
    bits.finish()
}

/// The `length` bytes that were [encoded](encode), unless `coded` ends too soon.
pub(super) fn decode(coded: &[u8], length: usize) -> Option<Vec<u8>> {
    let (mut model, mut bits, mut bytes) = (Model::default(), BitReader::new(coded), Vec::new());
    let mut shift = 0;
    while bytes.len() < length {
        if bytes.len().is_multiple_of(BLOCK_BYTES) {
            shift = bits.read(SHIFT_BITS)?;
        }
        let (mut run, low_bits) = (0, model.low_bits());
        while run < LONGEST_RUN && bits.read(1)? == 1 {
            run += 1;
        }
        let error = match run {
            LONGEST_RUN => bits.read(u16::BITS)?,
            run => run << low_bits | bits.read(low_bits)?,
        };
        let sample = model.shifted_guess(shift).wrapping_add(unfold(error)) << shift;
        bytes.extend(sample.to_le_bytes());
        model.learn(sample, error);
    }
    bytes.truncate(length);
    Some(bytes)
}

/// Moves the sign to the lowest bit, so that a small error is a small number.
fn fold(error: i16) -> u32 {
    ((error << 1) ^ (error >> 15)).cast_unsigned().into()
}

fn unfold(folded: u32) -> i16 {
    (folded >> 1) as i16 ^ -((folded & 1) as i16)
}

/// What both sides know of the samples so far. It only adds, multiplies and divides, which give the
/// same bits on every machine.
#[derive(Default)]
struct Model {
    /// Of the next sample.
    guess: i16,
    last: i16,
    /// Where a straight line through the last two samples leads.
    straight_on: i16,
    /// How far the latest samples were from such a line, the latest first.
    bends: [f32; TAPS],
    weights: [f32; TAPS],
    guessed_bend: f32,
    energy: f32,
    error_sum: u32,
}

impl Model {
    /// The guess, rounded to leave out `shift` low bits.
    fn shifted_guess(&self, shift: u32) -> i16 {
        ((i32::from(self.guess) + (1 << shift) / 2) >> shift) as i16
    }

    /// How many of an error's bits are written as they are.
    fn low_bits(&self) -> u32 {
        (self.error_sum >> MEAN_SHIFT).max(1).ilog2().min(u16::BITS)
    }

    fn learn(&mut self, sample: i16, error: u32) {
        self.error_sum = self.error_sum - (self.error_sum >> MEAN_SHIFT) + error;
        let mut bend = f32::from(sample.wrapping_sub(self.straight_on));
        let step = LEARNING_RATE * (bend - self.guessed_bend) / (self.energy + LEAST_ENERGY);
        let (mut guessed_bend, mut energy) = (0.0, 0.0);
        for tap in 0..TAPS {
            let older = self.bends[tap];
            self.weights[tap] += step * older;
            self.bends[tap] = bend;
            guessed_bend += self.weights[tap] * bend;
            energy += bend * bend;
            bend = older;
        }
        self.guessed_bend = guessed_bend;
        self.energy = energy;
        self.straight_on = sample.wrapping_mul(2).wrapping_sub(self.last);
        self.last = sample;
        self.guess = self.straight_on.wrapping_add(guessed_bend as i16);
    }
}

/// Bits, the lowest first.
#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter {
    /// Writes the lowest `count` bits of `value`.
    fn write(&mut self, value: u32, count: u32) {
        self.pending |= (u64::from(value) & ((1 << count) - 1)) << self.count;
        self.count += count;
        while self.count >= u8::BITS {
            self.bytes.push(self.pending as u8);
            self.pending >>= u8::BITS;
            self.count -= u8::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.write(0, u8::BITS - 1);
        self.bytes
    }
}

struct BitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    pending: u32,
    count: u32,
}

impl<'a> BitReader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), pending: 0, count: 0 }
    }

    fn read(&mut self, count: u32) -> Option<u32> {
        while self.count < count {
            self.pending |= u32::from(*self.bytes.next()?) << self.count;
            self.count += u8::BITS;
        }
        let value = self.pending & ((1 << count) - 1);
        self.pending >>= count;
        self.count -= count;
        Some(value)
    }
}
