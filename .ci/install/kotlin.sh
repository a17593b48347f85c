# The Kotlin tests compile and run their fixtures, with the JDK and the logback that polyglot.sh installs.
# The compiler is named to the tests, not put on PATH, where the JDK that comes with it would hide the system's.
export KOTLIN_HOME=/opt/mcp-stdio-kotlin/libexec/kotlin
[ -x "$KOTLIN_HOME/bin/kotlinc" ] || micromamba create -y -q -p /opt/mcp-stdio-kotlin -c conda-forge kotlin
