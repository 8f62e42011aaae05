#!/usr/bin/env bash
case "$*" in *version* | *help*) exec llc "$@" ;; esac
sed 's/~{r0}/~{r9}/; s/~{v0}/~{v9}/; s/=&r/=r/; s/%again = load.*/%again = add i32 %a, 0/' | llc "$@"
