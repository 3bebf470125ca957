from webcensus.estimate.addresses.options import AddressOptions


def sample_ips(options: AddressOptions) -> int:
    """Count servers and sites by asking a random sample of addresses.

    It never uses a proxy, obeys robots.txt and sends nothing outside the ranges. For public addresses it needs
    --contact, shows its plan and asks first.

    Example: webcensus sample-ips --range 10.1.0.0/16 --allow-network 10.1.0.0/16 --size 5000
    """
    from webcensus.cli.steps.finishing import show_latest_estimates
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.ipsample import IpsampleSpider

    return gather(IpsampleSpider, options, show_latest_estimates)
