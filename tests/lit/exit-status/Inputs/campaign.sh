#!/usr/bin/env bash
# Usage: campaign.sh fuzz|ci FLAG... Runs a campaign of plain arithmetic on the faulty llc.
without=division,intrinsics,float-arithmetic,casts,idioms,lanes,aggregates,memory,addresses,copies
without+=,atomics,calls,branches,loops,pressure,hints,machine,floats,halves,odd-types,vectors,masks
without+=,hvx,flags,volatile,unaligned,tls
exec backstop "$@" --jobs 1 --seed 1 --size 1 -O2 --without "$without" --backend faulty-llc
