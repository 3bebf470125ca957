from webcensus.options import GatheringOptions, Mark, Texts, option


class ForgetOptions(GatheringOptions):
    patterns: Texts = option((), "PATTERN", "Sites by name, domains, seeds or patterns of URLs.", Mark.POSITIONAL)
    import_: Texts = option((), "FILE", "An imported file, by its path, or by its name or SHA-256 in `imports`.")
    dry_run: bool = option(False, "", "Show what would go, and change nothing.")
    yes: bool = option(False, "", "Do not ask.")
    undo: bool = option(False, "", "Let crawls and imports gather these again. Nothing that went comes back.")
