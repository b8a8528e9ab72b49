#!/usr/bin/env python3
"""Has Tiled export keep/source/keep.tmx in each format and encoding: export.py [FOLDER]

It rewrites keep/exports, or that of a new copy at FOLDER/keep.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ENCODINGS = {
    "xml": "",
    "csv": 'encoding="csv"',
    "base64": 'encoding="base64"',
    **{name: f'encoding="base64" compression="{name}"' for name in ("zlib", "gzip", "zstd")},
}


def tiled(home: Path, *arguments: str | Path) -> None:
    """Runs it without a display, and with its settings in `home`."""
    settings = {f"XDG_{name}": str(home) for name in ("CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "RUNTIME_DIR")}
    subprocess.run(["tiled", *arguments], env={**os.environ, **settings, "QT_QPA_PLATFORM": "offscreen"},
                   check=True, timeout=300)


def with_encoding(source: str, encoding: str) -> str:
    """Tiled writes all layers as the last one that it read, which is empty in our map."""
    start = source.rindex("<data")
    return source[:start] + re.sub(r"<data.*</data>", f"<data {ENCODINGS[encoding]}/>", source[start:], flags=re.DOTALL)


def export_all(keep: Path, home: Path) -> None:
    source = (keep / "source/keep.tmx").read_text(encoding="utf-8")
    exports = keep / "exports"
    shutil.rmtree(exports, ignore_errors=True)
    exports.mkdir()

    def export(text: str, name: str, *options: str) -> None:
        edited = keep / "source/edited.tmx"
        edited.write_text(text, encoding="utf-8")
        tiled(home, *options, "--export-map", "tmx" if name.endswith(".tmx") else "json", edited, exports / name)
        edited.unlink()

    for size, text in ("finite", source), ("infinite", source.replace('infinite="0"', 'infinite="1"')):
        for encoding in ENCODINGS:
            options = ["--minimize"] if encoding == "xml" else []
            export(with_encoding(text, encoding), f"{size}_{encoding}.tmx", *options)
            if encoding != "xml":
                export(with_encoding(text, encoding), f"{size}_{encoding}.tmj")
    for extension in "tmx", "tmj":
        export(source, f"embedded.{extension}", "--embed-tilesets")
        export(source, f"detached.{extension}", "--detach-templates", "--resolve-types-and-properties")
    for name in "tiles", "props":
        tiled(home, "--export-tileset", "json", keep / f"parts/{name}.tsx", keep / f"parts/{name}.tsj")
    export(source.replace(".tsx", ".tsj"), "json_tilesets.tmj", "--minimize")


def main() -> None:
    keep = Path(__file__).resolve().parent / "keep"
    if len(sys.argv) > 1:
        shutil.rmtree(Path(sys.argv[1]) / "keep", ignore_errors=True)
        keep = shutil.copytree(keep, Path(sys.argv[1]) / "keep")
    with tempfile.TemporaryDirectory() as home:
        export_all(keep, Path(home))


if __name__ == "__main__":
    main()
