// Builds the package when it is installed from git. pre-commit installs it globally, and so without its build tools.
import { execSync } from "node:child_process";
import fs from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (!fs.existsSync("node_modules/typescript")) run("npm ci --global=false --ignore-scripts --include=dev");
run("npm run build");
