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
  linux:
    runs-on: ubuntu-24.04
    # The packages depend on the libraries of the system that made them, and the archive on its glibc.
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test
      - run: scripts/package
      - run: apt-get install -y --no-install-recommends lintian
      - run: lintian --allow-root --fail-on error build/release/packages/*.deb
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: build/release/packages/*.*
          if-no-files-found: error

  windows:
    runs-on: windows-2025
    timeout-minutes: 180
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build/vcpkg-archives,readwrite
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: build/vcpkg-archives
          key: vcpkg-${{ hashFiles('vcpkg.json') }}-${{ github.run_id }}
          restore-keys: vcpkg-${{ hashFiles('vcpkg.json') }}-
      - run: choco install nsis --no-progress
      - run: scripts/test.ps1
      # Chocolatey has a cpack of its own.
      - run: cmake --build build/release --target package
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: build/release/packages/*.*
          if-no-files-found: error

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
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
          name: ${{ matrix.runner }}
          path: build/release/packages/*.dmg
          if-no-files-found: error
