//! Starts headless Chromium and a server for the page, and opens tabs in it.

mod tab;
mod watchdog;

use std::ffi::OsStr;
use std::sync::Arc;
use std::time::Duration;

use headless_chrome::{Browser, LaunchOptions};
use soccar_io::{Error, Result};
use soccar_site::{Server, Site};
pub use tab::Tab;

pub const CHROMIUM_FIX: &str =
    "install Chromium (on Debian, `apt-get install chromium`), or name it in CHROME";

const ARGUMENTS: [&str; 9] = [
    // Both kinds of graphics in software, so that frames are the same on every machine.
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    // It can reach nothing but the loopback address.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--mute-audio",
];

/// One browser and one server, for any number of tabs. Both end when it is dropped.
pub struct Chromium {
    // The fields are dropped in this order, so that the browser ends before its profile is removed.
    _watchdog: watchdog::Watchdog,
    browser: Browser,
    _profile: tempfile::TempDir,
    pub server: Server,
}

impl Chromium {
    /// `more` are extra command-line arguments for Chromium.
    pub fn launch(site: Arc<Site>, more: &[&str]) -> Result<Self> {
        let profile = tempfile::Builder::new()
            .prefix("pitwall-chromium-")
            .tempdir()
            .map_err(chromium_error)?;
        let options = LaunchOptions {
            user_data_dir: Some(profile.path().into()),
            // Chromium refuses its sandbox to root, and many containers refuse it to anyone.
            sandbox: false,
            enable_gpu: true,
            ignore_certificate_errors: false,
            args: ARGUMENTS.iter().chain(more).map(OsStr::new).collect(),
            idle_browser_timeout: Duration::from_secs(1200),
            ..LaunchOptions::default()
        };
        let browser = Browser::new(options).map_err(|error| Error::Machine {
            lack: format!("cannot start Chromium: {error}"),
            fix: CHROMIUM_FIX.into(),
        })?;
        let _watchdog = watchdog::Watchdog::watch(browser.get_process_id(), profile.path());
        Ok(Self { _watchdog, browser, _profile: profile, server: Server::local(site)? })
    }

    /// Opens the page with `query` after its address, and waits until it has loaded or failed.
    pub fn open(&self, query: &str, size: [u32; 2]) -> Result<Tab> {
        let tab = self.blank(size)?;
        tab.visit(&(self.server.url() + query)).map(|()| tab)
    }

    /// Opens an empty window that shares no storage or cache with any other.
    pub fn blank(&self, size: [u32; 2]) -> Result<Tab> {
        Tab::new(
            self.browser
                .new_context()
                .and_then(|context| context.new_tab())
                .map_err(chromium_error)?,
            size,
        )
    }
}

/// The path of Chromium's executable, if it is installed.
pub fn executable() -> Option<std::path::PathBuf> {
    headless_chrome::browser::default_executable().ok()
}

pub(crate) fn chromium_error(cause: impl std::fmt::Display) -> Error {
    Error::Machine {
        lack: format!("Chromium failed: {cause}"),
        fix: "see that it has memory to spare, and run this again".into(),
    }
}
