# shellcheck shell=bash
# Shared by .ci/sanitize and tests/fuzz/run, which source it from the project's root.
source lib/cmake/setup.sh

# Builds the named targets in build-sanitize/, with ASan, UBSan and the coverage that guides libFuzzer.
build_sanitized() {
  local packages
  mapfile -t packages < <(grep -v '^#' lib/cmake/packages.txt)
  install_packages "${packages[@]}" clang libclang-rt-dev
  local flags=(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all
    "-fsanitize=address,undefined,fuzzer-no-link")
  cmake -S . -B build-sanitize -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Sanitize -DROCSMITH_FUZZ=ON \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="${flags[*]}"
  cmake --build build-sanitize --target "$@" --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}"
}
