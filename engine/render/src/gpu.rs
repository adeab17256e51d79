//! The connection to a graphics adapter.

use std::sync::{Arc, OnceLock};

/// Why nothing can be drawn on this machine.
#[derive(Debug, thiserror::Error)]
#[error("no usable graphics adapter was found ({cause}).\n{}", advice())]
pub struct GpuError {
    cause: String,
}

fn advice() -> String {
    if !cfg!(target_os = "linux") {
        return "Bring your system and its graphics driver up to date.".to_owned();
    }
    let program = nightjar_core::internal::program_name();
    format!(
        "Install your GPU's Vulkan driver, or the package mesa-vulkan-drivers to draw in software.\n\
         `{program} check` and `{program} sim` need no adapter."
    )
}

impl GpuError {
    fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string() }
    }
}

/// How much drawing an adapter can be expected to afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterKind {
    /// The processor does the drawing.
    Software,
    /// It shares the processor's memory, or nothing is known of it.
    Integrated,
    /// A graphics card.
    Discrete,
}

/// A graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// What finds adapters and makes surfaces.
    pub instance: wgpu::Instance,
    /// The hardware or software that draws.
    pub adapter: wgpu::Adapter,
    /// What makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// What takes uploads and commands.
    pub queue: wgpu::Queue,
    /// The first thing that went wrong with the device.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// What timing a frame's passes needs.
    pub(crate) const TIMESTAMPS: wgpu::Features =
        wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    /// A device that draws into textures only, and needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(Self::instance(), None)
    }

    /// A wgpu instance that obeys wgpu's environment variables, such as `WGPU_BACKEND`.
    pub fn instance() -> wgpu::Instance {
        let all = wgpu::Backends::all();
        let with = |backends| {
            let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            descriptor.backends = backends;
            // The driver's validation layers are slow; WGPU_VALIDATION=1 asks for them.
            descriptor.flags = wgpu::InstanceFlags::empty();
            wgpu::Instance::new(descriptor.with_env())
        };
        // Direct3D is only for a machine with no Vulkan: Wine lists a card that compiles no shader.
        let vulkan = cfg!(windows).then(|| with(wgpu::Backends::VULKAN));
        vulkan
            .filter(|it| !pollster::block_on(it.enumerate_adapters(all)).is_empty())
            .unwrap_or_else(|| with(all))
    }

    /// The fastest device that can present to `surface`.
    pub fn new(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&wanted)).map_err(GpuError::new)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & Self::TIMESTAMPS,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::new)?;
        let failure = Arc::<OnceLock<String>>::default();
        let (lost, uncaptured) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, cause| {
            lost.get_or_init(|| format!("it was lost ({reason:?}) {cause}"));
        });
        // wgpu's own handler panics, which suits only a program with no work to lose.
        if surface.is_some() {
            device.on_uncaptured_error(Arc::new(move |error| {
                uncaptured.get_or_init(|| error.to_string());
            }));
        }
        let gpu = Self { instance, adapter, device, queue, failure };
        if cfg!(target_env = "gnu") && gpu.is_software() {
            keep_freed_memory();
        }
        Ok(gpu)
    }

    /// What went wrong with the device, if anything has. Nothing that it draws can then be trusted.
    pub fn failure(&self) -> Option<&str> {
        // Some losses are reported only when the device is polled.
        self.device.poll(wgpu::PollType::Poll).ok();
        self.failure.get().map(|cause| cause.trim())
    }

    /// Whether `other` is a clone of this one.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.failure, &other.failure)
    }

    /// What sort of adapter it is.
    pub fn kind(&self) -> AdapterKind {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => AdapterKind::Software,
            wgpu::DeviceType::DiscreteGpu => AdapterKind::Discrete,
            wgpu::DeviceType::IntegratedGpu
            | wgpu::DeviceType::VirtualGpu
            | wgpu::DeviceType::Other => AdapterKind::Integrated,
        }
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.kind() == AdapterKind::Software
    }

    /// The adapter's name, as its driver gives it.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Blocks until all that was submitted has been drawn.
    pub fn wait(&self) {
        if let Err(error) = self.device.poll(wgpu::PollType::wait_indefinitely()) {
            tracing::warn!("the graphics device did not finish its work: {error}");
        }
    }
}

/// Mesa's software driver takes and frees some megabytes in every frame. glibc would give them back to the
/// kernel each time, for a thousand page faults a frame. It keeps up to twice the largest mapped block
/// that it has seen freed: see `M_MMAP_THRESHOLD` in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}
