# The launch tests start a server through make and the helpers of images, and read what Maven prints.
if ! command -v make >/dev/null || ! command -v mvn >/dev/null || ! command -v gosu >/dev/null; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends make maven tini dumb-init gosu
fi

# They run conda's launchers too, and pnpm 11, which needs a newer Node. These stay off PATH, where they would hide others.
export MCP_STDIO_TEST_LAUNCHERS=/opt/mcp-stdio-launchers/bin
if [ ! -x "$MCP_STDIO_TEST_LAUNCHERS/uv" ]; then
  micromamba create -y -q -p /opt/mcp-stdio-launchers -c conda-forge conda=26 mamba=2 uv 'nodejs>=22.13'
fi

# Gradle stays off PATH too, where the JDK that comes with it would hide the system's.
export MCP_STDIO_TEST_GRADLE=/opt/mcp-stdio-gradle/bin/gradle
[ -x "$MCP_STDIO_TEST_GRADLE" ] || micromamba create -y -q -p /opt/mcp-stdio-gradle -c conda-forge gradle=9
