#!/usr/bin/env bash
case "$*" in *version* | *help*) exec llc "$@" ;; esac
sed 's/backstop.asm/"/' | llc "$@"
