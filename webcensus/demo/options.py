from webcensus.options import CommandOptions, option


class DemoOptions(CommandOptions):
    sites: int = option(60, "N", "Plain sites; seven more have today's habits.", least=1, most=100_000)
    random_seed: int = option(1, "N", "Another number gives another web.", takes="a whole number")
