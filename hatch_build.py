"""What goes into a wheel."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BOOK = (
    "notebooks/*.*",
    "notebooks/source/*.py",
    "exercises/*.ipynb",
    "exercises/solutions/*.ipynb",
    "docs/errata.md",
    "docs/glossary.md",
)


class Contents(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        if version == "editable":
            # Python 3.11 reads .pth files in the locale's encoding. The usual one, a path in
            # UTF-8, stops Python under GBK when the path has Chinese in it; so ours is ASCII.
            self.scratch = TemporaryDirectory()
            link = Path(self.scratch.name, "chapter4.pth")
            link.write_text(f"import sys; sys.path.append({self.root!a})\n", encoding="ascii")
            build_data["force_include_editable"] = {str(link): link.name}
        else:
            # The book travels inside the package, where `chapter4 lab` finds it.
            build_data["force_include"] = {"chapter4": "chapter4"} | {
                str(path): f"chapter4/_book/{path.relative_to(root).as_posix()}"
                for pattern in BOOK
                for path in root.glob(pattern)
                if path.is_file()
            }
