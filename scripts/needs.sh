# Sourced by the other scripts: what Nightjar needs of a machine, and how to get it.

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev)
WINDOW_PACKAGES=(mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libfontconfig1)
# A screen and hands for the window tests, a Hangul font, a TLS proxy for the server's tests, and git for the tutorial's.
TEST_PACKAGES=(xvfb xdotool openbox imagemagick fonts-nanum nginx-light openssl curl git)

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

# Installs the npm packages of the given folder.
need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    npm install --prefix "$1" --no-package-lock --silent >&2
}
