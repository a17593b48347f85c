/** Finds the settings by which logback or log4j2 describes its own start, which ignores every appender's target. */
import type { XmlElement } from "@rgrove/parse-xml";
import { LOUD_STATUS, STATUS_LISTENER, STATUS_ON_STDERR } from "../../catalog/jvm/loggers.js";
import { risky, safe } from "../../findings/finding.js";
import type { JvmModule } from "../../languages/jvm/config/module.js";
import { type LoggerFinding, optionOf, startTagOf, withAttribute } from "./logger-xml.js";

export function findStatusOutput(text: string, elements: readonly XmlElement[], module: JvmModule): LoggerFinding[] {
  return elements.flatMap((element): LoggerFinding | [] => {
    const range = [element.start, element.start + startTagOf(text, element).length] as const;
    const finding = (name: string, remedy: LoggerFinding["remedies"][number]): LoggerFinding => ({
      range: [...range],
      fact: `${name} writes its status messages to stdout`,
      action: remedy.description,
      remedies: [remedy],
      followsSystemOut: name === "logback",
    });
    const { name, attributes } = element;
    const listener = /^statusListener$/i.test(name) ? (attributes.class ?? "") : "";
    if (listener.endsWith(`.${STATUS_LISTENER.stdout}`)) {
      const edit = withAttribute(
        text,
        element,
        "class",
        listener.replace(STATUS_LISTENER.stdout, STATUS_LISTENER.stderr),
      );
      return finding("logback", safe(`Use ${STATUS_LISTENER.stderr}.`, edit));
    }
    if (element !== elements[0]) return [];
    if (/^true$/i.test(attributes.debug ?? ""))
      return finding("logback", risky('Set debug="false".', withAttribute(text, element, "debug", "false")));

    const destination = optionOf(element, "dest");
    const isOnStdout = destination === undefined ? !hasStatusOnStderr(module) : /^out$/i.test(destination);
    return LOUD_STATUS.test(optionOf(element, "status") ?? "") && isOnStdout
      ? finding("log4j2", safe('Set dest="err".', withAttribute(text, element, "dest", "err")))
      : [];
  });
}

function hasStatusOnStderr(module: JvmModule): boolean {
  const answers = STATUS_ON_STDERR.map(({ artifact, since }) => module.isOlder(artifact, since));
  return answers.find((isOlder) => isOlder !== undefined) === false;
}
