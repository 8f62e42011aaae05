# shellcheck shell=bash
# Completion for bash. Commands and flags come from the program's own help.

_backstop() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [ "$flag" != = ] || flag=${COMP_WORDS[COMP_CWORD - 2]}
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices=$("$1" --help | sed -nE 's/^  ([a-z]+) .*/\1/p')
    elif [ "$flag" = --target ]; then
        choices="hexagon r600"
    elif [ "$flag" = --engine ]; then
        choices="generate libfuzzer afl csmith"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[-a-z]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _backstop backstop
