# shellcheck shell=bash
# Sourced by the scripts that need Debian packages. `need PACKAGE...` installs those that are
# missing, after saying which. It fails, with the list, where it cannot install them.

has_header() { compgen -G "/usr/include/$1" >/dev/null || compgen -G "/usr/local/include/$1" >/dev/null; }
has_program() { command -v "$1" >/dev/null; }

# Looks for what a package provides, so a tool that came another way counts.
is_present() {
    case $1 in
    afl++) has_program afl-fuzz && has_program afl-clang-fast ;;
    default-jdk-headless) has_program javac ;;
    dpkg-dev) has_program dpkg-shlibdeps ;;
    gcc-aarch64-linux-gnu) has_program aarch64-linux-gnu-gcc ;;
    iproute2) PATH=$PATH:/usr/sbin has_program ip ;;
    kotlin) has_program kotlinc ;;
    libc6-dev) has_header stdio.h ;;
    libc6-dev-arm64-cross) [[ -e /usr/aarch64-linux-gnu/include/stdio.h ]] ;;
    libclang-rt-dev)
        has_program clang &&
            compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*.a" >/dev/null
        ;;
    libcmocka-dev) has_header cmocka.h ;;
    libglib2.0-dev) has_header glib-2.0/glib.h ;;
    libjansson-dev) has_header jansson.h ;;
    libsimde-dev) has_header simde/x86/avx512.h ;;
    libomp-dev) has_program clang && [[ -e $(clang -print-resource-dir)/include/omp.h ]] ;;
    llvm) has_program llvm-symbolizer && has_program llvm-cov ;;
    munge) PATH=$PATH:/usr/sbin has_program munged ;;
    ninja-build) has_program ninja ;;
    nodejs) has_program node ;;
    python3) python3 -c 'import json, unittest' 2>/dev/null ;;
    qemu-user) has_program qemu-aarch64 ;;
    slurm-client) has_program sbatch ;;
    *) PATH=$PATH:/usr/sbin has_program "$1" ;;
    esac
}

need() {
    local missing=() package as_root=()
    for package; do
        is_present "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! has_program apt-get || ! has_program "${as_root[0]:-env}"; then
        echo "These are needed, by their Debian names, and cannot be installed here: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    # An unreachable source fails the update, but the packages may come from another.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    local log
    if ! log=$("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        -o DPkg::Lock::Timeout=120 --no-install-recommends "${missing[@]}" </dev/null 2>&1); then
        printf '%s\nCould not install: %s\n' "$log" "${missing[*]}" >&2
        return 1
    fi
}
