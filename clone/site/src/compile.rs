//! Gets the page's three wasm modules: prebuilt, or else compiled from the source that this program was built from.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use soccar_io::{Error, Result, files, hash, paths};
use wasm_bindgen_cli_support::Bindgen;

use crate::gzip::gzip;

const TARGET: &str = "wasm32-unknown-unknown";
const TOOLCHAIN_FIX: &str = "`bench/run serve` installs what it needs; with rustup, that is `rustup target add wasm32-unknown-unknown`";

/// The page's JavaScript glue, and its three modules, gzipped.
pub(crate) struct Compiled {
    pub glue: Vec<u8>,
    pub game: Vec<u8>,
    pub mixer: Vec<u8>,
    pub reader: Vec<u8>,
}

pub(crate) fn compile() -> Result<Compiled> {
    let built = prebuilt().map_or_else(cargo_build, Ok)?;
    let [raw, mixer, reader] = ["web", "worklet", "reader"]
        .map(|name| files::read(&built.join(format!("soccar_{name}.wasm"))));
    let raw = raw?;
    // Binding takes seconds, so the last result is kept, with the hash of what it was made from.
    let kept = built.join("bound.bin");
    let hash = hash::sha256(&raw);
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

fn prebuilt() -> Option<PathBuf> {
    let given = std::env::var_os("PITWALL_PAGE").filter(|folder| !folder.is_empty());
    given.map(PathBuf::from).or_else(packaged)
}

/// Says where the modules would come from, without compiling them.
pub fn origin() -> Result<String> {
    if let Some(folder) = prebuilt() {
        let module = folder.join("soccar_web.wasm");
        return if module.is_file() {
            Ok(format!("built, in {}", paths::display(&folder)))
        } else {
            Err(Error::in_file(&module, "there is no such file"))
        };
    }
    let source = source()?;
    let mut rustc = with_wasm_rust("rustc");
    rustc.current_dir(&source).args(["--print", "target-libdir", "--target", TARGET]);
    let said = rustc.output().map(|run| run.stdout).unwrap_or_default();
    if Path::new(String::from_utf8_lossy(&said).trim()).is_dir() {
        Ok("compiled from source when it is first needed".into())
    } else {
        Err(Error::Machine {
            lack: format!("there is no Rust for {TARGET} to compile it with"),
            fix: TOOLCHAIN_FIX.into(),
        })
    }
}

/// The modules' folder in a release archive, if this program runs from one.
fn packaged() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    Some(program.parent()?.parent()?.join("share/pitwall/page")).filter(|folder| folder.is_dir())
}

/// Runs wasm-bindgen. Returns the glue's text, a zero byte, and the compressed module.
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
    // A web server may not compress the glue, and a tenth of it is indentation and comments.
    let lines = bound.js().lines().map(str::trim_start);
    let glue: Vec<_> = lines.filter(|line| *line != "/**" && !line.starts_with('*')).collect();
    Ok([glue.join("\n").as_bytes(), &[0], &module].concat())
}

/// The workspace's folder.
fn source() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if folder.join("Cargo.toml").is_file() {
        return Ok(folder);
    }
    Err(Error::Machine {
        lack: "the page is compiled from pitwall's source, which has moved".into(),
        fix: "build pitwall again, with `bench/run`".into(),
    })
}

/// The folder in which the project's setup scripts keep their build files and toolchains.
fn scripts_cache() -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    cache.or_else(|| Some(dirs::home_dir()?.join(".cache"))).unwrap_or_default().join("pitwall")
}

/// A command that prefers the toolchain which the setup scripts installed for wasm, if there is one.
fn with_wasm_rust(program: &str) -> Command {
    let own = scripts_cache().join("wasm-rust/bin");
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([own].into_iter().chain(std::env::split_paths(&path)));
    let mut command = Command::new(program);
    command.env("PATH", path.unwrap_or_default());
    command
}

/// Returns the folder that the modules are in.
fn cargo_build() -> Result<PathBuf> {
    let target = std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| scripts_cache().join("target"), PathBuf::from)
        .join("page");
    let mut cargo = with_wasm_rust("cargo");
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
        .current_dir(source()?)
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
