name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TARGET_DIR: /tmp/pitwall/target
  PITWALL_REFERENCES: /tmp/pitwall/references

# Baselines are drawn by Debian 12's software adapter, so every job runs in that system.
jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/pitwall/target
          key: test-${{ hashFiles('Cargo.lock') }}
          restore-keys: test-
      - run: .ci/run

  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/pitwall/target
          key: build-${{ hashFiles('Cargo.lock') }}
          restore-keys: build-
      - run: bench/run doctor && bench/run serve --export /tmp/site
      - run: mkdir /tmp/built && cp /tmp/pitwall/target/debug/pitwall /tmp/pitwall/target/page/*/web/*.wasm /tmp/built
      - uses: actions/upload-artifact@v4
        with:
          name: pitwall
          path: /tmp/built
          retention-days: 1

  shard:
    needs: build
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 20
    env:
      PITWALL_PAGE: /usr/local/bin
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd chromium libasound2 libudev1 libvulkan1 mesa-vulkan-drivers
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: pitwall
          path: /usr/local/bin
      - uses: actions/cache@v4
        with:
          path: /tmp/pitwall/references
          key: references-${{ hashFiles('references/sources.toml') }}
      - run: chmod +x /usr/local/bin/pitwall && pitwall refs fetch
      # A difference is exit code 1, and is left for the gate to report with all the others.
      - run: pitwall check --strict --shard ${{ matrix.shard }}/${{ strategy.job-total }} --report reports/shard || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: reports/shard
          retention-days: 1

  gate:
    needs: shard
    # A skipped job would count as a pass, so this runs, and fails, when a shard is lost.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 10
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates libasound2 libudev1
      - uses: actions/download-artifact@v4
      - run: chmod +x pitwall/pitwall && pitwall/pitwall merge shard-* --out report
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
