"""The product and its plugins, installed by pip into new environments, with no network.

Each environment borrows the running one's third-party packages, but not its freecell.
"""

import json
import os
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

import pytest

from support import COURTLY, FIXTURES, ROOT

DEAL_1 = json.loads((FIXTURES / "deals.jsonl").read_text().splitlines()[0])
WINS_DEAL_8 = (FIXTURES / "solutions" / "fc-solve-snx-deal-8.txt").read_text()
BUILD_PRODUCTS = shutil.ignore_patterns(
    "__pycache__", "*.egg-info", "*.so", "*.pyd", "*.c", "build"
)
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check", "-q")

COURTLY_PROJECT = """
[project]
name = "courtly"
version = "1"
entry-points."freecell.variants".courtly = "courtly:Courtly"
"""


class Environment:
    def __init__(self, folder, **variables):
        self.folder = folder
        prefix = folder / "venv"
        venv.create(prefix, symlinks=os.name != "nt")
        self._scripts = prefix / ("Scripts" if os.name == "nt" else "bin")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "GIT_"))}
        inherited.pop("PYTHONPATH", None)
        self._variables = inherited | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **variables}
        site = self.python("-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
        borrowed = folder / "borrowed"
        _link_third_party_packages(borrowed)
        Path(site.stdout.strip(), "borrowed.pth").write_text(f"{borrowed}\n")

    def run(self, *command, input=None):
        result = subprocess.run(
            [str(part) for part in command],
            cwd=self.folder,
            env=self._variables | {"PYTHONUTF8": "1"},
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
        return result

    def python(self, *args):
        return self.run(self._scripts / "python", *args)

    def pip(self, *args):
        return self.python("-m", "pip", *args, *OFFLINE)

    def freecell(self, *args, input=None):
        return self.run(self._scripts / "freecell", *args, input=input)

    def solves_and_plays(self, *options):
        """Whether the solver's moves for deal 1, typed into a game, win it."""
        solution = json.loads(self.freecell("solve", 1, "--quick", "--json", *options).stdout)
        game = self.freecell("play", 1, "--autoplay", "off", *options, input=solution["notation"])
        return "You won" in game.stdout


def _link_third_party_packages(folder):
    folder.mkdir()
    for package in distributions():
        if package.name == "freecell" or package.entry_points.select(group="freecell.variants"):
            continue
        for top in {file.parts[0] for file in package.files or ()} - {"..", "__pycache__"}:
            link, target = folder / top, Path(package.locate_file(top))
            if target.exists() and not link.exists():
                link.symlink_to(target, target.is_dir())


def copy_of_the_source(folder):
    for name in ("core", "variants", "cli"):
        shutil.copytree(ROOT / name, folder / name, ignore=BUILD_PRODUCTS)
    shutil.copy(ROOT / "README.md", folder)
    # The project's own flag would win over CFLAGS, and optimising takes most of the time.
    project = (ROOT / "pyproject.toml").read_text("utf-8").replace('"-O3"', '"-O0"')
    (folder / "pyproject.toml").write_text(project, "utf-8")
    return folder


def imported_from(environment):
    return Path(
        environment.python("-c", "import freecell; print(freecell.__file__)").stdout.strip()
    )


@pytest.fixture(autouse=True)
def _needs_pip_and_links():
    pytest.importorskip("pip")
    if sys.platform == "win32":
        pytest.skip("borrows packages through symbolic links")


def test_from_a_wheel_it_plays_and_takes_installed_plugins(tmp_path):
    here = Environment(tmp_path, CFLAGS="-O0")
    here.pip("wheel", copy_of_the_source(tmp_path / "source"), "--wheel-dir", "wheels")
    shutil.rmtree(tmp_path / "source")
    here.pip("install", "--no-compile", *(tmp_path / "wheels").iterdir())
    package = imported_from(here).parent
    assert package.is_relative_to(tmp_path.resolve() / "venv")
    assert (package / "py.typed").is_file()
    if find_spec("freecell.solver._kernel"):  # so this machine can compile it
        assert list(package.glob("solver/_kernel*.so"))
    assert json.loads(here.freecell("deal", 1, "--json").stdout)["columns"] == DEAL_1["columns"]
    assert here.solves_and_plays("--variant", "two-deck")

    loose = here.freecell("rules", "-v", "courtly", "--plugin", COURTLY).stdout
    here.freecell("plugin", "new", "my-game")
    shutil.copytree(ROOT / "docs/examples/tuxedo", tmp_path / "tuxedo", ignore=BUILD_PRODUCTS)
    (tmp_path / "courtly-project").mkdir()
    (tmp_path / "courtly-project/pyproject.toml").write_text(COURTLY_PROJECT)
    shutil.copy(COURTLY, tmp_path / "courtly-project")
    here.pip("install", "./my-game", "./tuxedo", "./courtly-project")

    assert here.freecell("rules", "-v", "courtly").stdout == loose
    for folder in ("my-game", "tuxedo"):
        shutil.rmtree(tmp_path / folder / "src")  # so that the tests meet what was installed
        assert "3 passed" in here.python("-m", "pytest", "-q", "-W", "error", folder).stdout
    for variant in ("my-game", "tuxedo", "courtly"):
        assert here.solves_and_plays("--variant", variant)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url_with_no_compiler_it_plays_and_solves(tmp_path):
    here = Environment(tmp_path, CC="false", GIT_CONFIG_GLOBAL=os.devnull)
    source = copy_of_the_source(tmp_path / "source")
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        here.run(*git, *step)
    here.pip("install", "--no-compile", f"git+{source.as_uri()}")
    package = imported_from(here).parent
    assert package.is_relative_to(tmp_path.resolve() / "venv")
    assert list(package.rglob("*.so")) == []
    replay = here.freecell("verify", 8, "--moves", "-", "--json", input=WINS_DEAL_8)
    assert json.loads(replay.stdout)["result"] == "won"
    assert here.solves_and_plays("--variant", "courtly", "--plugin", COURTLY)
    assert here.solves_and_plays("--variant", "two-deck")
