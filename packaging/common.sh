# shellcheck shell=bash
# Sourced by the other scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# install_packages PURPOSE: installs those in packages.txt that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so install the likes of packaging/packages.txt yourself." >&2
        return
    fi
    local purpose package missing=() as_root=()
    while read -r purpose package; do
        if [[ $purpose == "$1" && $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done <"$root/packaging/packages.txt"
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${missing[@]}" >&2
}

# build TARGET...: builds Release into build/.
build() {
    install_packages build
    if [[ ! -f $root/build/build.ninja && ! -f $root/build/Makefile ]]; then
        echo "The first build takes a few minutes." >&2
        cmake -S "$root" -B "$root/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)" --log-level=WARNING >&2
    fi
    if [[ -n ${COPPICE_STRICT:-} ]]; then
        cmake -S "$root" -B "$root/build" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON --log-level=WARNING >&2
    fi
    cmake --build "$root/build" --parallel "$jobs" --target "$@" >&2
}

# build_sanitized address|thread TARGET...: builds with Clang into build/address or build/thread. What is built
# afterwards gets the same compiler and flags.
build_sanitized() {
    install_packages build
    install_packages sanitize
    local fuzzes=OFF
    export CXX=clang++-19 CXXFLAGS="-O1 -g1 -fsanitize=thread" UBSAN_OPTIONS=print_stacktrace=1
    if [[ $1 == address ]]; then
        CXXFLAGS="-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all"
        fuzzes=ON
    fi
    cmake -S "$root" -B "$root/build/$1" -G Ninja -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
        -DCOPPICE_FUZZ=$fuzzes --log-level=WARNING >&2
    cmake --build "$root/build/$1" --parallel "$jobs" --target "${@:2}" >&2
}
