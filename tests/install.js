// Installs the locked packages under tests/, or those named, unless they are up to date.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const names = process.argv.length > 2 ? process.argv.slice(2) : fs.readdirSync(import.meta.dirname);

for (const cwd of names.map((name) => path.join(import.meta.dirname, name))) {
  const [lock, installed] = ["package-lock.json", "node_modules/.installed-lock.json"].map((file) =>
    path.join(cwd, file),
  );
  if (!fs.existsSync(lock) || (fs.existsSync(installed) && fs.readFileSync(installed).equals(fs.readFileSync(lock))))
    continue;
  execSync("npm ci", { cwd, stdio: "inherit" });
  fs.copyFileSync(lock, installed);
}
