"""From chapters and their parameters to a site, a paper and tables."""

PRESETS = ("quick", "study", "full")


class BuildError(Exception):
    """A chapter or a page failed. The message says where."""
