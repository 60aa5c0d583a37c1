//! `solo`, `diff --like` and the `like` expectation. Noise from ffmpeg stands in for the real game's sounds.

use crate::Workdir;

/// Writes a burst of noise that dies away over `length_s`.
fn burst(workdir: &Workdir, name: &str, colour: &str, seed: u32, length_s: f32) {
    workdir.ffmpeg(&format!(
        "-f lavfi -i anoisesrc=d={length_s}:c={colour}:seed={seed} -af afade=t=out:d={length_s}:curve=exp {name}"
    ));
}

#[test]
fn solo_leaves_only_the_sounds_that_it_names() {
    let workdir = Workdir::new();
    let session = "[start]\nsolo = 'jump'\n[[step]]\nhold = 'boost'\nfor = '0.5s'\n\
        expect = [{ plays = 'boost', count = 0 }, { plays = 'engine', count = 0 }, { plays = 'crowd', count = 0 }]\n\
        [[step]]\ntap = 'jump'\nfor = '0.5s'\nexpect = [{ plays = 'jump', count = 1 }]";
    workdir.write("solo.toml", session).run(0, "run solo.toml --out .");
    let log = workdir.ffmpeg("-i audio.wav -af silencedetect=-90dB:d=0.1 -f null -");
    assert!(log.contains("silence_end: 0.50"), "{log}");
    workdir.write("solo.toml", session.replace("solo = 'jump'", "solo = ['jmup']"));
    workdir
        .run(2, "run solo.toml --out .")
        .says("solo.toml:2:9: unknown sound `jmup`; did you mean `jump`?");
}

#[test]
fn two_takes_are_alike_and_their_variants_set_the_limit() {
    let workdir = Workdir::new();
    workdir.write("takes/notes.txt", "not a sound");
    for seed in 1..4 {
        burst(&workdir, &format!("takes/{seed}.flac"), "pink", seed, 2.0);
    }
    burst(&workdir, "same.wav", "pink", 4, 2.0);
    burst(&workdir, "dull.wav", "brown", 4, 0.7);
    workdir.run(1, "diff takes/1.flac same.wav");
    let alike = workdir.run(0, "diff --like takes/1.flac same.wav --json").json();
    assert!(
        alike["distance"].as_f64().unwrap() < 3.0 && alike["unit"] == "dB" && alike["limit"] == 5.0,
        "{alike}"
    );
    workdir.run(1, "diff --like takes/1.flac dull.wav").says("duller").says("length: shorter");

    let folder = workdir.run(0, "diff --like takes same.wav --json").json();
    assert!(
        (folder["limit"].as_f64().unwrap() / folder["spread"].as_f64().unwrap() - 1.5).abs() < 1e-3
    );
    let listed =
        "diff --like takes/1.flac same.wav --variant takes/2.flac --variant takes/3.flac --json";
    assert_eq!(workdir.run(0, listed).json()["distance"], folder["distance"]);

    workdir.ffmpeg("-f lavfi -i sine=700:d=2 -af volume=6,afade=t=out:d=2 bell.wav");
    workdir.ffmpeg("-i same.wav -i bell.wav -filter_complex amix=normalize=0 both.wav");
    workdir.run(1, "diff --like takes/1.flac both.wav");
    workdir.run(0, "diff --like takes/1.flac both.wav --layer bell.wav");

    workdir.ffmpeg("-f lavfi -i anullsrc -t 1 silent.wav");
    workdir.run(2, "diff --like same.wav silent.wav").says("silent.wav").says("it is silent");
}

#[test]
fn a_sound_in_a_video_is_found_by_time_or_by_onset_and_can_be_a_reference() {
    let workdir = Workdir::new();
    let jump = "[start]\nsolo = 'jump'\n[[step]]\ntap = 'jump'\nfor = '2.5s'\nsound = 'jump'\nbaseline = false\n";
    workdir
        .write("jump.toml", jump.replace("baseline = false\n", ""))
        .run(0, "run jump.toml --out .");
    burst(&workdir, "other.wav", "brown", 1, 0.5);
    workdir.ffmpeg(
        "-f lavfi -i color=red:64x64:r=1:d=30 -i other.wav -i audio.wav -filter_complex \
         [1]adelay=3000:all=1[a];[2]asetrate=49000,aresample=48000,adelay=24000:all=1[b];[a][b]amix=normalize=0,apad=whole_dur=30 \
         -c:v mjpeg -c:a aac -b:a 192k play.mkv",
    );
    workdir.run(1, "diff --like play.mkv audio.wav --onset 1");
    workdir
        .run(0, "diff --like play.mkv audio.wav --at 0:20 --onset 1 --for 2.5")
        .says("A is taken from 24.0");
    workdir.run(0, "diff --like play.mkv audio.wav --at 23.5");
    workdir.run(2, "diff --like play.mkv audio.wav --onset 9").says("no onset 9");

    workdir.write("checkers/.keep", "").run(0, "refs add play.mkv --name play --origin test");
    std::fs::remove_file(workdir.path("checkers/real/play.toml")).unwrap();
    let listing = "[jump]\nvariants = [{ files = ['own/play'], at_s = 23.5 }]";
    workdir.write("references/sounds.toml", listing);
    workdir.write(
        "checkers/jump.toml",
        format!("fitted = false\n{jump}expect = [{{ like = 'jump' }}]"),
    );
    let run = workdir.run(0, "check --json --report run").json();
    let finding = run["checks"][0]["findings"].as_array().unwrap().last().unwrap();
    assert!(finding["evidence"] == "game" && finding["fitted"] == false, "{finding}");
    assert!(finding["details"].to_string().contains("the label is sure"));

    // The report shows both, and holds only our sound.
    let report = workdir.text("run/report.html");
    let pair = report.split("class=\"pair\"").nth(1).unwrap();
    assert_eq!(
        [
            pair.matches("alt=\"spectrogram").count(),
            pair.matches("data:audio").count(),
            pair.matches("file://").count()
        ],
        [2, 1, 1]
    );

    workdir
        .write("references/sounds.toml", listing.replace("23.5", "3, for_s = 1"))
        .run(1, "check")
        .says("brighter");
    workdir
        .write("references/sounds.toml", listing.replace("at_s", "at"))
        .run(2, "check")
        .says("unknown key `at`");
    workdir
        .write("references/sounds.toml", listing.replace("23.5", "99"))
        .run(2, "refs measure")
        .says("sounds.toml:2:13");

    // With its figures, the check runs without the recording.
    let typed = "[jump]\nlabel = 'Guessed'\nvariants = [{ files = 'own/play', at_s = '0:23.5' }]";
    workdir.write("references/sounds.toml", typed).run(0, "refs measure");
    std::fs::remove_dir_all(workdir.path("cache")).unwrap();
    workdir.run(0, "check -v").says("1 passed").says("the label is unsure");

    workdir.ffmpeg("-i audio.wav -af adelay=24000:all=1,volume=2 copy.flac");
    workdir.run(2, "refs add copy.flac --name play --origin test").says("--replace");
    workdir.run(0, "refs add copy.flac --name play --origin test --replace");
    workdir.run(1, "check").says("a copy of our output");
}
