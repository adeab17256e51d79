# Sourced by the other scripts: what Nightjar needs of a machine, and how to get it.

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
WINDOW_PACKAGES=(mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libfontconfig1)
# A screen and hands for the window tests, a Hangul font, a TLS proxy for the server's tests, git for the tutorial's,
# and a network namespace for those of local discovery.
TEST_PACKAGES=(xvfb xdotool openbox imagemagick fonts-nanum nginx-light openssl curl git iproute2 util-linux)

WEB=wasm32-unknown-unknown
WINDOWS=x86_64-pc-windows-gnu

# Installs those of the given Debian packages that are missing. Elsewhere it names them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed for you." >&2
        echo "Nightjar needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_cargo() {
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! command -v cargo >/dev/null; then
        echo "Nightjar needs Rust 1.95 or later, and cargo was not found. See https://rustup.rs" >&2
        exit 1
    fi
}

has_target() { rustc --target "$1" --crate-type lib --emit metadata=- - </dev/null &>/dev/null; }

# Gives Rust its standard library for a target, such as wasm32-unknown-unknown.
need_target() {
    if has_target "$1"; then
        return
    elif command -v micromamba >/dev/null; then
        build_standard_library "$1"
    else
        rustup target add "$1" >&2
    fi
}

# Installs what builds the player for `export --target web` or `windows`.
need_player_tools() {
    if [[ $1 == web ]]; then
        need_target "$WEB"
    elif [[ $1 == windows && $OSTYPE != msys* && $OSTYPE != cygwin* ]]; then
        command -v x86_64-w64-mingw32-gcc >/dev/null || need_packages gcc-mingw-w64-x86-64-win32
        need_target "$WINDOWS"
    fi
}

# For a machine that reaches conda-forge but not rustup's server. The result goes where rustup would
# put it, in lib/rustlib/TARGET of the toolchain: delete that folder before `rustup target add`.
build_standard_library() (
    set -e
    toolchain=$(rustc --print sysroot)
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    installed=$toolchain/lib/rustlib/$1
    if [[ -e $installed && ! -e $installed/built-by-nightjar ]]; then
        echo "Rust has $installed, but cannot compile for it. Install that target again." >&2
        exit 1
    fi
    echo "Building Rust's standard library for $1 into $toolchain" >&2
    micromamba create -y -q -p "$work/sysroot" -c conda-forge --no-deps \
        "rust-src=$(rustc --version | cut -d' ' -f2)" >&2
    ln -s "$toolchain/lib/rustlib/$(rustc --print host-tuple)" "$work/sysroot/lib/rustlib"
    # Cargo looks for the source in the compiler's own sysroot, whatever RUSTFLAGS says.
    printf '#!/bin/sh\nexec "%s" --sysroot "%s" "$@"\n' "$toolchain/bin/rustc" "$work/sysroot" >"$work/rustc"
    chmod +x "$work/rustc"
    cargo new --quiet --lib --vcs none "$work/empty"
    RUSTC=$work/rustc RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes cargo build --quiet --release \
        -Zbuild-std=std,panic_abort --target "$1" --manifest-path "$work/empty/Cargo.toml" --target-dir "$work/target"
    rm "$work/target/$1"/release/deps/libempty-*
    rm -rf "$installed"
    mkdir -p "$installed/lib"
    touch "$installed/built-by-nightjar"
    cp "$work/target/$1"/release/deps/*.r{lib,meta} "$installed/lib"
)

# Installs the npm packages of the given folder.
need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    npm install --prefix "$1" --no-package-lock --silent >&2
}

need_browser_tools() {
    [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium
    need_packages libgl1 libegl1 libgl1-mesa-dri
    need_node_modules web
}

# Builds the programs as the tests do, and leaves a run of each game in tmp/ten-minutes of the build folder.
record_ten_minutes() {
    cargo test --workspace --locked --no-run
    cargo test --workspace --locked --test editor -- pins::
}

# carry_players TARGET...: puts `nightjar` in web-tests of the build folder, with these players
# beside it as in an archive.
carry_players() {
    local builds=${CARGO_TARGET_DIR:-target} target
    mkdir -p "$builds/web-tests"
    for target; do
        need_player_tools "$target"
        "$builds/debug/nightjar" write-players "$builds/web-tests" --target "$target"
    done
    cp --remove-destination "$builds/debug/nightjar" "$builds/web-tests"
}

# Where programs that are not Debian's are kept.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/nightjar/tools

# Installs the given package of conda-forge in a folder of its name in $TOOLS.
need_conda_package() {
    [[ ! -e $TOOLS/$1/installed ]] || return 0
    command -v micromamba >/dev/null || return 1
    echo "Installing $1 in $TOOLS" >&2
    rm -rf "${TOOLS:?}/$1"
    micromamba create -y -q -p "$TOOLS/$1" -c conda-forge "$1" >&2 && touch "$TOOLS/$1/installed"
}

# need_tool PROGRAM PACKAGE: puts the program on PATH, from that package of conda-forge if it is not there.
need_tool() {
    if command -v "$1" >/dev/null; then
        return
    elif ! need_conda_package "$2"; then
        echo "Nightjar needs $1. Install it, or install micromamba, which fetches it as conda-forge's $2." >&2
        exit 1
    fi
    PATH=$PATH:$TOOLS/$2/bin
}

need_deployment_linters() {
    need_tool tofu opentofu
    need_tool helm kubernetes-helm
    need_tool shellcheck shellcheck
}

# Installs moto, which stands in for AWS.
need_moto() {
    PATH=$PATH:$TOOLS/moto/bin
    if command -v moto_server >/dev/null; then return; fi
    need_packages python3-venv
    python3 -m venv "$TOOLS/moto"
    "$TOOLS/moto/bin/pip" install --quiet 'moto[ec2,ecr,ssm,server]>=5,<6' >&2
}

# Leaves OpenTofu's provider for AWS in $TOOLS/providers, for `tofu init -plugin-dir`.
need_aws_provider() {
    local folder=$TOOLS/providers/registry.opentofu.org
    if [[ -d $folder/hashicorp/aws ]]; then
        return
    elif need_conda_package terraform-provider-aws; then
        mkdir -p "$folder"
        cp -rl "$TOOLS"/terraform-provider-aws/plugins/*/hashicorp "$folder"
    else
        tofu -chdir=games/server/deploy/aws providers mirror "$TOOLS/providers" >&2
    fi
}
