"""PDF and Office files in the report. `web/documents/` reads them."""
