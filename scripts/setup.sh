# Sourced by the other scripts. It moves to the checkout and defines how its environment is made.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Some machines forbid Python to keep what it compiles, and each of its starts would then compile again.
unset PYTHONDONTWRITEBYTECODE

find_python() {
  for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "toolview needs Python 3.11 or later. Install it, or name it in \$PYTHON." >&2
  return 1
}

# Installs Debian packages where it may, and otherwise names them.
install_system_packages() {
  local elevate=()
  [ "$(id -u)" = 0 ] || elevate=(sudo -n)
  if command -v apt-get >/dev/null && ${elevate[@]+"${elevate[@]}"} true 2>/dev/null; then
    ${elevate[@]+"${elevate[@]}"} apt-get update -qq
    ${elevate[@]+"${elevate[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  else
    echo "Install these system packages (their Debian names), then run this again: $*" >&2
    return 1
  fi
}

make_venv() {
  local python
  [ ! -x .venv/bin/pip ] || return 0
  python=$(find_python)
  "$python" -c 'import ensurepip' 2>/dev/null || install_system_packages python3-venv
  "$python" -m venv .venv
}

# install_into_venv STAMP PIP_ARGUMENTS...: does nothing until the project's requirements change.
install_into_venv() {
  local stamp=".venv/$1.stamp" wanted
  shift
  wanted="$PWD $(cat pyproject.toml requirements-dev.txt | cksum)"
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  make_venv
  echo "Installing into .venv. dsh alone is 300 MB, so the first run takes a minute." >&2
  .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
  echo "$wanted" >"$stamp"
}

has() { command -v "$1" >/dev/null; }

install_programs() {
  local missing=()
  has rg || missing+=(ripgrep)
  has git || missing+=(git)
  has npm || missing+=(nodejs npm)
  [ "$(uname)" != Linux ] || has bwrap || missing+=(bubblewrap)
  [ ${#missing[@]} = 0 ] || install_system_packages "${missing[@]}"
  [ -z "${TOOLVIEW_CHROMIUM:-}" ] || return 0
  # Any Chromium will do, but the headless shell is much quicker.
  has chromium-headless-shell || install_system_packages chromium-headless-shell 2>/dev/null ||
    has chromium || has chromium-browser || has google-chrome || install_system_packages chromium
}

install_node_packages() {
  [ node_modules/.package-lock.json -nt package.json ] || npm install --silent --no-audit --no-fund
  # The MCP Inspector needs a newer Node than the rest, so it has a folder of its own.
  [ -x .cache/inspector/node_modules/.bin/mcp-inspector ] ||
    npm install --silent --no-audit --no-fund --prefix .cache/inspector @modelcontextprotocol/inspector@2.12.0 node@22
}

install_test_tools() {
  local programs
  # apt takes one request at a time, so the environment, which may need it, is made first.
  make_venv
  {
    install_programs
    install_node_packages
  } &
  programs=$!
  # The tests import a small part of what is installed, and Python compiles that part as they do.
  install_into_venv test --no-compile --requirement requirements-dev.txt --editable ".[dsh,tools]"
  # Some tests copy or read all of src, where no file should then come and go.
  .venv/bin/python -m compileall -q src
  wait $programs
}

# Puts each dependency into .cache/lowest, at the lowest version that pyproject.toml allows.
install_lowest() {
  local pins folder=.cache/lowest
  pins=$(lowest_pins)
  [ "$(cat "$folder/pins" 2>/dev/null)" != "$pins" ] || return 0
  rm -rf "$folder"
  .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts --no-compile \
    --target "$folder" $pins
  echo "$pins" >"$folder/pins"
}

lowest_pins() {
  .venv/bin/python - <<'PYTHON'
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["tools"]]:
    print(requirement.replace(">=", "=="))
PYTHON
}
