use std::fs;

use pitwall_compare::picture::{Picture, encode};

use super::Workdir;

fn png(red: u8) -> Vec<u8> {
    encode(&Picture::from_pixel(4, 4, [red, 0, 0, 255].into()), None, false)
}

const MAPPING: &str = "[textures]\n'ball/skin' = 'Art\\Bälle\\skin.png'\nspare = 'spare.png'\n";

fn owner() -> Workdir {
    let workdir = Workdir::new();
    workdir.write("game/art/Bälle/SKIN.PNG", png(255)).write("game/spare.png", png(1));
    workdir.write("game/mine.toml", format!("\u{feff}{}", MAPPING.replace('\n', "\r\n")));
    workdir
}

#[test]
fn only_what_changed_is_done_again_and_the_pack_plays() {
    let workdir = owner();
    let import = || {
        let answer = workdir.run(0, "import game/mine.toml --out pack --json").json();
        (
            ["0", "1"]
                .map(|at| answer.pointer(&format!("/entries/{at}/unchanged")).unwrap() == true),
            answer["files_removed"].clone(),
        )
    };
    assert_eq!([import(), import()], [([false; 2], 0.into()), ([true; 2], 0.into())]);
    workdir.write("game/spare.png", png(2));
    assert_eq!(import(), ([true, false], 1.into()));
    assert_eq!(workdir.text("pack/.gitignore"), "*\n");
    workdir
        .write("look.toml", "size = [64, 36]\n[[step]]\nframe = 'a'\n")
        .run(0, "run look.toml --pack pack --out run");
    workdir
        .run(0, "import game/mine.toml --out pack")
        .says("checked on real PNG")
        .says("spare, a new id");
    assert_eq!(workdir.run(0, "import inspect game/spare.png --json").json()["size"][0], 4);
}

#[test]
fn a_refused_import_leaves_the_pack_as_it_was() {
    let workdir = owner();
    workdir.run(0, "import game/mine.toml --out pack");
    let before = workdir.text("pack/pack.toml");
    for (mapping, cause) in [
        ("[texturs]", "did you mean `textures`?"),
        ("textures.a = 'absent.png'", "textures.\"a\": absent.png: No such file"),
        ("sounds.jump = 'spare.png'", "it is a picture file"),
        ("materials.'car/pain' = 'spare.png'", "did you mean `car/paint`?"),
        ("search = ['nowhere']", "is not a folder"),
        ("format = 2\nlater = 1", "reads up to 1"),
        ("", "it maps nothing"),
    ] {
        workdir
            .write("game/mine.toml", mapping)
            .run(2, "import game/mine.toml --out pack")
            .says(cause);
    }
    assert_eq!(workdir.text("pack/pack.toml"), before);
    workdir
        .write("game/mine.toml", MAPPING)
        .run(2, "import game/mine.toml --out game")
        .says("files that no import wrote");
    workdir.run(2, "import shader game/spare.png").says("it is not DXBC");
}

#[test]
fn a_slip_in_an_id_is_pointed_out_and_accents_may_be_in_any_case() {
    let workdir = owner();
    workdir
        .write("game/Été v1.2 #2.png", png(3))
        .write("game/mine.toml", "textures.Lettering = 'e\u{301}TÉ v1.2 #2.png'");
    workdir.run(0, "import game/mine.toml --out pack").says("did you mean `lettering`?");
    workdir
        .write("game/mine.toml", "textures.a = \"art\\red.png\"")
        .run(2, "import game/mine.toml --out pack")
        .says("single quotes");
}

#[cfg(unix)]
#[test]
fn cleaning_follows_no_link_and_no_id_becomes_a_path() {
    let workdir = owner();
    workdir
        .write("game/mine.toml", "textures.'../../escape' = 'spare.png'")
        .run(0, "import game/mine.toml --out pack");
    let stale = |digit: &str| format!("{}.png", digit.repeat(32));
    workdir.write(&format!("precious/{}", stale("0")), "mine").write("pack/notes.txt", "mine");
    std::os::unix::fs::symlink(
        workdir.path("precious"),
        workdir.path(&format!("pack/{}", stale("1"))),
    )
    .unwrap();
    assert_eq!(
        workdir.run(0, "import game/mine.toml --out pack --json").json()["files_removed"],
        1
    );
    assert_eq!(
        [workdir.text(&format!("precious/{}", stale("0"))), workdir.text("pack/notes.txt")],
        ["mine"; 2]
    );
    assert_eq!(fs::read_dir(workdir.path("")).unwrap().count(), 3);
}
