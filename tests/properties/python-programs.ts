/** Python programs made of a preamble, imports, and writes in surroundings that an edit could upset. */
import fc from "fast-check";

const PREAMBLES = [
  "",
  "#!/usr/bin/env python\n# coding: utf-8\n",
  '"""Notes."""\n',
  '("Notes.")  # why\n',
  '"""Notes."""\n\nfrom __future__ import annotations\n',
  '"Notes."; ',
];

const IMPORTS = [
  "import contextlib, io, json, os, pprint, subprocess",
  "import contextlib\nimport io\nimport json\nimport os\nimport pprint\nimport subprocess  # why\nimport time",
  "import contextlib, io, json, os, pprint, subprocess, sys",
  "import contextlib, io, json, os, pprint, subprocess, sys\ndel sys",
].map((imports) => `${imports}\nimport sys as system\nfrom sys import stdout as out`);

/** `WORD` becomes a word of the write's own. */
const WRITES = [
  'print("WORD")',
  'print(*["WORD"], sep="", flush=True)',
  'print(\n    "WORD",  # why\n)',
  'print(("WORD"  # why\n))',
  'print("WORD", file=None)',
  'print(effect("WORD"), file=system.stdout)',
  'effect(out.write("WORD\\n"))',
  'system.__stdout__.write("WORD\\n")',
  'pprint.pprint("WORD", None, 2)',
  'json.dump("WORD", out)',
  'os.write(1, b"WORD\\n")',
  'effect(subprocess.run(["echo", "WORD"]).returncode)',
  'subprocess.call(["echo", "WORD"], -1, None, None, None)',
  'subprocess.call(*[["echo", "WORD"], -1, None, None, None])',
  'print("WORD", **{"file": None})',
];

/** `BODY` becomes the indented write. */
const SURROUNDINGS = [
  "if True:\nBODY",
  "def run():\nBODY\nrun()",
  "def run(sys=1):\nBODY\nrun()",
  "def run():\nBODY\n    import sys\nrun()",
  "class Holder:\nBODY",
  "for _ in range(2):\nBODY",
  "try:\n    raise ValueError\nexcept ValueError as sys:\nBODY",
  "match 1:\n  case sys:\nBODY",
  "with contextlib.redirect_stderr(io.StringIO()) as errors:\nBODY\neffect(errors.getvalue())",
];

/** What a program does besides printing ends up in `state.json`. */
const EFFECTS = "effects = []\ndef effect(value):\n    effects.append(value)\n    return value";
const SAVE = 'with open("state.json", "w") as state:\n    json.dump([__doc__, effects], state)';

const STEP = fc.tuple(fc.constantFrom(...SURROUNDINGS), fc.constantFrom(...WRITES));

export const PROGRAMS = fc
  .record({
    preamble: fc.constantFrom(...PREAMBLES),
    imports: fc.constantFrom(...IMPORTS),
    steps: fc.array(STEP, { minLength: 1, maxLength: 5 }),
    newline: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ preamble, imports, steps, newline }) => {
    const body = steps.map(([around, write], index) =>
      around.replace("BODY", write.replace("WORD", `word${index}`).replace(/^/gm, "    ")),
    );
    return [preamble + imports, EFFECTS, ...body, SAVE, ""].join("\n").replaceAll("\n", newline);
  });
