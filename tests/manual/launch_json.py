"""Holds debugger configurations, one to a line, to what the VS Code extension declares: launch_json.py FILE"""
import json
import sys
from pathlib import Path

from pages import ROOT

TYPES = {"string": str, "boolean": bool, "integer": int}


def check(configuration, debugger):
    assert configuration.pop("type") == debugger["type"] and configuration.pop("name")
    declared = debugger["configurationAttributes"][configuration.pop("request")]
    assert set(declared.get("required", [])) <= set(configuration)
    for name, value in configuration.items():
        attribute = declared["properties"][name]
        assert isinstance(value, TYPES[attribute["type"]]), name
        assert name != "port" or value == attribute["default"]


def main():
    debugger, = json.loads((ROOT / "editors/vscode/package.json").read_bytes())["contributes"]["debuggers"]
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    assert lines
    for line in lines:
        check(json.loads(line), debugger)


if __name__ == "__main__":
    main()
