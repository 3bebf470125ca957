from webcensus.demo.options import DemoOptions


def demo(options: DemoOptions) -> int:
    """Serve a model web on loopback, take its census twice, and print each measure beside the truth.

    Nothing leaves this machine. It replaces an earlier demo in the folder, and never a real census.

    Example: webcensus demo --census demo-census
    """
    from webcensus.cli.demo.comparison import demonstrate
    from webcensus.demo.world import World
    from webcensus.store.census import Census

    world = World(options.random_seed, options.sites, has_habits=True)
    return 0 if demonstrate(world, Census(options.census)) else 1
