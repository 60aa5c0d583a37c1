use proptest::prelude::*;
use soccar_sim::{Controls, Team};

use super::protocol::{config, damaged};
use super::{Table, hello};
use crate::protocol::*;
use crate::{Dropped, PeerId, Status};

const ROGUES: std::net::IpAddr = std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

/// A client that writes its own packets, and acknowledges nothing.
struct Rogue {
    peer: PeerId,
    stream: Stream,
    stamp: u32,
}

impl Rogue {
    fn watching(table: &mut Table) -> Self {
        let mut rogue =
            Self { peer: table.host.connect(7, ROGUES), stream: Stream::default(), stamp: 0 };
        rogue.ask(
            table,
            Request::Hello(Hello { side: Some(Side::Spectator), ..hello("a", "Rogue") }.into()),
        );
        rogue
    }

    fn packet(&mut self, body: FromClient) -> Vec<u8> {
        self.stamp += 1;
        Packet { stamp: self.stamp, chunk: self.stream.chunk(900), body }.encode()
    }

    fn ask(&mut self, table: &mut Table, request: Request) {
        self.stream.send(&request);
        table.host.receive(self.peer, &self.packet(FromClient::Idle));
    }
}

fn two_matches() -> Table {
    let mut table = Table::new();
    table.seat(hello("a", "Ada"));
    table.seat(hello("b", "Bea"));
    table
}

#[track_caller]
fn is_unharmed(mut table: Table, mut control: Table) {
    let states = |table: &mut Table| {
        table.run(400);
        let hashes: Vec<_> = table.host.matches().map(|(_, play)| play.state_hash()).collect();
        (
            hashes,
            table.clients.iter().map(|(client, ..)| client.status().clone()).collect::<Vec<_>>(),
        )
    };
    assert_eq!(states(&mut table), states(&mut control));
}

#[test]
fn each_kind_of_bad_packet_is_counted_and_nobody_else_suffers() {
    let mut table = two_matches();
    let control = table.clone();
    let mut rogue = Rogue::watching(&mut table);
    let future =
        FromClient::Inputs { tick: u32::MAX, inputs: Inputs(vec![Pressed::default()]), ping_ms: 0 };
    let twice = rogue.packet(FromClient::Idle);
    let future = rogue.packet(future);
    for packet in
        [&[VERSION, 0xff][..], &[], &[VERSION; LARGEST_PACKET + 1], &twice, &twice, &future]
    {
        table.host.receive(rogue.peer, packet);
    }
    let orders = [
        Admin::Pause(true),
        Admin::Score(Team::Blue, 9),
        Admin::Clock(0),
        Admin::Restart,
        Admin::Kick(1),
    ];
    for order in orders {
        rogue.ask(&mut table, Request::Admin(order));
    }
    for text in ["two\nlines".into(), "\u{202e}turned".into(), "x".repeat(121)] {
        rogue.ask(&mut table, Request::Chat { text, to_team: false });
    }
    rogue.ask(&mut table, Request::Vote(soccar_sim::Vote::Forfeit));
    rogue.ask(&mut table, Request::Hello(hello("b", "Twice").into()));
    let expected = Dropped {
        malformed: 2,
        oversized: 1,
        replayed: 1,
        far_future: 1,
        flooding: 0,
        forbidden: 10,
    };
    assert_eq!(table.host.dropped, expected);

    for _ in 0..5 {
        rogue.ask(&mut table, Request::Chat { text: "spam".into(), to_team: false });
    }
    assert_eq!(table.host.dropped.flooding, 2);
    for _ in 0..10_000 {
        table.host.receive(rogue.peer, &rogue.packet(FromClient::Idle));
    }
    assert!(table.host.dropped.flooding > 9700);
    is_unharmed(table, control);
}

#[test]
fn a_refusal_names_its_cause() {
    let mut table = two_matches();
    let mut not_a_number = hello("c", "Cy");
    if let Some(terms) = &mut not_a_number.terms {
        terms.mutators.gravity = f32::NAN;
    }
    let cases = [
        (Hello { revision: 7, ..hello("a", "Cy") }, "revision 3 of the simulation"),
        (Hello { geometry: 1, ..hello("a", "Cy") }, "another shape"),
        (Hello { password: "guess".into(), ..hello("A ", "Cy") }, "No match has"),
        (Hello { terms: None, ..hello("c", "Cy") }, "No match has"),
        (Hello { may_join: false, ..hello("a", "Cy") }, "being played already"),
        (hello("a", "\u{1b}[2J"), "on one line"),
        (hello("c", "Cy"), "no room for another"),
    ];
    let refusal = |table: &mut Table, hello| match table.seat(hello).status() {
        Status::Ended(why) => why.to_string(),
        other => format!("{other:?}"),
    };
    for (hello, words) in cases {
        assert!(refusal(&mut table, hello).contains(words), "{words}");
    }
    assert!(refusal(&mut Table::new(), not_a_number).contains("`gravity` is NaN"));
    table.run(300);
    assert_eq!((table.host.connections(), table.host.matches().len()), (2, 2));
}

#[test]
fn each_end_tells_the_other_its_version() {
    use crate::{Arrival, Route};
    let mut table = Table::new();
    let peer = table.host.connect(1, ROGUES);
    table.host.receive(peer, &[VERSION + 1, 1, 2, 3]);
    table.run(2);
    assert_eq!(table.host.packets, [(peer, vec![VERSION])]);

    for (version, ending) in [(VERSION + 1, Ending::Version(VERSION + 1)), (2, Ending::Revision(1))]
    {
        let dial = crate::Dial { host: String::new(), attempt: 0 };
        let mut client = crate::Client::new(
            soccar_sim::CollisionArena::generated(),
            dial,
            hello("a", "Ada"),
            None,
        );
        client.receive(Arrival::Packet(vec![version], Route::WebSocket));
        client.tick(Controls::default());
        assert_eq!(*client.status(), Status::Ended(ending));
    }
}

#[test]
fn a_client_that_never_acknowledges_is_cut_off() {
    let mut table = Table::new();
    table.seat(hello("a", "Ada"));
    let mut rogue = Rogue::watching(&mut table);
    let connections: Vec<_> = (0..140)
        .map(|_| {
            // Each is half a kilobyte.
            table.clients[0].0.ask(Request::Chat { text: "🚀".repeat(120), to_team: false });
            // That is as often as a player may chat for long.
            for _ in 0..3 {
                table.host.receive(rogue.peer, &rogue.packet(FromClient::Idle));
                table.run(160);
            }
            table.host.connections()
        })
        .collect();
    assert_eq!([connections[100], connections[139]], [2, 1]);
    assert_eq!(*table.clients[0].0.status(), Status::InMatch);
}

#[test]
fn a_restless_player_cannot_choke_a_slow_one() {
    let mut table = Table::new();
    table.seat(hello("a", "Slow"));
    table.clients[0]
        .1
        .set_conditions(crate::Conditions { round_trip_ms: 900.0, ..Default::default() });
    let mut restless = hello("a", "Restless");
    restless.driver.look = vec![0; 1000];
    table.seat(restless);
    for round in 0..200 {
        let dodge_dead_zone = [0.5, 0.6][round % 2];
        table.clients[1]
            .0
            .ask(Request::Handling(soccar_sim::Handling { dodge_dead_zone, ..Default::default() }));
        table.run(31);
    }
    table.run(600);
    let [slow, restless] = [0, 1].map(|index| &table.clients[index].0);
    assert_eq!(
        (slow.report().count(crate::Path::Reconnect), slow.lineup()),
        (0, restless.lineup())
    );
}

#[test]
fn a_full_team_a_taken_name_and_a_reloaded_page() {
    let mut table = Table::new();
    let blue = |name| Hello { side: Some(Side::Blue), ..hello("a", name) };
    let seats = ["Ada", "Ada", "Cy"].map(|name| table.seat(blue(name)).seat());
    assert_eq!(seats, [Some(0), Some(2), None]);
    assert_eq!(table.clients[1].0.own().unwrap().driver.name, "Ada (2)");
    table.host.disconnect(1);
    table.clients.remove(0);
    table.run(10);
    let returned = table.seat(Hello { side: None, ..hello("a", "Ada") });
    assert_eq!((returned.seat(), returned.is_admin()), (Some(0), false));
}

#[test]
fn a_namesake_who_only_watches_leaves_a_kept_car_alone() {
    let mut table = Table::new();
    table.seat(hello("a", "Ada"));
    table.seat(hello("a", "Bea"));
    table.host.disconnect(1);
    table.clients.remove(0);
    table.run(10);
    assert_eq!(table.seat(Hello { side: Some(Side::Spectator), ..hello("a", "Ada") }).seat(), None);
}

#[test]
fn a_score_that_the_admin_sets_can_win_the_match() {
    let mut table = Table::new();
    let mut to_three = hello("a", "Ada");
    if let Some(terms) = &mut to_three.terms {
        terms.rules.score_limit = 3;
    }
    table.seat(to_three);
    let winners = [2, 3].map(|goals| {
        table.clients[0].0.ask(Request::Admin(Admin::Score(Team::Orange, goals)));
        table.run(600);
        table.clients[0].0.predicted().unwrap().winner()
    });
    assert_eq!(winners, [None, Some(Team::Orange)]);
}

#[test]
fn a_match_closes_when_its_last_player_leaves_and_a_host_says_that_it_is_going() {
    let mut table = two_matches();
    let (client, wire, switchboard) = &mut table.clients[0];
    client.leave();
    switchboard.collect(wire, client);
    table.run(10);
    assert_eq!(table.host.matches().map(|(name, _)| name).collect::<Vec<_>>(), ["b"]);
    table.host.shut_down();
    table.run(20);
    assert_eq!(
        (table.host.connections(), table.clients[1].0.status()),
        (0, &Status::Ended(Ending::Closing))
    );
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn damaged_packets_harm_no_other_match(damages in prop::collection::vec(damaged(), 60)) {
        let mut table = two_matches();
        let mut control = table.clone();
        for damage in damages {
            let mut rogue = Rogue { peer: table.host.connect(7, ROGUES), stream: Stream::default(), stamp: 0 };
            rogue.stream.send(&Request::Hello(Hello { may_join: false, ..hello("a", "Rogue") }.into()));
            let inputs = FromClient::Inputs { tick: 90, inputs: Inputs(vec![Pressed::default(); 3]), ping_ms: 5 };
            table.host.receive(rogue.peer, &damage.done_to(&rogue.packet(inputs)));
            table.run(1);
            control.run(1);
        }
        let other = |table: &Table| table.host.matches().last().map(|(_, play)| play.state_hash());
        prop_assert_eq!(other(&table), other(&control));
    }
}

#[test]
fn guesses_at_a_password_are_slowed_and_an_invitations_key_opens_its_match() {
    let mut table = Table::new();
    let trying = |password: &str, name| Hello { password: password.into(), ..hello("a", name) };
    table.seat(trying("sesame", "Ada"));
    assert!(
        table.seat(trying(&soccar_psynet::invitation::key("A", "sesame"), "Bea")).own().is_some()
    );
    let (tries, wait_ms) = soccar_psynet::limits::GUESSES[0];
    for _ in 0..tries {
        assert_eq!(
            *table.seat(trying("a guess", "Eve")).status(),
            Status::Ended(Ending::NoSuchMatch)
        );
        // The next client then has the same address.
        table.clients.pop();
    }
    let refusal = format!("{:?}", table.seat(trying("sesame", "Eve")).status());
    assert!(refusal.contains("too many wrong passwords"), "{refusal}");
    table.clients.pop();
    table.run(wait_ms as u32 * crate::facts::SECOND / 1000);
    assert!(table.seat(trying("sesame", "Eve")).own().is_some());
}
