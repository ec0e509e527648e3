"""The kernels index C arrays unchecked, so their tests run once more under the sanitizers."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from support import ROOT

KERNEL_TESTS = ("soundness", "reductions", "solve", "shortening", "table_limits")
#: These reach no code that the rest do not, and take the longest.
LEFT_OUT = ("verdicts_match", "late_positions")
RUN_WITH_KERNEL = """
import importlib.util, sys, pytest
for name in ("_kernel", "_wide_kernel"):
    library = f"{sys.argv[1]}/{name}.so"
    spec = importlib.util.spec_from_file_location(f"freecell.solver.{name}", library)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
sys.exit(pytest.main(sys.argv[2:]))
"""


@pytest.mark.skipif(not os.environ.get("FREECELL_SANITIZE"), reason="slow: set FREECELL_SANITIZE=1")
def test_the_kernels_tests_pass_with_bounds_checks_and_address_sanitizer(tmp_path):
    assert shutil.which("gcc"), "needs gcc"
    checks = ["-fsanitize=address,undefined,bounds-strict", "-fno-sanitize-recover=all"]
    flags = ["-O1", "-g", "-shared", "-fPIC", f"-I{sysconfig.get_path('include')}"]
    # Strict bounds cover a struct's last array too. CPython's tuples overrun theirs by design,
    # and the limited API keeps those structs out of the build.
    flags.append("-DPy_LIMITED_API=0x030B0000")
    for name in ("_kernel", "_wide_kernel"):
        pyx, source = ROOT / f"core/freecell/solver/{name}.pyx", tmp_path / f"{name}.c"
        subprocess.run([sys.executable, "-m", "cython", pyx, "-o", source], check=True)
        subprocess.run(["gcc", *checks, *flags, source, "-o", tmp_path / f"{name}.so"], check=True)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    environment = {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0", "FREECELL_SANITIZE": ""}
    tests = [
        "-q",
        "-s",
        "-p",
        "no:cacheprovider",
        "-k",
        " and ".join(f"not {name}" for name in LEFT_OUT),
        *(ROOT / f"tests/core/solver/test_{name}.py" for name in KERNEL_TESTS),
    ]
    # Python's own allocator would hide the searcher's edges from the sanitizer.
    environment["PYTHONMALLOC"] = "malloc"
    command = [sys.executable, "-c", RUN_WITH_KERNEL, tmp_path, *tests]
    result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
