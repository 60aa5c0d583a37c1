//! Adding a reference. No real capture can be committed, so our own frames are recoloured to stand in for them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crossterm::event::KeyCode;
use glam::DVec2;
use insta::assert_snapshot;
use pitwall_compare::picture::Picture;
use pitwall_console::InitialView;
use pitwall_references::{landmarks, sources};
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use pitwall_session::player::Player;
use pitwall_vision::Pose;
use soccar::sim::shape::Court;
use soccar_io::document::Document;
use soccar_io::files;
use soccar_storage::content::ContentPaths;

use crate::Seat;

const MENU: &str = "start = { screen = 'main-menu', can_quit = true }\nstep = [{ for = '0.5s' }]";
const KICKOFF: &str = "start = { team = 'orange', camera = { fov = 110, height = 110, angle = -3 } }\nstep = [{ for = '0.2s' }]";
const ABOVE: Pose =
    Pose { position: [300.0, -4700.0, 1700.0], rotation: [-27.0, 95.0, 0.0], fov: 108.0 };

/// The session's last frame, lighter, with `edit` made to it.
fn stand_in(seat: &Seat, name: &str, session: &str, edit: fn(&mut Picture)) -> PathBuf {
    let text = format!("size = [1920, 1080]\n{session}");
    let script = Script::parse(Document { path: "stand-in.toml".into(), text }).unwrap().remove(0);
    let environment = Environment::open(&ContentPaths::default()).unwrap();
    let mut player = Player::new(&environment, &script).unwrap();
    for step in script.session.steps() {
        player.set_up(step);
        player.run(step, &mut |_| {});
    }
    let mut frame = environment.capture(&player.game, &script.session).unwrap().picture;
    for level in frame.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
        *level = 30 + (u32::from(*level) * 7 / 8) as u8;
    }
    edit(&mut frame);
    let path = seat.path(name);
    image::DynamicImage::from(frame).to_rgb8().save(&path).unwrap();
    path
}

fn with_another_panel(frame: &mut Picture) {
    image::imageops::replace(
        frame,
        &Picture::from_pixel(330, 420, [230, 230, 200, 255].into()),
        1500,
        440,
    );
}

/// Adds both with a paste and two keys each, and looks at the first screen.
fn add_both(seat: &mut Seat, [menu, kickoff]: [&Path; 2], snapshot: fn(&str, String)) {
    seat.paste(menu).shows("what does main-menu-2022.png show?").keys("\n");
    snapshot("marking_a_menu", seat.shows("main-menu-2022.png as menu/main-menu").outline());
    seat.keys("\n").shows("menu/main-menu").shows("real/main-menu-2022");
    seat.keys("]]").keys("[[").keys("\n").shows("the game").shows("ours").press(KeyCode::Esc);

    seat.paste(kickoff).keys("\n").shows("as arena/stadium").shows("the camera is solved");
    snapshot("marking_a_kickoff", seat.outline());
    seat.keys("\n").keys("g");
    let screen = seat.screen();
    let ranked: Vec<_> =
        screen.lines().filter(|line| line.contains("x ") && line.contains('/')).take(2).collect();
    assert!(
        ranked[0].contains("menu/main-menu") && ranked[1].contains("arena/stadium"),
        "{screen}"
    );
    snapshot("both_ranked", seat.outline());

    let checker = files::read_text(&seat.path("checkers/real/dfh-kickoff-countdown.toml")).unwrap();
    assert!(
        checker.contains("team = \"orange\"") && checker.contains("region = \"plates\""),
        "{checker}"
    );
    seat.keys("1/main-menu\nj\n").shows("real/main-menu-2022");
    let figures = files::read_text(&seat.path("references/game/main-menu-2022.json")).unwrap();
    let figures: serde_json::Value = serde_json::from_str(&figures).unwrap();
    assert!(
        figures["panels"].as_array().unwrap().iter().any(|panel| panel[0]
            .as_u64()
            .unwrap()
            .abs_diff(1500)
            < 8)
    );
}

#[test]
fn a_menu_and_a_kickoff_become_checks_with_no_marks() {
    let mut seat = Seat::on_the_first_screen(&[]);
    let menu = stand_in(&seat, "main-menu-2022.png", MENU, with_another_panel);
    let kickoff = stand_in(&seat, "dfh-kickoff-countdown.jpg", KICKOFF, |_| {});
    add_both(&mut seat, [&menu, &kickoff], |name, screen| assert_snapshot!(name, screen));
}

#[test]
#[ignore = "it needs the real game's captures"]
fn with_captures_the_real_menu_and_kickoff_become_checks() {
    let [menu, kickoff] = ["menu/main-menu-2022.png", "match/dfh-kickoff-countdown.jpg"]
        .map(|name| sources::folder().join("screenshots").join(name));
    let snapshot = |name: &str, screen| assert_snapshot!(format!("real_{name}"), screen);
    add_both(&mut Seat::on_the_first_screen(&[]), [&menu, &kickoff], snapshot);
}

#[test]
fn four_points_solve_a_camera_and_the_marks_outlast_the_console() {
    let mut seat = Seat::on_the_first_screen(&[]);
    let Pose { position, rotation, fov } = ABOVE;
    let session = format!(
        "hud = false\nstep = [{{ camera = {{ position = {position:?}, rotation = {rotation:?}, fov = {fov} }} }}]"
    );
    let file = stand_in(&seat, "from above.png", &session, |_| {});
    seat.resize(242, 70).keys("a").keys(&seat_folder(&file)).keys("from\n").keys("arena/stadium\n");
    seat.shows("points to go: 4");

    // The game's frame is the left half of the screen, under two rows of titles and one of labels.
    let cell = |name: &str| {
        let point = landmarks::points(Court::Standard)
            .into_iter()
            .find(|point| point.name == name)
            .unwrap();
        let at = ABOVE.camera([1920, 1080]).sees(point.world).unwrap() / DVec2::new(1920.0, 1080.0)
            * DVec2::new(120.0, 34.0);
        (1 + at.x as u16, 3 + at.y as u16)
    };
    for name in ["pad(1788,-2300)", "pad(-1788,-2300)", "pad(0,-2816)", "pad(2048,1036)"] {
        let (column, row) = cell(name);
        seat.click(column, row)
            .shows("now click the same point in ours")
            .keys("l")
            .keys(name)
            .keys("\n");
    }
    seat.shows("the camera is solved").keys("s").shows("held out");
    assert!(seat.app.save_unsaved_work()[0].contains("the marks are kept"));

    seat.app = crate::open(&seat.folder, InitialView::Suite, true);
    seat.paste(&file).shows("these are the marks that you left").shows("the camera is solved");
    let (column, row) = cell("pad(0,-1024)");
    seat.click(column, row)
        .keys("b")
        .click(column + 121, row)
        .shows("now click pad(0,-1024)")
        .press(KeyCode::Esc);
    seat.keys(":boost = \n").shows("write it as").keys("h:boost = 12\n\n");
    let checker: toml::Table =
        files::read_text(&seat.path("checkers/real/from-above.toml")).unwrap().parse().unwrap();
    let step = &checker["step"][0];
    let numbers =
        |value: &toml::Value| glam::DVec3::from(value.clone().try_into::<[f64; 3]>().unwrap());
    assert!(numbers(&step["camera"]["position"]).distance(position.into()) < 40.0, "{step}");
    assert!(
        numbers(&step["ball"]["position"]).distance([0.0, -1200.0, 91.0].into()) < 200.0,
        "{step}"
    );
    assert!(step["boost"].as_integer() == Some(12) && !checker.contains_key("hud"));
    assert_eq!(files::walk(&seat.path("reports/marks")).unwrap().len(), 0);
}

fn seat_folder(file: &Path) -> String {
    format!("{}/", file.parent().unwrap().display())
}

#[test]
fn a_file_that_is_no_capture_is_refused_and_another_can_be_chosen() {
    let mut seat = Seat::on_the_first_screen(&[]);
    seat.write("notes.png", "not a picture");
    let notes = seat.path("notes.png");
    seat.paste(&notes).shows("notes.png:").keys("missing.jpg\n").shows("missing.jpg:");
    seat.press(KeyCode::Esc).shows("a adds a capture");
}

#[test]
fn the_timeline_shows_a_video_in_step() {
    let mut seat = Seat::on_the_first_screen(&[]);
    let colours = "color=red:64x36:d=1[a];color=blue:64x36:d=1[b];[a][b]concat";
    let made = Command::new("ffmpeg")
        .args(["-v", "error", "-filter_complex", colours, "-c:v", "mjpeg"])
        .arg(seat.path("clip.avi"))
        .status();
    assert!(made.unwrap().success());
    seat.write("drive.toml", "backdrop = 'plain'\nvideo = { file = 'clip.avi', offset_s = 0.96 }\nstep = [{ for = '1s' }]");
    let is_red = |seat: &mut Seat| {
        let cell = &seat.terminal.backend().buffer()[(12, 5)];
        matches!(cell.fg, ratatui::style::Color::Rgb(200.., _, ..60))
    };
    seat.reopen(InitialView::of(&seat.path("drive.toml")).unwrap(), true)
        .shows("offset 0.960 s, as given");
    assert!(is_red(seat.shows("the game").shows("ours")));
    assert!(!is_red(seat.keys(">").shows("offset 1.000 s, by hand")));
    assert!(is_red(seat.keys("O0.5\n")) && !is_red(seat.press(KeyCode::End)));
    seat.keys("mm").shows("the game | ours").keys("o").shows("not found in the sound");
    seat.keys("Vnothing.mp4\n").shows("nothing.mp4:").keys("V\n").shows("hash");
}
