//! The real terminal: set up, the event loop, and putting it back however the console ends.

use std::io::{self, stdout};
use std::time::{Duration, Instant};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    EventStream, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use futures_util::StreamExt;
use pitwall_checks::runner::Runner;
use ratatui::DefaultTerminal;
use soccar_io::{Error, Result};
use tokio::time::MissedTickBehavior;

use crate::{App, InitialView, Viewer};

const FRAME: Duration = Duration::from_millis(33);

/// Runs the console until the user leaves it. Returns what became of any unsaved work.
pub fn run(runner: Runner, initial_view: InitialView, colour: bool) -> Result<Vec<String>> {
    let panicking = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        panicking(panic);
    }));
    let session = || {
        let mut terminal = ratatui::try_init()?;
        terminal.draw(|frame| {
            frame.render_widget("Asking the terminal what it can draw…", frame.area())
        })?;
        mute_stderr::start();
        let mut app = App::new(
            runner,
            initial_view,
            if colour { Viewer::for_terminal() } else { Viewer::text(false) },
        );
        // Only some terminals can say when a key is let go.
        if crossterm::terminal::supports_keyboard_enhancement().unwrap_or(false) {
            let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
            app.drive.reports_releases =
                execute!(stdout(), PushKeyboardEnhancementFlags(flags)).is_ok();
        }
        execute!(stdout(), EnableMouseCapture)?;
        // Where this fails, pasted text arrives as keys.
        let _ = execute!(stdout(), EnableBracketedPaste);
        let ended = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(event_loop(&mut terminal, &mut app));
        let saved = app.save_unsaved_work();
        ended.map(|()| saved)
    };
    let outcome = session();
    restore();
    outcome.map_err(|error: io::Error| Error::Machine {
        lack: format!("the terminal failed: {error}"),
        fix: "use `pitwall check`, which needs none".into(),
    })
}

/// Sound and graphics drivers print on standard error, which would land in the middle of the screen.
#[cfg(unix)]
mod mute_stderr {
    use std::os::fd::{AsFd, OwnedFd};
    use std::sync::OnceLock;

    static ORIGINAL: OnceLock<OwnedFd> = OnceLock::new();

    pub fn start() {
        let nowhere = std::fs::OpenOptions::new().write(true).open("/dev/null");
        if let (Ok(original), Ok(nowhere)) =
            (std::io::stderr().as_fd().try_clone_to_owned(), nowhere)
        {
            ORIGINAL.get_or_init(|| original);
            let _ = rustix::stdio::dup2_stderr(nowhere);
        }
    }

    pub fn end() {
        let _ = ORIGINAL.get().map(rustix::stdio::dup2_stderr);
    }
}

#[cfg(not(unix))]
mod mute_stderr {
    pub fn start() {}
    pub fn end() {}
}

fn restore() {
    mute_stderr::end();
    let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    let _ = execute!(stdout(), DisableMouseCapture, crossterm::cursor::Show);
    let _ = execute!(stdout(), DisableBracketedPaste);
    ratatui::restore();
}

async fn event_loop(terminal: &mut DefaultTerminal, app: &mut App) -> io::Result<()> {
    let mut events = EventStream::new();
    let mut clock = tokio::time::interval(FRAME);
    let mut last = Instant::now();
    clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut stopped = std::pin::pin!(stop_signal());
    let mut changed = true;
    while !app.is_done() {
        if changed {
            terminal.draw(|frame| app.draw(frame))?;
        }
        changed = true;
        tokio::select! {
            event = events.next() => {
                let Some(event) = event else { break };
                app.handle(event?);
            }
            Some(update) = app.updates.recv() => update(app),
            _ = clock.tick() => changed = app.advance(std::mem::replace(&mut last, Instant::now()).elapsed()),
            outcome = &mut stopped => return outcome,
        }
        // Whatever else has arrived is taken before drawing, so that a slow terminal never falls behind.
        while let Ok(update) = app.updates.try_recv() {
            update(app);
            changed = true;
        }
    }
    Ok(())
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let [interrupt, terminate, hang_up] =
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(signal);
    let mut interrupt = interrupt?;
    let mut terminate = terminate?;
    let mut hang_up = hang_up?;
    tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hang_up.recv() => {} }
    Ok(())
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
