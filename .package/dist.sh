#!/bin/sh
# Packs the project into $BUILD/sparsearray-VERSION.tar.gz. It needs no git.
set -eu
. .package/version.sh
. tests/sources.sh

name=sparsearray-$version
stage=$BUILD/dist
rm -rf "$stage"
copy_project "$stage/$name"
(cd "$stage" && tar -czf "$name.tar.gz" "$name")
mv "$stage/$name.tar.gz" "$BUILD"
rm -rf "$stage"
echo "Wrote $BUILD/$name.tar.gz"
