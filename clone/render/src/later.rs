//! What is made on the device when it is first needed.

use std::sync::{Arc, LazyLock};

/// A page's device cannot leave its thread.
#[cfg(not(target_family = "wasm"))]
type Recipe<T> = Box<dyn FnOnce() -> T + Send>;
#[cfg(target_family = "wasm")]
type Recipe<T> = Box<dyn FnOnce() -> T>;

/// Its clones share the one value.
pub(crate) struct Later<T>(Arc<LazyLock<T, Recipe<T>>>);

impl<T> Later<T> {
    pub fn new(make: impl FnOnce() -> T + wgpu::WasmNotSend + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }

    pub fn get(&self) -> &T {
        &self.0
    }
}

impl<T> Clone for Later<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
