"""Write the web edition and the slides: python scripts/build_site.py DIR [--offline]"""

import sys
from pathlib import Path

# This checkout's lessons, even where another copy of the course is installed.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from beyond_accuracy.site.build import main

if __name__ == "__main__":
    main()
