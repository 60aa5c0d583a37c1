//! `refs add`. No real capture can be committed, so ours are altered by ffmpeg to stand in for one.

use glam::{Mat3, Vec3};
use soccar::content::View;
use soccar::sim::Rotator;

use crate::Workdir;

const EYE: Vec3 = Vec3::new(2600.0, -4300.0, 800.0);
const PADS: [[i16; 2]; 8] = [
    [940, -3308],
    [1788, -2300],
    [0, -2816],
    [2048, -1036],
    [0, -1024],
    [-940, -3308],
    [1024, 0],
    [-1788, -2300],
];

/// A suite, a frame of ours in `shot/view.png`, and marks for it with the first moved by `error_px`.
fn marked(error_px: f32) -> Workdir {
    let workdir = Workdir::new();
    workdir.write("checkers/.keep", "");
    workdir.write("shot.toml", format!("size = [1280, 720]\n[[step]]\ncamera = {{ position = {EYE}, rotation = [-14, 130, 0], fov = 100 }}\nframe = 'view'"));
    workdir.run(0, "run shot.toml --out shot");
    let view = View {
        eye: EYE,
        axes: Mat3::from_quat(Rotator::new(-14.0, 130.0, 0.0).to_quat()),
        fov_deg: 100.0,
    };
    let mark = |(index, [x, y]): (usize, &[i16; 2])| {
        let clip = view.clip_from_world(16.0 / 9.0).project_point3(Vec3::new(
            (*x).into(),
            (*y).into(),
            3.0,
        ));
        let across = (clip.x + 1.0) * 640.0 + if index == 0 { error_px } else { 0.0 };
        format!("{{ owner = 'pad({x},{y})', pixel = [{across}, {}] }},\n", (1.0 - clip.y) * 360.0)
    };
    let rest = "boxes = [{ owner = 'hud/clock', rect = [575, 0, 130, 57] }]\ncolours = [{ name = 'pitch', rect = [400, 500, 300, 150] }]";
    workdir.write(
        "marks.toml",
        format!(
            "labels = 'projected'\n{rest}\nlandmarks = [{}]",
            PADS.iter().enumerate().map(mark).collect::<String>()
        ),
    );
    workdir
}

#[test]
fn a_frame_of_a_video_becomes_a_game_check_with_a_solved_camera() {
    let workdir = marked(0.0);
    workdir
        .run(2, "refs add shot/view.png --name own --origin test --marks marks.toml")
        .says("pitwall's own output");
    workdir.ffmpeg("-i shot/view.png copy.jpg");
    workdir
        .run(2, "refs add copy.jpg --name own --origin test --marks marks.toml")
        .says("pitwall's own output");
    workdir.ffmpeg("-loop 1 -i shot/view.png -vf drawbox=0:0:390:720:red:fill -t 1 -r 4 -c:v mjpeg -q:v 2 clip.avi",
    );
    workdir.run(2, "refs add clip.avi --name clip --origin test --marks marks.toml").says("--at");
    workdir
        .run(2, "refs add clip.avi --name clip --origin test --marks marks.toml --at 1:00")
        .says("the video ends before 1:00");
    workdir.ffmpeg("-f lavfi -i color=black:1280x720 -t 1 -r 4 -c:v mjpeg fade.avi");
    workdir
        .run(2, "refs add fade.avi --name clip --origin test --marks marks.toml --at 0.5")
        .says("one colour all over");
    let added = workdir
        .run(0, "refs add clip.avi --name clip --origin test --marks marks.toml --at 0.5 --json")
        .json();
    assert!((added["camera"]["fov"].as_f64().unwrap() - 100.0).abs() < 0.1);

    let check = &workdir.run(0, "check real/clip --json").json()["checks"][0];
    assert_eq!(
        (check["evidence"].as_str(), check["findings"].as_array().unwrap().len()),
        (Some("game"), 4)
    );
    // The camera was solved from the landmarks, and nothing has been tuned to the rest.
    let fitted = [1, 2, 3].map(|index| check["findings"][index]["fitted"].as_bool().unwrap());
    assert_eq!(fitted, [true, false, false]);
    let marks = [1, 2].map(|index| check["findings"][index]["marks"].as_array().unwrap());
    let left = |side: &str| marks[1][0][side][0].as_f64().unwrap() * 1280.0;
    assert!((left("game") - 575.0).abs() < 0.1 && (left("ours") - 575.0).abs() < 2.0);
    workdir.run(0, "check real/clip --report run");
    let drawn = workdir.text("run/report.html").matches("class=\"mark\"").count();
    assert_eq!(drawn, 4 * (marks[0].len() + marks[1].len()));
    assert!(
        workdir.text("references/sources.toml").contains("test, at 0.5")
            && workdir.path("cache/own/clip.png").exists()
    );
    workdir
        .run(2, "refs add clip.avi --name clip --origin test --marks marks.toml --at 0.5")
        .says("already a reference");

    let figures = workdir.text("references/game/clip.json");
    workdir
        .write("references/game/clip.json", figures.replace("[575,0,", "[581,0,"))
        .run(1, "check")
        .says("0.83 % of the height");
    workdir
        .write("references/game/clip.json", figures.replace("[400,500,300,150]", "[400,5,100,20]"))
        .run(1, "check")
        .says("CIEDE2000");
}

#[test]
fn a_wrong_landmark_is_refused_and_nothing_is_written() {
    let workdir = marked(150.0);
    workdir.ffmpeg("-i shot/view.png photo.jpg");
    workdir
        .run(2, "refs add photo.jpg --name photo --origin test --marks marks.toml")
        .says("no camera fits")
        .says("(held out)");
    assert!(!workdir.path("references").exists() && !workdir.path("cache").exists());
}

#[test]
fn a_sound_becomes_a_game_check_that_is_not_run_without_it() {
    let workdir = Workdir::new();
    workdir
        .write("checkers/.keep", "")
        .write("idle.toml", "[[step]]\nfor = '1s'")
        .run(0, "run idle.toml --out idle");
    workdir
        .run(2, "refs add idle/audio.wav --name idle --origin test")
        .says("pitwall's own output");
    workdir.ffmpeg("-i idle/audio.wav -ar 44100 copy.flac");
    workdir.ffmpeg("-f lavfi -i anoisesrc=d=1:c=pink:seed=1 other.wav");
    workdir.run(0, "refs add copy.flac --name copy --origin test");
    workdir.run(0, "refs add other.wav --name other --origin test");
    workdir.run(0, "check real/copy -v").says("[baseline]").says("a copy of our output");
    workdir.run(1, "check real/other").says("[game]").says("Hz changed by");
    std::fs::remove_file(workdir.path("cache/own/other.wav")).unwrap();
    workdir.run(0, "check real/other real/copy --strict").says("1 not run");
}

#[test]
fn the_owners_checkers_wait_for_a_capture_and_are_proved_on_a_stand_in() {
    for (name, hold) in [("kickoff-sound", "'throttle', 'boost'"), ("engine-sweep", "'throttle'")] {
        let workdir = Workdir::new();
        let checker = format!("checkers/real/{name}.toml");
        workdir
            .borrow(&checker)
            .run(1, "check --strict")
            .says("1 not run")
            .says(&format!("--name {name}"));
        let before = workdir.text(&checker);
        // As an owner would make it: late, quiet, too long, at another rate, lossy, and over hiss.
        let session = format!(
            "[start]\nunlimited_boost = true\nvolumes.crowd = 0\n[[step]]\nfor = '1s'\n[[step]]\nhold = [{hold}]\nfor = '4s'"
        );
        workdir.write("take.toml", session).run(0, "run take.toml --out .");
        workdir.ffmpeg("-i audio.wav -f lavfi -i anoisesrc=d=9:a=0.0002:seed=1 -filter_complex adelay=2345:all=1,volume=-5dB[late];[late][1]amix=normalize=0 -ar 44100 -b:a 256k capture.mp3",
        );
        workdir.run(0, &format!("refs add capture.mp3 --name {name} --origin stand-in"));
        assert_eq!(workdir.text(&checker), before);
        workdir
            .run(0, "check -v")
            .says("1 passed")
            .says("[baseline]")
            .says("taking it from 3.345 s");

        // A second take never has the first's waveform, though an ear could not tell them apart.
        for change in
            ["highpass=20", "allpass=f=400,allpass=f=2000", "asetrate=48048,aresample=48000"]
        {
            workdir.ffmpeg(&format!("-y -i audio.wav -af {change} retake.flac"));
            workdir
                .run(2, &format!("refs add retake.flac --name {name} --origin stand-in"))
                .says("--replace");
            workdir
                .run(0, &format!("refs add retake.flac --name {name} --origin stand-in --replace"));
            workdir.run(0, "check").says("1 passed");
        }

        workdir
            .write(&checker, before.replace("hold = [", "hold = [\"left\", \"powerslide\", "))
            .run(1, "check")
            .says("Hz changed by");
    }
}

#[test]
fn our_loudness_meter_agrees_with_ffmpegs() {
    let workdir = Workdir::new();
    workdir
        .write("drive.toml", "[[step]]\nhold = ['throttle', 'boost']\nfor = '6s'")
        .run(0, "run drive.toml --out .");
    for (name, conversion) in
        [("plain.wav", ""), ("mono.flac", "-ac 1 -ar 44100"), ("loud.ogg", "-af volume=4dB")]
    {
        workdir.ffmpeg(&format!("-i audio.wav {conversion} {name}"));
        let log = workdir.ffmpeg(&format!("-i {name} -af ebur128 -f null -"));
        let theirs: f64 =
            log.rsplit("I:").next().unwrap().split_whitespace().next().unwrap().parse().unwrap();
        let ours = workdir.run(0, &format!("diff {name} {name} --json")).json()["loudness_lufs"][0]
            .as_f64()
            .unwrap();
        assert!((ours - theirs).abs() <= 0.1, "{name}: {ours} against {theirs}");
    }
}
