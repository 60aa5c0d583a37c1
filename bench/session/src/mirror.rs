//! Plays a session in the page, by giving it the same input as the native game, tick for tick. Keys and clicks arrive
//! as the browser's own events, and gamepads through the Gamepad API.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;
use pitwall_compare::picture::Picture;
use serde_json::json;
use soccar::audio::TICK_FRAMES;
use soccar::{Button, Input};
use soccar_host::{Change, Pad};
use soccar_io::{Error, Result, text};
use soccar_storage::replays;

use crate::browser::{Chromium, Tab, chromium_error};
use crate::language::{Graphics, Session};
use crate::player::Player;

/// How many ticks of sound are fetched from the page at a time.
const SOUND_CHUNK: u64 = 600;

#[derive(Clone, Default, PartialEq)]
struct HeldInput {
    keys: BTreeSet<Button>,
    pad: Pad,
}

pub struct PageMirror {
    pub tab: Tab,
    pub graphics: Graphics,
    /// The page's state hash after each tick.
    pub hashes: Vec<String>,
    /// How many entries of the player's journal the page has been given.
    followed: usize,
    size: [u32; 2],
    wanted: HeldInput,
    held: HeldInput,
}

impl PageMirror {
    pub fn open(
        chromium: &Chromium,
        session: &Session,
        graphics: Graphics,
        replay: Option<&std::path::Path>,
    ) -> Result<Self> {
        let tab = chromium
            .open(&format!("?stepped&graphics={}", text::name_of(graphics)), session.size())?;
        if let Some(cause) = tab.failure()? {
            let advice = if cause.contains("from another build") {
                " Build pitwall again, or give PITWALL_PAGE the modules of this build."
            } else {
                ""
            };
            return Err(Error::Input(format!("the page did not load: {cause}{advice}")));
        }
        let draws = session.steps().any(|step| step.frame.is_some());
        let start =
            json!([session.start.get_ref(), session.framing(), draws.then_some(session.quality)]);
        let bytes = |bytes| {
            format!(
                "Uint8Array.from(atob('{}'), each => each.charCodeAt(0))",
                BASE64_STANDARD.encode(bytes)
            )
        };
        let replay = replay.map(replays::read).transpose()?.map_or("undefined".into(), bytes);
        tab.evaluate(&format!(
            "soccar.start({}, {replay}).then(take => void (window.take = take))",
            json!(start.to_string())
        ))?;
        Ok(Self {
            tab,
            graphics,
            hashes: Vec::new(),
            followed: 0,
            size: session.size(),
            wanted: HeldInput::default(),
            held: HeldInput::default(),
        })
    }

    /// Gives the page the player's new input, and plays it up to the player's tick.
    pub fn follow(&mut self, player: &Player) -> Result<()> {
        let mut script = Vec::new();
        for (tick, input) in player.journal[self.followed..].iter().cloned() {
            let change = match input {
                Input::Button { button, down } => Change::Button(button, down),
                Input::Axis { axis, value } => Change::Axis(axis, value),
                // The browser reports where the mouse is with each click, so it must really be there.
                Input::Point(at) => {
                    self.play(&std::mem::take(&mut script), tick)?;
                    let size = Vec2::from(self.size.map(|side| side as f32));
                    let stage = soccar::ui::widgets::STAGE.max;
                    let offset = Vec2::from(at.map(f32::from)) + 0.5 - stage / 2.0;
                    self.tab.point((size / 2.0 + offset * (size / stage).min_element()).into())?;
                    script.push((tick, input));
                    continue;
                }
                _ => {
                    script.push((tick, input));
                    continue;
                }
            };
            if tick > self.hashes.len() as u64 {
                self.play(&std::mem::take(&mut script), tick)?;
            }
            match change {
                Change::Button(key, true) if !key.is_on_a_gamepad() => {
                    self.wanted.keys.insert(key);
                }
                Change::Button(key, false) if !key.is_on_a_gamepad() => {
                    self.wanted.keys.remove(&key);
                }
                _ => self.wanted.pad.apply(change),
            }
        }
        self.followed = player.journal.len();
        self.play(&script, player.tick())
    }

    fn play(&mut self, script: &[(u64, Input)], until: u64) -> Result<()> {
        // If one step releases a key and the next presses it, the key stays down, as it does natively.
        if until > self.hashes.len() as u64 && self.wanted != self.held {
            for key in self.wanted.keys.symmetric_difference(&self.held.keys) {
                self.tab.press(*key, self.wanted.keys.contains(key))?;
            }
            self.tab.set_pad(Some(self.wanted.pad))?;
            self.held = self.wanted.clone();
        }
        let script = json!(serde_json::to_string(script).map_err(chromium_error)?);
        let hashes: Vec<String> =
            serde_json::from_value(self.tab.evaluate(&format!("take.play({script}, {until})"))?)
                .map_err(chromium_error)?;
        self.hashes.extend(hashes);
        Ok(())
    }

    /// A screenshot of the page at its current tick.
    pub fn frame(&self) -> Result<Picture> {
        self.tab.evaluate("(async () => { do await new Promise(requestAnimationFrame); while (await take.draw()); await new Promise(requestAnimationFrame) })()")?;
        self.tab.screenshot()
    }

    /// The sound that the page's audio worklet mixes for the ticks since `first`.
    pub fn sound(&self, first: u64) -> Result<Vec<[i16; 2]>> {
        let last = self.hashes.len() as u64;
        let mut frames = Vec::new();
        if first < last {
            self.tab.evaluate("take.sound().then(buffer => void (window.heard = buffer))")?;
        }
        for from in (first..last).step_by(SOUND_CHUNK as usize) {
            let [from, to] =
                [from, last.min(from + SOUND_CHUNK)].map(|tick| tick as usize * TICK_FRAMES);
            let encoded = self.tab.evaluate(&format!("hooks.samples(heard, {from}, {to})"))?;
            let bytes = BASE64_STANDARD
                .decode(encoded.as_str().unwrap_or_default())
                .map_err(chromium_error)?;
            frames.extend(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&[a, b, c, d]| [[a, b], [c, d]].map(i16::from_le_bytes)),
            );
        }
        Ok(frames)
    }
}
