#!/bin/sh
# From a fresh Debian 12 to a running kernel: installs the dependencies, builds into build/, takes
# examples/saxpy.cuf to SPIR-V and runs it. Arguments go to CMake.
set -eu
cd "$(dirname "$0")/.."

scripts/install-debian.sh
[ -f build/CMakeCache.txt ] || set -- -G Ninja "$@"
cmake -S . -B build "$@"
cmake --build build --parallel "$(nproc)"

mkdir -p build/examples
flang-22 -fc1 -emit-fir -O2 -x cuda examples/saxpy.cuf -o build/examples/saxpy.fir
build/bin/cufir-opt --cuf-optimize --cuf-to-gpu build/examples/saxpy.fir |
  build/bin/cufir-translate --emit=spirv -o build/examples/saxpy.spv
spirv-val build/examples/saxpy.spv
echo "examples/saxpy.cuf is now valid SPIR-V, in build/examples/saxpy.spv"

build/bin/cufir -O2 examples/saxpy.cuf -o build/examples/saxpy
if build/bin/cufir --devices >/dev/null 2>&1 ||
  { scripts/install-opencl.sh && build/bin/cufir --devices; }; then
  build/examples/saxpy
else
  echo "No OpenCL device takes SPIR-V, so build/examples/saxpy was built but not run."
fi
