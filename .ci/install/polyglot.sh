# The Java and Python tests compile and run their fixtures, with real loggers and the real mcp client.
if ! command -v javac >/dev/null || [ ! -e /usr/share/java/logback-classic.jar ] || [ ! -e /usr/share/java/log4j-core.jar ]; then
  apt-get -o DPkg::Lock::Timeout=300 update
  apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends default-jdk-headless liblogback-java liblog4j2-java
fi

# The interpreter is named to the tests, not put on PATH, where it would hide the system's from other programs.
export MCP_STDIO_TEST_PYTHON=/opt/mcp-stdio-python/bin/python
if ! cmp -s tests/catalog/python.txt /opt/mcp-stdio-python/specs.txt; then
  if [ -x "$MCP_STDIO_TEST_PYTHON" ]; then verb=install; else verb=create; fi
  micromamba "$verb" -y -q -p /opt/mcp-stdio-python -c conda-forge -f tests/catalog/python.txt
  cp tests/catalog/python.txt /opt/mcp-stdio-python/specs.txt
fi
