"""scripts/need-packages, with a stand-in for apt."""

import os
import subprocess

from support.pd import ROOT


def need_with(folder, apt):
    for name, script in (("apt-get", apt), ("dpkg-query", "exit 1"), ("sleep", ""), ("sudo", 'exec "$@"')):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    done = subprocess.run([ROOT / "scripts/need-packages", "some-package"], cwd=folder, capture_output=True,
                          text=True, stdin=subprocess.DEVNULL,
                          env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"})
    return done, (folder / "calls").read_text().split()


def test_it_waits_while_another_program_uses_apt(tmp_path):
    done, calls = need_with(tmp_path, """echo $2 >> calls
        [ $(grep -c $2 calls) -gt 2 ] || { echo "E: Could not get lock /var/lib/x" >&2; exit 100; }""")
    assert done.returncode == 0 and "Waiting" in done.stdout and calls == ["update"] * 3 + ["install"] * 3


def test_any_other_failure_is_shown_at_once(tmp_path):
    done, calls = need_with(tmp_path, 'echo $2 >> calls; echo "E: no network" >&2; exit 100')
    assert done.returncode != 0 and "E: no network" in done.stderr and calls == ["update"]
