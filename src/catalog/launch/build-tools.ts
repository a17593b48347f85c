/** The tools that build a project and then run it. `valued` matches the flags that take the next word. */

export const CARGO = {
  valued:
    /^(?:-[CFZjp]|--(?:bin|example|package|features|profile|target(?:-dir)?|manifest-path|jobs|color|config|message-format))$/,
  run: /^(?:run|r)$/,
};

export const GO = {
  valued: /^--?(?:[Cp]|tags|mod(?:file)?|(?:asm|gc|ld)flags|exec|overlay|pgo|buildmode|toolexec)$/,
  manifest: "go.mod",
  source: /\.go$/,
  /** The last part of the module's path, before any major version. Its root package builds a program of that name. */
  moduleName: /^module\s+"?(?:\S*?\/)??([^\s/"]+)(?:\/v\d+)?"?\s*$/m,
};

export const DOTNET = {
  valued:
    /^(?:-[acefprv]|-lp|--(?:project|file|configuration|framework|runtime|arch|os|property|environment|launch-profile|verbosity|roll-forward))$/,
  project: /\.csproj$/,
  assemblyName: /<AssemblyName>\s*([^<\s]+)/,
  launchSettings: "Properties/launchSettings.json",
  verbosity: /^(?:-v|--verbosity)(?:[=:](.*))?$/,
  /** Unlike `--no-launch-profile`, it keeps the profile's variables and arguments. */
  quiet: "--verbosity=quiet",
};

export const GRADLE = {
  command: /^gradlew?$/,
  valued:
    /^(?:-[DIPgpx]|--(?:args|project-dir|exclude-task|init-script|gradle-user-home|console|warning-mode|max-workers))$/,
  /** A task that starts the program, after the path of its project. */
  run: /^(\S*:)?(?:run\w*|bootRun|jvmRun|quarkusDev)$/,
  script: /\.gradle(?:\.kts)?$/,
  /** A script or a plugin that may configure any project of the build. */
  sharedLogic: /(?:^|\/)(?:buildSrc|build-logic|gradle)\/.*\.(?:gradle|kts?|groovy|java)$/,
  setsStdin: /\b(?:s|setS)tandardInput\b/,
  level: /^(?:-[qwid]|--(?:quiet|warn|info|debug)|-D=?org\.gradle\.logging\.level=.*)$/,
  quiet: /^-q$|quiet$/i,
  quietProperty: /^[ \t]*org\.gradle\.logging\.level[ \t]*[=:][ \t]*quiet\b/im,
};

/** What Gradle's `installDist` makes, after the folder of its project. */
export const START_SCRIPT = /^(.*?)\/build\/install\/[^/]+\/bin\/[^/]+$/;
