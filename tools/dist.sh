#!/bin/sh
# Packs the project into $BUILD/sparsearray-VERSION.tar.gz. It needs no git.
set -eu
. tools/project.sh

name=sparsearray-$(project_version)
stage=$BUILD/dist
rm -rf "$stage"
copy_project "$stage/$name"
(cd "$stage" && tar -czf "$name.tar.gz" "$name")
mv "$stage/$name.tar.gz" "$BUILD"
rm -rf "$stage"
echo "Wrote $BUILD/$name.tar.gz"
