# The probe's tests run a Python server, and look for leftover processes with ps.
if ! command -v python3 >/dev/null || ! command -v ps >/dev/null; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y python3 procps
fi
