# Tests and packs Ettu on each real system. A tag such as v0.2.0 also becomes a release, and publishes the site.
name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  dist:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: cargo test --locked
      - run: make dist
      - run: python packaging/try_installed.py target/dist/ettu-*
      - run: python -m pip install pytest target/dist/*.whl
      - run: python -m pytest -q python/tests
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.system }}
          path: target/dist/ettu-*

  release:
    if: github.ref_type == 'tag'
    needs: dist
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
      - name: Check that the tag is the version
        run: ls ettu-"${GITHUB_REF_NAME#v}"-*
      - run: sha256sum ettu-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ettu-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish-site:
    needs: [release, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
