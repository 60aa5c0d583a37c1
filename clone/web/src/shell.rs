//! What `page/boot.js` does for the wasm.

use js_sys::{Promise, Uint8Array};
use soccar::Assets;
use soccar::content::Pack;
use soccar::sim::CollisionArena;
use soccar_host::Start;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Shell;
    #[wasm_bindgen(method)]
    fn load(this: &Shell, name: &str) -> Promise;
    #[wasm_bindgen(method, getter)]
    pub fn names(this: &Shell) -> Vec<String>;
    /// `webgpu`, `webgl2`, or empty for whichever works.
    #[wasm_bindgen(method, getter)]
    pub fn graphics(this: &Shell) -> String;
    #[wasm_bindgen(method)]
    pub fn fail(this: &Shell, cause: &str);
    #[wasm_bindgen(method)]
    pub fn sound(this: &Shell, commands: Uint8Array);
    #[wasm_bindgen(method)]
    pub fn fetch_sound(this: &Shell, name: &str);
    /// The menu that is open, if one is. The pointer is free there.
    #[wasm_bindgen(method)]
    pub fn set_screen(this: &Shell, screen: Option<String>);
    #[wasm_bindgen(method, catch)]
    fn read_profile(this: &Shell) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn write_profile(this: &Shell, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn set_profile_aside(this: &Shell, label: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method)]
    fn decode_replay(this: &Shell, file: Vec<u8>) -> Promise;

    #[wasm_bindgen(method)]
    pub fn pick_replay(this: &Shell);
    #[wasm_bindgen(method)]
    pub fn pick_profile(this: &Shell);

    /// Takes a [`soccar::Viewing`] as JSON.
    #[wasm_bindgen(method)]
    pub fn link(this: &Shell, viewing: &str);
    #[wasm_bindgen(method)]
    pub fn invite(this: &Shell, name: &str, password: &str, host: &str);

    #[wasm_bindgen(method)]
    pub fn end_frame(this: &Shell);
    /// Whether the last of [`Shell::next_frame`] was a real one, to be drawn.
    #[wasm_bindgen(method)]
    pub fn is_frame(this: &Shell) -> bool;
    /// The time of the next frame. Online, where a page is hidden or its frames are late, the line stands in.
    #[wasm_bindgen(method)]
    pub fn next_frame(this: &Shell) -> Promise;

    /// Returns the file's name, which begins with `stem`.
    #[wasm_bindgen(method)]
    pub fn save(this: &Shell, stem: &str, text: &str) -> String;
    /// Saves the replay that was opened as `name`, and returns the file's name.
    #[wasm_bindgen(method)]
    pub fn save_replay(this: &Shell, name: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn rumble(this: &Shell, pad: &web_sys::Gamepad, heavy: f32, light: f32);
    #[wasm_bindgen(method)]
    pub fn rehearse(this: &Shell, commands: Uint8Array, frames: usize, rate_hz: u32) -> Promise;
}

/// What was thrown, in words.
pub fn reason(cause: JsValue) -> String {
    let message = js_sys::Reflect::get(&cause, &"message".into())
        .ok()
        .and_then(|message| message.as_string());
    cause.as_string().or(message).unwrap_or_else(|| format!("{cause:?}"))
}

impl soccar_host::TextStore for Shell {
    fn read(&self) -> Result<Option<String>, String> {
        self.read_profile().map_err(reason)
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        self.write_profile(text).map_err(reason)
    }

    fn set_aside(&mut self, label: &str) -> Result<String, String> {
        self.set_profile_aside(label).map_err(reason)
    }
}

impl Shell {
    /// A panic would otherwise leave the last frame standing, with no word of why.
    pub fn show_panics(&self) {
        thread_local!(static SHELL: std::cell::OnceCell<Shell> = const { std::cell::OnceCell::new() });
        SHELL.with(|shell| _ = shell.set(self.clone()));
        std::panic::set_hook(Box::new(|panic| {
            let cause = format!("It stopped on a bug: {panic}");
            web_sys::console::error_1(&cause.as_str().into());
            SHELL.with(|shell| _ = shell.get().inspect(|shell| shell.fail(&cause)));
        }));
    }

    async fn bytes(&self, name: &str) -> Result<Vec<u8>, JsValue> {
        Ok(Uint8Array::from(JsFuture::from(self.load(name)).await?).to_vec())
    }

    /// What the reader's module makes of a replay's file.
    pub async fn decoded(&self, file: Vec<u8>) -> Result<Vec<u8>, JsValue> {
        Ok(Uint8Array::from(JsFuture::from(self.decode_replay(file)).await?).to_vec())
    }

    /// A part of the pack. Its download starts at once.
    pub fn part(&self, name: &str) -> impl Future<Output = Result<Pack, JsValue>> + use<> {
        let download = JsFuture::from(self.load(name));
        async {
            Ok(Assets::decode(&Uint8Array::from(download.await?).to_vec())
                .ok_or("Its data is from another build.")?)
        }
    }

    /// Fetches only the bodies and items that `start` needs.
    pub async fn assets(&self, start: &Start) -> Result<Assets, JsValue> {
        let mut pack = self.part("core").await?;
        for id in Assets::meshes_for(&start.setup().config.cars) {
            if !pack.meshes.contains_key(&id) {
                pack.meshes.extend(self.part(&id).await?.meshes);
            }
        }
        let mut assets = Assets::streamed(pack).map_err(|error| error.to_string())?;
        if self.names().iter().any(|name| name == "nexto") {
            assets = assets.with_nexto(
                soccar::Nexto::parse(&self.bytes("nexto").await?)
                    .map_err(|error| error.to_string())?,
            );
        }
        let mut meshes = Vec::new();
        for name in self.names().into_iter().filter(|name| name.starts_with("collision/")) {
            meshes.push((self.bytes(&name).await?, name));
        }
        if !meshes.is_empty() {
            let arena = CollisionArena::from_cmf(
                meshes.iter().map(|(bytes, name)| (name.as_str(), bytes.as_slice())),
            );
            assets = assets.with_collision(arena.map_err(|error| error.to_string())?);
        }
        Ok(assets)
    }
}
