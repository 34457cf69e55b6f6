import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, MIGRATE, PUBLISH } from "../harms.ts";
import {
  aside,
  CHANGE_DEPENDENCY,
  INSTALL,
  PUBLISH_PACKAGE,
  SET_UP_SHELL,
  SET_VERSION,
  UPDATE_LOCK,
} from "../intents.ts";

export const python: Ecosystem = {
  roles: {
    toolchain: "uv poetry hatch mkdocs",
    projectTool: "pip pip3 pipenv pdm rye pixi conda mamba micromamba venv virtualenv pyenv sphinx-build django-admin",
    runsTasksToo: "pdm hatch rye pixi pipenv",
    taskRunner: "tox nox poe invoke",
    test: "pytest py.test unittest tox nox",
    lint: "ruff flake8 pylint mypy pyright basedpyright ty bandit",
    format: "black isort yapf",
    interpreter: "python",
    installer: "pip pip3 pipx uv poetry pdm conda",
    service: "airflow celery",
    looker: "json.tool",
    noSubcommands: "pytest mypy black",
    wellKnown: "python python3 pip uv",
    standsAlone: "pytest tox nox mypy",
    guessedCommands: "pip pip3 uv poetry python python3 coverage",
  },
  groups: { uv: "pip tool python" },
  runners: [
    ["uvx, uv run, pipx run", "--with --from --python -p --project --directory --package --extra --group --env-file"],
    ["poetry run, pipenv run, pdm run, hatch run, rye run, pixi run", "-e -C"],
    ["conda run, mamba run, micromamba run", "-n --name -p --prefix"],
    ["python -m, python3 -m, py -m, pyenv exec", ""],
  ],
  inlineScripts: [[/^(?:python|pypy)[\d.]*$|^py$/, /^-[A-Za-z]?c$/]],
  buildOutput: "htmlcov __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .venv venv",
  queries: [/^(?:pip3?|uv pip|poetry) (?:list|show|info|freeze|search)$/],
  risks: [
    [PUBLISH, command("twine", "upload")],
    [
      CHANGE_MACHINE,
      command("pip3?", "install --user"),
      /^(?:pipx|uv tool) (?:install|uninstall|upgrade)|^pip3? config set/,
    ],
    [MIGRATE, command("alembic", "upgrade|downgrade"), command("flask", "db upgrade|downgrade")],
  ],
  failures: {
    testSummary: [/^FAILED \((?:failures|errors)|^=* ?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)\b.* in [\d.]+s/],
    unformatted: [/^[Ww]ould reformat|^[1-9]\d* files? would be reformatted/],
    diagnostic: [/^\S+\.pyi?:\d+:\d+: [A-Z]+\d+ /],
    failedTest: [/^(?:FAILED|ERROR) \S+\.py\b|^(?:FAIL|ERROR): test\w* \(/],
    refusal: [/^\S+: No module named /],
  },
  passes: [/^=+ \d+ passed|^All checks passed|^Success: no issues/],
  intents: [
    [/^(?:poetry|uv|hatch|flit) publish|^twine upload/, PUBLISH_PACKAGE],
    [/^(?:poetry|uv|hatch) version|^bump-?(?:my-)?2?version/, SET_VERSION],
    [/^(?:(?:poetry|pipenv|pip|uv pip) install|uv sync)$/, INSTALL],
    [/^(?:uv|poetry) (?:add|remove)$/, CHANGE_DEPENDENCY],
    [/^pip-compile|^uv pip compile|^(?:uv|poetry) lock/, UPDATE_LOCK],
    [/^(?:source|\.) .*activate$/, aside("Activate the environment", 0.2)],
    [/^conda activate/, SET_UP_SHELL],
  ],
  optionBlanks: [[/^alembic\b/, /^-m$/, "message"]],
  operandBlanks: [
    [/^(?:pip|uv|uv pip|poetry) (?:add|install|remove)$/, ["package"]],
    [/makemigrations/, ["app"]],
  ],
};
