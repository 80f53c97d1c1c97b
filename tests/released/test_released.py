"""Replays what each release did. README.md describes the records."""

import json
import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from support import COMMAND

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/calls.jsonl"))


def records(name):
    return [
        pytest.param(release, line, id=f"{release.name}-{number}")
        for release in RELEASES
        for number, line in enumerate((release / name).read_text().splitlines(), 1)
    ]


def run_beside_files(release, folder, line, stdin=""):
    shutil.copytree(release / "files", folder, dirs_exist_ok=True)
    path = f"{COMMAND.parent}:{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", line],
        cwd=folder,
        env=os.environ | {"PATH": path, "QUINTET_CACHE_DIR": str(folder / "cache")},
        input=stdin,
        capture_output=True,
        text=True,
    )


def recorded_part(actual, recorded):
    """Leaves out of `actual` the keys that are newer than the record."""
    if isinstance(actual, dict) and isinstance(recorded, dict):
        return {key: recorded_part(actual[key], recorded[key]) for key in recorded if key in actual}
    if isinstance(actual, list) and isinstance(recorded, list) and len(actual) == len(recorded):
        return [recorded_part(*pair) for pair in zip(actual, recorded, strict=True)]
    return actual


@pytest.mark.parametrize(("release", "record"), records("calls.jsonl"))
def test_call_gives_the_recorded_answer(release, record, tmp_path):
    call = json.loads(record.replace("@FOLDER@", str(tmp_path)))
    done = run_beside_files(release, tmp_path, call["run"])
    assert done.returncode == call["exit"], (call["run"], done.stderr)
    lines = done.stdout.splitlines()
    actual = {
        "exit": lambda: None,
        "text": lambda: done.stdout,
        "first_line": lambda: lines[0],
        "first_word": lambda: [line.split()[0] for line in lines],
        "json": lambda: recorded_part([json.loads(line) for line in lines], call["answer"]),
    }[call["compare"]]()
    assert actual == call["answer"], call["run"]


@pytest.mark.parametrize(("release", "record"), records("results.jsonl"))
def test_saved_result_still_verifies(release, record, tmp_path):
    saved = record.replace("@FOLDER@", str(tmp_path))
    done = run_beside_files(release, tmp_path, "quintet verify -", saved)
    assert done.returncode == 0, done.stdout
    assert done.stdout.startswith("skipped" if "error" in json.loads(saved) else "ok")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_python_program_still_runs(release, tmp_path, monkeypatch):
    monkeypatch.setenv("QUINTET_CACHE_DIR", str(tmp_path))
    runpy.run_path(str(release / "program.py"))
