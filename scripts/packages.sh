# shellcheck shell=sh
# Sourced by the other scripts: installs system packages, but only those that are missing.

missing=""

# need PACKAGE COMMAND...: the Debian package is wanted unless the command succeeds.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_missing() {
    if ! command -v cargo >/dev/null; then
        echo "error: cargo is missing. Install Rust 1.95 or newer: https://rustup.rs" >&2
        exit 1
    fi
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "error: some tools are missing, and this system has no apt-get." >&2
        echo "Install your system's equivalents of these Debian packages:$missing" >&2
        exit 1
    fi
    echo "Installing:$missing" >&2
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # one word a package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
}
