"""What an answer's security headers come to, as a browser reads them."""

import re
from collections.abc import Mapping

_MAX_AGE = re.compile(r'max-age\s*=\s*"?([0-9]+)"?', re.I)
_FRAME_ANCESTORS = re.compile(r"(?:^|[;,\n])\s*frame-ancestors\b([^;,\n]*)", re.I)
_REFERRER_POLICIES = frozenset(
    """
    no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin
    strict-origin-when-cross-origin unsafe-url
    """.split()  # noqa: SIM905
)
_LONGEST_AGE = 2**62


def hsts_seconds(headers: Mapping[str, str]) -> int:
    """For an answer over https; 0 without a valid header. Only the first counts (RFC 6797 8.1)."""
    first = re.split(r"[,\n]", headers.get("strict-transport-security", ""))[0]
    ages = [_MAX_AGE.fullmatch(each.strip()) for each in first.split(";") if "max-age" in each.lower()]
    return min(int(ages[0][1].lstrip("0")[:20] or 0), _LONGEST_AGE) if len(ages) == 1 and ages[0] else 0


def page_protections(headers: Mapping[str, str]) -> dict[str, bool]:
    """By the name of its column in `hosts`. A header with a value that browsers ignore does not count."""
    policy = headers.get("content-security-policy", "")
    return {
        "has_csp": bool(policy.strip()),
        "has_frame_protection": _limits_framing(policy, _values(headers, "x-frame-options")),
        "has_nosniff": _values(headers, "x-content-type-options")[0] == "nosniff",
        "has_referrer_policy": not _REFERRER_POLICIES.isdisjoint(_values(headers, "referrer-policy")),
        "has_permissions_policy": "=" in headers.get("permissions-policy", ""),
    }


def _limits_framing(policy: str, frame_options: list[str]) -> bool:
    if ancestors := _FRAME_ANCESTORS.findall(policy):  # then X-Frame-Options is ignored
        return any("*" not in sources.split() for sources in ancestors)
    return "deny" in frame_options or "sameorigin" in frame_options


def _values(headers: Mapping[str, str], name: str) -> list[str]:
    return [value.strip().lower() for value in re.split(r"[,\n]", headers.get(name, ""))]
