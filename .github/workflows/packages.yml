name: Build, test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-24.04
    # These packages depend on the libraries of the system that made them.
    container: debian:12
    timeout-minutes: 90
    steps:
      # Their maintainer is the commit's author, so the checkout must be one of Git's.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates lintian xvfb xauth
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: scripts/test
      - run: installer/linux/debian
      - run: lintian --allow-root --fail-on error build/release/packages/*.deb
      - run: apt-get install -y ./build/release/packages/*.deb && xvfb-run -a installer/start /usr/bin
      - uses: actions/upload-artifact@v5
        with:
          name: debian
          path: build/release/packages/*.deb
          if-no-files-found: error

  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: installer/linux/portable
      - run: installer/conda/build
      # The two processors' conda packages have one name.
      - run: tar -czf "build/release/packages/clgauge-conda-$(uname -m).tar.gz" -C build/release/packages --exclude=bld --exclude=src_cache conda
      - name: Start the archive and the rpms on glibc 2.28
        run: |
          docker run --rm -v "$PWD:/checkout:ro" -w /checkout rockylinux/rockylinux:8 bash -ec '
            dnf install -y build/release/packages/*.rpm xorg-x11-server-Xvfb dejavu-sans-fonts tar
            tar -xf build/release/packages/*-linux-*.tar.gz -C /opt --strip-components=1
            xvfb-run -a installer/start /usr/bin
            xvfb-run -a installer/start /opt/bin'
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: build/release/packages/*.*
          if-no-files-found: error

  windows:
    runs-on: windows-2025
    timeout-minutes: 180
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build/vcpkg-archives,readwrite
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache/restore@v4
        id: libraries
        with:
          path: build/vcpkg-archives
          key: vcpkg-${{ hashFiles('vcpkg.json') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: vcpkg-${{ hashFiles('vcpkg.json') }}-
      - run: choco install nsis --no-progress
      - run: scripts/test.ps1
      # Qt takes an hour to build, and must outlive a failure of ours.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: build/vcpkg-archives
          key: ${{ steps.libraries.outputs.cache-primary-key }}
      # Chocolatey has a cpack of its own.
      - run: cmake --build build/release --target package
      - name: Start what the installer and the ZIP hold
        run: |
          Start-Process (Get-Item build/release/packages/*.exe) '/S' -Wait
          Expand-Archive (Get-Item build/release/packages/*.zip) $env:RUNNER_TEMP
          foreach ($programs in "$env:ProgramFiles/clgauge/bin", (Get-Item $env:RUNNER_TEMP/clgauge-*/bin)) {
            & "$programs/clgauge.exe" list
            if ($LASTEXITCODE -ne 0) { throw "The command line in $programs does not start." }
            $window = Start-Process "$programs/clgauge-gui.exe" -PassThru
            Start-Sleep 10
            if ($window.HasExited) { throw "The window in $programs ended by itself." }
            Stop-Process $window
          }
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: build/release/packages/*.*
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test
      - name: Take the credentials for signing and notarising, where there are any
        if: github.event_name != 'pull_request'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain" login.keychain-db
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain" >/dev/null
          echo "CLGAUGE_SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"
          [ -n "$APPLE_ID" ] || exit 0
          xcrun notarytool store-credentials clgauge --keychain "$keychain" \
            --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM_ID"
          echo "CLGAUGE_NOTARY_PROFILE=clgauge" >>"$GITHUB_ENV"
          echo "CLGAUGE_NOTARY_KEYCHAIN=$keychain" >>"$GITHUB_ENV"
      - run: scripts/package
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: build/release/packages/*.dmg
          if-no-files-found: error

  start-on-macos:
    needs: macos
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: macos
      - run: hdiutil attach -mountpoint "$RUNNER_TEMP/image" ./*.dmg
      - run: installer/start "$RUNNER_TEMP/image/clgauge.app/Contents/MacOS"

  release:
    if: github.ref_type == 'tag'
    needs: [debian, linux, windows, start-on-macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: scripts/release notes "$GITHUB_REF_NAME" >notes.md
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: cd packages && sha256sum -- * >../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --title "clgauge $GITHUB_REF_NAME" --notes-file notes.md packages/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
