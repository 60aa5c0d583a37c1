//! Two devices and a backend, through play, damage, deletion and reconnection. Match N lasts 2^N seconds, so a
//! career's seconds tell exactly which matches it has.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;
use proptest::prelude::*;
use soccar::Input;
use soccar::backend::{Carrier, Incoming, Nowhere, Outgoing};
use soccar::sim::{Body, Phase};
use soccar_host::{LoginKeeper, ProfileKeeper, Start, TextStore};
use soccar_server::local::{Local, LocalCarrier};
use soccar_server::{Database, Store};

use super::player::Player;

const MOST_MATCHES: u32 = 5;
const PASSWORD: &str = "open sesame";
/// Longer than a save takes, and than the wait before a new try at the backend.
const LONG_ENOUGH_S: f64 = 35.0;

#[derive(Clone, Default)]
struct File(Rc<RefCell<Option<String>>>);

impl TextStore for File {
    fn read(&self) -> Result<Option<String>, String> {
        Ok(self.0.borrow().clone())
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        self.0.replace(Some(text.into()));
        Ok(())
    }

    fn set_aside(&mut self, _: &str) -> Result<String, String> {
        Ok("a copy".into())
    }
}

struct Wifi {
    carrier: LocalCarrier,
    nowhere: Nowhere,
    is_on: Rc<Cell<bool>>,
}

impl Carrier for Wifi {
    fn carry(&mut self, outgoing: Outgoing) {
        if self.is_on.get() { self.carrier.carry(outgoing) } else { self.nowhere.carry(outgoing) }
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        if !self.is_on.get() {
            self.carrier.cut();
        }
        self.carrier.arrivals().into_iter().chain(self.nowhere.arrivals()).collect()
    }
}

/// The matches of a career, as bits, and the items that it has earned.
#[derive(Clone, Debug, Default, PartialEq)]
struct Earned(u64, BTreeSet<String>);

impl Earned {
    fn of(profile: &serde_json::Value) -> Self {
        let items = serde_json::from_value(profile["earned"].clone()).unwrap_or_default();
        Self(profile["career"]["seconds"].as_u64().unwrap_or(0), items)
    }

    fn covers(&self, other: &Self) -> bool {
        self.0 & other.0 == other.0 && self.1.is_superset(&other.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Play,
    SignIn,
    /// So many seconds pass.
    Idle(u8),
    Wifi(bool),
    Relaunch,
    Delete,
    DeleteLogin,
    /// Cuts the file short, to so many hundredths.
    Truncate(usize),
    SpoilLine(usize),
    BackUp,
    RestoreBackup,
}

#[derive(Default)]
struct Device {
    profile: File,
    login: File,
    backup: [Option<String>; 2],
    is_online: Rc<Cell<bool>>,
    player: Option<Player>,
    /// What the player last answered to WHICH PROFILE?, until the test has looked.
    kept_local: Option<bool>,
}

impl Device {
    fn launch(&mut self, local: &Local) {
        self.player = None;
        let (keeper, start) =
            ProfileKeeper::open(Box::new(self.profile.clone()), &Start::default());
        let mut player = Player::of(&start);
        player.0.keeper = Some(keeper);
        let wifi = Wifi {
            carrier: local.carrier(1),
            nowhere: Nowhere::default(),
            is_on: self.is_online.clone(),
        };
        player.0.set_backend(
            "backend",
            Box::new(wifi),
            Some(LoginKeeper::open(Box::new(self.login.clone()))),
        );
        self.player = Some(player);
    }

    fn player(&mut self) -> &mut Player {
        self.player.as_mut().unwrap()
    }

    fn earned(&mut self) -> Earned {
        Earned::of(&serde_json::json!(self.player().game().setup().profile))
    }

    /// Goes to the main menu, and stays until nothing more comes up.
    fn go_home(&mut self, keeps_local: bool) {
        for _ in 0..20 {
            let control = match &*self.player().wait(0.5).screen() {
                "main-menu" => return,
                "notice" | "new-item" => "OK",
                "title" => "START",
                "new-player" => "CONTINUE",
                "first-car" => "Courier",
                "results" => "EXIT TO MAIN MENU",
                "cloud-profile" if *self.kept_local.insert(keeps_local) => "KEEP THIS ONE",
                "cloud-profile" => "KEEP THE CLOUD'S",
                _ => "BACK",
            };
            self.player().press(&[control]);
        }
        panic!("{}", self.player().tree());
    }

    fn play(&mut self, number: u32) {
        let player = self.player();
        player.press(&[
            "PLAY",
            "EXHIBITION",
            "TEAMS",
            "1V1",
            "BOTS",
            "BEGINNER",
            "SCORE LIMIT",
            "1 GOAL",
            "START MATCH",
        ]);
        player
            .until(|game| game.screen().is_some_and(|screen| screen == "choose-team"))
            .press(&["JOIN BLUE"]);
        // Out of everyone's reach, until it is time.
        let aloft = Input::PlaceBall(Body::at(Vec3::Z * 1900.0));
        player.until(|game| game.play().phase() == Phase::Active);
        while player.game().play().clock().played_s() < 1 << number {
            player.0.script(aloft.clone());
            player.wait(0.1);
        }
        player.0.script(Input::PlaceBall(Body::at(Vec3::new(0.0, 5400.0, 300.0))));
        player.until(|game| game.screen().is_some_and(|screen| screen == "results"));
    }

    fn sign_in(&mut self, button: &str) {
        let player = self.player();
        if player.press(&["PLAY ONLINE"]).screen() != "sign-in" {
            return;
        }
        if player.says("CONNECT") {
            player.press(&["CONNECT"]);
        } else {
            player.focus("NAME").write("\u{1}Ada").keys(&["tab"]).write(PASSWORD).press(&[button]);
        }
    }

    /// What is done to its files while the game is not running. Returns whether the operation is of that kind.
    fn tamper(&mut self, operation: Operation) -> bool {
        let mut profile = self.profile.0.borrow_mut();
        let mut login = self.login.0.borrow_mut();
        let text = profile.clone().unwrap_or_default();
        match operation {
            Operation::Delete => *profile = None,
            Operation::DeleteLogin => *login = None,
            Operation::Truncate(share) => {
                *profile = Some(text.chars().take(text.len() * share / 100).collect())
            }
            Operation::SpoilLine(number) => {
                let mut lines: Vec<_> = text.lines().collect();
                let earning: Vec<_> = (0..lines.len())
                    .filter(|at| {
                        ["matches", "seconds", "earned", "points", "[profile"]
                            .iter()
                            .any(|key| lines[*at].starts_with(key))
                    })
                    .collect();
                if let Some(at) = earning.get(number % earning.len().max(1)) {
                    lines[*at] = "?";
                }
                *profile = Some(lines.join("\n"));
            }
            Operation::RestoreBackup => [*profile, *login] = self.backup.clone(),
            _ => return operation == Operation::Relaunch,
        }
        true
    }
}

struct World {
    devices: [Device; 2],
    matches: u32,
    local: Local,
    database: Database,
    _folder: tempfile::TempDir,
}

impl World {
    /// Each device has signed in, and has the first match.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::Sqlite(folder.path().join("game.sqlite"));
        let mut settings = Local::settings(database.clone(), 0);
        settings.limits_rates = false;
        let local = Local::start(settings).unwrap();
        let mut world =
            Self { devices: Default::default(), matches: 0, local, database, _folder: folder };
        for device in &mut world.devices {
            device.is_online.set(true);
            device.launch(&world.local);
            device.go_home(false);
        }
        world.devices[0].sign_in("CREATE ACCOUNT");
        for (index, operation) in [
            (0, Operation::Play),
            (0, Operation::Idle(5)),
            (1, Operation::SignIn),
            (1, Operation::Idle(5)),
        ] {
            world.step(index, operation, false);
        }
        world
    }

    /// The cloud's profile, and its earlier copies.
    fn cloud(&self) -> (Earned, Vec<Earned>) {
        let mut dump = Vec::new();
        self.local
            .wait(async { Store::connect(&self.database).await?.back_up(&mut dump).await })
            .unwrap();
        let mut table = String::new();
        let mut saved = Earned::default();
        let mut earlier = Vec::new();
        for line in serde_json::Deserializer::from_slice(&dump).into_iter::<serde_json::Value>() {
            let line = line.unwrap();
            let data = || {
                let text = line.as_array().unwrap().last().unwrap().as_str().unwrap();
                Earned::of(&toml::from_str::<serde_json::Value>(text).unwrap()["profile"])
            };
            match (line["table"].as_str(), &*table) {
                (Some(name), _) => table = name.into(),
                (None, "saves") => saved = data(),
                (None, "earlier_saves") => earlier.push(data()),
                _ => {}
            }
        }
        (saved, earlier)
    }

    /// Does the operation, answering any question with `keeps_local`, and checks what it has cost.
    fn step(&mut self, index: usize, operation: Operation, keeps_local: bool) {
        let cloud_before = self.cloud().0;
        let device = &mut self.devices[index];
        if device.tamper(operation) {
            device.launch(&self.local);
        }
        let before = device.earned();
        device.go_home(keeps_local);
        match operation {
            Operation::Play if self.matches < MOST_MATCHES => {
                device.play(self.matches);
                assert_ne!(device.earned().0 & 1 << self.matches, 0);
                self.matches += 1;
            }
            Operation::SignIn => device.sign_in("SIGN IN"),
            Operation::Idle(seconds) => _ = device.player().wait(seconds.into()),
            Operation::Wifi(is_on) => device.is_online.set(is_on),
            Operation::BackUp => {
                device.backup = [&device.profile, &device.login].map(|file| file.0.borrow().clone())
            }
            _ => {}
        }
        device.go_home(keeps_local);
        let after = device.earned();
        let kept_local = device.kept_local.take();
        let (cloud, earlier) = self.cloud();
        let is_kept = |lost: &Earned| earlier.iter().any(|copy| copy.covers(lost));
        if !cloud.covers(&cloud_before) {
            assert_eq!(kept_local, Some(true), "the cloud went from {cloud_before:?} to {cloud:?}");
            assert!(is_kept(&cloud_before), "{cloud_before:?} is not in {earlier:?}");
        }
        if !after.covers(&before) {
            assert_eq!(kept_local, Some(false), "a device went from {before:?} to {after:?}");
            assert!(is_kept(&before), "{before:?} is not in {earlier:?}");
        }
    }

    /// With a connection and time, both devices come to have what the cloud has.
    fn settle(&mut self) {
        for index in [0, 1, 0] {
            for operation in
                [Operation::Wifi(true), Operation::SignIn, Operation::Idle(LONG_ENOUGH_S as u8)]
            {
                self.step(index, operation, false);
            }
        }
        let cloud = self.cloud().0;
        assert_eq!(self.devices.each_mut().map(Device::earned), [cloud.clone(), cloud]);
    }
}

#[test]
fn a_profile_that_is_emptied_or_deleted_does_not_replace_the_clouds() {
    for damage in [Operation::Delete, Operation::Truncate(0), Operation::Truncate(60)] {
        let mut world = World::new();
        let career = world.cloud().0;
        world.step(0, damage, false);
        world.settle();
        assert_eq!((career.0, world.devices[0].earned()), (1, career));
        assert_eq!(world.devices[0].player().game().config().name(0), "Ada");
    }
}

#[test]
fn a_player_who_kept_the_wrong_profile_goes_back_to_the_earlier_one() {
    let mut world = World::new();
    let career = world.cloud().0;
    world.step(0, Operation::Delete, true);
    assert_eq!(world.cloud().0.0, 0);
    world.devices[0]
        .player()
        .press(&["PLAY ONLINE", "ACCOUNT", "EARLIER PROFILES"])
        .wait(1.0)
        .press(&["copy-1", "YES"])
        .wait(5.0);
    world.settle();
    assert!(world.devices[1].earned().covers(&career));
}

fn any_deed() -> impl Strategy<Value = Operation> {
    prop_oneof![
        5 => Just(Operation::Play),
        4 => Just(Operation::SignIn),
        3 => (1..8_u8).prop_map(Operation::Idle),
        3 => any::<bool>().prop_map(Operation::Wifi),
        2 => Just(Operation::Relaunch),
        1 => Just(Operation::Delete),
        1 => Just(Operation::DeleteLogin),
        2 => (0..100_usize).prop_map(Operation::Truncate),
        2 => (0..20_usize).prop_map(Operation::SpoilLine),
        2 => Just(Operation::BackUp),
        2 => Just(Operation::RestoreBackup),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, max_shrink_iters: 60, rng_seed: prop::test_runner::RngSeed::Fixed(22), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_career_or_item_is_lost_unless_the_player_chooses_so(steps in prop::collection::vec((0..2_usize, any_deed(), any::<bool>()), 4..24)) {
        let mut world = World::new();
        for (index, operation, keeps_local) in steps {
world.step(index, operation, keeps_local);
}
        world.settle();
    }
}
