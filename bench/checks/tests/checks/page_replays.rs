//! Replays in Chromium: by link, by drop, and through the npm package in a page that is not ours.

use std::path::Path;
use std::process::Command;

use pitwall_compare::picture;
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_session::browser::Chromium;
use serde_json::json;
use soccar_io::{files, paths};
use soccar_site::{INDEX, Site};

use super::page::{SITE, SIZE, button, game, play_on, wait};

/// A real one if it has been fetched, with its players. Otherwise the page's own sample has to do.
fn add_replay(site: &mut Site) -> (&'static str, usize) {
    let sources = Sources::open(&Suite::find(None).unwrap()).unwrap();
    let Ok(found) = sources.locate("replays/match/2026-standard.replay").unwrap() else {
        return ("sample", 4);
    };
    site.0.insert("match.replay".into(), files::read(&found[0]).unwrap());
    ("match.replay", 6)
}

#[test]
fn a_link_opens_at_its_moment_and_a_bad_file_leaves_that_open() {
    let mut site = Site::clone(&SITE);
    let (address, _) = add_replay(&mut site);
    let chromium = Chromium::launch(site.into(), &[]).unwrap();
    let tab =
        chromium.open(&format!("?replay={address}&t=12.5&camera=goal&player=3"), SIZE).unwrap();
    wait(&tab, "document.body.dataset.screen === 'viewer'");
    for key in ["l", "escape", "down", "down", "down", "down", "enter"] {
        tab.tap(button(key)).unwrap();
        play_on(&tab);
    }
    wait(&tab, &format!("location.search === '?replay={address}&t=17.50&camera=goal&player=3'"));

    for (bytes, cause) in [
        ("[]", "not a replay"),
        ("['\\xff\\xff\\xff\\0 TAGame.Replay']", "cut short"),
        ("[new ArrayBuffer(65 << 20)]", "64 MB"),
    ] {
        tab.evaluate(&format!(
            "{{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File({bytes}, '<b>x.replay')); dispatchEvent(new DragEvent('drop', {{ dataTransfer }})) }}"
        ))
        .unwrap();
        wait(
            &tab,
            &format!(
                "/^<b>x.replay: .*{cause}/.test(document.getElementById('refusal').textContent)"
            ),
        );
    }
    assert_eq!(tab.evaluate("document.body.dataset.screen").unwrap(), "viewer-menu");
    assert_eq!(tab.errors(), [""; 0]);

    let tab = chromium.open("?replay=sample&t=3&player=2", SIZE).unwrap();
    wait(&tab, "document.body.dataset.screen === 'viewer'");
    assert_eq!(game(&tab).viewing().map(|now| (now.at.round(), now.player)), Some((3.0, Some(2))));
    tab.visit(&(chromium.server.url() + "?replay=nowhere.replay")).unwrap();
    wait(&tab, "document.getElementById('refusal')?.textContent.includes('404')");
}

#[test]
fn a_recording_of_a_linked_replay_is_saved_with_that_replay_and_runs() {
    let mut site = Site::clone(&SITE);
    let file = include_bytes!("../../../../clone/replay/tests/replay/version-1.replay");
    site.0.insert("deep/er/match.replay".into(), file.into());
    let chromium = Chromium::launch(site.into(), &[]).unwrap();
    let view = "1000,-2000,500,-10,90,0,80";
    let tab = chromium
        .open(&format!("?replay=deep/er/match.replay&t=3&camera=fly&view={view}"), SIZE)
        .unwrap();
    wait(&tab, "document.body.dataset.screen === 'viewer'");
    tab.tap(button("f8")).unwrap();
    let text = tab.download().unwrap().unwrap();
    assert!(tab.wait_for_download("replay").unwrap().is_some());
    let game = super::playing::replayed_in(tab.downloads(), &text);
    assert_eq!(
        (game.viewing().unwrap().at.round(), game.view().eye.to_array()),
        (3.0, [1000.0, -2000.0, 500.0])
    );
}

#[track_caller]
fn run(folder: &Path, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

const HOST: &str = r#"<!doctype html>
<link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "soccar-replay-viewer": "./node_modules/soccar-replay-viewer/index.js" } }</script>
<body style="margin: 0" data-state="host"><soccar-replay src="ADDRESS" camera="top-down"></soccar-replay>
<script type="module">
  import "soccar-replay-viewer";
  Object.assign(window, { viewer: document.querySelector("soccar-replay"), heard: [] });
  for (const type of ["load", "error", "play", "pause", "ended", "camerachange", "highlight"]) {
    viewer.addEventListener(type, ({ detail }) => heard.push(detail?.kind ?? type));
  }
</script>"#;

const TYPED: &str = r#"import "soccar-replay-viewer";
const viewer = document.querySelector("soccar-replay")!;
viewer.addEventListener("load", ({ detail }) => viewer.seek(detail.highlights[0].time));
// @ts-expect-error
viewer.setCamera("drone");
"#;

#[test]
fn a_page_elsewhere_installs_the_packed_package_and_plays_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let [package, project] = ["package", "project"].map(|name| folder.path().join(name));
    soccar_site::export_package(&SITE, &package).unwrap();
    files::write(&project.join("package.json"), "{ \"type\": \"module\" }").unwrap();
    files::write(&project.join("typed.ts"), TYPED).unwrap();
    run(&package, "npm", &["pack", "--offline", "--pack-destination", ".."]);
    run(
        &project,
        "npm",
        &[
            "install",
            "--offline",
            "--no-audit",
            &format!("../soccar-replay-viewer-{}.tgz", env!("CARGO_PKG_VERSION")),
        ],
    );
    let tsc = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../clone/web/node_modules/.bin/tsc");
    run(&project, tsc, &["--noEmit", "--strict", "--module", "nodenext", "typed.ts"]);

    let read =
        |path: std::path::PathBuf| (paths::relative(&path, &project), files::read(&path).unwrap());
    let mut site = Site(files::walk(&project).unwrap().into_iter().map(read).collect());
    let (address, players) = add_replay(&mut site);
    site.0.insert(INDEX.into(), HOST.replace("ADDRESS", address).into());
    let chromium = Chromium::launch(site.into(), &[]).unwrap();
    let tab = chromium.open("", SIZE).unwrap();
    wait(&tab, "window.heard?.length");
    assert_eq!(
        tab.evaluate("[heard, viewer.paused, viewer.camera, viewer.info.players.length]").unwrap(),
        json!([["load"], true, "top-down", players])
    );
    let drawn = || {
        for _ in 0..3 {
            play_on(&tab);
        }
        tab.screenshot().unwrap()
    };
    let from_above = drawn();
    tab.evaluate("viewer.seek(viewer.info.highlights.find(each => each.kind === 'goal').time - 0.5); viewer.setCamera('player', 2); viewer.play()").unwrap();
    wait(&tab, "heard.includes('goal')");
    let at_the_goal = drawn();
    assert!(
        from_above != at_the_goal
            && !picture::is_blank(&from_above)
            && !picture::is_blank(&at_the_goal)
    );
    tab.evaluate("viewer.seek(viewer.duration - 0.2)").unwrap();
    wait(&tab, "heard.includes('ended')");
    assert!(tab.evaluate("viewer.setSpeed(9)").unwrap_err().to_string().contains("0.1 to 8"));
    assert!(
        tab.evaluate("viewer.load(new Uint8Array(9))")
            .unwrap_err()
            .to_string()
            .contains("not a replay")
    );
    assert_eq!(
        tab.evaluate("heard.filter(each => !['save', 'demolition'].includes(each))").unwrap(),
        json!(["load", "camerachange", "play", "goal", "pause", "ended", "error"])
    );
    assert_eq!(tab.errors(), [""; 0]);
}
