"""What pages embed, in the report. `web/page_resources.py` reads it, and `crawl/assets.py` asks for it."""
