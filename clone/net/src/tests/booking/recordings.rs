//! What a host records of a booked match, and how that reaches the backend.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use soccar_replay::{BodyKind, Replay};
use soccar_sim::Team;

use super::*;

impl Duel {
    fn end(&mut self, guid: &str) {
        self.table.host.stage(guid, |play| play.concede(Team::Blue));
        self.run(10);
    }

    fn recording(&self) -> Replay {
        let mut parts: Vec<_> = self.backend.parts.iter().map(|(part, _)| part).collect();
        parts.dedup();
        let file: Vec<_> =
            parts.iter().flat_map(|part| BASE64_STANDARD.decode(&part.data).unwrap()).collect();
        assert_eq!(file.len(), parts[0].size as usize);
        Replay::parse(&file).unwrap()
    }
}

/// So many seconds before the end.
fn driving(replay: &Replay, seconds: usize) -> Vec<&str> {
    let samples = replay.frames[replay.frames.len() - 1 - 30 * seconds].samples.iter();
    let name = |sample: &soccar_replay::Sample| match sample.kind {
        BodyKind::Car { player } => Some(&*replay.players[player?].name),
        _ => None,
    };
    samples.filter_map(name).collect()
}

#[test]
fn a_recording_follows_its_result_in_parts_that_are_sent_until_acknowledged() {
    let mut duel = Duel::in_playlist(3, &["1", "2"]);
    duel.backend.failures = 3;
    duel.backend.lost_parts = [2, 0];
    duel.run(45);
    duel.end("duel");
    assert!(!duel.agent.is_settled());
    duel.run(5);
    let sent: Vec<_> = duel.backend.parts.iter().map(|(part, after)| (part.part, *after)).collect();
    assert_eq!(
        (&sent[..4], duel.agent.is_settled()),
        (&[(0, 4), (0, 4), (0, 4), (1, 4)][..], true)
    );
    let replay = duel.recording();
    assert_eq!(driving(&replay, 0), ["Player 1", "Player 2", "Bot 3", "Bot 4", "Bot 5", "Bot 6"]);
    let result = &duel.backend.results[0];
    assert_eq!(replay.score, [result.team0_score, result.team1_score]);
    assert_eq!(replay.frames[0].state, soccar_replay::GameState::Countdown, "it has no warm-up");
    for (index, player) in result.players.iter().enumerate() {
        assert_eq!(replay.total(index, "Score"), player.score);
    }
}

#[test]
fn a_seat_is_recorded_as_its_leavers_then_a_bots_then_a_newcomers() {
    let mut duel = Duel::in_playlist(1, &["1", "2"]);
    let (client, wire, switchboard) = &mut duel.table.clients[1];
    client.leave();
    switchboard.collect(wire, client);
    duel.run(5);
    duel.reserve("duel", 1, &[4]);
    duel.come("4");
    duel.run(5);
    duel.end("duel");
    let replay = duel.recording();
    let players: Vec<_> = replay.players.iter().map(|own| (&*own.name, own.is_bot)).collect();
    assert_eq!(
        players,
        [("Player 1", false), ("Player 2", false), ("Bot 2", true), ("Player 4", false)]
    );
    assert_eq!(driving(&replay, 0), ["Player 1", "Player 4"]);
}

#[test]
fn a_ranked_seat_is_empty_while_its_player_is_cut_off() {
    let mut duel = Duel::new(&["1", "2"]);
    duel.table.clients.truncate(1);
    duel.run(25);
    duel.come("2");
    duel.end("duel");
    let replay = duel.recording();
    assert_eq!((replay.players.len(), driving(&replay, 8)), (2, vec!["Player 1"]));
    assert_eq!(driving(&replay, 0), ["Player 1", "Player 2"]);
}

#[test]
fn a_part_that_is_not_answered_holds_back_no_result_and_a_warm_up_is_not_recorded() {
    let mut duel = Duel::new(&["1", "2"]);
    duel.backend.lost_parts = [0, 1];
    duel.reserve("nobody comes", 10, &[3, 4]);
    duel.end("duel");
    assert_eq!((duel.backend.parts.len(), duel.backend.results.len()), (1, 1));
    duel.run(JOIN_S);
    assert_eq!(duel.backend.results[1].match_guid, "nobody comes");
    duel.backend.arrived.push(Incoming::Closed(soccar_psynet::Disconnect::Closed));
    duel.run(5);
    assert!(duel.agent.is_settled());
    assert!(duel.backend.parts.iter().all(|(part, _)| part.match_guid == "duel"));
}
