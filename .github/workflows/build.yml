# Tests on the three systems and builds each one's bundle. A tag such as v1.0 also drafts a release
# with the bundles as its downloads.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/start.py test

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a bundle needs a glibc as new as its builder's.
          - os: ubuntu-22.04
            download: dist/*.tar.gz
          - os: windows-2025
            download: dist/*-setup.exe
          - os: macos-15
            download: dist/*.dmg
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Add Qt's libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          read -ra packages <<<"$(python -c '
          from tracker.qt_libraries import absent, install_command
          print(*install_command(absent("xcb") + absent("wayland"))[3:])')"
          sudo apt-get -qq update
          sudo apt-get -qq install xvfb xauth xdotool "${packages[@]}"
      - name: Add NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/start.py bundle
      - name: Play the sample in the bundle's window
        if: runner.os == 'Linux'
        run: .ci/try-installed dist/tactical-tracker/tracker
      - name: Run and draw the sample with the bundle
        if: runner.os != 'Linux'
        run: |
          program=dist/tactical-tracker/tracker.exe
          [ "$RUNNER_OS" = Windows ] || program="dist/Tactical Tracker.app/Contents/MacOS/tracker"
          printf '\nfog sight\nnext\npicture players.png players\n' |
            cat resources/samples/road-ambush.txt - | "$program" run -
          test -s players.png
      - uses: actions/upload-artifact@v4
        with:
          name: tactical-tracker-${{ runner.os }}
          path: ${{ matrix.download }}
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, tests, bundle]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
