//! The mixer, as the wasm that a page's AudioWorklet runs. It imports nothing, since a worklet has
//! little to offer; `clone/web/page/worklet.js` copies bytes in and samples out.

#![allow(unsafe_code, reason = "`no_mangle` is how wasm names its exports")]

use std::cell::RefCell;
use std::collections::VecDeque;

use soccar_audio::{Bank, Command, Mixer, Stream};
use soccar_sounds::synthesise;

/// The frames that Web Audio asks for at a time.
const QUANTUM: usize = 128;

enum Source {
    Silence,
    /// Commands are heard as they come.
    Live(Box<Stream>),
    /// Each tick's commands wait for their time, so that the samples are those of a native run.
    Paced {
        mixer: Box<Mixer>,
        commands: VecDeque<Command>,
        mixed: VecDeque<[f32; 2]>,
    },
}

struct State {
    inbox: Vec<u8>,
    source: Source,
    out: [[f32; QUANTUM]; 2],
}

thread_local! {
    static STATE: RefCell<State> = const { RefCell::new(State { inbox: Vec::new(), source: Source::Silence, out: [[0.0; QUANTUM]; 2] }) };
}

/// Where to put the bytes for [`open`] or [`apply`].
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.inbox.resize(length, 0);
        state.inbox.as_mut_ptr()
    })
}

/// Takes the inbox as a bank, and synthesises the sounds that it only names. Returns whether it is one.
#[unsafe(no_mangle)]
pub extern "C" fn open(device_hz: u32, paced: bool) -> bool {
    STATE.with_borrow_mut(|state| {
        let Some(mixer) = Bank::from_bytes(&state.inbox, synthesise).map(Mixer::new) else {
            return false;
        };
        state.source = match paced {
            true => Source::Paced {
                mixer: Box::new(mixer),
                commands: VecDeque::new(),
                mixed: VecDeque::new(),
            },
            false => Source::Live(Box::new(Stream::new(mixer, device_hz))),
        };
        true
    })
}

/// Takes the inbox as a bank with sounds that the first lacked.
#[unsafe(no_mangle)]
pub extern "C" fn fill_in() {
    STATE.with_borrow_mut(|state| {
        match (&mut state.source, Bank::from_bytes(&state.inbox, synthesise)) {
            (Source::Live(stream), Some(more)) => stream.mixer().fill_in(more),
            (Source::Paced { mixer, .. }, Some(more)) => mixer.fill_in(more),
            _ => {}
        }
    });
}

/// Takes the inbox as commands.
#[unsafe(no_mangle)]
pub extern "C" fn apply() {
    STATE.with_borrow_mut(|state| {
        let received =
            state.inbox.chunks_exact(size_of::<Command>()).map(bytemuck::pod_read_unaligned);
        match &mut state.source {
            Source::Silence => {}
            Source::Live(stream) => received.for_each(|command| stream.apply(command)),
            Source::Paced { commands, .. } => commands.extend(received),
        }
    });
}

/// The next quantum: the left channel, then the right. The address never changes.
#[unsafe(no_mangle)]
pub extern "C" fn render() -> *const f32 {
    STATE.with_borrow_mut(|State { source, out, .. }| {
        let [left, right] = &mut *out;
        for (left, right) in left.iter_mut().zip(right) {
            [*left, *right] = match source {
                Source::Silence => [0.0; 2],
                Source::Live(stream) => stream.next_frame(),
                Source::Paced { mixer, commands, mixed } => {
                    if mixed.is_empty() {
                        mixed.extend(
                            mixer.play_tick(&mut std::iter::from_fn(|| commands.pop_front())),
                        );
                    }
                    mixed.pop_front().unwrap_or_default()
                }
            };
        }
        out.as_flattened().as_ptr()
    })
}
