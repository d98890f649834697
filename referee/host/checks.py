"""Checking with the table what was not heard for sure, since "tak" is easier to hear than a repeat."""

from dataclasses import replace

from referee.events.common import About, Notice, NotUnderstood
from referee.host.host import AnyHost
from referee.host.inputs import NO, YES, Intent, Repeat, Reply, Undo, Verdict
from referee.host.questions import Prompt, Topic


class Check(Topic, frozen=True):
    intent: Intent
    about: About
    """`COMMAND`, `AGAIN` for a reply that is read back, or `CONFIRM` for a call."""
    said: str

    def ask(self, host: AnyHost) -> AnyHost:
        wording = {About.COMMAND: "Czy chodzi o „{}”?", About.AGAIN: "Usłyszałem: {}. Zgadza się?"}
        message = wording.get(self.about, "Czy {}?").format(self.said)
        prompt = Prompt.yes_or_no(self.about, message, self.said)
        if self.about is About.AGAIN and host.question:
            prompt = replace(prompt, replies=host.question.prompt.replies)  # The reply may be said again.
        return host.asking(self, prompt)

    def take(self, host: AnyHost, reply: Reply) -> AnyHost:
        if reply == YES:
            return host.obeying(self.intent)
        if self.about is About.AGAIN:
            return host if reply == NO or reply.verdict in _NO_ANSWER else host.obeying(reply)
        if reply == NO:
            return host.telling(
                NotUnderstood() if self.about is About.COMMAND else Notice("Proszę powtórzyć.")
            )
        return host


_NO_ANSWER = (Verdict.CANCEL, Verdict.SILENCE)


class Unsure(Intent, frozen=True):
    check: Check


def without_check(host: AnyHost, intent: Intent) -> AnyHost:
    """Whoever says something else instead of answering a check has made it pointless."""
    check = host.question.topic if host.question else None
    if not isinstance(check, Check) or isinstance(intent, Reply | Repeat):
        return host
    # "Cofnij" after "Czy sto dwadzieścia?" takes back that call, and not the one before it.
    return host if isinstance(intent, Undo) and check.about is About.CONFIRM else host.closing()
