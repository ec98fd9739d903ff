#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. It installs only what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
export DEBIAN_FRONTEND=noninteractive
export PATH="$PWD/tools/node/bin:$PWD/tools/python/bin:$PATH"

apt_install() {
  apt-get update
  apt-get install --yes --no-install-recommends "$@"
}

has_node() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' 2> /dev/null
}

# Ubuntu's own Node is too old.
install_node() {
  local releases=https://nodejs.org/dist/latest-v22.x processor archive
  processor="$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
  apt_install ca-certificates curl
  mkdir -p tools/node
  curl -fsSL "$releases/SHASUMS256.txt" | grep -- "-linux-$processor.tar.gz$" > tools/node.sha256
  archive="$(awk '{print $2}' tools/node.sha256)"
  curl -fsSL "$releases/$archive" -o "$archive"
  sha256sum --check tools/node.sha256
  tar -xzf "$archive" -C tools/node --strip-components 1
  rm "$archive"
  hash -r
}

has_python_libraries() {
  python3 -I -c 'import sys, importlib.metadata as m; [m.version(name) for name in sys.stdin.read().split()]' \
    < requirements.txt 2> /dev/null
}

install_python_libraries() {
  apt_install python3 python3-venv
  python3 -m venv tools/python
  tools/python/bin/pip install --no-cache-dir --requirement requirements.txt
}

has_node || install_node
has_python_libraries || install_python_libraries
npm install --ignore-scripts --no-audit --no-fund
