//! How long the device takes over each step of a frame, by its own clock.

use std::time::Duration;

use wgpu::BufferUsages;

use crate::{Gpu, buffer};

const MAX_STAMPS: u32 = 8;
const BYTES: u64 = (MAX_STAMPS * wgpu::QUERY_SIZE) as u64;

pub(crate) struct PassTimer {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The last frame's steps. Each lies between two stamps.
    steps: Vec<&'static str>,
}

impl PassTimer {
    /// `None` if the device has no clock.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let (ty, count) = (wgpu::QueryType::Timestamp, MAX_STAMPS);
        gpu.device.features().contains(Gpu::TIMESTAMPS).then(|| Self {
            stamps: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count,
            }),
            resolved: buffer::buffer(
                gpu,
                BYTES,
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
            readable: buffer::buffer(gpu, BYTES, BufferUsages::MAP_READ),
            steps: Vec::new(),
        })
    }

    pub(super) fn begin(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.steps.clear();
        encoder.write_timestamp(&self.stamps, 0);
    }

    pub(super) fn end_step(&mut self, encoder: &mut wgpu::CommandEncoder, step: &'static str) {
        self.steps.push(step);
        encoder.write_timestamp(&self.stamps, self.steps.len() as u32);
    }

    /// Waits for the last frame, and gives each of its steps' times.
    pub(crate) fn read(&self, gpu: &Gpu) -> Vec<(&'static str, Duration)> {
        if self.steps.is_empty() {
            return Vec::new();
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.stamps, 0..self.steps.len() as u32 + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
        gpu.queue.submit([encoder.finish()]);
        self.readable.map_async(wgpu::MapMode::Read, .., |_| ());
        gpu.wait();
        let Ok(bytes) = self.readable.get_mapped_range(..) else { return Vec::new() };
        let stamps: Vec<_> = bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes).collect();
        drop(bytes);
        self.readable.unmap();
        let tick_s = f64::from(gpu.queue.get_timestamp_period()) / 1e9;
        let time = |&[start, end]: &[u64; 2]| {
            Duration::from_secs_f64(end.saturating_sub(start) as f64 * tick_s)
        };
        self.steps.iter().copied().zip(stamps.array_windows().map(time)).collect()
    }
}
