"""advertools' crawler, as it comes, on a list of pages.

python -m benchmarks.peers.advertools_crawl URLS OUTPUT.jl
"""

import os
import sys
from pathlib import Path

import advertools

SETTINGS = {"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}

if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # it starts `scrapy`
    advertools.crawl(Path(sys.argv[1]).read_text().split(), sys.argv[2], custom_settings=SETTINGS)
