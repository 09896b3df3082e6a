from argparse import ArgumentParser
from pathlib import Path

from trimesh import Trimesh

from parts import picture
from parts.printed import PARTS


def write_stl(name: str, folder: Path) -> Path:
    mesh, path = PARTS[name].for_printing().to_mesh(), folder / f"{name}.stl"
    Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts).export(path)
    return path


def main() -> None:
    parser = ArgumentParser(prog="python -m parts", description="Writes the printable parts.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/parts"))
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name in PARTS:
        print(write_stl(name, folder))
    for name, draw in (("assembly.png", picture.draw), ("puck.png", picture.draw_puck)):
        draw().save(folder / name, optimize=True)
        print(folder / name)


if __name__ == "__main__":
    main()
