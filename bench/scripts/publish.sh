#!/bin/sh
# Copies every finished set of charts, with its data, from $BUILD into the directory $TO.
set -eu
. tools/shell.sh

[ -n "$TO" ] || die 'TO is empty; name a directory, or leave it out for plots/'
TO=$(home_expanded "$TO")

published=
for name in charts sweeps questions costs kernels study; do
    [ -f "$BUILD/$name/results.tsv" ] || continue
    published=yes
    case $name in
    charts) target=$TO ;;
    *) target=$TO/$name ;;
    esac
    mkdir -p -- "$target"
    for file in "$BUILD/$name"/*; do
        case $file in *.json | *.log) ;; *) cp -- "$file" "$target" ;; esac
    done
    printf 'Copied %s to %s\n' "$BUILD/$name" "$target"
    for file in "$target"/*.svg "$target"/*.png "$target"/*.pdf; do
        [ ! -e "$file" ] || [ -e "$BUILD/$name/${file##*/}" ] ||
            printf 'note: %s is not from this run, and was left as it is\n' "$file" >&2
    done
done
[ -n "$published" ] || die "there is nothing to publish; run 'make charts' first"
