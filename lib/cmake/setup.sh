# shellcheck shell=bash
# Shared by apps/quickstart, tests/run and .ci/run, which source it from the project's root.

# Installs whichever of the named Debian packages are missing.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of:" >&2
    printf '  %s\n' "$@" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "Install those as root, then run this again." >&2; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Makes an environment in the folder $1 with the other arguments' packages, for what Debian lacks.
conda_environment() {
  command -v micromamba >/dev/null || { echo "Install micromamba, so that it can fetch: ${*:2}" >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

# Builds the named CMake target in build/. CMAKE_OPTIONS is passed on to CMake.
build() {
  local packages generator=() options
  mapfile -t packages < <(grep -v '^#' lib/cmake/packages.txt)
  install_packages "${packages[@]}"
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  read -ra options <<<"${CMAKE_OPTIONS:-}"
  cmake -S . -B build "${generator[@]}" "${options[@]}" --log-level=WARNING
  cmake --build build --target "$1" --parallel "$(getconf _NPROCESSORS_ONLN)"
}
