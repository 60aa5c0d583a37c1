//! Builds the static site: one HTML page, and data files that are named by the hash of their content.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;
use soccar::Assets;
use soccar_io::{Result, files, hash, text};
use soccar_storage::content::{self, ContentPaths};

use crate::gzip::gzip;
use crate::{arenas, compile, parts};

pub const INDEX: &str = "index.html";
const PAGE: &str = include_str!("../../web/page/index.html");
const BOOT: &str = include_str!("../../web/page/boot.js");
const SCRIPTS: [(&str, &str); 6] = [
    ("backend", include_str!("../../web/page/backend.js")),
    ("online", include_str!("../../web/page/online.js")),
    ("profile", include_str!("../../web/page/profile.js")),
    ("replays", include_str!("../../web/page/replays.js")),
    ("settings", include_str!("../../web/page/settings.js")),
    ("worklet", include_str!("../../web/page/worklet.js")),
];

/// Each file's bytes, by its path.
#[derive(Clone)]
pub struct Site(pub BTreeMap<String, Vec<u8>>);

impl Site {
    /// Compiles the page if its source has changed, and packs it with `assets`, which were loaded from `content`.
    pub fn build(assets: &Assets, content: &ContentPaths) -> Result<Self> {
        let compile::Compiled { glue, game, mixer, reader } = compile::compile()?;
        let mut core = assets.pack().clone();
        let arenas = arenas::split(assets, &mut core);
        let mut parts = parts::split(assets, core);
        if let Some(folder) = &content.collision_meshes {
            let meshes = content::collision_files(folder)?.into_iter().enumerate();
            parts.extend(meshes.map(|(index, (_, bytes))| (format!("collision/{index}"), bytes)));
        }
        if let Some(path) = &content.nexto {
            parts.push(("nexto".into(), files::read(path)?));
        }
        let packed = parts.into_iter().map(|(name, bytes)| (name, gzip(&bytes)));

        let mut site = Self(BTreeMap::new());
        let mut listed = BTreeMap::new();
        for (name, bytes) in packed.chain(arenas).chain([
            ("game".into(), game),
            ("mixer".into(), mixer),
            ("reader".into(), reader),
        ]) {
            let length = bytes.len();
            let check = hash::hex(&bytes[bytes.len() - 8..]);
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

    /// Sets the host that the page dials for a match that names none: an address, or `:PORT` on the page's own machine.
    pub fn with_match_host(mut self, host: &str) -> Self {
        let tag =
            |host: &str| format!("<meta name=\"match-host\" content=\"{}\">", text::escaped(host));
        self.0.entry(INDEX.into()).and_modify(|page| {
            *page = String::from_utf8_lossy(page).replacen(&tag(""), &tag(host), 1).into()
        });
        self
    }

    fn add(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let path = format!("data/{stem}.{}.{extension}", &hash::sha256(&bytes)[..16]);
        self.0.insert(path.clone(), bytes);
        path
    }

    /// Writes the site to `folder`. The page is written last, so that an interrupted export leaves an earlier site
    /// working.
    pub fn export(&self, folder: &Path) -> Result<()> {
        let (page, data): (Vec<_>, Vec<_>) = self.0.iter().partition(|(path, _)| *path == INDEX);
        for (path, bytes) in data.into_iter().chain(page) {
            files::write(&folder.join(path), bytes)?;
        }
        Ok(())
    }
}
