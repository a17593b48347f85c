# The Kotlin tests compile and run their fixtures, with the JDK and the logback that polyglot.sh installs.
# The compiler is named to the tests, not put on PATH, where the JDK that comes with it would hide the system's.
export MCP_STDIO_TEST_KOTLIN=/opt/mcp-stdio-kotlin
[ -x "$MCP_STDIO_TEST_KOTLIN/bin/kotlinc" ] || micromamba create -y -q -p "$MCP_STDIO_TEST_KOTLIN" -c conda-forge kotlin
