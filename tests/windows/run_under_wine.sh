#!/usr/bin/env bash
# Run the tests on Windows' Python, under Wine. It is no part of CI.
#
#     tests/windows/run_under_wine.sh FOLDER [PYTEST ARGUMENTS]
#
# FOLDER keeps Wine, Python and the packages between runs (about 2 GB). It needs micromamba, the
# README's .venv, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(realpath -m "${1:?name a folder to work in}")
shift
host_python=$project/.venv/bin/python
python=$folder/python
packages=$python/Lib/site-packages
compiler=x86_64-w64-mingw32-gcc
export WINEPREFIX=$folder/wine WINEDEBUG=-all

set_up_wine() {
  mkdir -p "$WINEPREFIX"
  wine winecfg -v win10
  $compiler -shared "$project/tests/windows/process_prng.c" -ladvapi32 \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}

install_python() {
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12
  rm "$python/DLLs/_wmi.pyd"  # it does not work under Wine, and Python does without it
  "$host_python" - "$project/pyproject.toml" >"$folder/requirements.txt" <<'PYTHON'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["dev"], sep="\n")
print("colorama")  # pip reads markers for the system that it runs on, and so misses this
PYTHON
  "$host_python" -m pip install -q -r "$folder/requirements.txt" --target "$packages" \
    --platform win_amd64 --python-version 3.12 --only-binary=:all:
}

# The tests run in a copy, so that the clone gets no Windows build products.
copy_project() {
  rm -rf "$folder/project" "$packages"/freecell-*.dist-info
  mkdir "$folder/project"
  git -C "$project" ls-files -z | tar -C "$project" --null -T - -c | tar -C "$folder/project" -x
  cp -r "$project"/.venv/lib/*/site-packages/freecell-*.dist-info "$packages"
  printf '../../../project/%s\n' core variants cli >"$packages/freecell.pth"
}

compile_extensions() {
  for source in "$folder"/project/core/freecell/{solver/*.pyx,analysis/player.py}; do
    module=${source%.*}
    "$host_python" -m cython "$source" -o "$module.c"
    $compiler -O2 -shared -DMS_WIN64= -I"$python/include" "$module.c" "$python/python312.dll" \
      -o "$module.pyd"
  done
}

[ -d "$WINEPREFIX" ] || set_up_wine
[ -d "$python" ] || install_python
copy_project
compile_extensions

cd "$folder/project"
export WINEPATH="Z:$python/Library/bin"
# Under Wine, Dask's scheduler does not come up, and Python cannot have a file as its output.
wine "$python/python.exe" -m pytest --ignore tests/core/workers/test_cluster.py "$@" \
  </dev/null 2>&1 | cat
