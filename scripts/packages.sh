# shellcheck shell=bash
# What clgauge needs of the system, and how to install it. Sourced by the other scripts.

# shellcheck source=scripts/conda.sh
source "$(dirname "${BASH_SOURCE[0]}")/conda.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/clgauge
# shellcheck disable=SC2034 # For the scripts that source this.
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
tool_variables=("PATH=$PATH")

# packages_for GROUP: the group's packages, under the names of this system (Debian's, where it has no others).
packages_for() {
    case "$(uname -s) $1" in
    "Darwin build") echo cmake ninja opencl-headers nlohmann-json cli11 fmt libuv ;;
    "Darwin window") echo qtbase ;;
    "Darwin tests") echo clinfo ;;
    "Darwin lint") echo llvm shellcheck mypy ;;
    Darwin*) ;; # The loader and the driver are part of macOS.
    *" build") echo g++ cmake ninja-build opencl-c-headers nlohmann-json3-dev libcli11-dev libfmt-dev libuv1-dev ;;
    *" window") echo qt6-base-dev qt6-qpa-plugins libgl-dev fonts-inter ;;
    *" tests") echo librapidcheck-dev pocl-opencl-icd mesa-opencl-icd oclgrind clinfo locales \
        python3-jsonschema cmark-gfm poppler-utils openssh-server openssh-client \
        clpeak python3-pyopencl ffmpeg \
        "$(vendors_packages)" ;;
    *" lint") echo jq clang-format clang-tidy shellcheck mypy ;;
    *" packages") echo dpkg-dev file git ;;
    *" package-checks") echo debootstrap lintian appstream desktop-file-utils jq ;;
    *" sources") echo dpkg-dev file ;;
    *" mingw") echo g++-mingw-w64-x86-64-posix lld llvm dpkg-dev ;;
    *" nsis") echo nsis ;;
    *" wine") echo wine wine64 pocl-opencl-icd jq ;;
    *" wine-window") echo unzip fonts-wine ;;
    *" desktop") echo xvfb xdotool openbox imagemagick ;;
    # Some vendors bring a loader of their own, which Debian's would replace.
    *" loader") has_loader || echo ocl-icd-libopencl1 ;;
    *" driver") has_driver || echo pocl-opencl-icd ;;
    esac
}

# AMD's and Intel's compilers, and Intel's driver. What the tests expect of them holds for Debian 12's releases.
vendors_packages() {
    if [ "$(uname -m)" = x86_64 ] && grep -qs '^12[.]' /etc/debian_version; then
        echo clang-19 rocm-device-libs intel-opencl-icd
    fi
}

has_loader() {
    [[ $(/sbin/ldconfig -p 2>/dev/null) == *libOpenCL.so.1* ]]
}

has_driver() {
    [ -n "${OCL_ICD_VENDORS-}${OCL_ICD_FILENAMES-}" ] || compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

missing_from_apt() {
    local package
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|[[:space:]])installed ]] ||
            echo "$package"
    done
}

# Debian 12 and Ubuntu 23.04 were the first with CMake 3.25 and Qt 6.4, and with this apt.
apt_is_recent() {
    [ -e /etc/debian_version ] && dpkg --compare-versions "$(dpkg-query -W -f '${Version}' apt)" ge 2.6
}

may_become_root() {
    [ "$(id -u)" -eq 0 ] || { command -v sudo >/dev/null && [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]]; }
}

install_with_apt() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
    mapfile -t missing < <(missing_from_apt "$@")
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "About to install with apt: ${missing[*]}" >&2
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. Install those packages as root, then try again." >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable repository fails the update, and rarely holds any of these packages.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

install_with_homebrew() {
    local package missing=()
    for package; do
        brew list --versions "$package" >/dev/null || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "About to install with Homebrew: ${missing[*]}" >&2
    brew install "${missing[@]}" >&2
}

# package_source PACKAGE...: apt, homebrew, conda or none, unless CLGAUGE_PACKAGES says which.
package_source() {
    if [ -n "${CLGAUGE_PACKAGES-}" ]; then
        echo "$CLGAUGE_PACKAGES"
    elif [ "$(uname -s)" = Darwin ]; then
        command -v brew >/dev/null && echo homebrew || echo none
    elif apt_is_recent && { may_become_root || ! conda_tool >/dev/null || [ -z "$(missing_from_apt "$@")" ]; }; then
        echo apt
    else
        conda_tool >/dev/null && echo conda || echo none
    fi
}

expect_cmake() {
    local version
    version=$(cmake --version 2>/dev/null | sed -n '1s/[^0-9]*//p') || true
    [ "$(printf '%s\n' 3.25 "$version" | sort -V | head -n 1)" != 3.25 ] || return 0
    echo "clgauge needs CMake 3.25, and this system has ${version:-none}. With micromamba, mamba or conda on the PATH," \
        "this script takes all that it needs from conda-forge, without root." >&2
    return 1
}

# install_packages GROUP...
install_packages() {
    local group packages
    read -ra packages <<<"$(for group; do packages_for "$group"; done | tr '\n' ' ')"
    case $(package_source "${packages[@]}") in
    apt) install_with_apt "${packages[@]}" ;;
    # Homebrew refuses root. Under sudo, this runs again after leave_sudo.
    homebrew) [ "$(id -u)" -eq 0 ] || install_with_homebrew "${packages[@]}" ;;
    conda)
        read -ra packages <<<"$(for group; do conda_packages_for "$group"; done | tr '\n' ' ')"
        install_with_conda "$cache/conda" "${packages[@]}"
        use_conda "$cache/conda"
        # Its linker looks for a library's own libraries only in its sysroot.
        tool_variables+=("LDFLAGS=-Wl,-rpath-link,$cache/conda/lib ${LDFLAGS-}")
        ;;
    none)
        expect_cmake
        echo "Nothing is installed for you. If the build stops, install the equivalents of: ${packages[*]}" >&2
        ;;
    *)
        echo "CLGAUGE_PACKAGES is \"$CLGAUGE_PACKAGES\". Use apt, homebrew, conda or none." >&2
        return 2
        ;;
    esac
}

# with_tools COMMAND...: runs it with what install_packages has installed. Other programs keep the user's environment.
with_tools() {
    env "${tool_variables[@]}" "$@"
}

# leave_sudo CHECKOUT COMMAND...: under sudo in the user's own checkout, runs the command as that user instead.
# Only installing needs root; a build folder that root owned would break the user's next build.
leave_sudo() {
    local checkout=$1
    shift
    if [ "$(id -u)" -eq 0 ] && [ "${SUDO_UID:-0}" -ne 0 ] &&
        [ -n "$(find "$checkout" -maxdepth 0 -user "$SUDO_UID")" ]; then
        exec sudo -H -u "#$SUDO_UID" -- "$@"
    fi
}
