"""The errors that users of the package see. Each message names the cause and, where there is one, the fix."""


class MockServicesError(Exception):
    """The base of all our errors. The command line prints the message with no traceback and exits 1."""


class UsageError(MockServicesError, ValueError):
    """A wrong argument. The command line exits 2."""


class SeedError(UsageError):
    """A seed that cannot be used."""


class RecordError(UsageError):
    """A record that cannot be read: truncated, damaged, or from a newer release."""


class NotInWorldError(MockServicesError, LookupError):
    """A grader asked for a repository, issue, site or person that the world does not have."""


class NotSettledError(MockServicesError, TimeoutError):
    """`settle` ran out of time. The message says what was still pending."""
