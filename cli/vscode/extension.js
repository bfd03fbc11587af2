// Gives rulesets a language of their own, so that other YAML files are left to other extensions.

const fs = require("fs");
const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FORMAT = /^format: *["']?\d/m;
const SECTION = /^(players|extends):/m;

let client;

function program() {
  const chosen = vscode.workspace.getConfiguration("rulewright").get("command");
  const inside = process.platform === "win32" ? "Scripts/rulewright.exe" : "bin/rulewright";
  const near = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => path.join(uri.fsPath, ".venv", inside));
  return chosen || near.find(fs.existsSync) || "rulewright";
}

function notice(document) {
  if (document.languageId === "yaml" && FORMAT.test(document.getText()) && SECTION.test(document.getText())) {
    vscode.languages.setTextDocumentLanguage(document, "rulewright");
  } else if (document.languageId === "rulewright" && !client) {
    const documentSelector = [{ language: "rulewright" }, { scheme: "file", pattern: "**/*.{csv,tsv}" }];
    client = new LanguageClient("rulewright", "Rulewright", { command: program(), args: ["lsp"] }, { documentSelector });
    client.start().catch(() => {
      vscode.window.showErrorMessage(`${program()} could not be run. Give its path under Rulewright: Command in the settings.`);
    });
  }
}

// A task runs the program with no shell, so a file's name needs no quoting.
async function run(command) {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !(await document.save())) return;
  const { dir, base } = path.parse(document.fileName);
  const execution = new vscode.ProcessExecution(program(), [command, `./${base}`], { cwd: dir });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, `${command} ${base}`, "Rulewright", execution);
  task.presentationOptions = { focus: command === "play", echo: false, clear: true, panel: vscode.TaskPanelKind.Dedicated };
  await stop(task);
  await vscode.tasks.executeTask(task);
}

// A second click means "again, under the new rules". The game that it ends is saved already.
async function stop({ name, source }) {
  const running = vscode.tasks.taskExecutions.find(({ task }) => task.name === name && task.source === source);
  if (!running) return;
  await new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask(({ execution }) => {
      if (execution.task.name !== name) return;
      listener.dispose();
      resolve();
    });
    running.terminate();
  });
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(notice),
    vscode.workspace.onDidChangeTextDocument(({ document }) => notice(document)),
    ...["play", "serve", "validate"].map((name) => vscode.commands.registerCommand(`rulewright.${name}`, () => run(name))),
  );
  vscode.workspace.textDocuments.forEach(notice);
};

exports.deactivate = () => client?.stop();
