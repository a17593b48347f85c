import { printReport } from "../src/notes.js";

console.log("Notes report");
printReport();
