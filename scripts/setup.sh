# shellcheck shell=bash
# Set-up that scripts/run and scripts/test share. It prints on standard error only, so that
# `scripts/run ... --json` stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

run_packages=(
    clang-22 cmake g++ libcsmith-dev libglib2.0-dev libjansson-dev libnewlib-dev libz3-dev lld-22
    llvm-22 llvm-22-dev llvm-22-tools ninja-build pkg-config qemu-user
    csmith libcadical-dev libclang-rt-22-dev libgmp-dev libseccomp-dev
)

# Debian 12 has LLVM 22 in its security suite, which debootstrap leaves out. The mirror of that suite
# is the main one's, with -security added.
add_security_suite() {
    local mirror list=/etc/apt/sources.list.d/bookworm-security.list
    # shellcheck disable=SC2016 # apt fills in the field.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)
    if [ -n "$mirror" ] && ! apt-cache show llvm-22 &>/dev/null; then
        echo "Adding $list, for LLVM 22" >&2
        echo "deb ${mirror%/}-security bookworm-security main" >$list
        apt-get update -qq >&2
    fi
}

install_packages() {
    local package missing=()
    for package in "$@"; do
        if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            missing+=("$package")
        fi
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        echo "backstop needs more packages. Install them, then try again:" >&2
        echo "  sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
        apt-cache show llvm-22 &>/dev/null ||
            echo "On Debian 12, apt's sources must include the suite bookworm-security." >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    apt-get update -qq >&2
    add_security_suite
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" </dev/null >/dev/null
}

# A build that was configured without AFL++ must look for it again.
install_afl() {
    command -v afl-fuzz >/dev/null || install_packages afl++
    [ -f "$root/build/backstop-afl" ] || rm -f "$root/build/build.ninja"
}

# Usage: build FOLDER TARGET [CMAKE OPTION...]
build() {
    local folder=$root/$1 target=$2
    shift 2
    install_packages "${run_packages[@]}"
    mkdir -p "$folder"
    (
        # Runs that start together take turns to build.
        flock 9
        if [ ! -f "$folder/build.ninja" ]; then
            echo "Building backstop in $folder" >&2
            CC=${CC:-clang-22} cmake -S "$root" -B "$folder" -G Ninja "$@" >/dev/null
        fi
        cmake --build "$folder" --target "$target" >"$folder/build.log" 2>&1 ||
            { cat "$folder/build.log" >&2 && exit 2; }
    ) 9>"$folder/build.lock"
}
