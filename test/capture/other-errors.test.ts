// Failures that are told in another language, in PowerShell's way, or in spite of an exit code of 0.
import { describe, expect, test } from "vitest";
import { quoteOf, signatureOf } from "../../src/mining/recoveries/signature.ts";
import { fixesForOutput } from "../../src/procedure/match-error.ts";
import { stepsOf } from "../support/captured.ts";
import { transcript } from "../support/transcript.ts";

const asked = () => transcript().prompt("check the build");
const ran = (command, output) => stepsOf(asked().run(command, output))[0];
const failed = (command, output) => stepsOf(asked().fail(command, output))[0];
const inPowerShell = (command, content) =>
  stepsOf(asked().tool("PowerShell", { command }, { content, isError: content.startsWith("Exit code") }));

describe("behind a pipe", () => {
  test.each([
    "fatal\u00a0: ceci n'est pas un dépôt git",
    "Schwerwiegend: Kein Git-Repository",
    "致命错误：不是 git 仓库",
    "a.c:3:1: エラー: 宣言されていません",
    "[ОШИБКА] не найден шаблон",
    "ფაილი ვერ მოიძებნა (os error 2)",
    "bash: Zeile 1: protoc: Kommando nicht gefunden.",
    "./gen.sh: riga 3: ./x: Permesso negato",
    "mkdir: no se puede crear el directorio «a»: Permiso denegado",
    "'protoc' は、内部コマンドまたは外部コマンド、",
    '"protoc" no se reconoce como un comando interno o externo,',
    "buf: The term 'buf' is not recognized as a name of a cmdlet, function, script file, or executable program.",
  ])("%s is a failure", (line) => {
    expect(ran("./gen.sh 2>&1 | tail", line)).toMatchObject({ outcome: "failed", errors: [expect.any(String)] });
  });

  test.each([
    "警告：配置已过时 ENOENT",
    "Fehler: 0",
    "Fehler: keine",
    "错误：0 个",
    "完成：已生成三个文件",
    "修复了错误处理",
    "mkdir: Verzeichnis 'a' angelegt",
    "./gen.sh: Zeile 1: Warnung: setlocale: LC_ALL: unbekannt",
  ])("%s is none", (line) => expect(ran("./gen.sh 2>&1 | tail", line).outcome).toBe("ok"));

  test("a filter that no table lists hides the exit code too", () => {
    const outcomeOf = (output) => ran("pytest | neverheardof", output).outcome;
    expect(["=== 1 failed in 2s ===", "=== 3 passed in 2s ==="].map(outcomeOf)).toEqual(["failed", "ok"]);
  });

  test("a closing label of git's that cannot be read proves no pass", () => {
    expect(ran("git push 2>&1 | tail", "შეცდომა: ეს არ არის საცავი").outcome).toBe("unknown");
  });
});

test.each([
  ["შეცდომა: ბაზა არ მუშაობს", "დაწყება\n%\nიხილეთ ჟურნალი"],
  ["无法连接到数据库", "开始构建\n%\n警告：配置已过时"],
  ["无法连接到数据库", "%\nmake: *** [all] Error 1"],
  ["'protoc' n'est pas reconnu en tant que commande interne", "%\nou externe, un programme exécutable."],
])("with an exit code, %s is found by its place and shape", (line, output) => {
  expect(failed("make", output.replace("%", line)).errors[0]).toBe(line);
});

test.each([
  [["无法连接到数据库", "无法连接到数据库"], "无法连接到数据库"],
  [["错误：端口3000已被占用。请重试", "错误：端口8080已被占用。请重试"], "错误：端口…已被占用"],
  [["ファイル「請求書」が見つかりません", "ファイル「見積書」が見つかりません"], "ファイル…が見つかりません"],
  [["找不到文件/srv/a/b.txt，已退出", "找不到文件/srv/c/d.txt，已退出"], "找不到文件…，已退出"],
])("errors without spaces share a signature, and their quote finds them again: %j", (lines, quote) => {
  expect(signatureOf(lines[0])).toBeDefined();
  expect(signatureOf(lines[0])).toBe(signatureOf(lines[1]));
  expect(quoteOf(lines)).toBe(quote);
  expect(fixesForOutput([{ error: quote }], lines[1])).toHaveLength(1);
});

describe("PowerShell", () => {
  const record = (message, id) =>
    `${message}\r\nIn Zeile:1 Zeichen:1\r\n+ x\r\n+ ~\r\n    + CategoryInfo          : NotSpecified: (:) [], RemoteException\r\n    + FullyQualifiedErrorId : ${id}\r\n`;

  test.each([
    [
      record("protoc : Die Benennung wurde nicht\r\nerkannt.", "CommandNotFoundException"),
      "protoc : Die Benennung wurde nicht",
    ],
    [
      "Exception: C:\\gen.ps1:3\nLine |\n   3 |  throw $why\n     |  ~~~~~~~~~~\n     | Kein Schema da",
      "Kein Schema da",
    ],
    ["Copy-Item: Der Pfad ist ungültig.", "Copy-Item: Der Pfad ist ungültig."],
  ])("an error is its message, though the script goes on to exit with 0: %#", (output, error) => {
    expect(inPowerShell(".\\gen.ps1", output)).toMatchObject([{ outcome: "failed", errors: [error] }]);
  });

  test.each([
    ["git push 2>&1; git gc", record("git : To example.com:a/b", "NativeCommandError"), "ok"],
    ["Copy-Item a b", record("Copy-Item : Der Pfad fehlt.", "PathNotFound"), "failed"],
    ["dotnet build | Select-Object -First 5", "a.cs(3,1): error CS1002: ; erwartet", "failed"],
    ["dotnet build | Select-Object -Last 5", "Exit code 1\nboom", "failed"],
    ["cmd /c gen.cmd | Select-Object -First 5", "'protoc' 不是内部或外部命令", "failed"],
    ["dotnet build | Select-Object -Last 5", "Build succeeded.", "ok"],
    ["dotnet run", "Exit code -532462766\nboom", "failed"],
    ["dotnet run", "Exit code -1073741510\n", "unknown"],
    ["robocopy a b", "Exit code 1\n1 file copied", "ok"],
    ["dotnet run", "Exit code 1\nParserError: \nLine |\n   1 |  x\n     |  ~\n     | Missing ')'", "unknown"],
  ])("%s: %#", (command, output, outcome) => {
    expect(inPowerShell(command, output)[0].outcome).toBe(outcome);
  });
});

test.each([
  ["./check.sh", "FAIL a.test.js\nTests: 1 failed, 9 passed\nDone.", "failed"],
  ["bash tools/pack.sh", "packing\nERROR: the key is missing", "failed"],
  ["./pack.sh", "❌ Packing failed", "failed"],
  ["make test", "=== 2 failed, 9 passed in 1s ===", "failed"],
  ["./check.sh", "Tests: 1 failed, 9 passed\nThe second try succeeded.", "ok"],
  ["./check.sh", "ERROR: provoked by a test\n9 passed", "ok"],
  ["./check.sh", "No tests failed.", "ok"],
  ["./show-logs.sh", "ERROR: the key is missing", "ok"],
])("%s exits with 0 and prints %j: %s", (command, output, outcome) => {
  expect(ran(command, output).outcome).toBe(outcome);
});
