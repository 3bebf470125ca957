"""Errors whose message is written for the user, each with its exit status."""


class CensusError(Exception):
    status = 1


class Failed(CensusError):
    """The work could not be done."""


class Refused(CensusError):
    """Wrong usage or unusable input; nothing was changed."""

    status = 2
