//! The graphics adapter that frames are captured on. It is opened once for the whole process.

use std::sync::OnceLock;

use soccar_io::{Error, Result};
use soccar_render::{Gpu, RenderError};

pub const SOFTWARE_ADAPTER_FIX: &str = "install a software Vulkan driver: on Debian or Ubuntu, `apt-get install mesa-vulkan-drivers libvulkan1`";

static GPU: OnceLock<Result<Gpu>> = OnceLock::new();

/// The adapter that checks draw with, opened once.
pub fn gpu() -> Result<Gpu> {
    GPU.get_or_init(|| Gpu::reproducible().map_err(machine_error)).clone()
}

/// The adapter's name, if anything has been drawn.
pub fn adapter_in_use() -> Option<String> {
    Some(GPU.get()?.as_ref().ok()?.adapter())
}

/// A renderer's error, as something that the machine lacks.
pub fn machine_error(error: RenderError) -> Error {
    Error::Machine { lack: error.to_string(), fix: SOFTWARE_ADAPTER_FIX.into() }
}
