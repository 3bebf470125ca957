"""Each kind of finding in words, the most pressing first."""

from typing import NamedTuple


class FindingKind(NamedTuple):
    title: str
    advice: str


KINDS = {
    "dead_seed": FindingKind("Start pages that are gone", "Restore it, or redirect it to where the site is now."),
    "expired_certificate": FindingKind("Expired certificates", "Renew it. Browsers refuse the site until then."),
    "invalid_certificate": FindingKind(
        "Invalid certificates", "Install one for this name from a trusted authority. Browsers refuse the site."
    ),
    "dead_link": FindingKind("Dead links", "Change or remove the link, or redirect its target."),
    "broken_resource": FindingKind("Broken images, scripts and styles", "Restore the file, or stop loading it."),
    "failing_seed": FindingKind("Start pages that failed", "See whether the site is down. It may have passed."),
    "expiring_certificate": FindingKind("Certificates about to expire", "Renew it, and check why that is overdue."),
    "missing_intermediate": FindingKind(
        "Incomplete certificate chains", "Have the server send its intermediate certificate. Many clients need it."
    ),
    "mixed_content": FindingKind("Mixed content", "Load it over https. Browsers block or upgrade it otherwise."),
    "failing_link": FindingKind("Links that failed", "Try it again. The failure may have passed."),
    "failing_resource": FindingKind("Images, scripts and styles that failed", "Try it again. It may have passed."),
    "missing_anchor": FindingKind("Missing anchors", "Correct the link's #fragment, or restore the id that it names."),
    "soft_404": FindingKind("Missing pages that answer 200", "Have the server answer with status 404 or 410."),
    "dead_sitemap_entry": FindingKind("Dead URLs in sitemaps", "Take it out of the sitemap or feed."),
    "trap": FindingKind("Crawler traps", "Give these links an end, or disallow them in robots.txt."),
    "redirect_chain": FindingKind("Redirect chains", "Link to where the redirects end."),
    "untitled_page": FindingKind("Pages without a title", "Give it a title element."),
    "orphan_page": FindingKind("Pages that nothing links to", "Link to it, or retire it."),
}
