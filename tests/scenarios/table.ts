/** What holds in every language. form.ts says how a scenario is written. */

const log = `function log(isLoud: boolean) {
  if (isLoud) say(); // fix
}
function trace(isLoud: boolean) {
  if (isLoud) say();
}`;

const sinks = `class Sink {
  put() {}
}
class Screen extends Sink {
  put() {
    say(); // fix
  }
}
class Paper extends Sink {
  put() {
    say();
  }
}`;

const actions = `function start() {
  say(); // fix
  serve();
}
function show() {
  say();
}`;

export const SCENARIOS = {
  "a flag is followed through calls and files": {
    app: "function main(args) { work(true, false); serve(); }",
    work: "function work(first: boolean, second: boolean) { log(first); trace(second); trace(!first); }",
    log,
  },
  "a flag is followed through a return": {
    app: "function main(args) { log(yes()); trace(no()); serve(); }",
    answers: "function yes(): boolean { return true; }\nfunction no(): boolean { return !yes(); }",
    log,
  },
  "a flag is followed through a variable of another file": {
    app: "function main(args) { log(ON); trace(OFF); serve(); }",
    flags: "const ON: boolean = true;\nconst OFF: boolean = false;",
    log,
  },
  "options are followed through the fields of each object": {
    app: `function main(args) {
  const loud = new Options(true);
  const quiet = new Options(false);
  log(loud.isLoud);
  trace(quiet.isLoud);
  serve();
}`,
    options: `class Options {
  isLoud: boolean;
  constructor(isLoud: boolean) { this.isLoud = isLoud; }
}`,
    log,
  },
  "a field that is set on the way replaces its default": {
    app: "function main(args) { settings.isLoud = false; tool((request) => { trace(settings.isLoud); }); log(true); serve(); }",
    settings: "class Settings { isLoud: boolean = true; }\nconst settings: Settings = new Settings();",
    log,
  },
  "flags are followed through a list and a table": {
    app: `function main(args) {
  const levels = new Map([["on", true], ["off", false]]);
  log(levels.get("on"));
  trace(levels.get("off"));
  for (const each of [false, false]) trace(each);
  serve();
}`,
    log,
  },
  "functions are followed through a list and a wrapper": {
    app: `function main(args) { for (const step of [first, second]) safely(step); serve(); }
function safely(work: Action) { work(); }`,
    steps: `function first() {
  say(); // fix
}
function second() {
  say(); // fix
}
function third() {
  say();
}`,
  },

  "a stream is reported where it is handed to a function that writes": {
    app: `function main(args) {
  report(stdout); // report
  report(stderr);
  ignore(stdout);
  serve();
}`,
    report: "function report(to: Stream) { say(to); }\nfunction ignore(to: Stream) {}",
  },
  "a stream is followed through a field": {
    app: `function main(args) {
  const used = new Logger(stdout); // report
  const unused = new Logger(stdout);
  tool((request) => { used.note(); });
  serve();
}`,
    logger: `class Logger {
  to: Stream;
  constructor(to: Stream) { this.to = to; }
  note() { say(this.to); }
}`,
  },
  "a stream is followed through a return": {
    app: "function main(args) { say(pick()); serve(); }",
    streams: `function pick(): Stream {
  return stdout; // report
}`,
  },

  "a method resolves by its receiver": {
    app: "function main(args) { const kept = new Paper(); use(new Screen()); serve(); }\nfunction use(sink: Sink) { sink.put(); }",
    sinks,
  },
  "a method resolves by a receiver in a field, and is inherited": {
    app: `function main(args) { const owner = new Heir(); owner.sink = new Screen(); owner.flush(); serve(); }`,
    owners: "class Owner {\n  sink: Sink;\n  flush() { this.sink.put(); }\n}\nclass Heir extends Owner {}",
    sinks,
  },

  "the subcommands of a library exclude each other": {
    app: "function main(args) { commands({ mcp: start, list: show }); }",
    actions,
  },
  "subcommands in branches exclude each other": {
    app: 'function main(args) { if (args[0] === "list") show(); else start(); }',
    actions,
  },
  "subcommands in a table exclude each other": {
    app: 'function main(args) { const all = new Map([["mcp", start], ["list", show]]); all.get(args[0])(); }',
    actions,
  },
  "subcommands that share a wrapper exclude each other": {
    app: `function main(args) { if (args[0] === "list") safely(show); else safely(start); }
function safely(work: Action) { work(); }`,
    actions,
  },
  "what held on the way to serving holds in a handler": {
    app: `function main(args) {
  if (env("WIRE") === "pipe") { tool((request) => { work(); }); serve(); }
}
function work() {
  if (env("WIRE") === "pipe") say(); // fix
  if (env("WIRE") === "socket") say();
}`,
  },

  "a write that another subcommand runs too gets no fix": {
    app: `function main(args) { commands({ mcp: start, list: show }); }
function start() { tool((request) => { shared(); own(); }); serve(); }
function show() { shared(); }`,
    output: `function shared() {
  say(); // report
}
function own() {
  say(); // fix
}`,
  },
  "a write that another branch runs too gets no fix": {
    app: `function main(args) {
  if (args[0] === "list") { shared(); return; }
  tool((request) => { shared(); });
  serve();
}`,
    output: `function shared() {
  say(); // report
}`,
  },
  "what another command prints before a launcher that may serve gets no fix": {
    app: `function main(args) { commands({ mcp: mcp, work: work }); }
function mcp() {
  say(); // fix
  launch("server");
}
function work() {
  say(); // report
  launch(env("JOB"));
}
function launch(job: string) { if (job === "server") serve(); else answer(); }
function answer() { say(); }`,
  },
  "a banner that every mode prints keeps its fix": {
    app: `function main(args) {
  say(); // fix
  commands({ mcp: start, list: show });
}`,
    actions,
  },

  "a captured write is silent, and one that is also run uncaptured gets no fix": {
    app: `function main(args) {
  tool((request) => {
    capture(() => { kept(); both(); });
    both();
    say(); // fix
  });
  serve();
}`,
    output: `function kept() {
  say();
}
function both() {
  say(); // report
}`,
  },

  "not-serving cuts a function, and all that only it reaches": {
    app: 'function main(args) { if (env("MENU") === "yes") menu(); shared(); serve(); }',
    menu: `// mcp-stdio: not-serving -- only from a terminal
function menu() {
  say();
  frame();
  shared();
}
function frame() {
  say();
}
function shared() {
  say(); // report
}`,
  },
  "not-serving cuts a branch or a statement": {
    app: `function main(args) {
  // mcp-stdio: not-serving
  if (env("MENU") === "yes") {
    say();
  } else {
    say(); // fix
  }
  // mcp-stdio: not-serving
  say();
  say(); // fix
  serve();
}`,
  },
  "serving makes a function a handler": {
    app: "function main(args) { serve(); }",
    plugin: `// mcp-stdio: serving -- loaded by its name
function handle() {
  say(); // fix
}
function unused() {
  say();
}`,
  },

  "a name says what the environment means": {
    app: `function main(args) {
  const transport = env("MCP_TRANSPORT");
  if (transport === "http") say();
  serve();
}`,
  },
  "a name never hides a leak on a value that a request brought": {
    app: `function main(args) {
  tool((request) => {
    if (request.transport === "http") say(); // fix
    if (request.isHttp) say(); // fix
    route(request.isHttp);
  });
  serve();
}
function route(isHttp: boolean) {
  if (isHttp) say(); // fix
}`,
  },
};
