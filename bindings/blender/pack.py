"""Make the add-on for Blender from one of Urtext's wheels: pack.py WHEEL FOLDER."""

import sys
import zipfile
from pathlib import Path

ADD_ON = Path(__file__).with_name("urtext_importer")
# From the end of a wheel's name to Blender's name for that platform.
PLATFORMS = {"x86_64": "linux-x64", "aarch64": "linux-arm64", "amd64": "windows-x64"}


def pack(wheel: Path, folder: Path) -> Path:
    """Write the archive, which holds the Python package within the add-on's own."""
    version = wheel.name.split("-")[1]
    platform = next(name for ending, name in PLATFORMS.items() if wheel.stem.endswith(ending))
    filled_in = {
        '"version": (0, 0, 0)': f'"version": ({version.replace(".", ", ")})',
        'version = "0.0.0"': f'version = "{version}"',
        "platforms = []": f'platforms = ["{platform}"]',
    }
    files = {}
    for path in (*ADD_ON.glob("*.py"), *ADD_ON.glob("*.toml")):
        text = path.read_text(encoding="utf-8")
        for blank, filled in filled_in.items():
            text = text.replace(blank, filled)
        files[path.name] = text.encode()
    with zipfile.ZipFile(wheel) as package:
        for name in package.namelist():
            if name.startswith("urtext/") or ".dist-info/licenses/" in name:
                files[name.split(".dist-info/")[-1]] = package.read(name)
    target = folder / f"urtext-{version}-blender-{platform}.zip"
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(f"{ADD_ON.name}/{name}"), content, zipfile.ZIP_DEFLATED)
    return target


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), Path(sys.argv[2])), file=sys.stderr)
