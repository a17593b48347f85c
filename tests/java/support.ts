export const RESOURCES = "src/main/resources";
export const SERVE = "new StdioServerTransportProvider(mapper);";

/** The sources of one module, by class: `{ "acme.App": code }`. Each starts on the line of its `package`. */
export function classes(sources, module = "") {
  return Object.fromEntries(
    Object.entries(sources).map(([name, code]) => [
      `${module}src/main/java/${name.replaceAll(".", "/")}.java`,
      `package ${name.slice(0, name.lastIndexOf("."))}; ${code}`,
    ]),
  );
}

export const SDK_SERVER = { "acme.Server": `class Server { public static void main(String[] args) { ${SERVE} } }` };
export const SPRING_APP = {
  "acme.App":
    "@SpringBootApplication class App { public static void main(String[] a) { SpringApplication.run(App.class, a); } }",
};

export function pom(artifacts, extra = "") {
  const dependencies = artifacts.map((name) => `<dependency><artifactId>${name}</artifactId></dependency>`);
  return `<project>${extra}<dependencies>\n${dependencies.join("\n")}\n</dependencies></project>`;
}
