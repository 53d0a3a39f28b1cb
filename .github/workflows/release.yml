# Builds a release on each platform, then signs and publishes it. docs/releasing.md has the set-up.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

# Two releases must not rewrite the registry's index at once.
concurrency:
  group: release
  cancel-in-progress: false

env:
  # The compiler that the checks run on. Raise it together with `rust-version` in Cargo.toml.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix:
        # A runner's C library sets no floor for users: the Linux programs are static, and Zig links the wheel.
        include:
          - { platform: linux_amd64, runner: ubuntu-24.04, more: ",sdist,ansible" }
          - { platform: linux_arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin_amd64, runner: macos-15-intel }
          - { platform: darwin_arm64, runner: macos-15 }
          - { platform: windows_amd64, runner: windows-2022 }
    env:
      # Spares Windows an assembler for the TLS library.
      AWS_LC_SYS_PREBUILT_NASM: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the version in Cargo.toml
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo xtask dist --only "provider,cli,pulumi,wheel${MORE}"
        env:
          MORE: ${{ matrix.more }}
          # The Pulumi plugin tells each generated SDK where to download it.
          NUBES_REGISTRY_HOST: ${{ vars.REGISTRY_HOST }}
      # The released wheel is linked in another way than the one that the checks build.
      - name: Test the wheel
        if: runner.os == 'Linux'
        run: |
          pip install dist/*.whl --requirement requirements-dev.txt
          pytest frontends/python/tests
      - uses: actions/upload-artifact@v6
        with:
          name: built-${{ matrix.platform }}
          if-no-files-found: error
          path: |
            dist/*.zip
            dist/*.tar.gz
            dist/*.whl

  sign:
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: built-*
          path: built
          merge-multiple: true
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      # Built first, so that no build script runs while a secret is at hand.
      - run: cargo build --locked --package xtask
      - name: Sign, and write the registry's tree
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
          GPG_FINGERPRINT: ${{ vars.GPG_FINGERPRINT }}
          REGISTRY_HOST: ${{ vars.REGISTRY_HOST }}
        run: |
          gpg --batch --import <<<"$GPG_PRIVATE_KEY"
          cargo xtask dist --from built --host "$REGISTRY_HOST" --key "$GPG_FINGERPRINT"
      # The mirror has a folder named after the host. With a port that holds a colon, which an artifact's paths may not.
      - run: tar --create --file registry.tar dist/registry
      - uses: actions/upload-artifact@v6
        with:
          name: registry
          if-no-files-found: error
          path: registry.tar

  # A job of its own: when it is run again, it uploads the very same signed files.
  publish:
    needs: sign
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: registry
      - run: tar --extract --file registry.tar
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: sudo apt-get update && sudo apt-get install --yes rclone
      - run: cargo xtask docs
      - run: cargo xtask publish
        env:
          S3_ENDPOINT: ${{ vars.S3_ENDPOINT }}
          S3_REGION: ${{ vars.S3_REGION }}
          S3_BUCKET: ${{ vars.S3_BUCKET }}
          S3_ACCESS_KEY: ${{ secrets.S3_ACCESS_KEY }}
          S3_SECRET_KEY: ${{ secrets.S3_SECRET_KEY }}
