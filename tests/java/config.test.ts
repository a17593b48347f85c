import { describe, expect, test } from "vitest";
import { fixed, placesOf, PRESETS, suggested } from "../polyglot/support.ts";
import { applyFix, createProject, lint } from "../support/project.ts";
import { read } from "../support/run.ts";
import { classes, pom, RESOURCES, SDK_SERVER, SERVE, SPRING_APP } from "./support.ts";

const STDIO = "spring.ai.mcp.server.stdio=true";
const QUIET = "spring.main.banner-mode=off\nlogging.threshold.console=OFF";

const inResources = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${RESOURCES}/${name}`, text]));
const appender = (inner = "") => `<appender name="C" class="ch.qos.logback.core.ConsoleAppender">${inner}</appender>`;
const ROOT = '<root level="INFO"><appender-ref ref="C"/></root>';
const logback = (...parts) => `<configuration>\n${parts.join("\n")}\n</configuration>`;
const log4j = (console) =>
  `<Configuration><Appenders>${console}</Appenders><Loggers><Root><AppenderRef ref="C"/></Root></Loggers></Configuration>`;

describe("java-require-stderr-logger", () => {
  const server = (files) => ({ ...classes(SDK_SERVER), ...inResources(files) });
  const TARGET = "<target>System.err</target>";

  test.each([
    [
      "logback.xml",
      logback(appender("\n  <encoder/>\n"), ROOT),
      logback(appender(`\n  ${TARGET}\n  <encoder/>\n`), ROOT),
    ],
    ["logback.xml", logback(appender("<target>stderr</target>"), ROOT), logback(appender(TARGET), ROOT)],
    ["logback.xml", logback(appender().replace("></appender>", "/>"), ROOT), logback(appender(TARGET), ROOT)],
    ...[
      ["<target><!-- why -->System.out</target>", "<target><!-- why -->System.err</target>"],
      ["<target>\n  System.out <!-- </a> -->\n</target >", "<target>\n  System.err <!-- </a> -->\n</target >"],
      ["<target>System<!-- why -->.out</target>", "<target>System.err<!-- why --></target>"],
      ["<Target id='a>b'><![CDATA[System.out]]></Target>", "<Target id='a>b'>System.err</Target>"],
      ["<target><!-- why --></target>", "<target><!-- why -->System.err</target>"],
      ["<target/>", TARGET],
    ].map((targets) => ["logback.xml", ...targets.map((target) => logback(appender(target), ROOT))]),
    ["log4j2.xml", log4j('<Console name="C"/>'), log4j('<Console name="C" target="SYSTEM_ERR"/>')],
    ["log4j2.xml", log4j("<Console target='SYSTEM_OUT' name='C'/>"), log4j(`<Console target="SYSTEM_ERR" name='C'/>`)],
  ])("fixes %s: %j", async (name, before, after) =>
    expect(await fixed(server({ [name]: before }), `${RESOURCES}/${name}`)).toBe(after),
  );

  test.each([
    ["logback.xml", logback(appender(TARGET), ROOT)],
    ["logback.xml", logback(appender("<Target>${LOG_TARGET:-System.err}</Target>"), ROOT)],
    ["logback.xml", logback(appender())],
    ["logback.xml", logback(appender(), ROOT.replace("INFO", "OFF"))],
    ["logback.xml", logback(`<!-- ${appender()} -->`, ROOT)],
    [
      "logback.xml",
      logback("<!-- eslint-disable-next-line mcp-stdio/java-require-stderr-logger -->", appender(), ROOT),
    ],
    ["logback-test.xml", logback(appender(), ROOT)],
    ["logback-spring.xml", logback(appender(), `<springProfile name="!stdio">${ROOT}</springProfile>`)],
  ])("is silent on %s: %j", async (name, text) => expect(await placesOf(server({ [name]: text }))).toEqual([]));

  test("an edit that would land in another attribute is not offered", async () => {
    const files = server({ "log4j2.xml": log4j(`<Console name="C" note="was target='x'"/>`) });
    expect(await suggested(files, `${RESOURCES}/log4j2.xml`)).toEqual([]);
  });

  test("a placeholder is not overwritten unasked", async () => {
    const files = server({ "logback.xml": logback(appender("<target>${OUT:-System.out}</target>"), ROOT) });
    expect(await suggested(files, `${RESOURCES}/logback.xml`)).toEqual([logback(appender(TARGET), ROOT)]);
  });

  test("a root that is off still passes on what a logger is given", async () => {
    const text = logback(appender(), '<logger name="acme" level="INFO"/>', ROOT.replace("INFO", "OFF"));
    expect(await placesOf(server({ "logback.xml": text }))).toHaveLength(1);
  });

  test("setOut covers logback, and log4j2 only if it follows", async () => {
    const files = {
      ...classes({ "acme.Server": `class Server { void main() { ${SERVE} System.setOut(System.err); } }` }),
      ...inResources({
        "logback.xml": logback(appender(), ROOT),
        "log4j2.xml": log4j('<Console name="C"/>'),
        "log4j2-stdio.xml": log4j('<Console name="C" follow="true"/>'),
      }),
    };
    expect(await placesOf(files)).toEqual([`${RESOURCES}/log4j2.xml:1`]);
  });

  test("only the modules of a stdio server count", async () => {
    const modules = ["server", "core", "web"].flatMap((name) => [
      [`${name}/pom.xml`, pom(name === "server" ? ["core"] : [])],
      [`${name}/${RESOURCES}/logback.xml`, logback(appender(), ROOT)],
    ]);
    expect(await placesOf({ ...Object.fromEntries(modules), ...classes(SDK_SERVER, "server/") })).toEqual([
      `core/${RESOURCES}/logback.xml:2`,
      `server/${RESOURCES}/logback.xml:2`,
    ]);
  });

  test("Spring's logging.config picks the file", async () => {
    const files = inResources({
      "application.properties": `${STDIO}\n${QUIET}\nlogging.config=classpath:logback-quiet.xml`,
      "logback.xml": logback(appender(), ROOT),
      "logback-quiet.xml": logback(appender(), ROOT),
    });
    expect(await placesOf(files)).toEqual([`${RESOURCES}/logback-quiet.xml:2`]);
  });

  test("XML that is not well-formed says so", async () => {
    const root = createProject(server({ "logback.xml": logback(appender("<encoder>"), ROOT) }));
    expect(await lint(root, PRESETS)).toMatchObject([{ messageId: "malformed", line: 2 }]);
  });
});

describe("spring-require-quiet-stdout", () => {
  const YAML = "spring:\n  ai:\n    mcp:\n      server:\n        stdio: true\n";
  const BANNER = "spring.main.banner-mode=off";
  const LOG_FILE = { "config/application.properties": "logging.file.name=notes.log" };
  const LOGGING = 'logging:\n  threshold:\n    console: "OFF"\n';

  test.each([
    ["application.properties", `${STDIO}\nname=notes`, `${STDIO}\n${QUIET}\nname=notes`],
    ["application.properties", `${STDIO}\n${QUIET.replace("=off", "=console")}`, `${STDIO}\n${QUIET}`],
    ["application.yml", YAML, `${YAML}  main:\n    banner-mode: "off"\n${LOGGING}`],
    [
      "application.yaml",
      `${YAML}  main: { lazy-initialization: true }\nversion: @project.version@\n`,
      `${YAML}  main: { lazy-initialization: true }\n  main.banner-mode: "off"\nversion: @project.version@\n${LOGGING}`,
    ],
    [
      "application.yml",
      "spring.config.activate.on-profile: stdio\nspring.ai.mcp.server.stdio: true\n---\nspring.main.banner-mode: off\n",
      `spring.config.activate.on-profile: stdio\nspring.ai.mcp.server.stdio: true\n${LOGGING}---\nspring.main.banner-mode: off\n`,
    ],
    ...[
      `base: &base\n  main:\n    lazy-initialization: true\n${YAML}  <<: *base\n`,
      `${YAML.replace("spring:", "spring: &shared")}copy: *shared\n`,
      `${YAML}text: |+\n  kept\n\n`,
    ].map((text) => [
      "application.yml",
      text,
      `spring.main.banner-mode: "off"\nlogging.threshold.console: "OFF"\n${text}`,
    ]),
  ])("with a log file, fixes %s: %j", async (name, before, after) =>
    expect(await fixed(inResources({ ...LOG_FILE, [name]: before }), `${RESOURCES}/${name}`)).toBe(after),
  );

  test("with no log file, the banner is fixed and the console log only suggested", async () => {
    const file = `${RESOURCES}/application.properties`;
    const root = createProject({ [file]: STDIO });
    const [left, ...others] = await lint(root, { ...PRESETS, fix: true });
    expect(read(root, file)).toBe(`${STDIO}\n${BANNER}`);
    expect(others).toEqual([]);
    expect(left.message).toMatch(/its console log .*ConsoleAppender.*System\.err/);
    expect(left.suggestions.map(({ fix }) => applyFix(read(root, file), fix))).toEqual([
      `${STDIO}\nlogging.threshold.console=OFF\n${BANNER}`,
    ]);
  });

  const include = (name) => `<include resource="org/springframework/boot/logging/logback/${name}.xml"/>`;
  const CONSOLE_ONLY = [include("console-appender"), ROOT.replace('"C"', '"CONSOLE"')];
  test.each([
    ["logging.file.path=logs", {}, true],
    ["logging.file.name=${LOG_FILE:notes.log}", {}, true],
    ["logging.file.name=notes.log", { "logback.xml": logback(include("base")) }, true],
    ["logging.file.name=${LOG_FILE:}", {}, false],
    ["logging.file.name=notes.log\nlogging.threshold.file=off", {}, false],
    ["logging.file.name=notes.log", { "logback.xml": logback(...CONSOLE_ONLY) }, false],
    ["", { "application-http.properties": "logging.file.name=notes.log" }, false],
    ["logging.threshold.console=INFO", {}, false],
  ])("with %j and %j, the console log has an autofix: %s", async (text, others, isFixed) => {
    const root = createProject(inResources({ "application.properties": `${STDIO}\n${BANNER}\n${text}`, ...others }));
    const messages = await lint(root, PRESETS);
    expect(messages.map(({ fix, suggestions = [] }) => [Boolean(fix), suggestions.length])).toEqual([
      [isFixed, isFixed ? 0 : 1],
    ]);
  });

  test.each([
    [
      "a value that an alias shares",
      "application.yml",
      `${YAML}${LOGGING}spring.main.banner-mode: &mode console\nother: *mode\n`,
    ],
    ["a line that goes on", "application.properties", `${BANNER}\n${STDIO}\\`],
  ])("nothing is offered for %s", async (_, name, text) =>
    expect(await suggested(inResources({ [name]: text }), `${RESOURCES}/${name}`)).toEqual([]),
  );

  describe.each(["properties", "yml"])("booleans in application.%s", (extension) => {
    const placesWith = (...lines) =>
      placesOf(inResources({ [`application.${extension}`]: lines.map((line) => `${line}\n`).join("") }));

    test.each(["TRUE", "yes", "On", "1"])("%s is true", async (value) =>
      expect(await placesWith(`spring.ai.mcp.server.stdio: ${value}`)).toHaveLength(1),
    );

    test.each(["False", "NO", "off", "0"])("%s is false", async (value) => {
      const on = "spring.ai.mcp.server.stdio: true";
      expect(await placesWith(on, `spring.ai.mcp.server.enabled: ${value}`)).toEqual([]);
      expect(await placesWith(on, "spring.main.banner-mode: off", `logging.console.enabled: ${value}`)).toEqual([]);
    });
  });

  test.each([
    "flag: &flag true\nspring.ai.mcp.server.stdio: *flag",
    "base: &base { stdio: true }\nspring.ai.mcp.server: { <<: *base }",
    `${YAML}loop: &loop { a: *loop, b: *loop }`,
  ])("follows aliases in %j", async (text) =>
    expect(await placesOf(inResources({ "application.yml": text }))).toHaveLength(1),
  );

  test.each([
    { "application.properties": "spring.ai.mcp.server.stdio=false" },
    { "application.properties": `${STDIO}\nspring.ai.mcp.server.enabled=false` },
    { "application.properties": `${STDIO}\nspring.main.bannerMode: OFF\nlogging.pattern.console=` },
    { "application.properties": `${STDIO}\nspring.main.banner_mode=\${BANNER}\nlogging.level.root=OFF` },
    { "application.yml": `${YAML}  main:\n    banner-mode: log\nlogging:\n  pattern:\n    console:\n` },
    { "application.yml": `${YAML}  main.banner-mode: no\nlogging.threshold.console: no\n` },
    { "application.yml": `base: &base\n  main.banner-mode: off\n${YAML}  <<: *base\n${LOGGING}` },
    { "application.properties": QUIET, "application-stdio.yml": YAML },
    { "application.properties": `${STDIO}\nspring.profiles.active=quiet`, "application-quiet.properties": QUIET },
    { "application.properties": `${STDIO}\nspring.profiles.include=quiet`, "application-quiet.properties": QUIET },
    { "application.properties": `${STDIO}\nspring.main.banner-mode=off`, "logback-spring.xml": logback() },
    { "application.properties": `# eslint-disable-next-line mcp-stdio/spring-require-quiet-stdout\n${STDIO}` },
  ])("is silent on %j", async (files) => expect(await placesOf(inResources(files))).toEqual([]));

  test.each([
    { "application-stdio.properties": STDIO, "application-http.properties": QUIET },
    {
      "application-stdio.properties": `${STDIO}\nspring.main.banner-mode=off`,
      "logback.xml": logback('<include resource="org/springframework/boot/logging/logback/base.xml"/>'),
    },
  ])("reports the switch in %j", async (files) =>
    expect(await placesOf(inResources(files))).toEqual([`${RESOURCES}/application-stdio.properties:1`]),
  );

  test.each([
    [STDIO, { "application-http.properties": "spring.ai.mcp.server.stdio=false" }],
    ["spring.ai.mcp.server.stdio=${STDIO:true}", {}],
  ])("settings that HTTP reads too get a suggestion: %s", async (text, others) => {
    const files = inResources({ "application.properties": text, ...others });
    expect(await suggested(files, `${RESOURCES}/application.properties`)).toEqual([`${text}\n${QUIET}`]);
  });

  test("YAML whose lines end in a lone CR is read", async () =>
    expect(await placesOf(inResources({ "application.yml": YAML.replaceAll("\n", "\r") }))).toHaveLength(1));

  test("YAML with an error is reported, and left as it is", async () => {
    const files = inResources({ "application.yml": `${YAML}name: "open` });
    expect(await suggested(files, `${RESOURCES}/application.yml`)).toEqual([]);
  });

  test("the banner may be turned off in code", async () => {
    const code = { "acme.App": "class App { void main() { app.setBannerMode(Banner.Mode.OFF); } }" };
    const settings = { "application.properties": `${STDIO}\nlogging.console.enabled=false` };
    expect(await placesOf({ ...classes(code), ...inResources(settings) })).toEqual([]);
  });

  const STARTER = "spring-ai-starter-mcp-server";
  const APP = classes(SPRING_APP);
  test.each([
    [{ ...APP, "pom.xml": pom([STARTER]) }, ["pom.xml:2"]],
    [
      { ...APP, "build.gradle": `dependencies {\n  implementation 'org.springframework.ai:${STARTER}'\n}` },
      ["build.gradle:2"],
    ],
    [{ ...APP, "build.gradle.kts": "implementation(libs.spring.ai.starter.mcp.server)" }, ["build.gradle.kts:1"]],
    [
      {
        "pom.xml": pom([STARTER], "<packaging>pom</packaging>"),
        "app/pom.xml": pom([]),
        ...classes(SPRING_APP, "app/"),
      },
      ["pom.xml:2"],
    ],
    [{ ...APP, "pom.xml": pom([STARTER, `${STARTER}-webmvc`]) }, []],
    [{ ...APP, "pom.xml": pom([STARTER, "mcp-spring-webflux"]) }, []],
    [{ ...APP, "pom.xml": `<!-- ${pom([STARTER])} -->` }, []],
    [{ ...APP, "pom.xml": pom([STARTER]), ...inResources({ "application-stdio.properties": QUIET }) }, []],
    [{ "pom.xml": pom([STARTER]) }, []],
  ])("with no property, the starter of an application is reported: %#", async (files, places) =>
    expect(await placesOf(files)).toEqual(places),
  );
});

describe("a logger with no file", () => {
  const SDK = `import io.modelcontextprotocol.server.*; ${SDK_SERVER["acme.Server"]}`;
  const server = classes({ "acme.Server": SDK });
  const dependency = (inner) =>
    `<project><dependencies>\n<dependency><artifactId>spring-boot-starter</artifactId>${inner}</dependency></dependencies></project>`;

  test.each([
    [{ "pom.xml": `\uFEFF<!-- é😀 -->\r\n${dependency("")}` }, ["pom.xml:3"]],
    [
      { "build.gradle.kts": 'dependencies {\n  runtimeOnly("ch.qos.logback:logback-classic:1.5.6")\n}' },
      ["build.gradle.kts:2"],
    ],
    [{ "pom.xml": dependency(""), "src/test/resources/logback-test.xml": "" }, ["pom.xml:2"]],
    [{ "pom.xml": dependency("<scope>test</scope>") }, []],
    [
      {
        "pom.xml": dependency(
          "<exclusions><exclusion><artifactId>logback-classic</artifactId></exclusion></exclusions>",
        ),
      },
      [],
    ],
    [{ "pom.xml": pom(["logback-classic", "slf4j-simple"]) }, []],
    [{ "pom.xml": dependency(""), "shared/pom.xml": pom([]), [`shared/${RESOURCES}/logback.xml`]: "" }, []],
    [{ "pom.xml": dependency(""), ...classes({ "acme.Logs": "import ch.qos.logback.classic.*; class Logs {}" }) }, []],
  ])("%j", async (files, places) => expect(await placesOf({ ...server, ...files })).toEqual(places));

  test("is the application's concern, not a library's", async () => {
    const library = classes({ "acme.Server": SDK.replace("main(", "start(") });
    expect(await placesOf({ ...library, "pom.xml": dependency("") })).toEqual([]);
  });
});

test.each([
  ["2.24.3", "", 1],
  ["2.25.0", "", 0],
  ["2.25.0", ' dest="out"', 1],
])("log4j2 %s%s gets %i reports of its status", async (version, attribute, count) => {
  const managed = `<dependencyManagement><dependency><artifactId>log4j-bom</artifactId><version>${version}</version></dependency></dependencyManagement>`;
  const files = inResources({ "log4j2.xml": `<Configuration status="trace"${attribute}/>` });
  expect(await placesOf({ ...classes(SDK_SERVER), ...files, "pom.xml": pom([], managed) })).toHaveLength(count);
});

test.each([
  [{ "application.properties": "a=1\n# spring.main.banner-mode=off" }, [`${RESOURCES}/application.properties:2`]],
  [
    { "application.properties": "wire=sse", "application-pipe.yml": "wire: stdio" },
    [`${RESOURCES}/application-pipe.yml:1`],
  ],
  [{ "application-cli.properties": QUIET }, []],
  [{ "README.md": "java -Dspring.main.banner-mode=off -Dlogging.pattern.console= -jar notes.jar" }, []],
])("an application with a transport of its own, and %j", async (files, places) => {
  const wire = { "acme.Wire": `@Configuration @Profile("cli") class Wire { @Bean Object wire() { return ${SERVE} } }` };
  const project = { ...classes({ ...SPRING_APP, ...wire }), "pom.xml": pom(["spring-boot-starter"]) };
  expect(await placesOf({ ...project, ...inResources(files) })).toEqual(places);
});
