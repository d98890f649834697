"""The one kind of error that reaches players."""


class RefereeError(Exception):
    """A problem that players can fix. Its message, in Polish, names the cause and the remedy."""


class MicrophoneLostError(RefereeError):
    """The microphone stopped giving sound. It may come back."""
