//! `refs track`, and a recording beside a session or a replay. Our own films stand in for the game's.

use glam::DVec3;
use pitwall_references::figures::{self, RealFrame};
use pitwall_vision::Pose;
use serde_json::Value;

use crate::Workdir;

const FRAMES: usize = 48;

fn pose_of(frame: &Value) -> Option<Pose> {
    serde_json::from_value(frame.clone()).ok()
}

/// A boosting turn at 960 x 540, with as many bits for each pixel as the real clips have, and its true cameras.
fn film() -> (Workdir, Vec<Pose>) {
    let workdir = Workdir::new();
    let step = |frame| {
        format!(
            "[[step]]\nhold = ['throttle', 'boost', 'left']\nfor = '2t'\nframe = 'f{frame:02}'\nvalues = 'v{frame}'\nfields = ['camera.position', 'camera.rotation', 'camera.fov']\n"
        )
    };
    let start = "size = [960, 540]\nquality = 'low'\nstart.ball_cam = true\n[[step]]\ncar = { position = [-900, -3600, 17], rotation = [0, 80, 0], velocity = [200, 1200, 0] }\n";
    workdir
        .write("film.toml", start.to_owned() + &(0..FRAMES).map(step).collect::<String>())
        .run(0, "run film.toml --out film");
    workdir.ffmpeg("-framerate 60 -i film/f%02d.png -c:v libvpx -b:v 550k -qmin 50 -qmax 63 -cpu-used 3 -pix_fmt yuv420p clip.webm");
    let truth = |frame| {
        let values: Value = serde_json::from_str(
            workdir.text(&format!("film/v{frame}.jsonl")).lines().last().unwrap(),
        )
        .unwrap();
        let [position, rotation, fov] =
            ["position", "rotation", "fov"].map(|name| values[format!("camera.{name}")].clone());
        pose_of(&serde_json::json!({ "position": position, "rotation": rotation, "fov": fov }))
            .unwrap()
    };
    let truth = (0..FRAMES).map(truth).collect();
    (workdir, truth)
}

#[test]
fn our_own_film_is_followed_both_ways_up_to_a_cut() {
    let (workdir, truth) = film();
    let Pose { position: [x, y, z], rotation: [pitch, yaw, roll], fov } = truth[12];
    let from = format!("--at 0.2 --camera={x},{y},{z},{pitch},{yaw},{roll},{fov} --json");
    let track = workdir.run(0, &format!("refs track clip.webm {from} --session path.toml")).json();
    let frames = track["frames"].as_array().unwrap();
    assert_eq!(frames.len(), FRAMES);
    for (frame, truth) in frames.iter().zip(&truth) {
        let [found, truth] = [pose_of(frame).unwrap(), *truth].map(|pose| pose.camera([960, 540]));
        assert!(
            found.position.distance(truth.position) < 30.0 && found.degrees_from(&truth) < 0.5,
            "{frame}"
        );
    }
    let end = DVec3::from(truth[FRAMES - 1].position);
    workdir.write(
        "path.toml",
        workdir.text("path.toml")
            + &format!("expect = [{{ value = 'camera.position', is = {end}, within = 30 }}]"),
    );
    workdir.run(0, "run path.toml --out path");

    // It states no duration, has another shape and an overlay, and cuts to something else.
    let filters = "[0]trim=end_frame=30,drawbox=20:20:200:90:white:fill,pad=1200:540:120[a];testsrc2=1200x540:r=60:d=0.2,format=yuv420p[b];[a][b]concat";
    workdir.ffmpeg(&format!(
        "-i clip.webm -filter_complex {filters} -c:v mjpeg -q:v 3 -f matroska -live 1 cut.mkv"
    ));
    let track = workdir.run(1, &format!("refs track cut.mkv {from}")).json();
    assert!(
        track["losses"][0]["from_s"] == 0.5
            && track["losses"][0]["why"].as_str().unwrap().contains("cut"),
        "{}",
        track["losses"]
    );
    assert!(track["frames"][35].get("position").is_none());
    assert!(
        DVec3::from(pose_of(&track["frames"][29]).unwrap().position)
            .distance(truth[29].position.into())
            < 30.0,
        "{} {:?}",
        track["frames"][29],
        truth[29]
    );
    // Past a gap, only pads can say that the camera has not slipped. A grey film shows none.
    let gap = "drawbox=color=black:t=fill:enable=between(n\\,20\\,23)";
    for (name, filters, is_found) in
        [("gap", gap.into(), true), ("grey", format!("{gap},hue=s=0"), false)]
    {
        workdir.ffmpeg(&format!("-i clip.webm -vf {filters} -c:v mjpeg -q:v 3 {name}.mkv"));
        let track = workdir.run(1, &format!("refs track {name}.mkv {from}")).json();
        let off_by = |pose: Pose| DVec3::from(pose.position).distance(truth[40].position.into());
        let is_near = pose_of(&track["frames"][40]).map(|pose| off_by(pose) < 30.0);
        assert_eq!(is_near, is_found.then_some(true), "{name}");
    }
    workdir.run(2, "refs track cut.mkv").says("no frame of it is solved");
    workdir.run(2, "refs track cut.mkv --for 61").says("at most 60");

    workdir.write("checkers/.keep", "").ffmpeg("-i clip.webm -vf eq=gamma=0.6 -c:v mjpeg dark.avi");
    workdir.run(0, "refs add dark.avi --subject arena/stadium").says("the clip is taken");
    assert!(
        workdir.path("cache/own/dark.avi").exists()
            && workdir.text("checkers/real/dark.toml").contains("video = ")
    );
}

#[test]
fn a_fast_turn_is_followed_though_its_frames_are_unevenly_spaced() {
    let workdir = Workdir::new();
    let yaws = [40.0, 41.0, 43.5, 48.0, 55.0, 57.0, 66.0, 68.5, 77.5, 77.5, 90.0, 93.0];
    let step = |(frame, yaw): (usize, &f64)| {
        format!(
            "[[step]]\ncamera = {{ position = [0.0, -2000.0, 400.0], rotation = [-5.0, {yaw:.1}, 0.0], fov = 100.0 }}\nframe = 'f{frame:02}'\n"
        )
    };
    let steps: String = yaws.iter().enumerate().map(step).collect();
    workdir
        .write("film.toml", format!("size = [960, 540]\nquality = 'low'\n{steps}"))
        .run(0, "run film.toml --out film");
    workdir.ffmpeg("-framerate 60 -i film/f%02d.png -c:v mjpeg -q:v 5 clip.mkv");
    let track =
        workdir.run(0, "refs track clip.mkv --at 0 --camera=0,-2000,400,-5,40,0,100 --json").json();
    for (frame, yaw) in yaws.iter().enumerate() {
        let found = pose_of(&track["frames"][frame]).unwrap();
        assert!((found.rotation[1] - yaw).abs() < 0.5, "{frame}: {found:?}");
    }
}

#[test]
fn a_recording_is_put_in_step_by_its_sound() {
    let workdir = Workdir::new();
    let jumps: String = ["0.9s", "1.7s", "1.2s", "2s"]
        .map(|wait| format!("[[step]]\ntap = 'jump'\nfor = '{wait}'\n"))
        .concat();
    workdir
        .write(
            "play.toml",
            format!("size = [320, 180]\n[[step]]\nfor = '0.4s'\n{jumps}frame = 'end'"),
        )
        .run(0, "run play.toml --out .");
    // As another take would be: late, quiet, dull, and over hiss.
    let sound = "[1]lowpass=5000,volume=-14dB,adelay=1730:all=1[late];anoisesrc=d=9:a=0.0005:seed=1[hiss];[late][hiss]amix=normalize=0";
    workdir.ffmpeg(&format!("-loop 1 -r 10 -i end.png -i audio.wav -filter_complex {sound} -t 9 -c:v mjpeg -q:v 2 take.mkv"));
    let found = workdir.run(0, "diff --like take.mkv play.toml --json").json();
    assert!(
        (found["offset_s"].as_f64().unwrap() - 1.73).abs() < 0.02
            && found["moments"].as_array().unwrap().len() == 8,
        "{found}"
    );

    workdir
        .ffmpeg("-loop 1 -r 10 -i end.png -f lavfi -i anoisesrc=seed=2 -t 9 -c:v mjpeg hiss.mkv");
    workdir.run(2, "diff --like hiss.mkv play.toml").says("give --offset");
    workdir.run(2, "diff --like hiss.mkv play.toml --offset 30").says("no frame in common");
    workdir.run(2, "diff --like hiss.mkv play.toml --player 2").says("for a replay");
}

#[test]
fn a_small_recording_is_like_the_session_that_it_shows() {
    let workdir = Workdir::new();
    workdir.write("play.toml", "size = [640, 360]\n[[step]]\nfor = '0.2s'\nframe = 'end'");
    workdir.run(0, "run play.toml --out .");
    workdir.ffmpeg("-loop 1 -r 10 -i end.png -t 1 -vf scale=192:108 -c:v png small.mkv");
    let found = workdir.run(0, "diff --like small.mkv play.toml --offset 0 --json").json();
    assert!(found["distance"].as_f64().unwrap() < 0.3, "{found}");
}

#[test]
fn one_loud_event_gives_no_offset_and_a_sessions_own_offset_is_kept() {
    let workdir = Workdir::new();
    let steps = "[[step]]\nfor = '1s'\n[[step]]\ntap = 'jump'\nfor = '0.6s'\nframe = 'end'";
    workdir
        .write("play.toml", format!("size = [320, 180]\n{steps}"))
        .run(0, "run play.toml --out .");
    let bang = "anoisesrc=d=0.2:seed=1,adelay=500:all=1,apad";
    workdir.ffmpeg(&format!(
        "-loop 1 -r 10 -i end.png -filter_complex {bang} -t 3 -c:v mjpeg bang.mkv"
    ));
    workdir.run(2, "diff --like bang.mkv play.toml").says("give --offset");
    let stated = "video = { file = 'bang.mkv', offset_s = 0.25 }\n";
    workdir.write("play.toml", stated.to_owned() + &workdir.text("play.toml"));
    let found = workdir.run(0, "diff --like bang.mkv play.toml --within 9 --json").json();
    assert_eq!(found["offset_s"], 0.25);
}

#[test]
fn a_clips_shape_does_not_change_its_camera() {
    let (workdir, truth) = film();
    let Pose { position: [x, y, z], rotation: [pitch, yaw, roll], fov } = truth[12];
    let from = format!("--at 0.2 --for 0.3 --json --camera={x},{y},{z},{pitch},{yaw},{roll},{fov}");
    for (name, filters) in [("squeezed", "scale=720:540,setsar=4/3"), ("bars", "pad=960:640:0:50")]
    {
        workdir.ffmpeg(&format!("-i clip.webm -vf {filters} -c:v mjpeg -q:v 2 {name}.mkv"));
        let track = workdir.run(0, &format!("refs track {name}.mkv {from}")).json();
        let found = pose_of(&track["frames"][28]).unwrap();
        let off_uu = DVec3::from(found.position).distance(truth[28].position.into());
        assert!(off_uu < 30.0 && (found.fov - truth[28].fov).abs() < 1.0, "{name}: {found:?}");
    }
    workdir.ffmpeg("-i clip.webm -vf transpose=clock -c:v mjpeg -q:v 2 side.mov");
    workdir.ffmpeg("-i side.mov -c copy -metadata:s:v rotate=90 phone.mov");
    let track = workdir.run(0, &format!("refs track phone.mov {from}")).json();
    let found = pose_of(&track["frames"][28]).unwrap();
    assert!(DVec3::from(found.position).distance(truth[28].position.into()) < 30.0, "{found:?}");

    workdir.write("checkers/.keep", "").run(0, "refs add bars.mkv --subject arena/kingsmoor");
    let figures: RealFrame = figures::read(&workdir.path("references/game/bars.json")).unwrap();
    assert!(figures.inside.is_some_and(|inside| inside.height.abs_diff(540) <= 8));
    workdir.run(2, "refs track clip.webm --camera=0,0,-500,0,0,0,90").says("under the floor");
    workdir.run(2, "refs track film/f00.png").says("not a video");
}

#[test]
fn a_picture_is_like_its_own_copy_with_bars_or_blur() {
    let workdir = Workdir::new();
    let menu = "start.screen = 'main-menu'\n[[step]]\nfor = '0.5s'\n[[step]]\nclick = 'settings'\nfor = '1s'";
    for (name, steps) in [("play", "[[step]]"), ("menu", menu)] {
        workdir.write("one.toml", format!("size = [1280, 720]\n{steps}\nframe = '{name}'"));
        workdir.run(0, "run one.toml --out .");
    }
    for (name, filters) in [("play", "pad=1280:960:0:120"), ("menu", "gblur=sigma=0.7")] {
        workdir.ffmpeg(&format!("-i {name}.png -vf {filters} -q:v 3 {name}.jpg"));
        let found = workdir.run(0, &format!("diff --like {name}.png {name}.jpg --json")).json();
        assert!(found["distance"].as_f64().unwrap() < 0.4, "{found}");
        assert_eq!(found["regions"][0]["region"] == "interface", name == "menu", "{found}");
    }
    workdir.run(1, "diff --like menu.png play.jpg").says("B lacks a panel");
}

#[test]
fn black_bars_do_not_change_what_a_clip_check_measures() {
    let workdir = Workdir::new();
    workdir.write(
        "checkers/wall.toml",
        include_str!("../../../../checkers/camera/clips/falling-ball-cam.toml"),
    );
    let text = include_str!("../../../../references/game/mannfield-wall-ride-ball-cam.json");
    let mut real: RealFrame = serde_json::from_str(text).unwrap();
    let measure = |real: &RealFrame| -> Vec<f64> {
        workdir.write("references/game/mannfield-wall-ride-ball-cam.json", figures::to_text(real));
        let run = workdir.run(0, "check --json").json();
        let findings = run["checks"][0]["findings"].as_array().unwrap();
        findings.iter().map(|finding| finding["measured"].as_f64().unwrap()).collect()
    };
    let plain = measure(&real);

    real.size = [1920, 1440];
    real.inside = Some([0, 180, 1920, 1080].into());
    for point in &mut real.path {
        let focal_px = point.pose.camera([1920, 1080]).focal_px;
        point.pose = pitwall_vision::Camera { focal_px, ..point.pose.camera(real.size) }.pose();
    }
    for bodies in &mut real.bodies {
        bodies.car[1] += 180.0;
        bodies.ball = bodies.ball.map(|[x, y, radius]| [x, y + 180.0, radius]);
    }
    let barred = measure(&real);
    let is_same = |(a, b): (&f64, &f64)| (a - b).abs() < 0.05;
    assert!(plain.len() > 2 && plain.iter().zip(&barred).all(is_same), "{plain:?} {barred:?}");
}
