#!/usr/bin/env bash
# Builds a libFuzzer target for each native backend. LLVM's are left out: the service stops at the
# first fault, and they have known ones. CMake takes CC, CXX, CFLAGS and CXXFLAGS from the service.
set -euo pipefail
source=$SRC/backstop build=$WORK/build

# Only $OUT goes to the machine that fuzzes. The older kind of path serves libraries' libraries too.
LDFLAGS="-Wl,--disable-new-dtags" cmake -S "$source" -B "$build" -G Ninja -DBUILD_TESTING=OFF \
    -DCMAKE_C_FLAGS_RELEASE= -DBACKSTOP_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" \
    -DCMAKE_BUILD_RPATH="\$ORIGIN/lib"
cmake --build "$build" --target backstop-libfuzzer

mkdir -p "$OUT/lib"
ldd "$build/backstop-libfuzzer" |
    awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
    xargs -d '\n' cp --target-directory "$OUT/lib"

for target in hexagon r600; do
    cp "$build/backstop-libfuzzer" "$OUT/native-$target"
    printf '[libfuzzer]\nmax_len = 16384\n' >"$OUT/native-$target.options"
    cmake -E chdir "$source/corpus/$target" \
        cmake -E tar cf "$OUT/native-${target}_seed_corpus.zip" --format=zip .
done
