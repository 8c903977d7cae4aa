# shellcheck shell=bash disable=SC2034
# The Debian packages that ./run and CI install, one a line.

build_packages=(
  cmake
  fonts-roboto-unhinted
  g++
  glslang-dev
  libcli11-dev
  libegl-dev
  libfmt-dev
  libgl-dev
  libgl1-mesa-dri
  libglfw3-dev
  libglm-dev
  libimgui-dev
  libisal-dev
  liblua5.4-dev
  libopenexr-dev
  libopengl-dev
  libstb-dev
  ninja-build
  ocl-icd-opencl-dev
  opencl-clhpp-headers
  pkg-config
  pocl-opencl-icd
  python3-glad
  rapidjson-dev
  spirv-headers
)

test_packages=(
  ffmpeg
  libgmock-dev
  libgtest-dev
  locales
  mesa-opencl-icd
  xdotool
  xvfb
)

# Debian 13 lacks these. The tests that need them are then skipped.
optional_test_packages=(
  oclgrind
)

is_offered() { [[ $(LC_ALL=C apt-cache policy "$1") == *"Candidate: "[0-9]* ]]; }

# Call it after install_missing, which has fetched apt's lists if there were none.
install_offered() {
  local package
  command -v apt-get >/dev/null || return 0
  for package; do
    if is_offered "$package"; then install_missing "$package"; fi
  done
}

install_missing() {
  local package states missing=() as_root=()
  # Other systems have no apt: there CMake names what is missing.
  command -v apt-get >/dev/null || return 0
  states=$(dpkg-query -W -f '<${Package} ${db:Status-Status}>' "$@" 2>/dev/null) || true
  for package; do
    [[ $states == *"<$package installed>"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    }
    as_root=(sudo)
  fi
  # One unreachable source, perhaps of other software, need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
