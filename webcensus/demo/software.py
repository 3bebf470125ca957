"""What the servers of the model web say of themselves in their headers, and what that comes to."""

from typing import NamedTuple

from webcensus.demo.sites import Site


class Software(NamedTuple):
    headers: dict[str, str]
    platform: str | None = None
    has_csp: bool = False
    has_frame_protection: bool = False


_SOFTWARE = (
    Software({"Link": '</wp-json/>; rel="https://api.w.org/"', "Set-Cookie": "visitor=4d3f1c9a2b"}, "WordPress"),
    Software({"X-Generator": "Drupal 10", "X-Frame-Options": "SAMEORIGIN"}, "Drupal", has_frame_protection=True),
    Software({"X-Powered-By": "Next.js", "Content-Security-Policy": "default-src 'self'"}, "Next.js", has_csp=True),
    Software({"X-Powered-By": "PHP/8.2", "X-Frame-Options": "ALLOWALL"}),  # no platform, and no value that is obeyed
    Software({"Content-Security-Policy": "frame-ancestors 'none'"}, has_csp=True, has_frame_protection=True),
    Software({}),
    Software({}),
)


def software_of(site: Site) -> Software:
    return _SOFTWARE[site.number % len(_SOFTWARE)]
