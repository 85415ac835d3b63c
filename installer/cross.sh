# shellcheck shell=bash
# For builds that cannot use the system's libraries: makes them from Debian's packages, and keeps them in a cache.
# Needs scripts/packages.sh.
# shellcheck disable=SC2154

# fetch_source PACKAGE: unpacks the Debian source package, once, into $cache/sources/PACKAGE.
fetch_source() {
    [ ! -d "$cache/sources/$1" ] || return 0
    # The system's own repositories in a list of our own, so that this needs no root and changes nothing.
    local apt=$cache/apt
    rm -rf "$apt/download"
    mkdir -p "$apt"/{lists/partial,parts,download} "$cache/sources"
    # shellcheck disable=SC2016 # These are apt's fields.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Identifier: Packages' 'Component: main' | uniq >"$apt/sources.list"
    local options=(-q -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
        -o "Dir::State::Lists=$apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    # Another vendor's repository may have no sources, or a key that this list does not name.
    apt-get "${options[@]}" update || true
    (cd "$apt/download" && apt-get "${options[@]}" source "$1")
    mv "$apt"/download/*/ "$cache/sources/$1"
}

# copy_headers PREFIX: the libraries that are only headers. /usr/include itself would bring in glibc's.
copy_headers() {
    mkdir -p "$1/include" "$1/share/cmake/fmt"
    cp -a /usr/include/{CL,CLI,fmt,nlohmann} "$1/include"
    cp -a /usr/share/cmake/{CLI11,nlohmann_json} "$1/share/cmake"
    # Debian's description of fmt insists on its shared library, which clgauge does not use.
    cp -a /usr/lib/*/cmake/fmt/fmt-config-version.cmake "$1/share/cmake/fmt"
    cat >"$1/share/cmake/fmt/fmt-config.cmake" <<END
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_include_directories(fmt::fmt-header-only INTERFACE "$1/include")
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)
END
}

# build_libuv PREFIX CMAKE_ARGUMENT...
build_libuv() {
    local prefix=$1 source=$cache/sources/libuv1
    shift
    [ ! -f "$prefix/lib/libuv_a.a" ] || return 0
    fetch_source libuv1
    cmake -S "$source" -B "$prefix/libuv-build" -G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_TESTING=OFF "$@"
    cmake --build "$prefix/libuv-build" --parallel "$cores" --target uv_a
    mkdir -p "$prefix/include" "$prefix/lib"
    cp -a "$source"/include/* "$prefix/include"
    cp "$prefix"/libuv-build/libuv*.a "$prefix/lib/libuv_a.a"
    rm -rf "$prefix/libuv-build"
}
