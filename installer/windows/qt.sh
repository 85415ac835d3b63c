# shellcheck shell=bash
# Builds a static Qt for Windows. It must be the system's own version, whose moc and rcc do the host's part.

# build_qt SOURCE BUILD PREFIX TOOLCHAIN
build_qt() {
    local feature without=()
    # What clgauge never uses. Each one left out shortens the build and the program. DirectWrite draws the text of
    # high-DPI displays, and does not link without direct2d.
    for feature in sql network dbus xml concurrent vulkan tabletevent qmake jpeg gif textodfwriter \
        textmarkdownreader textmarkdownwriter mdiarea wizard lcdnumber dial columnview commandlinkbutton \
        fontdialog fontcombobox colordialog splashscreen toolbox undoview datawidgetmapper printpreviewdialog \
        printpreviewwidget systemtrayicon direct2d1_1 tuiotouch; do
        without+=("-DFEATURE_$feature=OFF")
    done
    cmake -S "$1" -B "$2" -G Ninja --toolchain "$4" --install-prefix "$3" \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DINPUT_opengl=no \
        -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
        -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -print-multiarch)/cmake" \
        -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF "${without[@]}"
    cmake --build "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    # PREFIX appears whole or not at all, so an interrupted build is resumed rather than believed.
    DESTDIR=$2/staged cmake --install "$2"
    mv "$2/staged$3" "$3"
}

# qt_recipe: a name that changes with Qt's version and with build_qt, so that the cache never serves another Qt.
qt_recipe() {
    echo "qt-$({ dpkg-query --show qt6-base-dev && declare -f build_qt; } | cksum | cut -d ' ' -f 1)"
}
