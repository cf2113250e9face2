#!/bin/sh
# Builds the embedding example in the given folder, with this repository's HEAD as a FetchContent
# dependency. That compiles the library once more, so it is not among the quick tests.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
cmake -S "$root/examples/embedding" -B "$1" -G Ninja --log-level=WARNING \
  -DCUFIR_GIT_URL="file://$root" -DCUFIR_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
cmake --build "$1" --target embedding --parallel "$(nproc)" | tail -n 20
"$root/tests/package/embedding.sh" "$1/embedding"
