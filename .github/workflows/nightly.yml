name: nightly
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        target: [hexagon, r600]
        shard: [1, 2]
    env:
      PART: ${{ matrix.target }}-${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      # The campaign resumes from last night's folder, so only what is new fails.
      - uses: actions/cache/restore@v4
        with:
          path: night
          key: night-${{ env.PART }}-${{ github.run_id }}
          restore-keys: night-${{ env.PART }}-
      - run: >
          scripts/run fuzz --target ${{ matrix.target }} --shard ${{ matrix.shard }}/2
          --time 3600 --out night
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: night
          key: night-${{ env.PART }}-${{ github.run_id }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: part-${{ env.PART }}
          path: |
            night/findings
            night/unsorted
            night/campaign.json

  report:
    needs: fuzz
    if: always()
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: parts
      - run: mkdir report && scripts/run report parts/* -o report/index.html --drafts report/drafts
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
