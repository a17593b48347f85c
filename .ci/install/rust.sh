# The Rust tests compile and run their fixtures offline, with Debian's sources of the real loggers.
crates=(librust-tracing-subscriber-dev librust-env-logger-dev librust-simplelog-dev librust-libc-dev)
if ! command -v cc >/dev/null || ! dpkg -s "${crates[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends gcc libc6-dev "${crates[@]}"
fi

# Debian's compiler is too old to give a child stderr as its stdout.
if ! cargo --version >/dev/null 2>&1; then
  [ -x /opt/mcp-stdio-rust/bin/cargo ] || micromamba create -y -q -p /opt/mcp-stdio-rust -c conda-forge rust
  export PATH="/opt/mcp-stdio-rust/bin:$PATH"
fi
