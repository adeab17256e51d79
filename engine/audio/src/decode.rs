//! From a sound file's bytes to its frames.
//!
//! A sound is as long as its packets, whatever its header says: a program that writes to a pipe
//! cannot go back to fill the length in.

use std::{io, ops::RangeInclusive};

use kira::{Frame, sound::static_sound::StaticSoundData};
use nightjar_core::Bytes;
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioCodecParameters},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
    packet::Packet,
};

/// The longest sound or piece of music, in seconds at 48 kHz or less.
const MAX_SECONDS: usize = 300;
/// All of a project's sounds together. Decoded, a minute takes 23 MB.
const MAX_TOTAL_MINUTES: usize = 15;
pub(crate) const MAX_TOTAL_FRAMES: usize = MAX_TOTAL_MINUTES * 60 * 48_000;
const SAMPLE_RATES_HZ: RangeInclusive<u32> = 4_000..=192_000;

/// Why a sound cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("this sound is not a readable Ogg Vorbis, FLAC, MP3 or WAV file")]
    Unreadable(#[source] Error),
    #[error("the lengths in this sound's header disagree: save it again from a sound editor")]
    Lengths,
    #[error("this sound is past the limit of {MAX_SECONDS} s at 48 kHz")]
    TooLong,
    #[error(
        "the project's sounds come to more than the limit of {MAX_TOTAL_MINUTES} minutes at 48 kHz"
    )]
    NoRoom,
    #[error("this sound's rate is {0} Hz; it must be {low} to {high} Hz", low = SAMPLE_RATES_HZ.start(), high = SAMPLE_RATES_HZ.end())]
    Rate(u32),
    #[error("this sound has {0} channels; it must be mono or stereo")]
    Channels(usize),
    #[error("this sound has no samples")]
    Empty,
    #[error("this sound has samples that are not numbers")]
    NotNumbers,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::DecodeError(cause) if cause.contains("exceeds parent") => Self::Lengths,
            other => Self::Unreadable(other),
        }
    }
}

/// A file's sound track.
struct Track {
    reader: Box<dyn FormatReader>,
    id: u32,
    codec: AudioCodecParameters,
    rate_hz: u32,
}

impl Track {
    fn open(bytes: &Bytes) -> Result<Self, Fault> {
        let source = Box::new(io::Cursor::new(bytes.clone()));
        let stream = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        let reader =
            probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
        let track = reader.default_track(TrackType::Audio).ok_or(Fault::Empty)?;
        let Some(CodecParameters::Audio(codec)) = track.codec_params.clone() else {
            return Err(Fault::Empty);
        };
        let (id, rate_hz) = (track.id, codec.sample_rate.unwrap_or_default());
        if !SAMPLE_RATES_HZ.contains(&rate_hz) {
            return Err(Fault::Rate(rate_hz));
        }
        Ok(Self { reader, id, codec, rate_hz })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.id => {}
                Ok(packet) => return Ok(packet.filter(|packet| !packet.data.is_empty())),
                Err(Error::IoError(end)) if end.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Refuses a length of `frames` that is past a sound's limit or the `room` that is left.
    fn admit(&self, frames: usize, room: usize) -> Result<(), Fault> {
        if frames > MAX_SECONDS * self.rate_hz.min(48_000) as usize {
            Err(Fault::TooLong)
        } else if frames > room {
            Err(Fault::NoRoom)
        } else {
            Ok(())
        }
    }
}

/// About how many frames a sound has, if that is at most `room`. It decodes nothing, so a small
/// file that unpacks to hours takes no memory.
pub(crate) fn frames(bytes: &Bytes, room: usize) -> Result<usize, Fault> {
    let (mut track, mut frames) = (Track::open(bytes)?, 0_usize);
    while let Some(packet) = track.next_packet()? {
        frames = frames.saturating_add(packet.dur.get() as usize);
        track.admit(frames, usize::MAX)?;
    }
    track.admit(frames, room).map(|()| frames)
}

/// Decodes a sound, if it has at most `room` frames.
pub(crate) fn decode(bytes: &Bytes, room: usize) -> Result<StaticSoundData, Fault> {
    let length = frames(bytes, room)?;
    let mut frames = Vec::with_capacity(length);
    let (mut track, mut samples) = (Track::open(bytes)?, Vec::<f32>::new());
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(&track.codec, &Default::default())?;
    while let Some(packet) = track.next_packet()? {
        let decoded = decoder.decode(&packet)?;
        decoded.copy_to_vec_interleaved(&mut samples);
        match decoded.spec().channels().count() {
            1 => frames.extend(samples.iter().copied().map(Frame::from_mono)),
            2 => frames.extend(samples.chunks_exact(2).map(|pair| Frame::new(pair[0], pair[1]))),
            channels => return Err(Fault::Channels(channels)),
        }
        track.admit(frames.len(), room)?;
    }
    if frames.is_empty() {
        Err(Fault::Empty)
    } else if !frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()) {
        Err(Fault::NotNumbers)
    } else {
        let (sample_rate, frames) = (track.rate_hz, frames.into());
        Ok(StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None })
    }
}
