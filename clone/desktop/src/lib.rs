//! The game in a desktop window, with the machine's clock, sound device and gamepads.

mod gamepads;
mod speaker;
mod window;

use soccar::Assets;
use soccar_host::Live;

/// Where recordings and remarks go, and replays come from.
pub trait Keeper {
    /// The player asked to save this session. Returns what to tell them.
    fn save(&mut self, session: &str) -> String;
    /// A recording has ended, because it is full or the window has closed.
    fn ended(&mut self, session: &str);
    fn open_replay(
        &mut self,
        path: &std::path::Path,
    ) -> Result<(soccar::Viewing, soccar::Playback), String>;
    /// A command that opens a replay so.
    fn link(&mut self, viewing: &soccar::Viewing) -> String;
    /// The player asked to save a moment of a replay. Returns what to tell them.
    fn save_moment(&mut self, session: &str) -> String;
    /// The player asked for their profile as a file. Returns what to tell them.
    fn export_profile(&mut self, profile: &str) -> String;
    fn read_profile(&mut self, path: &std::path::Path) -> Result<String, String>;
    /// Returns a command that joins this match.
    fn invite(&mut self, joining: &soccar::Joining) -> String;
    /// Something is missing, and the game goes on without it.
    fn warn(&mut self, warning: &str);
}

/// Plays until the window is closed. Call it once, on the main thread.
pub fn play(live: Live, assets: &Assets, keeper: &mut dyn Keeper) -> Result<(), String> {
    let events = winit::event_loop::EventLoop::new()
        .map_err(|_| "there is no display to open a window on")?;
    let mut app = window::App::new(live, assets, keeper);
    let ran = events.run_app(&mut app).map_err(|error| error.to_string());
    app.finish().and(ran)
}
