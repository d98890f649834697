import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from scripts.bootstrap import machine
from scripts.bootstrap.environment import ROOT, pins

DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = DECLARED["project"]
SYSTEMS = {
    machine.LINUX: "linux",
    machine.WINDOWS: "win32",
    machine.MAC: "darwin",
    machine.INTEL_MAC: "darwin",
}


@pytest.mark.parametrize("target", SYSTEMS, ids=lambda target: target.pins)
def test_the_pins_satisfy_pyproject_and_name_no_host(target):
    _, *lines = pins(target).read_text("utf-8").splitlines()
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    pinned = dict(line.split("==") for line in lines)
    assert len(pinned) == len(lines)
    wanted = [
        *PROJECT["dependencies"],
        *PROJECT["optional-dependencies"]["test"],
        *DECLARED["build-system"]["requires"],
        *DECLARED["dependency-groups"]["setup"],
    ]
    unmet = [
        str(need)
        for need in map(Requirement, wanted)
        if not need.marker or need.marker.evaluate({"sys_platform": SYSTEMS[target]})
        if (name := canonicalize_name(need.name)) not in pinned or pinned[name] not in need.specifier
    ]
    assert unmet == [], "run scripts/pin.py"


def test_pip_accepts_the_same_pythons_as_the_set_up():
    accepted = SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert tuple(accepted) == machine.LINUX.pythons
