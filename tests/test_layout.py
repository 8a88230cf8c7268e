"""What import-linter cannot see."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def nodes(*folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert files
    return [(f.name, node) for f in files for node in ast.walk(ast.parse(f.read_text("utf-8")))]


def test_no_front_end_reaches_the_table_behind_the_room():
    found = nodes("facilitator/chat", "facilitator/voice", "facilitator/web")
    behind = {"table", "_table"}
    assert [(name, n.lineno) for name, n in found if getattr(n, "attr", None) in behind] == []


@pytest.mark.parametrize(
    ("folder", "others"),
    [("tests", {"benchmarks"}), ("benchmarks", {"tests"}), ("testkit", {"tests", "benchmarks"})],
)
def test_tests_and_benchmarks_share_only_the_testkit(folder, others):
    imported = set()
    for _, node in nodes(folder):
        if isinstance(node, ast.ImportFrom):
            imported.add(node.module)
        elif isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
    assert others.isdisjoint(module.partition(".")[0] for module in imported)
