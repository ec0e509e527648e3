import pytest

from faulty_plugins import brief_checks as brief_checks
from freecell import load_rules
from freecell.testing import assert_sound, check_variant, config_warnings
from plugin_support import source, write

STUCK = {"build": "none", "fill": "none", "cells": 0}


@pytest.mark.parametrize("cells", [0, 1])
def test_rules_with_nowhere_to_move_are_warned_of(cells):
    [warning] = config_warnings(load_rules("custom", **STUCK | {"cells": cells}))
    assert warning.startswith("nearly every deal is stuck at once")


@pytest.mark.parametrize(("variant", "settings"), [("fortress", {}), ("freecell", {"cells": 0})])
def test_a_game_that_is_only_hard_is_not(variant, settings):
    assert config_warnings(load_rules(variant, **settings)) == []


def test_a_stuck_plugin_is_warned_of_at_its_class(tmp_path):
    path = write(tmp_path, source(f"defaults = {STUCK}", extends="custom"))
    [finding] = check_variant("odd", plugins=[path], sample=False).findings
    assert (finding.warning, finding.file) == (True, str(path))
    assert "stuck at once" in finding.problem


def test_a_stuck_config_fails_a_strict_check_under_its_own_name(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('variant = "custom"\nbuild = "none"\nfill = "none"\ncells = 0')
    with pytest.raises(AssertionError, match=r"^warning: .*house\.toml: nearly every deal"):
        assert_sound(path, strict=True)
