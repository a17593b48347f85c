import { testRule } from "../support/rule-tester.ts";

const withFs = (code) => code && `import fs from "node:fs"; ${code}`;

testRule("no-system-stdout", {
  valid: [
    withFs('fs.writeSync(2, "a"); fs.writeFileSync("out.txt", "a"); fs.writeSync(descriptor, "a");'),
    withFs('new StdioServerTransport(process.stdin, fs.createWriteStream("", { fd: 1 }));'),
    withFs('const out = fs.createWriteStream("", { fd: 1 }); new StdioServerTransport(process.stdin, out);'),
    'const fs = memoryDisk(); fs.writeSync(1, "a");',
    'import System from "./system.js"; System.out.println("a");',
    'System.err.println("a"); Bun.write(Bun.stderr, "a"); Deno.stderr.writeSync(bytes); Deno.stdout.isTerminal();',
  ],
  invalid: [
    ...[
      ['fs.writeSync(1, "a");', 'fs.writeSync(2, "a");'],
      ['fs.writeFileSync(process.stdout.fd, "a");', 'fs.writeFileSync(process.stderr.fd, "a");'],
      ['fs.appendFileSync("/dev/stdout", "a");', 'fs.appendFileSync(2, "a");'],
      ['const OUT = 1; fs.writeSync(OUT, "a");', 'const OUT = 1; fs.writeSync(2, "a");'],
      ['fs.writeFileSync(path ?? "/dev/stdout", "a");', null],
      ['await fs.promises.writeFile("/dev/stdout", "a");', null],
      ['fs.createWriteStream("", { fd: 1 }).write("a");', 'fs.createWriteStream("", { fd: 2 }).write("a");'],
      ['fs.createWriteStream("/dev/stdout").write("a");', null, 'fs.createWriteStream("", { fd: 2 }).write("a");'],
    ].map((texts) => texts.map(withFs)),
    ['Bun.write(Bun.stdout, "a");', 'Bun.write(Bun.stderr, "a");'],
    ['Bun.stdout.write("a");', 'Bun.stderr.write("a");'],
    ['Deno.stdout.writeSync(encoder.encode("a"));', 'Deno.stderr.writeSync(encoder.encode("a"));'],
    ['System.out.println("ready");', 'console.error("ready");'],
    ['declare const System: any; System.out.println("ready");', 'declare const System: any; console.error("ready");'],
    ['System.out.print("ready");', null, 'console.error("ready");'],
    ['java.lang.System.out.println("a");', 'java.lang.System.err.println("a");'],
    [
      'const System = Java.type("java.lang.System"); System.out.printf("a");',
      'const System = Java.type("java.lang.System"); System.err.printf("a");',
    ],
  ],
});
