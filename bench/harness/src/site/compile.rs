//! Compiles the page's three wasm modules from the source that this program was built from.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wasm_bindgen_cli_support::Bindgen;

use super::gzip;
use crate::{Error, Result, files, sources};

const TARGET: &str = "wasm32-unknown-unknown";
const TOOLCHAIN_FIX: &str = "`bench/run serve` installs what it needs; with rustup, that is `rustup target add wasm32-unknown-unknown`";

/// The modules are compressed.
pub(super) struct Compiled {
    pub glue: Vec<u8>,
    pub game: Vec<u8>,
    pub mixer: Vec<u8>,
    pub reader: Vec<u8>,
}

pub(super) fn compile() -> Result<Compiled> {
    let given = std::env::var_os("PITWALL_PAGE").filter(|folder| !folder.is_empty());
    let built = given.map(PathBuf::from).or_else(packaged).map_or_else(cargo_build, Ok)?;
    let [raw, mixer, reader] = ["web", "worklet", "reader"]
        .map(|name| files::read(&built.join(format!("soccar_{name}.wasm"))));
    let raw = raw?;
    // Binding takes seconds, so the last result is kept, with the hash of what it was made from.
    let (kept, hash) = (built.join("bound.bin"), sources::sha256(&raw));
    let bound = match files::read(&kept)
        .ok()
        .and_then(|bytes| Some(bytes.strip_prefix(hash.as_bytes())?.to_vec()))
    {
        Some(bound) => bound,
        None => {
            let bound = bind(raw)?;
            let _read_only = files::write(&kept, [hash.as_bytes(), &bound].concat());
            bound
        }
    };
    let (glue, game) = bound.split_at(bound.iter().position(|byte| *byte == 0).unwrap_or_default());
    Ok(Compiled {
        glue: glue.into(),
        game: game[1..].into(),
        mixer: gzip(&mixer?),
        reader: gzip(&reader?),
    })
}

/// Where `bench/package` puts the modules.
fn packaged() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    Some(program.parent()?.parent()?.join("share/pitwall/page")).filter(|folder| folder.is_dir())
}

/// The glue's text, a zero, and the compressed module.
fn bind(raw: Vec<u8>) -> Result<Vec<u8>> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_bytes("game", raw)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true);
    let bound = bindgen.web(true).and_then(Bindgen::generate_output);
    let mut bound = bound.map_err(|error| Error::Machine {
        lack: format!("cannot bind the page's wasm: {error:#}"),
        fix: TOOLCHAIN_FIX.into(),
    })?;
    let module = gzip(&bound.wasm_mut().emit_wasm());
    Ok([bound.js().as_bytes(), &[0], &module].concat())
}

/// Returns the folder that the modules are in.
fn cargo_build() -> Result<PathBuf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Cargo.toml");
    if !manifest.is_file() {
        return Err(Error::Machine {
            lack: "the page is compiled from pitwall's source, which has moved".into(),
            fix: "build pitwall again, with `bench/run`".into(),
        });
    }
    // The same places as bench/setup.sh.
    let home = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".cache")))
        .unwrap_or_default()
        .join("pitwall");
    let target = std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| home.join("target"), PathBuf::from)
        .join("page");
    let (own_rust, path) =
        (home.join("wasm-rust/bin"), std::env::var_os("PATH").unwrap_or_default());
    let path = std::env::join_paths([own_rust].into_iter().chain(std::env::split_paths(&path)))
        .unwrap_or_default();

    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--locked",
        "--profile",
        "web",
        "--target",
        TARGET,
        "-p",
        "soccar-web",
        "-p",
        "soccar-worklet",
        "-p",
        "soccar-reader",
    ]);
    // Cargo looks for the workspace's settings from where it runs.
    cargo
        .current_dir(manifest.parent().unwrap_or(&manifest))
        .env("PATH", path)
        .env("CARGO_TARGET_DIR", std::path::absolute(&target).unwrap_or(target.clone()));
    // conda-forge's Rust would look for a linker of its own.
    cargo.envs(
        ["X86_64", "AARCH64"]
            .map(|machine| (format!("CARGO_TARGET_{machine}_UNKNOWN_LINUX_GNU_LINKER"), "cc")),
    );
    let built = target.join(TARGET).join("web");
    if !built.exists() && std::io::stderr().is_terminal() {
        eprintln!("compiling the page; the first time takes some minutes");
    }
    let failure = match cargo.stdin(Stdio::null()).output() {
        Ok(run) if run.status.success() => return Ok(built),
        Ok(run) => String::from_utf8_lossy(&run.stderr)
            .lines()
            .skip_while(|line| !line.starts_with("error"))
            .take(12)
            .collect::<Vec<_>>()
            .join("\n"),
        Err(error) => format!("cargo: {error}"),
    };
    Err(Error::Machine {
        lack: format!("cannot compile the page: {failure}"),
        fix: TOOLCHAIN_FIX.into(),
    })
}
