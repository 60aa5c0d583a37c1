use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_sim::{Body, Controls};

use super::{Table, hello};
use crate::protocol::*;
use crate::{Arrival, Conditions, Link, Route};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub struct Damage(Vec<(prop::sample::Index, u8)>);

impl Damage {
    pub fn done_to(&self, packet: &[u8]) -> Vec<u8> {
        let mut packet = packet.to_vec();
        for (place, byte) in &self.0 {
            *place.get_mut(&mut packet) = *byte;
        }
        packet
    }
}

pub fn damaged() -> impl Strategy<Value = Damage> {
    prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4).prop_map(Damage)
}

proptest! {
    #![proptest_config(config(512))]

    #[test]
    fn any_bytes_decode_or_are_refused(mut bytes in prop::collection::vec(prop_oneof![0..4_u8, any::<u8>()], 0..80)) {
        bytes.insert(0, VERSION);
        if let Ok(packet) = Packet::<FromClient>::decode(&bytes) {
            prop_assert_eq!(Packet::<FromClient>::decode(&packet.encode()).unwrap().encode(), packet.encode());
        }
        if let Ok(packet) = Packet::<FromHost>::decode(&bytes) {
            prop_assert!(packet.encode().len() <= bytes.len());
        }
    }

    #[test]
    fn any_controls_arrive_as_numbers_in_range(axes in prop::collection::vec(any::<[u32; 2]>(), 0..=Inputs::MOST)) {
        let controls = |[steer, pitch]: [u32; 2]| Controls { steer: f32::from_bits(steer), pitch: f32::from_bits(pitch), throttle: f32::NAN, jump: steer > pitch, ..Controls::default() };
        let inputs = Inputs(axes.into_iter().map(controls).map(Pressed::of).collect());
        prop_assert_eq!(Inputs::try_from(Vec::from(inputs.clone())), Ok(inputs.clone()));
        prop_assert!(inputs.0.iter().map(|pressed| pressed.controls()).all(|it| it.throttle == 0.0 && it.steer.abs() <= 1.0 && it.pitch.abs() <= 1.0));
    }

    #[test]
    fn a_packed_body_is_within_the_dead_band(parts in prop::array::uniform12(-1.0..1.0_f32)) {
        let [position, rotation, velocity, spin] = [0, 3, 6, 9].map(|first| Vec3::from_slice(&parts[first..]));
        let body = Body { position: position * 6400.0, rotation: Quat::from_scaled_axis(rotation * 3.0), velocity: velocity * 9000.0, spin: spin * 6.0 };
        prop_assert!(!crate::client::has_strayed(body, PackedBody::of(body).body()));
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn messages_arrive_once_and_in_order(seed: u64, sent in prop::collection::vec(prop::collection::vec(any::<u8>(), 0..2000), 0..12)) {
        let conditions = Conditions { round_trip_ms: 100.0, jitter_ms: 50.0, loss: 40.0, burst: Some(4.0), duplication: 30.0, reordering: 30.0, blocks_udp: false };
        let mut links = [0, 1].map(|way| Link::new(conditions, seed ^ way));
let mut ends = [Stream::default(), Stream::default()];
let mut got = Vec::<Vec<u8>>::new();
        for step in 0..4000 {
            let now_s = step as f64 / 60.0;
            if let Some(message) = sent.get(step) {
ends[0].send(message);
}
            for way in 0..2 {
                links[way].send(now_s, ends[way].chunk(700));
                while let Some(chunk) = links[way].take(now_s) {
                    got.extend(ends[1 - way].receive(chunk).unwrap());
                }
            }
        }
        prop_assert_eq!(got, sent);
        prop_assert!(ends[0].is_flushed());
    }

    #[test]
    fn a_client_survives_a_host_whose_packets_are_damaged(damages in prop::collection::vec(damaged(), 100)) {
        let mut table = Table::new();
        table.seat(hello("a", "Ada"));
        for damage in damages {
            table.run(2);
            let mut client = table.clients[0].0.clone();
            for (_, packet) in table.host.packets.iter() {
client.receive(Arrival::Packet(damage.done_to(packet), Route::DataChannel));
}
            for _ in 0..2  {
client.tick(Controls::default());
}
            prop_assert!(client.tableau().unwrap().ball.position.is_finite());
        }
    }
}

#[test]
fn a_link_loses_its_share_in_runs_of_its_length() {
    let mut link =
        Link::new(Conditions { loss: 10.0, burst: Some(5.0), ..Conditions::default() }, 1);
    for number in 0..100_000 {
        link.send(0.0, number);
    }
    let arrived: Vec<u32> = std::iter::from_fn(|| link.take(1.0)).collect();
    let lost = 100_000 - arrived.len();
    let runs = arrived.windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
    assert!(
        (9000..11_000).contains(&lost) && (4.5..5.5).contains(&(lost as f32 / runs as f32)),
        "{lost} in {runs}"
    );
}
