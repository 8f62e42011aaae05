#!/usr/bin/env bash
# Usage: ci.sh FLAG... Runs ci with a campaign of plain arithmetic and compares.
without=division,intrinsics,float-arithmetic,casts,idioms,lanes,aggregates,memory,addresses,copies
without+=,atomics,calls,branches,loops,pressure,hints,machine,floats,halves,odd-types,vectors,masks
without+=,hvx,flags,volatile,unaligned,tls
exec backstop ci --out out --corpus cases --jobs 1 --seed 1 --functions 32 --size 1 -O2 \
    --without "$without" "$@"
