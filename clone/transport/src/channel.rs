//! One end of an unreliable, unordered data channel.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use str0m::change::{SdpAnswer, SdpOffer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, ChannelId, Reliability};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, Input, Output, Rtc, RtcConfig};

/// A channel that has brought nothing for this long is not relied on.
const DOUBT_AFTER: Duration = Duration::from_millis(500);
/// What SCTP may hold, sent or not. More would only be stale by the time it went.
const MOST_BUFFERED: usize = 12_000;

pub(crate) struct Channel {
    rtc: Rtc,
    id: ChannelId,
    /// This end's address, as the other knows it.
    own: SocketAddr,
    pending: Option<SdpPendingOffer>,
    wakes: Instant,
    heard: Option<Instant>,
    /// These two are for the owner to take: the packets that came, and the bytes sent with their IP and UDP headers.
    pub arrived: Vec<Vec<u8>>,
    pub sent_bytes: u64,
}

/// Both ends know of it beforehand, so opening it takes no message that could be lost.
fn agreed() -> ChannelConfig {
    ChannelConfig {
        label: "game".into(),
        ordered: false,
        reliability: Reliability::MaxRetransmits { retransmits: 0 },
        negotiated: Some(0),
        ..ChannelConfig::default()
    }
}

fn endpoint(own: &[SocketAddr], is_host: bool) -> Option<Rtc> {
    let config = RtcConfig::new()
        .clear_codecs()
        .set_ice_lite(is_host)
        .set_sctp_max_buffered_amount(MOST_BUFFERED);
    let mut rtc = config
        .set_crypto_provider(str0m::crypto::from_feature_flags().into())
        .build(Instant::now());
    for address in own {
        rtc.add_local_candidate(Candidate::host(*address, "udp").ok()?);
    }
    Some(rtc)
}

impl Channel {
    fn new(rtc: Rtc, id: ChannelId, own: SocketAddr, pending: Option<SdpPendingOffer>) -> Self {
        Self {
            rtc,
            id,
            own,
            pending,
            wakes: Instant::now(),
            heard: None,
            arrived: Vec::new(),
            sent_bytes: 0,
        }
    }

    /// A client's end, with its offer.
    pub fn offer(own: SocketAddr) -> Option<(Self, String)> {
        let mut rtc = endpoint(&[own], false)?;
        let mut change = rtc.sdp_api();
        let id = change.add_channel_with_config(agreed());
        let (offer, pending) = change.apply()?;
        Some((Self::new(rtc, id, own, Some(pending)), offer.to_sdp_string()))
    }

    /// A host's end, with its answer. It is ICE-lite, so it only ever sends to where it has been called from.
    /// All its addresses lead to one socket, so every datagram counts as sent to the first.
    pub fn answer(own: &[SocketAddr], offer: &str) -> Option<(Self, String)> {
        let mut rtc = endpoint(own, true)?;
        let answer = rtc.sdp_api().accept_offer(SdpOffer::from_sdp_string(offer).ok()?).ok()?;
        let id = rtc.direct_api().create_data_channel(agreed());
        Some((Self::new(rtc, id, *own.first()?, None), answer.to_sdp_string()))
    }

    pub fn take_answer(&mut self, answer: &str, socket: &UdpSocket) {
        if let Some((pending, answer)) =
            self.pending.take().zip(SdpAnswer::from_sdp_string(answer).ok())
            && self.rtc.sdp_api().accept_answer(pending, answer).is_ok()
        {
            self.pump(socket);
        }
    }

    pub fn is_working(&self) -> bool {
        self.heard.is_some_and(|heard| heard.elapsed() < DOUBT_AFTER)
    }

    /// False if the datagram is not for this channel.
    pub fn receive(&mut self, from: SocketAddr, datagram: &[u8], socket: &UdpSocket) -> bool {
        let input = Receive::new(Protocol::Udp, from, self.own, datagram)
            .map(|it| Input::Receive(Instant::now(), it));
        let Some(input) = input.ok().filter(|input| self.rtc.accepts(input)) else { return false };
        // A datagram that does not decrypt is no reason to close.
        let _ = self.rtc.handle_input(input);
        self.pump(socket);
        true
    }

    pub fn send(&mut self, packet: &[u8], socket: &UdpSocket) {
        if self
            .rtc
            .channel(self.id)
            .is_some_and(|mut channel| channel.write(true, packet).unwrap_or(false))
        {
            self.pump(socket);
        }
    }

    /// Runs its timers.
    pub fn advance(&mut self, socket: &UdpSocket) {
        let now = Instant::now();
        if now >= self.wakes && self.rtc.is_alive() {
            let _ = self.rtc.handle_input(Input::Timeout(now));
            self.pump(socket);
        }
    }

    fn pump(&mut self, socket: &UdpSocket) {
        loop {
            match self.rtc.poll_output() {
                Ok(Output::Timeout(wakes)) => return self.wakes = wakes,
                Ok(Output::Transmit(datagram)) => {
                    let headers = if datagram.destination.is_ipv4() { 28 } else { 48 };
                    self.sent_bytes += socket
                        .send_to(&datagram.contents, datagram.destination)
                        .map_or(0, |bytes| bytes as u64 + headers);
                }
                Ok(Output::Event(Event::ChannelData(message))) => {
                    self.heard = Some(Instant::now());
                    self.arrived.push(message.data);
                }
                Ok(Output::Event(_)) => {}
                Err(_) => return self.rtc.disconnect(),
            }
        }
    }
}
