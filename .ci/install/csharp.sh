# The C# tests compile and run their fixtures offline. The SDK brings the real host and its console logger.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_ROOT=/opt/mcp-stdio-dotnet/lib/dotnet
[ -x "$DOTNET_ROOT/dotnet" ] || micromamba create -y -q -p /opt/mcp-stdio-dotnet -c conda-forge dotnet=10

# The folder `bin` holds other programs too, which would hide the system's.
export PATH="$DOTNET_ROOT:$PATH"
