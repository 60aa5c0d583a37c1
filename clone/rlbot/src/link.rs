//! One bot's connection, which never blocks. Each message is its length in two bytes, then a FlatBuffer.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use rlbot_flat::flat::{self, CoreMessage, InterfaceMessageRef};
use rlbot_flat::planus::{self, ReadAsRoot};
use soccar::sim::Controls;

/// The most that is read in one go, so that a flood cannot hold a tick up.
const READ_BYTES: u64 = 256 << 10;
/// A bot that leaves this much unread is dropped.
const BACKLOG_BYTES: usize = 1 << 20;

/// What a bot can say that matters.
#[derive(Debug, PartialEq)]
pub enum Said {
    Hello(flat::ConnectionSettings),
    Ready,
    Drive(usize, Controls),
    Comm(flat::MatchComm),
    Ping(u64),
    Goodbye,
    Other,
}

fn decode(bytes: &[u8]) -> planus::Result<Said> {
    Ok(match flat::InterfacePacketRef::read_as_root(bytes)?.message()? {
        InterfaceMessageRef::ConnectionSettings(settings) => Said::Hello(settings.try_into()?),
        InterfaceMessageRef::InitComplete(_) => Said::Ready,
        InterfaceMessageRef::PlayerInput(input) => {
            let flat::PlayerInput { player_index, controller_state: asked } = input.try_into()?;
            let axes = [asked.throttle, asked.steer, asked.pitch, asked.yaw, asked.roll];
            let [throttle, steer, pitch, yaw, roll] =
                axes.map(|axis| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) });
            Said::Drive(
                player_index as usize,
                Controls {
                    throttle,
                    steer,
                    pitch,
                    yaw,
                    roll,
                    jump: asked.jump,
                    boost: asked.boost,
                    powerslide: asked.handbrake,
                },
            )
        }
        InterfaceMessageRef::MatchComm(comm) => Said::Comm(comm.try_into()?),
        InterfaceMessageRef::PingRequest(ping) => Said::Ping(ping.cookie()?),
        InterfaceMessageRef::DisconnectSignal(_) => Said::Goodbye,
        _ => Said::Other,
    })
}

/// Nothing, if it is too long for the protocol.
pub fn frame(message: CoreMessage) -> Vec<u8> {
    let mut builder = planus::Builder::new();
    let bytes = builder.finish(flat::CorePacket { message }, None);
    u16::try_from(bytes.len())
        .map(|length| [&length.to_be_bytes(), bytes].concat())
        .unwrap_or_default()
}

pub struct Link {
    stream: TcpStream,
    unread: Vec<u8>,
    unsent: Vec<u8>,
    is_open: bool,
}

impl Link {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, unread: Vec::new(), unsent: Vec::new(), is_open: true })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_keeping_up(&self) -> bool {
        self.unsent.is_empty()
    }

    pub fn send(&mut self, frame: &[u8]) {
        self.unsent.extend_from_slice(frame);
        if !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) => {
                    self.is_open &=
                        matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
                }
            }
        }
        self.is_open &= self.unsent.len() < BACKLOG_BYTES;
    }

    pub fn say_goodbye(&mut self) {
        self.send(&frame(CoreMessage::DisconnectSignal(Box::default())));
    }

    /// A message that cannot be decoded is passed over: it may be from a newer protocol.
    pub fn receive(&mut self) -> Vec<Said> {
        self.send(&[]);
        self.is_open &= match (&self.stream).take(READ_BYTES).read_to_end(&mut self.unread) {
            Ok(read) => read as u64 == READ_BYTES,
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        };
        let (mut rest, mut said) = (self.unread.as_slice(), Vec::new());
        while let Some((length, after)) = rest.split_first_chunk()
            && let Some((message, after)) =
                after.split_at_checked(u16::from_be_bytes(*length).into())
        {
            said.extend(decode(message));
            rest = after;
        }
        self.unread = rest.to_vec();
        self.is_open &= !said.contains(&Said::Goodbye);
        said
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.say_goodbye();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_message_is_refused_or_gives_controls_in_range(kind in 0..3_usize, damage in prop::collection::vec(any::<(u8, u8)>(), 0..4), length in 0..120_usize, throttle in prop::num::f32::ANY) {
            let input = flat::PlayerInput { player_index: 1, controller_state: flat::ControllerState { throttle, ..Default::default() } };
            let message = [
                flat::InterfaceMessage::PlayerInput(input.into()),
                flat::InterfaceMessage::ConnectionSettings(flat::ConnectionSettings { agent_id: "a/b".into(), ..Default::default() }.into()),
                flat::InterfaceMessage::MatchComm(flat::MatchComm { content: vec![1, 2], display: Some("hi".into()), ..Default::default() }.into()),
            ][kind].clone();
            let mut bytes = planus::Builder::new().finish(flat::InterfacePacket { message }, None).to_vec();
            prop_assert!(decode(&bytes).is_ok_and(|said| said != Said::Other));
            let whole = bytes.len();
            for (at, byte) in damage {
                bytes[usize::from(at) % whole] = byte;
            }
            if let Ok(Said::Drive(_, controls)) = decode(&bytes[..length.min(whole)]) {
                prop_assert!([controls.throttle, controls.steer, controls.pitch, controls.yaw, controls.roll].iter().all(|axis| axis.abs() <= 1.0));
            }
        }
    }
}
