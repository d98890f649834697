"""A lobby or a game in this process, fed one input at a time."""

import msgspec

from referee.app.evening import Evening, view_of
from referee.app.games import Box
from referee.app.session import Session
from referee.app.stage import Stage
from referee.games.record import Record
from referee.host.inputs import Input, Line, Source
from referee.host.lobby_plan import Plan
from referee.page.controls import Button, Field
from referee.page.messages import read_message


class Table:
    def __init__(self, game=None, setup=None, session=Session, box=None):
        self.log = []
        self.stage = Stage([lambda event, text: self.log.append(event.as_record() | {"text": text})])
        self.session = session(self.stage)
        self.evening = Evening(self.session, box or Box())
        if game:
            self.evening.open_game(Record.start(game, setup))

    @property
    def host(self):
        return self.session.host

    @property
    def state(self):
        return self.host.state

    @property
    def about(self):
        """Of the open question."""
        return self.host.question and self.host.question.prompt.about

    @property
    def view(self):
        return view_of(self.host)

    def take(self, *inputs):
        """Returns the events of the last input, as do the methods below."""
        for given in inputs:
            mark = len(self.log)
            self.session.take(given)
        return self.log[mark:]

    def type(self, *lines):
        return self.take(*(Input(Line(line)) for line in lines))

    def hear(self, intent, question=None):
        return self.take(Input(intent, Source.MICROPHONE, self.host.now, question))

    def use(self, control, text=None):
        """Clicks a button or fills a field in, by the message that the page would send."""
        intent = msgspec.to_builtins(control.intent)
        if isinstance(control, Field):
            intent[control.fills] = text if isinstance(intent[control.fills], str) else [text]
        return self.take(read_message(msgspec.json.encode({"intent": intent, "question": control.question})))

    def control(self, label):
        return next(control for control in found(self.view) if control.label == label)

    def click(self, label, text=None):
        return self.use(self.control(label), text)

    def last(self, event):
        return next(record for record in reversed(self.log) if record["event"] == event)


def lobby(plan=None):
    table = Table()
    table.evening.open_lobby(plan or Plan())
    return table


def found(part, kinds=(Button, Field)):
    """Every control of these kinds in a part of a view."""
    if isinstance(part, kinds):
        yield part
    elif isinstance(part, msgspec.Struct | list | tuple):
        for each in msgspec.structs.astuple(part) if isinstance(part, msgspec.Struct) else part:
            yield from found(each, kinds)


def names(events):
    return [event["event"] for event in events]


class Playing:
    """The rules alone, with no host. Each move, or undo, is one change to the journal if there is one."""

    def __init__(self, game, setup, journal=None):
        self.record, self._journal = Record.start(game, setup), journal

    def __getattr__(self, name):
        return getattr(self.record, name)

    def play(self, move):
        record, events = self.record.play(move)
        self._keep(record.as_step_after(self.record))
        return events

    def undo(self, steps=1):
        self._keep(self.record.undo(steps))

    def _keep(self, record):
        if self._journal:
            self._journal.write(record)
        self.record = record
