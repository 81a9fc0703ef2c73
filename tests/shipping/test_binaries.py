"""The binaries keep out of each other's way, and load on old systems."""

import re

import pytest
from support.binaries import CLASSES, binaries, symbols
from support.building import made, shell
from support.pd import HOME, Patch, run_pd
from support.tables import SCENES

INSTALLED = HOME / ".local/lib/pd/extra/unsampled"

# All that a sound may take from the system. None of it locks or opens a file.
FROM_LIBC = set("calloc free memcpy memmove memset strchr strcmp strlen strrchr strspn strcspn vsnprintf "
                "__vsnprintf_chk __memcpy_chk __memset_chk __stack_chk_fail sqrtf time".split())
# What replay and towav~ may take besides.
FOR_FILES = set("""__errno_location __snprintf_chk __realpath_chk __fread_chk close fputc fread fseek fsync
    ftell fwrite nanosleep open pthread_attr_destroy pthread_attr_init pthread_attr_setdetachstate
    pthread_create pthread_self pthread_setschedparam realpath rename snprintf strerror strncmp strstr
    strtod unlink""".split())


def check(path, setup):
    exported, imported = symbols(path)
    assert exported == {setup}
    assert set(re.findall(r"NEEDED.*\[(.*)\]", shell("readelf", "-d", path))) <= {"libc.so.6", "libm.so.6"}
    from_system = [name.split("@GLIBC_") for name in imported if "@" in name]
    has_files = setup in ("replay_setup", "towav_tilde_setup", "unsampled_setup")
    assert from_system
    assert {name for name, _ in from_system} - FROM_LIBC <= (FOR_FILES if has_files else set())
    assert all(int(version.split(".")[1]) <= 17 for _, version in from_system)
    # Multi-instance libpd has no s_signal and its kin.
    assert not any(name.startswith("s_") for name in imported)
    # So no outlet can be called from a dsp or a perform routine. towav~ calls its own from a clock, and
    # sceneinlet~ passes messages on.
    assert "dsp_add" not in imported or has_files or setup == "sceneinlet_tilde_setup" or \
        {name for name in imported if name.startswith("outlet_")} == {"outlet_new"}


@pytest.mark.parametrize("path, setup", binaries(INSTALLED, "pd_linux"), ids=CLASSES)
def test_a_binary_exports_its_setup_and_needs_only_glibc_2_17(path, setup):
    check(path, setup)


def test_so_does_the_single_binary():
    folder = made("platform-single").parent / "build/platforms/single/home/.local/lib/pd/extra/unsampled"
    assert [path.name for path in folder.glob("*.pd_linux")] == ["unsampled.pd_linux"]
    check(folder / "unsampled.pd_linux", "unsampled_setup")


def test_the_static_library_leaves_common_names_to_its_host():
    listing = shell("nm", "-g", "--defined-only", made("build/libunsampled.a"))
    rows = [line.split() for line in listing.splitlines()]
    names = {row[2] for row in rows if len(row) == 3 and not row[2].startswith("us_")}
    assert names == {setup for _, setup in binaries(INSTALLED, "")} | {"unsampled_setup"}


def test_no_name_is_one_of_pds_own(tmp_path):
    patch = Patch()
    for name in CLASSES + SCENES:
        patch.add(name)
    patch.message("; pd quit", patch.add("loadbang"))
    (tmp_path / "names.pd").write_text(patch.text())
    assert sum("couldn't create" in line for line in run_pd(tmp_path / "names.pd")) == len(CLASSES + SCENES)
