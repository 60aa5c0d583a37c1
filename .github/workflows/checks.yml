name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# Builds, captures and peers are all kept in /tmp/pitwall.
env:
  XDG_CACHE_HOME: /tmp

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
      - run: bench/test --no-checks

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
      - run: bash -c 'source bench/setup.sh && ensure_rust && ensure_peer'
      - run: mkdir /tmp/built && cp /tmp/pitwall/target/debug/pitwall /tmp/pitwall/peers/bin/atba_agent /tmp/pitwall/target/page/*/web/*.wasm /tmp/built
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
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd chromium libasound2 libudev1 libvulkan1 mesa-vulkan-drivers vkd3d-compiler
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: pitwall
          path: /usr/local/bin
      - run: chmod +x /usr/local/bin/pitwall && install -D /usr/local/bin/atba_agent /tmp/pitwall/peers/bin/atba_agent
      - uses: actions/cache@v4
        with:
          path: /tmp/pitwall/references
          key: references-${{ hashFiles('references/sources.toml') }}
      - run: pitwall refs fetch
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
    timeout-minutes: 20
    env:
      PITWALL_PAGE: /usr/local/bin
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd chromium libasound2 libudev1 libvulkan1 mesa-vulkan-drivers vkd3d-compiler
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: pitwall
          path: /usr/local/bin
      - run: chmod +x /usr/local/bin/pitwall && install -D /usr/local/bin/atba_agent /tmp/pitwall/peers/bin/atba_agent
      - uses: actions/cache@v4
        with:
          path: /tmp/pitwall/references
          key: references-${{ hashFiles('references/sources.toml') }}
      - run: pitwall refs fetch
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: reports
      - run: pitwall merge reports/shard-* --out reports/ci-${{ github.run_id }}
      - if: ${{ !cancelled() }}
        run: |
          cat reports/ci-${{ github.run_id }}/summary.md >>"$GITHUB_STEP_SUMMARY"
          printf '\nTo get the run: `%s`\n' 'gh run download ${{ github.run_id }} --name report --dir reports/ci-${{ github.run_id }}' >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: reports/ci-${{ github.run_id }}
      - run: pitwall accept --verify --from reports/ci-${{ github.run_id }}
      - run: pitwall refs measure --verify
      - run: pitwall selftest --strict --after-check
