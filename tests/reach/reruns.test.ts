/** A function runs again for each new value, and spares the instructions whose inputs are the same. None may be missed. */
import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const server = (code) => expectMarkedReports({ "server.js": `${IMPORT_TRANSPORT}\n${code}\n${SERVE}` });

/** Only a call of each step shows the next, so whoever calls `step` runs five times. */
const steps = (last) => `let step = () => { step = () => { step = () => { step = () => { step = () => {
    ${last}
  }; }; }; }; };`;

test.each([
  ["an outer variable", "step();"],
  ["a variable of its own", "const next = step; next();"],
  ["a result", "current()();"],
  ["a variable that was tested", 'if (typeof step === "function") step();'],
  ["a field", "const holder = {}; holder.run = step; holder.run();"],
  ["an argument", "call(step);"],
])("a function that comes late is called through %s", (_, body) =>
  server(`${steps('console.log("last"); // fix')}
    const current = () => step;
    const call = (work) => work();
    const unused = () => console.log("never");
    server.tool("advance", () => { ${body} });`),
);

test("a flag that is set late opens a branch", () =>
  server(`const options = { isVerbose: false, isOld: false };
    ${steps("options.isVerbose = true;")}
    server.tool("advance", () => {
      step();
      if (options.isVerbose) console.log("advanced"); // fix
      if (options.isOld) console.log("never");
    });`));

test.each([
  ["may be skipped", "options.keeps = true;", "// fix"],
  ["is never skipped", "", ""],
])("an assignment that in the end %s", (_, last, mark) =>
  server(`const options = { keeps: false, isLoud: true };
    ${steps(last)}
    function silence() {
      for (const _ of process.argv) step();
      if (options.keeps) return;
      options.isLoud = false;
    }
    silence();
    server.tool("save", () => options.isLoud && console.log("saved")); ${mark}`),
);

test("an object that comes to pass a test late gets past it", () =>
  server(`let isUnlocked = false;
    ${steps("isUnlocked = true;")}
    class Picture { canResize() { return true; } resize() {} }
    class Frame { canResize() { return isUnlocked; } resize() { console.log("frame"); } } // fix
    class Wall { canResize() { return false; } resize() { console.log("never"); } }
    const item = [new Picture(), new Frame(), new Wall()][process.argv.length];
    server.tool("resize", () => {
      step();
      if (item.canResize()) item.resize();
    });`));
