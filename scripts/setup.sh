# Sourced by the other scripts. It moves to the checkout and defines how its environment is made.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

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
