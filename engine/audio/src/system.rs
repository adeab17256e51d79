//! This machine's sound devices, through cpal.

use std::{any::Any, error::Error};

use kira::backend::cpal::cpal::{
    BufferSize, Error as StreamError, ErrorKind, StreamConfig, SupportedBufferSize, default_host,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::{
    Capture,
    output::{Devices, Fill, OnUnderrun, Output},
};

pub(crate) struct SystemDevices;

impl Devices for SystemDevices {
    fn default_id(&self) -> Option<String> {
        Some(default_host().default_output_device()?.id().ok()?.to_string())
    }

    fn open(
        &self,
        frames: Option<u32>,
        mut fill: Fill,
        on_underrun: OnUnderrun,
    ) -> Result<Box<dyn Any>, Box<dyn Error>> {
        let device = default_host().default_output_device().ok_or("there is no default device")?;
        let offered = device.default_output_config()?;
        let buffer_size = match (frames, *offered.buffer_size()) {
            (None, _) => BufferSize::Default,
            (Some(frames), SupportedBufferSize::Unknown) => BufferSize::Fixed(frames),
            (Some(frames), SupportedBufferSize::Range { min, max }) => {
                BufferSize::Fixed(frames.min(max).max(min))
            }
        };
        let config = StreamConfig { buffer_size, ..offered.config() };
        let StreamConfig { channels, sample_rate, .. } = config;
        let play = move |samples: &mut [f32], _: &_| fill(samples, channels, sample_rate);
        // A stream that has failed asks for no more, which is how it is noticed.
        let on_error = move |error: StreamError| {
            if error.kind() == ErrorKind::Xrun {
                on_underrun();
            }
        };
        let stream = device.build_output_stream(config, play, on_error, None)?;
        stream.play()?;
        Ok(Box::new(stream))
    }
}

impl Output {
    pub(crate) fn on_default_device(source: Capture) -> Self {
        Self::start(SystemDevices, source)
    }
}
