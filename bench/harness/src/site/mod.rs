//! The game as a static site: one page, and files that are named by their content.

mod arenas;
mod compile;
mod package;
mod server;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

pub use compile::origin;
use serde_json::json;
pub use server::Server;
use soccar::Assets;
use soccar::audio::Bank;
use soccar::content::{Pack, Sound};

use crate::studio::Studio;
use crate::{Result, files, sources, studio, text};

pub const INDEX: &str = "index.html";
const PAGE: &str = include_str!("../../../../clone/web/page/index.html");
const BOOT: &str = include_str!("../../../../clone/web/page/boot.js");
const SCRIPTS: [(&str, &str); 6] = [
    ("backend", include_str!("../../../../clone/web/page/backend.js")),
    ("online", include_str!("../../../../clone/web/page/online.js")),
    ("profile", include_str!("../../../../clone/web/page/profile.js")),
    ("replays", include_str!("../../../../clone/web/page/replays.js")),
    ("settings", include_str!("../../../../clone/web/page/settings.js")),
    ("worklet", include_str!("../../../../clone/web/page/worklet.js")),
];

/// Each file's bytes, by its path.
#[derive(Clone)]
pub struct Site(pub BTreeMap<String, Vec<u8>>);

impl Site {
    /// Compiles the page if its source has changed, and packs it with `studio`'s content.
    pub fn build(studio: &Studio) -> Result<Self> {
        let compile::Compiled { glue, game, mixer, reader } = compile::compile()?;
        let mut core = studio.assets().pack().clone();
        let arenas = arenas::split(studio.assets(), &mut core);
        let mut parts = split(studio.assets(), core);
        if let Some(folder) = &studio.content().collision_meshes {
            let meshes = studio::collision_files(folder)?.into_iter().enumerate();
            parts.extend(meshes.map(|(index, (_, bytes))| (format!("collision/{index}"), bytes)));
        }
        if let Some(path) = &studio.content().nexto {
            parts.push(("nexto".into(), files::read(path)?));
        }
        let packed = parts.into_iter().map(|(name, bytes)| (name, gzip(&bytes)));

        let (mut site, mut listed) = (Self(BTreeMap::new()), BTreeMap::new());
        for (name, bytes) in packed.chain(arenas).chain([
            ("game".into(), game),
            ("mixer".into(), mixer),
            ("reader".into(), reader),
        ]) {
            let (length, check) = (bytes.len(), sources::hex(&bytes[bytes.len() - 8..]));
            // Not `.gz`, which some servers would unpack on the way.
            let path = site.add(&name.replace('/', "-"), "bin", bytes);
            listed.insert(name, json!({ "path": path, "bytes": length, "check": check }));
        }
        let mut manifest = json!({ "glue": site.add("glue", "js", glue), "files": listed });
        for (name, script) in SCRIPTS {
            manifest[name] = site.add(name, "js", script.into()).into();
        }
        let page = PAGE.replace("{{manifest}}", &manifest.to_string()).replace("{{boot}}", BOOT);
        site.0.insert(INDEX.into(), page.into());
        Ok(site)
    }

    /// Tells the page what to dial for a match that names no host: an address, or `:PORT` on its own machine.
    pub fn dialling(mut self, host: &str) -> Self {
        let tag =
            |host: &str| format!("<meta name=\"match-host\" content=\"{}\">", text::escaped(host));
        self.0.entry(INDEX.into()).and_modify(|page| {
            *page = String::from_utf8_lossy(page).replacen(&tag(""), &tag(host), 1).into()
        });
        self
    }

    fn add(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let path = format!("data/{stem}.{}.{extension}", &sources::sha256(&bytes)[..16]);
        self.0.insert(path.clone(), bytes);
        path
    }

    /// The page goes last, so that an interrupted export leaves an earlier one working.
    pub fn export(&self, folder: &Path) -> Result<()> {
        let (page, data): (Vec<_>, Vec<_>) = self.0.iter().partition(|(path, _)| *path == INDEX);
        data.into_iter()
            .chain(page)
            .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    }
}

/// What the first frame needs; each body, item, picture, script and ambience; and the other sounds.
fn split(assets: &Assets, mut core: Pack) -> Vec<(String, Vec<u8>)> {
    let pack = assets.pack();
    // The game needs only their ids, and no design.
    core.sounds
        .values_mut()
        .for_each(|sound| *sound = Sound::new(sound.rate_hz, Vec::new()).into());
    (core.arenas, core.kit, core.shaders) = Default::default();
    let bank = |has: &dyn Fn(&String) -> bool| {
        let mut some = core.clone();
        some.sounds.extend(pack.sounds.clone().into_iter().filter(|(id, _)| has(id)));
        Bank::new(&some).to_bytes()
    };
    let is_ambience = |id: &String| id.starts_with(Assets::AMBIENCE_SOUNDS);
    let mut parts = vec![("sounds".to_owned(), bank(&|id| !is_ambience(id)))];
    for id in pack.sounds.keys().filter(|id| is_ambience(id)) {
        parts.push((id.clone(), bank(&|other| other == id)));
    }
    for id in pack
        .levels
        .values()
        .flat_map(|level| &level.thumbnail)
        .filter(|id| id.starts_with("thumbnail/"))
    {
        let mut picture = Pack::default();
        picture.textures.extend(pack.textures.get(id).map(|texture| (id.clone(), texture.clone())));
        core.textures.remove(id);
        parts.push((id.clone(), Assets::encode(&picture)));
    }
    let is_scenery = |id: &String| {
        pack.levels
            .values()
            .flat_map(|level| &level.placements)
            .any(|placement| placement.mesh == *id)
    };
    for id in Assets::optional_meshes().filter(|id| !is_scenery(id)) {
        let mut body = Pack::default();
        body.meshes.extend(core.meshes.remove_entry(&id));
        parts.push((id, Assets::encode(&body)));
    }
    for id in assets.optional_fonts() {
        let mut script = Pack::default();
        script.fonts.extend(core.fonts.remove_entry(id));
        parts.push((id.clone(), Assets::encode(&script)));
    }
    parts.push(("core".into(), Assets::encode(&core)));
    parts
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
