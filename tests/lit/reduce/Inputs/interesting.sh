#!/usr/bin/env bash
# Usage: interesting.sh PATTERN FILE
grep -q "$1" "$2"
