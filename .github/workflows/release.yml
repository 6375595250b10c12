# For a tag such as v0.1.0: a draft release with a wheel and an archive for each system.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --profile dist --out ${{ github.workspace }}/wheels
      - name: Install the wheel, and run it
        run: |
          pip install --no-index --find-links wheels liltloom
          liltloom try
          liltloom-replay --version
      - name: Pack the same programs for those without Python
        run: |
          mkdir assets
          cp wheels/*.whl assets
          python -m zipfile --extract wheels/*.whl unpacked
          mv unpacked/*.data/scripts liltloom
          chmod +x liltloom/*
          cp LICENSE README.md README.en.md liltloom
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "assets/liltloom-$TARGET.zip" liltloom
          else
            tar czf "assets/liltloom-$TARGET.tar.gz" liltloom
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: assets

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum -- liltloom-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" -- *
        env:
          GH_TOKEN: ${{ github.token }}
