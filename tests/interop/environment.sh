# shellcheck shell=bash
# Sourced by `run` and `lint`. Installs pinned packages under target/interop, again when the pins change.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cd "$here/../.." || exit
target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
installed=$target/interop

# Makes the virtual environment $1 from requirements/$1.txt.
install_python() {
  local pins=$here/requirements/$1.txt venv=$installed/$1
  if ! cmp -s "$pins" "$venv/pins.txt"; then
    echo "installing $1"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-deps -r "$pins"
    cp "$pins" "$venv/pins.txt"
  fi
}

# Node looks for packages beside a script, so the scripts are copied to the packages.
install_js() {
  local pins=$here/js/package-lock.json folder=$installed/js
  mkdir -p "$folder"
  rm -f "$folder"/*.js
  cp "$here"/js/*.js "$here"/js/*.json "$folder"
  if ! cmp -s "$pins" "$folder/node_modules/pins.json"; then
    echo "installing js"
    npm ci --prefix "$folder" --loglevel error --ignore-scripts --no-audit --no-fund
    cp "$pins" "$folder/node_modules/pins.json"
  fi
}
