//! Two pages and a native client in one match, over real WebRTC through the proxy.

use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use glam::Vec3;
use pitwall_session::browser::Chromium;
use pitwall_session::network::{RealHost, namespace};
use soccar::net::{Conditions, Host, Route};
use soccar::sim::{Body, Phase, Play};
use soccar::{Joining, Side};
use soccar_host::{Live, Start};
use soccar_site::Site;
use soccar_storage::cache;
use soccar_transport::Dialler;

use super::page::{SITE, button, wait};

/// Without these, and a microphone that it may use, Chromium has no candidate on loopback.
const ON_LOOPBACK: [&str; 4] = [
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
];

#[track_caller]
fn until(host: &RealHost, holds: fn(&Play) -> bool) {
    let began = Instant::now();
    while !host.with(move |server| server.host.matches().any(|(_, play)| holds(play))) {
        assert!(began.elapsed() < Duration::from_secs(240));
    }
}

#[test]
fn a_page_that_is_told_no_host_dials_the_one_that_it_was_served_with() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let (say, heard) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let request = BufReader::new(listener.accept().unwrap().0).lines().next();
        say.send(request.unwrap().unwrap())
    });
    let site = Site::clone(&SITE).with_match_host(&format!("ws://{address}/match?a=\"&b"));
    let chromium = Chromium::launch(site.into(), &[]).unwrap();
    let _tab = chromium.open("?join=club", [160, 90]).unwrap();
    let request = heard.recv_timeout(Duration::from_secs(240)).unwrap();
    assert_eq!(request, "GET /match?a=%22&b HTTP/1.1");
}

#[test]
fn two_pages_and_a_native_client_play_one_match() {
    // Building the page may need the network.
    std::sync::LazyLock::force(&SITE);
    if namespace::rerun("page_online::two_pages_and_a_native_client_play_one_match") {
        return;
    }
    let assets = cache::assets();
    let chromium = Chromium::launch(SITE.clone(), &ON_LOOPBACK).unwrap();
    let host = RealHost::start(Host::new(assets.collision().clone(), 1)).unwrap();
    let proxy = host
        .proxy(
            Conditions {
                round_trip_ms: 100.0,
                jitter_ms: 20.0,
                loss: 5.0,
                ..Conditions::default()
            },
            1,
        )
        .unwrap();
    let address = proxy.address;
    let native = std::thread::spawn(move || {
        let mut start =
            toml::from_str::<Start>("mode = 'soccar'\nscore_limit = 1\nname = 'Native'").unwrap();
        let mut joining = Joining::to("Zoë & co");
        joining.create = true;
        joining.team = Some(Side::Blue);
        joining.team_size = 2;
        joining.players = Some(3);
        joining.password = "a&b".into();
        start.online = Some(joining);
        let mut live = Live::new(&assets, &start).unwrap();
        let began = Instant::now();
        live.line = Some(Box::new(Dialler::new(address.to_string(), Default::default())));
        let mut by_channel = 0;
        while live.game().play().winner().is_none() && began.elapsed() < Duration::from_secs(480) {
            live.advance(began.elapsed().as_secs_f64(), |_| {});
            live.commands.clear();
            by_channel += u32::from(live.game().client().is_some_and(|client| {
                client.seat().is_some() && client.report().route == Route::DataChannel
            }));
            std::thread::sleep(Duration::from_millis(8));
        }
        (live.game().play().score(), live.game().tableau().cars.len(), by_channel > 100)
    });
    until(&host, |_| true);
    let key = soccar::backend::invitation::key("Zoë & co", "a&b");
    let tabs =
        ["orange&password=a%26b".into(), format!("blue#password={key}")].map(|rest: String| {
            chromium
                .open(&format!("?join=Zo%C3%AB+%26+co&host={address}&team={rest}"), [160, 90])
                .unwrap()
        });
    assert_eq!(
        tabs[0].evaluate("location.href.split('orange')[1]").unwrap(),
        format!("#password={key}")
    );
    for tab in &tabs {
        wait(tab, "document.body.dataset.online === 'data-channel members=3 score=0-0'");
    }
    until(&host, |play| play.rules().is_some() && play.phase() == Phase::Active);

    for tab in &tabs {
        tab.press(button("s"), true).unwrap();
    }
    until(&host, |play| {
        [0, 1, 2].map(|seat| play.world().controls(seat).throttle) == [0.0, -1.0, -1.0]
    });
    // A hidden page draws no frames, and must still follow the match.
    tabs[1].set_hidden(true).unwrap();
    wait(&tabs[1], "document.hidden");
    let shot = Body { velocity: Vec3::Y * 2000.0, ..Body::at(Vec3::new(0.0, 5000.0, 400.0)) };
    host.with(move |server| {
        server.host.stage("Zoë & co", |play| play.world_mut().place_ball(shot))
    });
    for tab in &tabs {
        wait(tab, "/^data-channel members=. score=1-0$/.test(document.body.dataset.online)");
    }
    assert_eq!(native.join().unwrap(), ([1, 0], 3, true));
    for tab in &tabs {
        wait(tab, "document.title === 'soccar 1 - 0, final'");
    }
    assert!(proxy.passed() > 1000);
    for tab in &tabs {
        assert_eq!(tab.errors(), [""; 0]);
    }
}
