"""What are the sites made with, and how well are they protected?"""

from webcensus.report_parts import Column, Report, RowList, Section, SitePart, SiteRows

# By `host_security.measure`, which is also a column of the list.
_MEASURES = {
    "valid_certificate": "A certificate without fault",
    "redirects_to_https": "Sends http on to https",
    "hsts": "Insists on https (HSTS)",
    "csp": "Has a content security policy",
    "frame_protection": "Limits who may frame it",
    "nosniff": "Forbids guessing media types",
    "referrer_policy": "Has a referrer policy",
    "permissions_policy": "Has a permissions policy",
}
_FAULTS = {
    "expired": "expired",
    "not_yet_valid": "not yet valid",
    "wrong_name": "for another name",
    "self_signed": "self-signed",
    "untrusted": "not trusted",
    "missing_intermediate": "incomplete chain",
}
_HOSTS = """
    select
        host, site, pages, if(pages > 0, coalesce(platform, 'unknown'), null) as platform, generator, last_modified_at,
        certificate_expires_at, certificate_issuer, pages > 0 and platform is not null as has_platform,
        coalesce(certificate_fault, if(certificate_seen_at is null, null, 'none')) as certificate_fault,
        if(certificate_seen_at is null, null, certificate_fault is null) as valid_certificate, redirects_to_https,
        has_hsts as hsts, has_csp as csp, has_frame_protection as frame_protection, has_nosniff as nosniff,
        has_referrer_policy as referrer_policy, has_permissions_policy as permissions_policy
    from hosts
    where is_in_scope and (pages > 0 or coalesce(certificate_seen_at, headers_seen_at) is not null
        or redirects_to_https is not null)
"""
_HOST, _PLATFORM = Column("Host", "host"), Column("Platform", "platform")
_SITE, _CHANGED = Column("Site", "site", "site"), Column("Last changed", "last_modified_at", "date")
_EXPIRY = Column("Certificate expires", "certificate_expires_at", "date")
_FAULT = Column("Certificate fault", "certificate_fault", names=_FAULTS)
_HTTPS = [Column("Http leads to https", "redirects_to_https"), Column("HSTS", "hsts")]

REPORT = Report(
    sections=[
        Section(
            "technology",
            "platforms",
            "What are the sites made with?",
            "platforms.html",
            {
                "platforms": """
                    select * replace (coalesce(platform, 'unknown') as platform) from host_platforms
                    order by count desc, platform
                """,
                "stalest": f"""
                    from ({_HOSTS}) where last_modified_at is not null order by last_modified_at, host limit 10
                """,
            },
        ),
        Section(
            "technology",
            "security",
            "How well are they protected?",
            "security.html",
            {
                "measures": """
                    select *, denominator - count as lacking from host_security where denominator > 0 order by position
                """,
                "soonest": f"""
                    from ({_HOSTS}) where certificate_expires_at is not null
                    order by certificate_expires_at, host limit 10
                """,
            },
        ),
    ],
    lists=[
        RowList(
            "inventory",
            "Hosts, with their platforms and protections",
            "technology",
            "hosts",
            _HOSTS,
            "site, host",
            [
                *(_HOST, _SITE, _PLATFORM, _CHANGED, _EXPIRY, _FAULT, *_HTTPS),
                Column("Content security policy", "csp"),
                Column("Limits framing", "frame_protection"),
                Column("No sniffing", "nosniff"),
                Column("Referrer policy", "referrer_policy"),
                Column("Permissions policy", "permissions_policy"),
            ],
            choices=["platform", "certificate_fault", "redirects_to_https", "hsts"],
            note="A dash means that it was not observed.",
        )
    ],
    site_parts=[
        SitePart("inventory", "Its hosts", "site_inventory.html", {"hosts": SiteRows(_HOSTS, "pages desc, host", 5)})
    ],
    names={
        "security_measures": _MEASURES,
        "inventory_columns": {
            "stalest": [_HOST, _PLATFORM, _CHANGED],
            "soonest": [_HOST, _EXPIRY, _FAULT],
            "site": [_HOST, _PLATFORM, _CHANGED, _EXPIRY, _FAULT, *_HTTPS],
        },
    },
)
