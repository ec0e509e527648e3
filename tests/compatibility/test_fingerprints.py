"""Saved games and survey files store these, as commit 3f3ebd7 worked them out."""

import pytest

from freecell import load_rules

FINGERPRINTS = {
    "freecell": "1bf97c923af0d6bc",
    "bakers": "d7806c130fb15524",
    "relaxed": "b07f8a5fa8e24ddc",
    "forecell": "924dad948c5f59a6",
    "eight-off": "5d29f48de4b36c4f",
    "seahaven": "005c89403094edb8",
    "challenge": "683c187851e0ff15",
}


@pytest.mark.parametrize(("variant", "fingerprint"), FINGERPRINTS.items())
def test_a_fingerprint_never_changes(variant, fingerprint):
    assert load_rules(variant).fingerprint == fingerprint
