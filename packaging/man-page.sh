#!/usr/bin/env bash
# Usage: man-page.sh BACKSTOP. Prints the man page, made from the program's own help.
set -euo pipefail
backstop=$1

verbatim() {
    echo .nf
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/…/.../g' -e "s/^[.']/\\\\\&&/"
    echo .fi
}

cat <<END
.TH BACKSTOP 1 "" "$("$backstop" --version | cut -d' ' -f1,2)"
.SH NAME
backstop \\- check the code of LLVM's Hexagon and R600 backends against its IR
.SH DESCRIPTION
END
"$backstop" --help | verbatim
for command in $("$backstop" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do
    echo ".SH ${command^^}"
    "$backstop" "$command" --help | sed '/^Help Options:/,/^$/d' | verbatim
done
cat <<END
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is not empty, verdicts are printed without colour.
.SH SEE ALSO
The manual in share/doc/backstop, and
.BR llc (1).
END
