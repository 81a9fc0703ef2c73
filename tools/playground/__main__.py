"""python3 -m playground FILE: writes the catalogue there, as JSON."""

import json
import sys
from pathlib import Path

from .catalogue import catalogue

if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(catalogue(), separators=(",", ":")), encoding="utf-8")
