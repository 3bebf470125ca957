"""Bounds on what one server can cost. `docs/limits.md` lists them for users."""

MIB = 1024 * 1024

BODY_BYTES = 16 * MIB  # as sent, and again as unpacked
SITEMAP_BYTES = 50 * MIB  # the protocol's own limit
INDEX_BYTES = 64 * MIB  # one answer of a CDX server
ROBOTS_BYTES = 512 * 1024  # RFC 9309 2.5 asks for at least 500 KiB
BYTES_BY_KIND = {"sitemap": SITEMAP_BYTES, "sitemap_guess": SITEMAP_BYTES, "robots": ROBOTS_BYTES, "index": INDEX_BYTES}
ERROR_BODY_BYTES = 64 * 1024
WEIGHED_BYTES = MIB  # a resource that declares a greater length is believed, and not downloaded
HEAD_BYTES = 256 * 1024  # as in Chromium
HEADER_BYTES = 64 * 1024
HEADERS = 500
CERTIFICATE_BYTES = 64 * 1024
CERTIFICATE_SECONDS = 15
CERTIFICATE_REQUESTS = 4  # to complete one chain, redirects included
HTTPS_CHECK_SECONDS = 5  # its host waits meanwhile, and a firewall may drop packets to port 80
PARSE_SECONDS = 30
PARSE_BYTES = 400 * MIB
TREE_BYTES, TREE_BYTES_A_BYTE = 64 * MIB, 100  # the allowance for any page's tree, and for each byte of its markup
RENDER_SECONDS = 20  # of CPU, for one page's scripts and layout
RENDER_BYTES = 1024 * MIB  # of memory
RENDER_REQUESTS, RENDER_REQUESTS_A_PATH, RENDER_LOADED_BYTES = 1000, 50, 128 * MIB  # that one page may ask for
LINKS_A_PAGE = 100_000
RELATIONS_A_PAGE = 1000
RESOURCES_A_PAGE, RESOURCE_BYTES = 2000, MIB  # or a style sheet; the bytes are those of their URLs
LINK_BYTES = 16 * MIB  # of a document's URLs and their keys, which a long base makes far larger than the document
DOCUMENT_TEXT_LENGTH = 1_000_000
DOCUMENT_PAGES = 2000
DOCUMENT_UNPACKED_BYTES = 50 * MIB  # of an Office file's XML
TITLE_LENGTH = 2000
HEADER_LENGTH = 500
ANCHOR_LENGTH = 200
KEPT_HEADERS, KEPT_HEADER_NAME, KEPT_HEADER_LENGTH, KEPT_HEAD_LENGTH = 100, 100, 4096, 16384  # of those that are landed
FRAGMENT_LENGTH_A_PAGE = 256 * 1024  # of its ids, and again of its links to fragments

URL_LENGTH = 4096
SEGMENT_REPEATS = 5
HOPS = 20
DEPTH = 1000
PAGES_A_SITE = 250_000
SITEMAPS_A_SITE = 5000
RESOURCES_A_SITE, SHEET_RESOURCES_A_SITE = 1_000_000, 10_000  # in one run: named by pages, and by style sheets
SHEET_DEPTH = 5
EARLY_SITEMAPS_A_HOST = 16
SOFT_404_CHECKS_A_HOST = 8
