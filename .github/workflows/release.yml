# Builds the command and the Python wheel for each platform, and runs both there. A tag such as v1.2.3 also attaches
# them to a GitHub release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-26, target: aarch64-apple-darwin }
          - { runner: macos-26-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: ludii-rs-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep -q "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

      - name: Build the command
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable build --release --locked --target-dir target/command
          mkdir dist "$NAME"
          cp README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
              cp target/command/release/ludii-rs.exe "$NAME"
              7z a "dist/$NAME.zip" "$NAME"
          else
              cp target/command/release/ludii-rs "$NAME"
              tar czf "dist/$NAME.tar.gz" "$NAME"
          fi
          "$NAME/ludii-rs" bench ludo --runs 100

      - name: Put the licences where the wheel finds them
        run: cp LICENSE-APACHE LICENSE-MIT python

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: stable
          args: --release --locked --manifest-path python/Cargo.toml --out dist

      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pettingzoo pytest
          pytest python/tests/test_{games,encoding,runs,batch,environments}.py

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach everything to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/* SHA256SUMS
