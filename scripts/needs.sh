# shellcheck shell=bash
# Sourced by the scripts that need Debian packages. `need PACKAGE...` installs those that are
# missing, after saying which. It installs all that it can, and fails with a list of the rest.
#
# Two names stand for a compiler's fuzzer and sanitizer runtime, whose package depends on that
# compiler's version: libclang-rt-dev for clang, and afl-runtime for the clang behind AFL++, which
# on Ubuntu is an older one.

has_header() { compgen -G "/usr/include/$1" >/dev/null || compgen -G "/usr/local/include/$1" >/dev/null; }
has_program() { command -v "$1" >/dev/null; }
has_runtime() {
    local folder
    folder=$(AFL_QUIET=1 "$1" -print-resource-dir 2>/dev/null) &&
        compgen -G "$folder/lib/*/libclang_rt.fuzzer*.a" >/dev/null
}

# Looks for what a package provides, so a tool that came another way counts.
is_present() {
    case $1 in
    afl++) has_program afl-fuzz && has_program afl-clang-fast ;;
    afl-runtime) has_runtime afl-clang-fast ;;
    default-jdk-headless) has_program javac ;;
    dpkg-dev) has_program dpkg-shlibdeps ;;
    gcc-aarch64-linux-gnu) has_program aarch64-linux-gnu-gcc ;;
    golang-go) has_program go ;;
    iproute2) PATH=$PATH:/usr/sbin has_program ip ;;
    kotlin) has_program kotlinc ;;
    libc6-dev) has_header stdio.h ;;
    libc6-dev-arm64-cross) [[ -e /usr/aarch64-linux-gnu/include/stdio.h ]] ;;
    libclang-rt-dev) has_runtime clang ;;
    libcmocka-dev) has_header cmocka.h ;;
    libdw-dev) has_header elfutils/libdw.h ;;
    libglib2.0-dev) has_header glib-2.0/glib.h ;;
    libjansson-dev) has_header jansson.h ;;
    libsimde-dev) has_header simde/x86/avx512.h ;;
    libomp-dev) has_program clang && [[ -e $(clang -print-resource-dir)/include/omp.h ]] ;;
    libxml2-utils) has_program xmllint ;;
    lld) has_program ld.lld ;;
    llvm) has_program llvm-symbolizer && has_program llvm-cov && has_program llvm-profdata ;;
    munge) PATH=$PATH:/usr/sbin has_program munged ;;
    ninja-build) has_program ninja ;;
    nodejs) has_program node ;;
    python3) python3 -c 'import json, unittest' 2>/dev/null ;;
    qemu-user) has_program qemu-aarch64 ;;
    slurm-client) has_program sbatch ;;
    *) PATH=$PATH:/usr/sbin has_program "$1" ;;
    esac
}

apt_offers() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]; }

# Prints the package of a compiler's runtime, or fails if that compiler is not installed.
runtime_package() {
    [[ $(AFL_QUIET=1 "$1" --version 2>/dev/null) =~ clang\ version\ ([0-9]+) ]] || return 1
    local own=libclang-rt-${BASH_REMATCH[1]}-dev common=libclang-common-${BASH_REMATCH[1]}-dev
    # Ubuntu 22.04 keeps the runtime with clang's headers.
    if ! apt_offers "$own" && apt_offers "$common"; then
        echo "$common"
    else
        echo "$own"
    fi
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# One unknown name would fail the whole of apt-get install, so apt is asked about each first.
install_packages() {
    local package offered=() log
    for package; do
        if apt_offers "$package"; then
            offered+=("$package")
        else
            echo "apt has no package named $package" >&2
        fi
    done
    ((${#offered[@]})) || return 0
    echo "Installing with apt-get: ${offered[*]}" >&2
    log=$(as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=120 \
        --no-install-recommends "${offered[@]}" </dev/null 2>&1) || echo "$log" >&2
}

missing_of() {
    local package
    for package; do
        is_present "$package" || echo "$package"
    done
}

need() {
    local missing name programs=() runtimes=()
    mapfile -t missing < <(missing_of "$@")
    ((${#missing[@]})) || return 0
    if has_program apt-get && { ((EUID == 0)) || has_program sudo; }; then
        if [[ -z ${has_updated_apt:-} ]]; then
            echo "Some packages are missing. Updating apt's lists, as root." >&2
            # An unreachable source fails the update, but the packages may come from another.
            as_root apt-get update -qq </dev/null >&2 || true
            has_updated_apt=yes
        fi
        for name in "${missing[@]}"; do
            [[ $name == libclang-rt-dev || $name == afl-runtime ]] || programs+=("$name")
        done
        install_packages "${programs[@]}"
        # Only an installed compiler can say which runtime it wants.
        mapfile -t runtimes < <(for name in $(missing_of "${missing[@]}"); do
            [[ $name != libclang-rt-dev ]] || runtime_package clang || true
            [[ $name != afl-runtime ]] || runtime_package afl-clang-fast || true
        done | sort -u)
        install_packages "${runtimes[@]}"
        mapfile -t missing < <(missing_of "${missing[@]}")
    fi
    ((${#missing[@]})) || return 0
    name=${missing[*]}
    echo "Missing, by their Debian names, and not installable here:" \
        "${name/afl-runtime/libclang-rt-N-dev (N is the version of afl-clang-fast)}" >&2
    return 1
}
