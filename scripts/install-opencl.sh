#!/bin/sh
# Installs an OpenCL runtime that runs SPIR-V on the CPU, from conda-forge, where cufir's programs
# find it with no further set-up.
set -eu

usage() {
  cat <<END
usage: install-opencl.sh [pocl] [intel]

  pocl   PoCL (MIT licence); the default
  intel  Intel's CPU runtime, which is faster and runs more kernels, but is proprietary

Each goes into its own folder under \${XDG_DATA_HOME:-~/.local/share}/cufir/opencl, and is listed,
with the system's own runtimes, in vendors/ there. Remove that folder to undo it all. Run this again
after installing a GPU driver. The exit status is 3 if there is neither micromamba nor conda.
END
}

root=${XDG_DATA_HOME:-$HOME/.local/share}/cufir/opencl

# Lists the runtimes of one folder in vendors/, under names that begin with the label.
register() {
  for file in "$2"/*.icd; do
    if [ -f "$file" ]; then
      mkdir -p "$root/vendors"
      cp "$file" "$root/vendors/$1-$(basename "$file")"
    fi
  done
}

install_runtime() {
  prefix=$root/$1
  if [ ! -f "$prefix/.complete" ]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) || {
      echo "install-opencl.sh: this needs micromamba or conda. Install one and run it again, or" >&2
      echo "install any OpenCL runtime that takes SPIR-V, such as conda-forge's $2." >&2
      exit 3
    }
    echo "Installing $2 in $prefix"
    rm -rf "$prefix"
    "$installer" create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$2"
    touch "$prefix/.complete"
  fi
  register "$1" "$prefix/etc/OpenCL/vendors"
}

[ $# -gt 0 ] || set -- pocl
for runtime; do
  case $runtime in
    pocl) install_runtime pocl pocl-cpu ;;
    intel) install_runtime intel intel-opencl-rt ;;
    -h | --help) usage; exit ;;
    *) usage >&2; exit 2 ;;
  esac
done
rm -f "$root"/vendors/system-*.icd
register system /etc/OpenCL/vendors
