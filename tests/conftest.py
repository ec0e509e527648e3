import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from freecell_cli.main import app

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The installs take longest. Started last, they would leave the other cores idle."""
    items.sort(key=lambda item: item.path.parent.name != "install")


def pytest_collection_finish():
    """Sweeping all that was imported, again and again, would take a fifth of the suite's time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test may touch the player's own saved games."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FREECELL_HOME", str(folder))
    monkeypatch.delenv("FREECELL_NO_PLUGINS", raising=False)
    return folder


@pytest.fixture
def cli():
    """Run the command in this process. An exception that would be a traceback fails the test."""

    def run(*args, input=None):
        return CliRunner().invoke(app, [str(arg) for arg in args], input, catch_exceptions=False)

    return run


def _missing(reason):
    (pytest.fail if os.environ.get("FREECELL_TEST_EVERYTHING") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def reference_data():
    """A folder of third-party data that cannot be kept in the repository."""
    folder = os.environ.get("FREECELL_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        _missing("needs third-party data: set FREECELL_REFERENCE_DATA to its folder")
    return Path(folder)


@pytest.fixture(scope="session")
def fc_solve():
    return shutil.which("fc-solve") or _missing("needs fc-solve (Debian's freecell-solver-bin)")
