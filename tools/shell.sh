# Shared by the scripts behind the Makefile's commands, which run in the top directory.

die() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

# Usage: need COMMAND PACKAGE
need() {
    command -v -- "$1" >/dev/null 2>&1 ||
        die "'$1' was not found; install it (on Debian: sudo apt-get install $2)"
}

# Prints a path with its leading ~ expanded, which only some shells do in a make setting.
home_expanded() {
    case $1 in
    \~ | \~/*) printf '%s\n' "$HOME${1#?}" ;;
    *) printf '%s\n' "$1" ;;
    esac
}
