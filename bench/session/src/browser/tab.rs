//! Drives one tab through DevTools: real key and mouse events go in, and pixels, downloads and console errors come out.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use headless_chrome::protocol::cdp::types::{Event, Method};
use headless_chrome::protocol::cdp::{Log, Runtime};
use pitwall_compare::picture::{self, Picture};
use serde_json::{Value, json};
use soccar::Button;
use soccar_host::{MOUSE_BUTTONS, Pad, WHEEL};
use soccar_io::{Error, Result, files, paths};

use super::chromium_error;

/// How long to wait for the page. Compiling shaders in software can take this long on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(240);

/// Calls a DevTools method with JSON parameters. `headless_chrome`'s own types would need every field spelt out.
macro_rules! call {
    ($tab:expr, $method:literal, $parameters:tt) => {{
        #[derive(Debug, serde::Serialize)]
        struct Call(Value);
        impl Method for Call {
            const NAME: &'static str = $method;
            type ReturnObject = Value;
        }
        $tab.inner.call_method(Call(json!($parameters))).map_err(chromium_error)
    }};
}

pub struct Tab {
    inner: Arc<headless_chrome::Tab>,
    errors: Arc<Mutex<Vec<String>>>,
    downloads: tempfile::TempDir,
    pointer: Mutex<[f32; 2]>,
}

impl Tab {
    pub(super) fn new(inner: Arc<headless_chrome::Tab>, size: [u32; 2]) -> Result<Self> {
        let tab = Self {
            inner,
            errors: Arc::default(),
            pointer: Mutex::new([8.0; 2]),
            downloads: tempfile::tempdir().map_err(chromium_error)?,
        };
        let errors = tab.errors.clone();
        let listener = move |event: &Event| {
            errors.lock().unwrap_or_else(PoisonError::into_inner).extend(error_in(event))
        };
        tab.inner
            .enable_runtime()
            .and_then(|inner| inner.enable_log()?.add_event_listener(Arc::new(listener)))
            .map_err(chromium_error)?;
        call!(tab, "Emulation.setFocusEmulationEnabled", { "enabled": true })?;
        call!(tab, "Page.setDownloadBehavior", { "behavior": "allow", "downloadPath": tab.downloads.path() })?;
        tab.before_each_page(&format!("if (isSecureContext) {{ {} }}", include_str!("hooks.js")))?;
        tab.resize(size, 1.0).map(|()| tab)
    }

    pub fn before_each_page(&self, script: &str) -> Result<()> {
        call!(self, "Page.addScriptToEvaluateOnNewDocument", { "source": script }).map(drop)
    }

    /// Returns once the page has loaded or failed.
    pub fn visit(&self, url: &str) -> Result<()> {
        call!(self, "Page.navigate", { "url": url })?;
        self.wait_for("(document.body?.dataset.state ?? 'loading') !== 'loading'").map(drop)
    }

    /// `density` is the device pixel ratio.
    pub fn resize(&self, [width, height]: [u32; 2], density: f32) -> Result<()> {
        call!(self, "Emulation.setDeviceMetricsOverride", { "width": width, "height": height, "deviceScaleFactor": density, "mobile": false }).map(drop)
    }

    /// Minimises its window, or brings it back. A hidden page gets no frames and loses the focus.
    pub fn set_hidden(&self, hidden: bool) -> Result<()> {
        call!(self, "Emulation.setFocusEmulationEnabled", { "enabled": !hidden })?;
        let window = call!(self, "Browser.getWindowForTarget", {})?;
        let state = if hidden { "minimized" } else { "normal" };
        call!(self, "Browser.setWindowBounds", { "windowId": window["windowId"], "bounds": { "windowState": state } }).map(drop)
    }

    /// Runs `script`, and returns the value of its last expression. A promise is awaited.
    pub fn evaluate(&self, script: &str) -> Result<Value> {
        let mut reply = call!(self, "Runtime.evaluate", { "expression": script, "awaitPromise": true, "returnByValue": true })?;
        match reply.get("exceptionDetails").map(|details| &details["exception"]) {
            Some(thrown) => Err(Error::Input(format!(
                "the page threw: {}",
                thrown["description"].as_str().or(thrown["value"].as_str()).unwrap_or("an error")
            ))),
            None => Ok(reply["result"]["value"].take()),
        }
    }

    /// Waits for a JavaScript `condition`, and returns whether it came true. It gives up early if the page has failed.
    pub fn wait_for(&self, condition: &str) -> Result<bool> {
        let script = format!("({condition}) ? 'met' : document.body?.dataset.state");
        let look = || match self.evaluate(&script) {
            Ok(state) => Ok(Some(state).filter(|state| *state == "met" || *state == "failed")),
            // A page that is navigating cannot answer. That is no error while the browser itself still does.
            Err(_) => call!(self, "Browser.getVersion", {}).map(|_| None),
        };
        Ok(poll_until_timeout(look)?.is_some_and(|state| state == "met"))
    }

    /// The error that the page shows, if it has failed.
    pub fn failure(&self) -> Result<Option<String>> {
        let cause = self.evaluate("document.body.dataset.state === 'failed' && document.getElementById('cause').innerText")?;
        Ok(cause.as_str().map(String::from))
    }

    /// Presses or releases a key or a mouse button.
    pub fn press(&self, button: Button, down: bool) -> Result<()> {
        let name = button.name();
        if let Some(code) = soccar_host::code_of(button) {
            let kind = if down { "rawKeyDown" } else { "keyUp" };
            call!(self, "Input.dispatchKeyEvent", { "type": kind, "code": code })?;
        } else if MOUSE_BUTTONS.contains(&name) {
            let kind = if down { "mousePressed" } else { "mouseReleased" };
            let name = name.trim_start_matches("mouse-");
            let [x, y] = *self.pointer.lock().unwrap_or_else(PoisonError::into_inner);
            call!(self, "Input.dispatchMouseEvent", {
                "type": kind, "button": name, "x": x, "y": y, "clickCount": 1
            })?;
        } else if WHEEL.contains(&name) {
            let notch = f64::from(down) * if name == WHEEL[0] { -100.0 } else { 100.0 };
            self.evaluate(&format!(
                "dispatchEvent(new WheelEvent('wheel', {{ deltaY: {notch} }}))"
            ))?;
        } else {
            return Err(Error::Input(format!("`{name}` is neither a key nor a mouse button")));
        }
        Ok(())
    }

    /// Moves the mouse to this pixel.
    pub fn point(&self, at @ [x, y]: [f32; 2]) -> Result<()> {
        *self.pointer.lock().unwrap_or_else(PoisonError::into_inner) = at;
        call!(self, "Input.dispatchMouseEvent", { "type": "mouseMoved", "x": x, "y": y }).map(drop)
    }

    pub fn tap(&self, button: Button) -> Result<()> {
        self.press(button, true).and_then(|()| self.press(button, false))
    }

    /// Waits until the game has run for `seconds`. A long frame advances the game by less than the wall clock.
    pub fn let_play(&self, seconds: f64) -> Result<()> {
        let frames = "for (let was = performance.now(), now; ms > 0; was = now) ms -= Math.min(100, (now = await new Promise(requestAnimationFrame)) - was)";
        self.evaluate(&format!("(async (ms) => {{ {frames} }})({})", 1000.0 * seconds)).map(drop)
    }

    /// Sets the state of the simulated gamepad. `None` unplugs it.
    pub fn set_pad(&self, pad: Option<Pad>) -> Result<()> {
        self.evaluate(&format!("hooks.pad = {}", json!(pad))).map(drop)
    }

    pub fn screenshot(&self) -> Result<Picture> {
        let reply =
            call!(self, "Page.captureScreenshot", { "format": "png", "optimizeForSpeed": true })?;
        picture::decode(
            &BASE64_STANDARD
                .decode(reply["data"].as_str().unwrap_or_default())
                .map_err(chromium_error)?,
        )
        .map_err(chromium_error)
    }

    pub fn downloads(&self) -> &Path {
        self.downloads.path()
    }

    pub fn wait_for_download(&self, extension: &str) -> Result<Option<PathBuf>> {
        // Chromium holds the name with an empty file until the download is whole.
        let is_whole = |path: &PathBuf| {
            paths::has_extension(path, extension)
                && path.metadata().is_ok_and(|file| file.len() > 0)
        };
        poll_until_timeout(|| Ok(files::walk(self.downloads())?.into_iter().find(is_whole)))
    }

    /// Waits for a session or a profile to be downloaded. Returns its text, and removes the file.
    pub fn download(&self) -> Result<Option<String>> {
        let Some(path) = self.wait_for_download("toml")? else { return Ok(None) };
        let text = files::read_text(&path)?;
        std::fs::remove_file(path).map_err(chromium_error).map(|()| Some(text))
    }

    /// The errors in the browser's console so far.
    pub fn errors(&self) -> Vec<String> {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        let _already_gone = self.inner.close(false);
    }
}

fn poll_until_timeout<T>(mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let started = Instant::now();
    loop {
        match look()? {
            None if started.elapsed() < TIMEOUT => std::thread::sleep(Duration::from_millis(50)),
            found => return Ok(found),
        }
    }
}

fn error_in(event: &Event) -> Option<String> {
    let words = |object: &Runtime::RemoteObject| {
        object
            .description
            .clone()
            .or(object.value.as_ref().map(Value::to_string))
            .unwrap_or_default()
    };
    match event {
        Event::RuntimeExceptionThrown(event) => {
            let details = &event.params.exception_details;
            Some(details.exception.as_ref().map_or(details.text.clone(), words))
        }
        Event::RuntimeConsoleAPICalled(event)
            if event.params.Type == Runtime::ConsoleAPICalledEventTypeOption::Error =>
        {
            Some(event.params.args.iter().map(words).collect::<Vec<_>>().join(" "))
        }
        Event::LogEntryAdded(event) => {
            // Chromium reports a misused graphics API as a mere warning.
            let Log::LogEntry { level, text, .. } = &event.params.entry;
            let is_misuse =
                ["INVALID_", "[Invalid ", "Error while"].iter().any(|sign| text.contains(sign));
            (*level == Log::LogEntryLevel::Error || is_misuse).then(|| text.clone())
        }
        _ => None,
    }
}
