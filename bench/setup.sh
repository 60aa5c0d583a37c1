# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and says what and why.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pitwall
wanted_packages=()
wanted_reasons=()

say() { printf 'bench: %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

# Exit code 3 means that the machine lacks something.
lacks() {
    say "$*"
    exit 3
}

# want "DEBIAN PACKAGES" WHY TEST...: notes the packages for install_wanted, unless TEST succeeds.
want() {
    local packages=$1 why=$2 names
    shift 2
    "$@" >/dev/null 2>&1 && return
    read -ra names <<<"$packages"
    wanted_packages+=("${names[@]}")
    wanted_reasons+=("$packages: $why")
}

install_wanted() {
    [[ ${#wanted_packages[@]} -eq 0 ]] && return
    local reason as_root=(env DEBIAN_FRONTEND=noninteractive)
    for reason in "${wanted_reasons[@]}"; do say "missing $reason"; done
    local advice="install them and run this again; on Debian or Ubuntu: sudo apt-get install ${wanted_packages[*]}"
    has apt-get || lacks "there is no apt-get here to install them with: $advice"
    if [[ $EUID -ne 0 ]]; then
        if has sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; then
            as_root=(sudo "${as_root[@]}")
        else
            lacks "installing needs root: $advice"
        fi
    fi
    say "installing ${wanted_packages[*]}"
    # One unreachable source fails the update, yet the others may still have the packages.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${wanted_packages[@]}" >&2 </dev/null ||
        lacks "apt-get failed: $advice"
    wanted_packages=()
    wanted_reasons=()
}

has_library() {
    local name
    for name in "$@"; do
        PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -F "$name" || return 1
    done
}

has_software_vulkan() {
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' && has_library libvulkan.so.1
}

want_build_packages() {
    [[ $(uname -s) == Linux ]] || return 0
    want "build-essential" "Rust links with the C compiler" has cc
    want "pkg-config libasound2-dev" "sound is played through ALSA" pkg-config --exists alsa
    want "pkg-config libudev-dev" "gamepads are found through udev" pkg-config --exists libudev
    want "libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1" "the game's window loads them" has_library libxkbcommon-x11.so.0 libXcursor.so.1 libXi.so.6 libX11-xcb.so.1
    want "mesa-vulkan-drivers libvulkan1" "checks draw in software, so that frames are the same everywhere" has_software_vulkan
    has cargo || [[ -x ${CARGO_HOME:-$HOME/.cargo}/bin/cargo ]] || want "curl ca-certificates" "to download Rust" has curl
}

has_recent_rust() {
    local found
    found=$(rustc --version 2>/dev/null | cut -d' ' -f2) &&
        [[ $(printf '%s\n' "$rust_version" "$found" | sort -V | head -n 1) == "$rust_version" ]]
}

ensure_rust() {
    local advice="install Rust $rust_version or newer, from https://rustup.rs, and run this again"
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    has_recent_rust && return
    say "missing Rust $rust_version: everything here is written in it"
    if ! has rustup; then
        say "installing rustup in ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none >&2 ||
            lacks "$advice"
    fi
    rustup toolchain install "$rust_version" --profile minimal >&2 || lacks "$advice"
    export RUSTUP_TOOLCHAIN=$rust_version
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
}

# The page is compiled for wasm: by the same Rust if rustup can add the target, or else by conda-forge's.
ensure_wasm() {
    local target=wasm32-unknown-unknown version=1.96.0
    [[ -x $cache/wasm-rust/bin/cargo || -d $(rustc --print sysroot)/lib/rustlib/$target ]] && return
    say "missing Rust's $target target: the page is compiled for it"
    has rustup && rustup target add "$target" >&2 && return
    has micromamba && micromamba create --quiet --yes --prefix "$cache/wasm-rust" --channel conda-forge \
        "rust=$version" "rust-std-$target=$version" >&2 && return
    lacks "add it with: rustup target add $target"
}

# An RLBot client that is not ours, for `bots/rlbot`.
ensure_peer() {
    [[ -x $cache/peers/bin/atba_agent ]] && return
    say "installing the rlbot crate's example bot: it checks our RLBot server"
    CARGO_TARGET_DIR=$cache/peers/build cargo install --quiet --locked --debug --root "$cache/peers" \
        rlbot@0.7.0 --example atba_agent >&2 || lacks "cargo could not install it"
    rm -rf "$cache/peers/build"
}

# ensure_python PACKAGE==VERSION...: installs them in $cache/python.
ensure_python() {
    want "python3-venv" "some peers and linters are Python packages" python3 -c "import ensurepip"
    install_wanted
    [[ -x $cache/python/bin/pip ]] || python3 -m venv "$cache/python"
    "$cache/python/bin/pip" install --quiet --disable-pip-version-check "$@" >&2 || lacks "pip could not install $*"
}

# The folder that has PostgreSQL's server: Debian's newest, or else whichever is on the path.
postgres_programs() {
    local found
    found=$(compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1) || found=$(command -v initdb) || return
    dirname "$found"
}

free_port() { python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# Starts one that holds nothing and listens on loopback alone, until this script ends.
start_postgres() {
    local programs folder port as_owner=(env)
    programs=$(postgres_programs) || lacks "install PostgreSQL's server"
    folder=$(mktemp -d)
    # It refuses to run as root.
    if [[ $EUID -eq 0 ]]; then
        chown nobody "$folder"
        as_owner=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
    fi
    port=$(free_port)
    stop_postgres=("${as_owner[@]}" "$programs/pg_ctl" --pgdata "$folder" --mode immediate stop)
    postgres_folder=$folder
    trap '(cd / && "${stop_postgres[@]}" >/dev/null); rm -rf "$postgres_folder"' EXIT
    (
        cd "$folder"
        "${as_owner[@]}" "$programs/initdb" --pgdata . --username tests --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
        "${as_owner[@]}" "$programs/pg_ctl" --pgdata . --log log --options "-h 127.0.0.1 -p $port -k ''" start >/dev/null
    ) || lacks "PostgreSQL did not start"
    export PITWALL_TEST_POSTGRES=postgres://tests@127.0.0.1:$port
}

# Runs cargo on the page's crates, as pitwall does.
page_cargo() {
    local command=$1
    shift
    PATH=$cache/wasm-rust/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/page \
        CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=cc \
        cargo "$command" --locked --profile web --target wasm32-unknown-unknown -p soccar-web -p soccar-worklet -p soccar-reader "$@"
}

# For a build that will not be edited: a crate in one piece compiles sooner than in many, and runs faster.
compile_crates_whole() {
    export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_CODEGEN_UNITS=1 CARGO_PROFILE_DEV_DEBUG=false
}

# Builds go outside the checkout, so that a fresh clone reuses the compiled dependencies.
prepare_target() {
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
    mkdir -p "$CARGO_TARGET_DIR"
    # Cargo goes by file times, and would take another checkout's newer build for this one's.
    local marker=$CARGO_TARGET_DIR/checkout
    if [[ -f $marker && $(<"$marker") != "$root" ]]; then
        cargo clean --quiet --workspace --manifest-path "$root/Cargo.toml"
        rm -rf "$CARGO_TARGET_DIR"/page/{,*/}web/.fingerprint/soccar-*
    fi
    printf '%s' "$root" >"$marker"
}
