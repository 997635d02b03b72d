import * as path from "node:path";
import { describe, expect, test } from "vitest";
import { checkOptions, findJava, parseRelease } from "../../src/host/java";

const home = (name: string) => path.resolve("/", name);
const bin = (name: string) => path.join(home(name), "bin");
const searchPath = (...folders: string[]) => folders.join(path.delimiter);

/** Takes a folder named jdkN to hold Java N. */
function probe(program: string) {
  const digits = /jdk(\d+)/.exec(program)?.[1];
  return Promise.resolve(digits === undefined ? undefined : Number(digits));
}

test.each([
  ['openjdk version "17.0.15" 2025-04-15', 17],
  ['java version "1.8.0_402"', 8],
  ['Picked up JAVA_TOOL_OPTIONS: -Xss1m\nopenjdk version "25-ea"', 25],
  ["Unable to locate a Java Runtime.", undefined],
])("reads the release from %j", (output, release) => {
  expect(parseRelease(output)).toBe(release);
});

test("passes on Java's complaint about an option", async () => {
  const java = await findJava("", process.env);
  const place = { cwd: process.cwd(), env: process.env };
  await expect(checkOptions(java, ["-Xmx64m"], place)).resolves.toBeUndefined();
  await expect(checkOptions(java, ["-XX:+NoSuchOption"], place)).rejects.toThrow("NoSuchOption");
}, 60_000);

describe("finding Java", () => {
  test.each([
    ["the setting first", home("jdk21"), { JAVA_HOME: home("jdk17") }, "jdk21"],
    ["then JAVA_HOME", "", { JAVA_HOME: home("jdk17"), PATH: bin("jdk21") }, "jdk17"],
    [
      "then the first on the path that is new enough",
      "",
      { JAVA_HOME: home("jdk8"), PATH: searchPath(bin("none"), bin("jdk11"), bin("jdk21")) },
      "jdk21",
    ],
  ])("takes %s", async (_, setting, env, found) => {
    expect(path.dirname(await findJava(setting, env, probe))).toBe(bin(found));
  });

  test.each([
    ["there is none", "", {}, "none was found"],
    ["it is too old", "", { PATH: bin("jdk11") }, "is Java 11"],
    ["the setting is wrong", home("none"), { PATH: bin("jdk21") }, "is not the full path"],
    ["the setting is relative", "jdk21", {}, "is not the full path"],
    ["the folders are relative", "", { JAVA_HOME: "jdk21", PATH: "jdk17" }, "none was found"],
  ])("says so when %s", async (_, setting, env, message) => {
    await expect(findJava(setting, env, probe)).rejects.toThrow(message);
  });
});
