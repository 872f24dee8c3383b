"""Unpacks the recordings that examples.ts draws on, from Debian 12's packages: python3 scripts/sounds/gather.py FOLDER"""
import gzip
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGES = """
asterisk-core-sounds-en-g722 asterisk-core-sounds-fr-g722 asterisk-moh-opsound-wav bambam btanks-data cube2-data
drascula-music flare-game freedink-data gcompris-qt-data hyperrogue-music lincity-ng-data lomiri-sounds
megaglest-data micropolis-data minetest-data minetest-mod-homedecor openclonk-data openttd-opensfx pysiogame
scorched3d-data scratch searchandrescue-data sonic-pi-samples supertuxkart-data tuxpaint-stamps-default
wesnoth-1.16-data widelands-data
""".split()
RECORDINGS = {".ogg", ".wav", ".mp3", ".flac", ".g722"}
# Games' own archives, in which recordings lie whole.
ARCHIVES = {"opensfx.cat", "explore_farm_animals.rcc", "Sound.ocg"}


def recordings_in(archive):
    data = archive.read_bytes()
    if archive.suffix == ".ocg":
        # It is gzip, with other first bytes.
        data = gzip.decompress(b"\x1f\x8b" + data[2:])
    for first_page in re.finditer(b"OggS\x00\x02", data):
        end, is_last = first_page.start(), False
        while not is_last and data[end : end + 4] == b"OggS":
            is_last, segments = data[end + 5] & 4, data[end + 26]
            end += 27 + segments + sum(data[end + 27 : end + 27 + segments])
        yield ".ogg", data[first_page.start() : end]
    for header in re.finditer(b"RIFF(....)WAVE", data, re.S):
        yield ".wav", data[header.start() : header.start() + 8 + int.from_bytes(header[1], "little")]


for package in sys.argv[2:] or PACKAGES:
    target = Path(sys.argv[1]).resolve() / package
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", package], cwd=scratch, check=True)
        subprocess.run(["dpkg", "--extract", next(Path(scratch).glob("*.deb")), target], check=True)
    for path in [own for own in target.rglob("*") if own.is_file()]:
        if path.name in ARCHIVES:
            for index, (suffix, data) in enumerate(recordings_in(path)):
                # Files that differ only in a last number would be taken for takes of one sound.
                path.with_name(f"{path.stem}-{index}x{suffix}").write_bytes(data)
        if path.suffix not in RECORDINGS and path.name != "copyright":
            path.unlink()
