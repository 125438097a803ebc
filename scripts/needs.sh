# shellcheck shell=bash
# Sourced by the scripts that need Debian packages. `need PACKAGE...` installs those that are
# missing, after saying which. It installs all that it can, and fails with a list of the rest.

has_header() { compgen -G "/usr/include/$1" >/dev/null || compgen -G "/usr/local/include/$1" >/dev/null; }
has_program() { command -v "$1" >/dev/null; }
has_resource() { has_program clang-22 && compgen -G "$(clang-22 -print-resource-dir)/$1" >/dev/null; }

# Looks for what a package provides, so a tool that came another way counts.
is_present() {
    case $1 in
    afl++) has_program afl-fuzz ;;
    default-jdk-headless) has_program javac ;;
    dpkg-dev) has_program dpkg-shlibdeps ;;
    golang-go) has_program go ;;
    iproute2) PATH=$PATH:/usr/sbin has_program ip ;;
    kotlin) has_program kotlinc ;;
    libc6-dev) has_header stdio.h ;;
    libc6-dev-arm64-cross) [[ -e /usr/aarch64-linux-gnu/include/stdio.h ]] ;;
    libclang-rt-22-dev) has_resource 'lib/*/libclang_rt.fuzzer*.a' ;;
    libcmocka-dev) has_header cmocka.h ;;
    libdw-dev) has_header elfutils/libdw.h ;;
    libgcc-12-dev-arm64-cross) [[ -d /usr/lib/gcc-cross/aarch64-linux-gnu ]] ;;
    libglib2.0-dev) has_header glib-2.0/glib.h ;;
    libjansson-dev) has_header jansson.h ;;
    libsimde-dev) has_header simde/x86/avx512.h ;;
    libomp-22-dev) has_resource include/omp.h ;;
    libxml2-utils) has_program xmllint ;;
    lld-22) has_program ld.lld-22 ;;
    llvm-22) has_program llvm-symbolizer-22 && has_program llvm-cov-22 && has_program llvm-profdata-22 ;;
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
    local missing
    mapfile -t missing < <(missing_of "$@")
    ((${#missing[@]})) || return 0
    if has_program apt-get && { ((EUID == 0)) || has_program sudo; }; then
        if [[ -z ${has_updated_apt:-} ]]; then
            echo "Some packages are missing. Updating apt's lists, as root." >&2
            # An unreachable source fails the update, but the packages may come from another.
            as_root apt-get update -qq </dev/null >&2 || true
            has_updated_apt=yes
        fi
        install_packages "${missing[@]}"
        mapfile -t missing < <(missing_of "${missing[@]}")
    fi
    ((${#missing[@]})) || return 0
    echo "Missing, by their Debian names, and not installable here: ${missing[*]}" >&2
    return 1
}
