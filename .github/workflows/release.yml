name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-musl, runner: ubuntu-24.04}
          - {target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm}
          - {target: x86_64-apple-darwin, runner: macos-15-intel}
          - {target: aarch64-apple-darwin, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: scripts/wheel "$TARGET"
      - name: Try the binary
        run: |
          referee="$PWD/target/$TARGET/release/referee"
          if [ "$RUNNER_OS" = Linux ]; then
            file "$referee" | grep -E 'static(ally|-pie) linked'
          fi
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$("$referee" --version)" = "referee ${GITHUB_REF_NAME#v}"
          fi
      - run: cp target/wheels/*.whl .
      - run: tar -czf "referee-$TARGET.tar.gz" -C "target/$TARGET/release" referee
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: referee-*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum referee-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes referee-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
