# Checks each pull request to a fork of llvm-project with backstop. Copy this file to
# .github/workflows/ in the fork, and set the two values under `env`.
#
# The job builds and runs a stranger's code. So it has no secrets and a read-only token, and no text
# of the pull request reaches a shell. Keep the trigger `pull_request`, never `pull_request_target`,
# and keep it off self-hosted runners.
name: backstop
on:
  pull_request:
    paths:
      - llvm/include/**
      - llvm/lib/CodeGen/**
      - llvm/lib/Target/AMDGPU/**
      - llvm/lib/Target/Hexagon/**
  # Checks the last commit, and fills the compiler cache that pull requests start from.
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: backstop-${{ github.ref }}
  cancel-in-progress: true

env:
  BACKSTOP_REPOSITORY: OWNER/backstop # a public copy of backstop
  BACKSTOP_COMMIT: main # better a full commit hash, which cannot move

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 300
    defaults:
      run:
        shell: bash
    env:
      TARGETS: hexagon r600
      SECONDS_PER_TARGET: 300
      CCACHE_DIR: /tmp/ccache
    steps:
      - name: Install git and ccache
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates ccache git python3 zstd
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.BACKSTOP_REPOSITORY }}
          ref: ${{ env.BACKSTOP_COMMIT }}
          path: backstop
          persist-credentials: false
      - name: Build backstop
        run: backstop/scripts/run --version
      # For a pull request this is its merge into the base branch, so the first parent is the base.
      - uses: actions/checkout@v4
        with:
          path: llvm-project
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: backstop-llc-${{ github.sha }}
          restore-keys: backstop-llc-

      # One build folder serves both, so the second build compiles only what the patch touches.
      - name: Build llc before and after the patch
        run: |
          patched=$(git -C llvm-project rev-parse HEAD)
          git -C llvm-project checkout --quiet --detach HEAD^1
          cmake -S llvm-project/llvm -B build -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
            -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
            -DLLVM_TARGETS_TO_BUILD='Hexagon;AMDGPU' -DLLVM_ENABLE_ASSERTIONS=ON \
            -DLLVM_APPEND_VC_REV=OFF
          ninja -C build llc
          mkdir before
          cp build/bin/llc before/llc
          git -C llvm-project archive HEAD llvm/include llvm/lib llvm/test/CodeGen | tar -x -C before
          git -C llvm-project checkout --quiet --detach "$patched"
          ninja -C build llc

      # It fails for a regression, and also if the answer is undecided.
      - name: Check the patch
        run: |
          failed=0
          for target in $TARGETS; do
            backstop/build/backstop ci --target "$target" --time "$SECONDS_PER_TARGET" --out "out/$target" \
              --base before/llc --backend build/bin/llc \
              --base-src before --llvm-src llvm-project || failed=1
            printf '\n# %s\n\n' "$target" >> "$GITHUB_STEP_SUMMARY"
            cat "out/$target/answer.md" >> "$GITHUB_STEP_SUMMARY" ||
              echo 'backstop gave no answer; the log says why.' >> "$GITHUB_STEP_SUMMARY"
          done
          exit "$failed"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: backstop
          path: |
            out/*/report.html
            out/*/junit.xml
            out/*/findings
