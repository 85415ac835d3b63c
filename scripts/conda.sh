# shellcheck shell=bash
# conda-forge's packages, for a Linux whose own are too old or need root, and for the packages that run on any Linux.

conda_tool() {
    type -P "${MAMBA_EXE:-micromamba}" || type -P mamba || type -P "${CONDA_EXE:-conda}"
}

# conda_platform [PROCESSOR]
conda_platform() {
    local processor=${1:-$(uname -m)}
    echo "linux-${processor/x86_64/64}"
}

# conda_packages_for GROUP [PROCESSOR]: as packages_for. What is built with these runs on glibc 2.28.
conda_packages_for() {
    local target
    target=$(conda_platform "${2-}")
    case $1 in
    build) echo "$(conda_packages_for tools "${2-}") $(conda_packages_for libuv)" ;;
    # With the libraries of which only headers are used.
    tools) echo "gxx_$target=14 sysroot_$target=2.28 cmake>=3.25 ninja opencl-headers nlohmann_json cli11 fmt" ;;
    # Later builds of libuv have no static library.
    libuv) echo libuv=1.51 ;;
    window) echo qt6-main libgl-devel ;;
    # What the tests expect of PoCL holds for this release.
    tests) echo rapidcheck pocl=3.1 ocl-icd clinfo jsonschema cmark-gfm poppler openssh ;;
    loader) has_loader || echo ocl-icd ;;
    driver) has_driver || echo pocl ocl-icd ;;
    esac
}

# install_with_conda FOLDER PACKAGE...: makes the environment, or adds to it.
install_with_conda() {
    local folder=$1 action=create package missing=()
    shift
    for package; do
        grep -qsxF "$package" "$folder/asked-for" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! conda_tool >/dev/null; then
        echo "This takes packages from conda-forge. Install micromamba, mamba or conda, which needs no root." >&2
        return 1
    fi
    [ ! -d "$folder/conda-meta" ] || action=install
    echo "About to install from conda-forge into $folder: ${missing[*]}" >&2
    "$(conda_tool)" "$action" --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
    printf '%s\n' "$@" >>"$folder/asked-for"
}

# use_conda FOLDER [PROCESSOR]: has with_tools take the compiler and the libraries from that environment.
use_conda() {
    local compiler=$1/bin/${2:-$(uname -m)}-conda-linux-gnu
    # shellcheck disable=SC2034 # with_tools reads it.
    tool_variables=("PATH=$1/bin:$PATH" "CC=$compiler-gcc" "CXX=$compiler-g++" "READELF=$compiler-readelf" "CMAKE_PREFIX_PATH=$1")
}
