# The Java and Python tests compile and run their fixtures, with real loggers and the real mcp client.
if ! command -v javac >/dev/null || [ ! -e /usr/share/java/logback-classic.jar ] || [ ! -e /usr/share/java/log4j-core.jar ]; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends default-jdk-headless liblogback-java liblog4j2-java
fi

# The interpreter is named to the tests, not put on PATH, where it would hide the system's from other programs.
export MCP_STDIO_TEST_PYTHON=/opt/mcp-stdio-python/bin/python
if [ ! -x "$MCP_STDIO_TEST_PYTHON" ]; then
  micromamba create -y -q -p /opt/mcp-stdio-python -c conda-forge \
    python=3.12 mcp=1.28.1 fastmcp=3.1.0 click loguru rich structlog tqdm typer
fi
