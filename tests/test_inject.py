import runpy

from tests.kit.logs import ROOT


def test_each_defect_still_has_its_one_place_in_the_source():
    defects = runpy.run_path(str(ROOT / "scripts" / "inject"))["DEFECTS"]
    counts = {
        name: (ROOT / "src/toolview" / d.file).read_text("utf-8").count(d.old) for name, d in defects.items()
    }
    assert {name: count for name, count in counts.items() if count != 1} == {}
