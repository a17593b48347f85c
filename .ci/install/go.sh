# The Go tests compile and run their fixtures offline, with Debian's sources of the real libraries.
libraries=(golang-go.uber-zap-dev golang-github-{rs-zerolog,sirupsen-logrus,fatih-color,spf13-cobra}-dev)
if ! dpkg -s "${libraries[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${libraries[@]}"
fi

# Debian's compiler is too old for log/slog.
if ! go list log/slog >/dev/null 2>&1; then
  [ -x /opt/mcp-stdio-go/bin/go ] || micromamba create -y -q -p /opt/mcp-stdio-go -c conda-forge go-nocgo
  export PATH="/opt/mcp-stdio-go/bin:$PATH"
fi
