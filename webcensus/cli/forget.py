from webcensus.forget.options import ForgetOptions


def forget(options: ForgetOptions) -> int:
    """Remove sites, URLs or an imported file from the census for good, and keep them out of later crawls and imports.

    It shows what will go, and asks first. Your own files are never touched.

    Example: webcensus forget old.example 'www.uni.example/people/*/cv.pdf'
    """
    from webcensus.cli.steps.forgetting import forget_in
    from webcensus.store.census import Census

    return forget_in(Census(options.census), options)
