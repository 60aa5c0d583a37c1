//! Exports the replay viewer as an npm package: the site's data, and a custom element that runs the page in an iframe.

use std::path::Path;

use serde_json::json;
use soccar_io::{Result, files};

use crate::site::{INDEX, Site};

const OWN_FILES: [(&str, &str); 4] = [
    ("index.js", include_str!("../../web/package/index.js")),
    ("index.d.ts", include_str!("../../web/package/index.d.ts")),
    ("README.md", include_str!("../../web/package/README.md")),
    ("LICENSE", include_str!("../../../LICENSE")),
];

/// Writes a folder for `npm pack`.
pub fn export_package(site: &Site, folder: &Path) -> Result<()> {
    let data = || site.0.iter().filter(|(path, _)| *path != INDEX);
    // Each URL is written out in full, since that is how a bundler finds the files to include.
    let addresses: String = data()
        .map(|(path, _)| {
            format!(
                "  {}: new URL({}, import.meta.url).href,\n",
                json!(path),
                json!(format!("./{path}"))
            )
        })
        .collect();
    let site_js = format!(
        "export const page = {};\nexport const addresses = {{\n{addresses}}};\n",
        json!(String::from_utf8_lossy(&site.0[INDEX]))
    );
    let listed: Vec<_> = ["index.js", "index.d.ts", "site.js"]
        .into_iter()
        .chain(data().map(|(path, _)| path.as_str()))
        .collect();
    let manifest = json!({
        "name": "soccar-replay-viewer",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "A custom element that plays Rocket League replays, with cameras, effects and sound",
        "license": "MIT",
        "private": true,
        "type": "module",
        "types": "./index.d.ts",
        "exports": { ".": { "types": "./index.d.ts", "default": "./index.js" } },
        "files": listed,
    });
    for (path, bytes) in data() {
        files::write(&folder.join(path), bytes)?;
    }
    let generated = [("site.js", &*site_js), ("package.json", &format!("{manifest:#}\n"))];
    for (name, text) in OWN_FILES.into_iter().chain(generated) {
        files::write(&folder.join(name), text)?;
    }
    Ok(())
}
