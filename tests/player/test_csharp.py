"""The C# bindings against the shared library: in Mono, which Unity builds on, and in .NET if it is there."""

import os
import shutil

import numpy as np
import pytest
from support.boxes import BOXES
from support.building import made, shell
from support.pd import ROOT
from support.player import Player
from support.tables import BY_NAME

SOURCES = [ROOT / "player/csharp/Unsampled.cs", ROOT / "tests/player/Drive.cs"]


def with_mono(folder):
    shell("mcs", "-warnaserror", "-out:drive.exe", *SOURCES, cwd=folder)
    return ["mono", "drive.exe"]


def with_dotnet(folder):
    if not shutil.which("dotnet"):
        pytest.skip("there is no dotnet on PATH, so C# was run in Mono alone")
    for source in SOURCES:
        shutil.copy(source, folder)
    (folder / "nuget.config").write_text(
        "<configuration><packageSources><clear/></packageSources></configuration>")
    (folder / "drive.csproj").write_text("""<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
        <OutputType>Exe</OutputType><UseAppHost>false</UseAppHost>
        <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
        </PropertyGroup></Project>""")
    shell("dotnet", "build", "--disable-build-servers", "-warnaserror", "-o", "out", cwd=folder,
          env={**os.environ, "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
               "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1"})
    return ["dotnet", "out/drive.dll"]


@pytest.mark.parametrize("build", (with_mono, with_dotnet))
def test_csharp_gets_what_c_gets(build, tmp_path):
    folder = made("build/player/libunsampled_player.a").parent
    lines = shell(*build(tmp_path), cwd=tmp_path, env={**os.environ, "LD_LIBRARY_PATH": folder}).splitlines()
    with Player("offroad~ -seed 1") as car:
        car.say("rpm 3000"), car.say("speed 10 11 12 13")
        wanted = car.render(48000)
    assert wanted.any() and np.array_equal(np.fromfile(tmp_path / "take.raw", "<f4"), wanted.T.ravel())
    [preset] = [row for row in BY_NAME["engine~"].params if row.name == "preset"]
    assert lines[:3] == ["Wheels m/s 4 3000 True", " ".join(preset.choices),
                         " ".join(sorted(table.name for table in BOXES))]
    assert "unknown message 'rmp'" in lines[3] and "no sound 'wnid~'" in lines[4]
    assert lines[5:] == ["False", "the runtime still has its signals"]
