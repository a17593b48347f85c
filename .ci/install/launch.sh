# The launch tests start a server through make, and read what Maven prints.
if ! command -v make >/dev/null || ! command -v mvn >/dev/null; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends make maven
fi
