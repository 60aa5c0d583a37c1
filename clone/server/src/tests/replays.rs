//! Hosts' recordings: who may send one, how its parts must come, and how long it is kept.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use soccar_psynet::limits::{LARGEST_REPLAY, MOST_REPLAYS, REPLAY_PART, REPLAY_S};

use super::browser::Browser;
use super::*;
use crate::Store;

on_both!(
    a_recording_comes_in_parts_outlasts_a_restart_and_a_backup_and_is_public,
    a_part_that_does_not_fit_changes_nothing,
    a_recording_is_kept_for_a_time_and_among_the_newest
);

pub fn parts(guid: &str, file: &[u8]) -> Vec<UploadReplay> {
    let part = |(part, bytes)| UploadReplay {
        match_guid: guid.into(),
        size: file.len() as u32,
        part,
        data: BASE64_STANDARD.encode(bytes),
    };
    (0..).zip(file.chunks(REPLAY_PART)).map(part).collect()
}

fn file() -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..2 * REPLAY_PART + 7).map(|_| rng.u8(..)).collect()
}

/// Returns its id.
fn play(local: &Local, host: &mut Peer, duellists: &mut [Peer; 2]) -> String {
    let game = book(local, host, duellists, 10);
    host.ask(won_by(&game, duellists[0].id())).unwrap();
    game.match_guid
}

fn latest_url(player: &mut Peer) -> String {
    player.ask(GetMatchHistory { player_id: player.id() }).unwrap().matches.remove(0).replay_url
}

fn stored_parts(local: &Local) -> i64 {
    let counting = rows!((i64,), "SELECT COUNT(*) FROM replay_parts");
    local.wait(counting.fetch_one(&local.backend().store.pool)).unwrap().0
}

fn a_recording_comes_in_parts_outlasts_a_restart_and_a_backup_and_is_public(site: &Site) {
    let first = Site::sqlite();
    let mut backup = Vec::new();
    let local = first.start();
    let mut own = host(&local, "one");
    let mut duellists = players(&local);
    let guid = play(&local, &mut own, &mut duellists);
    own.ask(parts(&guid, &file()).remove(0)).unwrap();
    assert_eq!(latest_url(&mut duellists[0]), "");
    let settings = local.backend().settings.clone();
    let ticket = duellists[0].ticket.clone();
    drop((own, duellists, local));

    let local = Local::start(settings).unwrap();
    let mut own = host(&local, "one");
    let mut ada = stranger(&local);
    for part in parts(&guid, &file()).into_iter().chain(parts(&guid, &vec![0; file().len()])) {
        own.ask(part).unwrap();
    }
    ada.resume(&ticket).unwrap();
    assert_eq!(latest_url(&mut ada), format!("http://bench/stats/replays/{guid}.replay"));
    local.wait(local.backend().store.back_up(&mut backup)).unwrap();
    wait(Store::restore(&site.database, &backup[..])).unwrap();

    let mut browser = Browser::after(site.start());
    let url = format!("http://{}/stats/replays/{guid}.replay", browser.serving.address);
    let mut answer = ureq::get(url).config().proxy(None).build().call().unwrap();
    assert_eq!(answer.headers()["access-control-allow-origin"], "*");
    assert!(answer.body_mut().read_to_vec().unwrap() == file());
    let page = browser.page(&format!("/stats/matches/{guid}"));
    assert!(page.contains(&format!("href=\"/?replay=/stats/replays/{guid}.replay\"")));
}

fn a_part_that_does_not_fit_changes_nothing(site: &Site) {
    use ErrorType::*;
    let local = site.start();
    let mut own = host(&local, "own");
    let mut duellists = players::<2>(&local);
    let game = book(&local, &mut own, &mut duellists, 10);
    let [first, second, last] = parts(&game.match_guid, &file()).try_into().unwrap();
    assert_eq!(own.refused(first.clone()), MatchInProgress);
    own.ask(won_by(&game, duellists[0].id())).unwrap();
    assert_eq!(host(&local, "other").refused(first.clone()), AccessDenied);
    assert_eq!(
        own.refused(UploadReplay { match_guid: "\0".into(), ..first.clone() }),
        ServerNotFound
    );
    let misfits = [
        second.clone(),
        UploadReplay { size: LARGEST_REPLAY as u32 + 1, ..first.clone() },
        UploadReplay { size: 0, data: String::new(), ..first.clone() },
        UploadReplay { part: u32::MAX, ..first.clone() },
        UploadReplay { data: last.data.clone(), ..first.clone() },
        UploadReplay { data: "?".repeat(first.data.len()), ..first.clone() },
    ];
    for part in misfits {
        assert_eq!(own.refused(part), InvalidParameters);
    }
    assert_eq!(stored_parts(&local), 0);
    own.ask(first).unwrap();
    assert_eq!(own.refused(UploadReplay { size: second.size + 1, ..second }), InvalidParameters);
    assert_eq!((own.refused(last), stored_parts(&local)), (InvalidParameters, 1));
}

fn a_recording_is_kept_for_a_time_and_among_the_newest(site: &Site) {
    let local = site.start();
    let mut own = host(&local, "own");
    let mut duellists = players::<2>(&local);
    let mut record = |duellists: &mut [Peer; 2]| {
        // They win by turns, so that they stay a match for each other.
        duellists.reverse();
        let guid = play(&local, &mut own, duellists);
        own.ask(parts(&guid, b"a recording").remove(0)).unwrap();
        guid
    };
    let is_kept = |guid: &str| local.wait(local.backend().replay(guid)).unwrap().is_some();
    let old = record(&mut duellists);
    local.clock().advance(1000 * (REPLAY_S - 1));
    assert!(is_kept(&old));
    local.clock().advance(1000);
    assert!(!is_kept(&old) && latest_url(&mut duellists[0]).is_empty());
    let oldest = record(&mut duellists);
    assert_eq!(stored_parts(&local), 1);

    local.wait(async {
        let mut change = local.backend().store.begin_write().await.unwrap();
        for guid in (2..MOST_REPLAYS).map(|number| number.to_string()) {
            let game = sql!("INSERT INTO matches VALUES ($1, '', 1, '{}')", &guid);
            game.execute(change.db()).await.unwrap();
            let replay =
                sql!("INSERT INTO replays VALUES ($1, 1, 0, $2)", &guid, local.clock().now() + 1);
            replay.execute(change.db()).await.unwrap();
        }
        drop(change.commit().await.unwrap());
    });
    local.clock().advance(2000);
    let newer = record(&mut duellists);
    assert!(is_kept(&oldest));
    record(&mut duellists);
    assert_eq!([is_kept(&oldest), is_kept(&newer)], [false, true]);
}
