"""An offline, Polish-speaking referee for table games.

The command line is the public interface (docs/command-line.md). Every module here is internal.
"""

__all__: list[str] = []
