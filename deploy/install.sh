#!/bin/sh
# Installs the command `nubes` in ~/.local/bin, or in the folder NUBES_INSTALL_DIR.
# `cargo xtask dist --host HOST` fills in the next two values.
set -eu
version='@VERSION@'
release='@RELEASE@'

fail() {
    echo "Nothing was installed: $1" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

download() {
    if has curl; then
        curl --fail --silent --show-error --output "$work/$1" "$release$1"
    elif has wget; then
        wget -q -O "$work/$1" "$release$1"
    else
        fail "this script needs curl or wget"
    fi || fail "could not download $release$1"
}

checksum() {
    if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# All happens in a function, so a script that was cut short does nothing.
main() {
    folder=${NUBES_INSTALL_DIR:-$HOME/.local/bin}
    system=$(uname -s | tr '[:upper:]' '[:lower:]')
    processor=$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
    archive=nubes_${version}_${system}_$processor.tar.gz

    # It lies beside the target, so that the last step is a rename.
    { mkdir -p "$folder" && work=$(mktemp -d "$folder/.nubes.XXXXXX"); } ||
        fail "cannot write to $folder: set NUBES_INSTALL_DIR to another folder"
    trap 'rm -rf "$work"' EXIT
    trap 'exit 1' HUP INT TERM

    download SHA256SUMS
    expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$work/SHA256SUMS")
    [ -n "$expected" ] || fail "there is no $archive; ${release}SHA256SUMS lists what there is"
    download "$archive"
    [ "$(checksum "$work/$archive")" = "$expected" ] || fail "$archive has the wrong checksum"
    tar -xzf "$work/$archive" -C "$work" nubes
    mv -f "$work/nubes" "$folder/"

    echo "Installed nubes $version in $folder"
    case ":$PATH:" in
    *":$folder:"*) ;;
    *) echo "Add that folder to PATH: export PATH=\"$folder:\$PATH\"" ;;
    esac
}

main
