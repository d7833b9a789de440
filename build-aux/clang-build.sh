# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Sourced by the scripts that need a build with clang's sanitizers.

# clang_build FOLDER SANITIZERS EXTRA_FLAGS [MESON_OPTION...]
clang_build() {
  build-aux/setup build networks test clang
  local compiler=clang++
  ! command -v ccache >/dev/null || compiler="ccache $compiler"
  [[ -f $1/build.ninja ]] ||
    CXX=$compiler meson setup "$1" -Db_sanitize="$2" -Db_lundef=false -Doptimization=1 \
      -Dplugin=disabled \
      -Dcpp_args="-gline-tables-only -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS $3" "${@:4}"
}

# GLib's slice allocator would hide faults.
export G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
