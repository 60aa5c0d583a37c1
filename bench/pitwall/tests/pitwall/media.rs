//! Sounds and videos as recorders save them. ffmpeg makes each.

use crate::Workdir;

const TONE: &str = "-f lavfi -i sine=440:r=48000:d=2";
const OTHER_TONE: &str = "-f lavfi -i sine=660:r=48000:d=2";

#[test]
fn a_recorders_sound_is_read_from_its_first_track() {
    let workdir = Workdir::new();
    workdir.write("checkers/.keep", "").ffmpeg(&format!("{TONE} tone.wav"));
    workdir.ffmpeg(&format!("{OTHER_TONE} other.wav"));
    let video = "-f lavfi -i color=red:64x64:d=2 -map 0 -map 1 -map 2";
    for (name, options) in [
        ("a.m4a", "-map 0 -map 1"),
        ("a.opus", "-map 0"),
        ("a.ogg", "-map 0 -map 1"),
        ("obs.mp4", video),
        ("obs.mkv", &format!("{video} -c:a flac")),
    ] {
        workdir.ffmpeg(&format!("-i tone.wav -i other.wav {options} {name}"));
        let found = workdir.run(0, &format!("diff tone.wav {name} --band-db 99 --json")).json();
        assert!(found["pitch_cents"].as_f64().unwrap().abs() < 1.0, "{name}");
        assert_eq!(
            found["notes"].to_string().contains("2 sound tracks"),
            name != "a.opus",
            "{name}"
        );
        workdir.run(1, &format!("diff other.wav {name} --band-db 99")).says("the pitch changed");
    }
    workdir.run(2, "diff obs.mp4 obs.mkv").says("add --sound");
    workdir.run(0, "diff obs.mkv obs.mkv --sound").says("same");
    workdir
        .write("cut.mkv", &workdir.read("obs.mkv")[..20_000])
        .run(2, "diff tone.wav cut.mkv")
        .says("cut.mkv");
    workdir.run(0, "refs add obs.mkv --name obs --origin test").says("the video's sound is taken");
    workdir.run(0, "diff tone.wav cache/own/obs.flac").says("same");
    workdir.run(2, "refs add tone.wav --name NUL --origin test").says("Windows");
}

#[test]
fn of_an_ogg_files_tracks_it_is_the_first_whatever_their_serial_numbers() {
    let workdir = Workdir::new();
    workdir.ffmpeg(&format!("{TONE} tone.ogg"));
    workdir.ffmpeg(&format!("{OTHER_TONE} other.ogg"));
    // The numbers are random.
    for _ in 0..8 {
        workdir.ffmpeg("-i tone.ogg -i other.ogg -map 0 -map 1 -c copy both.ogg");
        workdir.run(0, "diff tone.ogg both.ogg");
    }
    workdir.write("chain.ogg", [workdir.read("tone.ogg"), workdir.read("other.ogg")].concat());
    workdir.run(2, "diff tone.ogg chain.ogg").says("end to end");
}

/// The colour that `refs add` measures in the right half of a video's frame.
fn colour(workdir: &Workdir, arguments: &str) -> [i64; 3] {
    let name = arguments.replace(|letter: char| !letter.is_alphanumeric(), "");
    workdir.write("checkers/.keep", "").write(
        "marks.toml",
        "labels = 'test'\ncolours = [{ name = 'a', rect = [300, 100, 40, 40] }]",
    );
    workdir.run(0, &format!("refs add {arguments} --name {name} --origin test --marks marks.toml"));
    let figures: serde_json::Value =
        serde_json::from_str(&workdir.text(&format!("references/game/{name}.json"))).unwrap();
    serde_json::from_value(figures["colours"][0]["rgb"].clone()).unwrap()
}

#[test]
fn a_videos_colours_are_as_a_player_shows_them() {
    let workdir = Workdir::new();
    let encode = |size: &str, matrix: &str, tags: &str, name: &str| {
        let source =
            format!("color=0x28a03c:{size}:d=0.2,format=rgb24,drawbox=0:0:99:99:white:fill");
        workdir.ffmpeg(&format!(
            "-f lavfi -i {source} -vf scale=out_color_matrix={matrix},format=yuv420p {tags} {name}"
        ));
    };
    encode(
        "1280x720",
        "bt709",
        "-colorspace bt709 -color_trc bt709 -color_primaries bt709",
        "tagged.mp4",
    );
    encode("1280x720", "bt709", "", "untagged.mp4");
    encode("1280x720", "bt601", "-colorspace smpte170m", "old.mp4");
    encode("640x480", "bt601", "", "small.mp4");
    for name in ["tagged", "untagged", "old", "small"] {
        let found = colour(&workdir, &format!("{name}.mp4 --at 0.1"));
        assert!(
            found.iter().zip([40, 160, 60]).all(|(a, b)| (a - b).abs() <= 3),
            "{name}: {found:?}"
        );
    }
    encode("1280x720", "bt2020", "-color_trc smpte2084", "hdr.mp4");
    workdir
        .run(2, "refs add hdr.mp4 --at 0.1 --name hdr --origin test --marks marks.toml")
        .says("HDR");
}

#[test]
fn a_videos_frame_is_the_one_on_show_at_that_time() {
    let workdir = Workdir::new();
    // Its frames come at 0, 1, 4, 9, 16 and 25 s, and each is 40 redder than the last.
    let frames =
        "color=black:640x360:r=1:d=6,format=gbrp,geq=r=N*40:g=255*lt(X\\,9):b=0,setpts=N*N/TB";
    for name in ["vfr.mp4", "vfr.mkv"] {
        workdir
            .ffmpeg(&format!("-f lavfi -i {frames} -vsync vfr -pix_fmt yuv420p -g 2 -bf 0 {name}"));
        for (at, index) in [("0", 0), ("3.99", 1), ("4", 2), ("15", 3), ("0:24.9", 4)] {
            let [red, ..] = colour(&workdir, &format!("{name} --at {at}"));
            assert_eq!((red + 20) / 40, index, "{name} at {at}");
        }
    }
}

#[test]
fn an_animated_webp_is_refused() {
    let workdir = Workdir::new();
    workdir.ffmpeg("-f lavfi -i testsrc=s=64x64:r=3:d=1 -c:v libwebp_anim a.webp");
    workdir.run(2, "diff a.webp a.webp").says("animation");
}

#[test]
fn a_video_that_counts_its_time_in_frames_gives_the_same_frame() {
    let workdir = Workdir::new();
    let frames = "color=black:640x360:r=10:d=0.6,format=gbrp,geq=r=N*40:g=255*lt(X\\,9):b=0";
    for codec in ["utvideo", "libx264 -pix_fmt yuv420p", "mpeg4 -bf 2 -q:v 2"] {
        let name = format!("{}.avi", &codec[..5]);
        workdir.ffmpeg(&format!("-f lavfi -i {frames} -c:v {codec} {name}"));
        for (at, index) in [("0", 0), ("0.2", 2), ("0.29", 2), ("0.5", 5)] {
            let [red, ..] = colour(&workdir, &format!("{name} --at {at}"));
            assert_eq!((red + 20) / 40, index, "{name} at {at}");
        }
    }
}

#[test]
fn an_mp3_is_read_to_its_end() {
    let workdir = Workdir::new();
    workdir.ffmpeg(&format!("{TONE} tone.mp3"));
    workdir.ffmpeg(&format!("{OTHER_TONE} other.mp3"));
    workdir.write("joined.mp3", [workdir.read("tone.mp3"), workdir.read("other.mp3")].concat());
    workdir.run(2, "diff tone.mp3 joined.mp3").says("end to end");
    // With no header, the start's bit rate gives a length that is far too short, or far too long.
    for loud in ["lt", "gt"] {
        let noise = format!(
            "-f lavfi -i anoisesrc=d=6:r=48000:a=0.2:seed=1,volume={loud}(t\\,1):eval=frame"
        );
        workdir.ffmpeg(&format!("{noise} -q:a 2 -write_xing 0 bare.mp3"));
        workdir.ffmpeg("-i bare.mp3 bare.wav");
        workdir.run(0, "diff bare.wav bare.mp3");
    }
}

#[test]
fn a_surround_sounds_channels_keep_their_speakers() {
    let workdir = Workdir::new();
    workdir.ffmpeg(&format!("{TONE} mono.wav"));
    for (name, pan) in [
        ("stereo.wav", "stereo|FL=c0|FR=c0"),
        ("front.wav", "5.1|FL=c0|FR=c0"),
        ("faint.wav", "7.1|FL=c0|FR=c0|LFE=0.0002*c0"),
        ("centre.flac", "5.1|FC=c0"),
        ("rear.wav", "5.1|BL=c0|BR=c0"),
        ("side.flac", "5.1(side)|SL=c0|SR=c0"),
        // With a gain of exactly 1, ffmpeg 5 spreads this over all four.
        ("quad.wav", "quad|BL=0.999*c0|BR=0.999*c0"),
    ] {
        workdir.ffmpeg(&format!("-i mono.wav -af pan={pan} {name}"));
    }
    for (code, pair) in [
        (0, "stereo.wav front.wav"),
        (0, "front.wav faint.wav"),
        (0, "mono.wav faint.wav"),
        (0, "mono.wav centre.flac"),
        (0, "quad.wav side.flac"),
        (1, "front.wav rear.wav"),
        (1, "stereo.wav quad.wav"),
        (1, "stereo.wav centre.flac"),
    ] {
        workdir.run(code, &format!("diff {pair}"));
    }
}

#[test]
fn a_file_with_a_part_missing_is_refused() {
    let workdir = Workdir::new();
    for name in ["a.ogg", "a.opus", "a.aiff", "a.flac"] {
        workdir.ffmpeg(&format!("-f lavfi -i anoisesrc=d=3:r=48000:a=0.2:seed=1 {name}"));
        workdir.run(0, &format!("diff {name} {name}"));
        let mut bytes = workdir.read(name);
        let middle = bytes.len() / 4 * 2;
        workdir.write("cut", &bytes[..middle]).run(2, "diff cut cut").says("cut short");
        if name != "a.aiff" {
            bytes[middle..middle + 200].fill(0);
            workdir.write("holed", bytes).run(2, "diff holed holed").says("damaged");
        }
    }
    workdir.ffmpeg("-f lavfi -i testsrc=s=320x180 -frames:v 1 a.jpg");
    let whole = workdir.read("a.jpg");
    workdir.write("holed", [&whole[..whole.len() / 2], b"\xff\xd9"].concat());
    workdir.run(2, "diff holed holed").says("damaged");
    // Some cameras leave bytes between the headers.
    let table = whole.windows(2).position(|marker| marker == b"\xff\xdb").unwrap();
    workdir.write("padded", [&whole[..table], &[0; 9], &whole[table..]].concat());
    workdir.run(0, "diff a.jpg padded").says("same");
}

#[test]
fn a_compressed_wav_is_read() {
    let workdir = Workdir::new();
    workdir.ffmpeg(&format!("{TONE} -c:a adpcm_ms small.wav"));
    workdir.ffmpeg("-i small.wav plain.wav");
    workdir.run(0, "diff plain.wav small.wav").says("same");
}
