import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's settings and games."""
    monkeypatch.setenv("PHASELINE_HOME", str(tmp_path_factory.mktemp("home")))
