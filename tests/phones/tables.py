"""The real command with `--phones`, and phones that speak to it as its page does."""

from scripts.measuring.rehearsal.phones import PhoneClient
from tests.page.tables import FOUR, TypedTable, address_in, wait_until

WORD_GAME = ("play", "--players", FOUR, "--letters", "t,k", "--themes", "Pływa")
HIT = ("Ala: ! bale", "Ala: tratwa + Bartek: tratwa")


class PhoneTable(TypedTable):
    def __init__(self, *arguments):
        super().__init__(*arguments, "--phones", "--port", "0")
        self.link = address_in(self.process.stderr.readline())

    def seat(self, *players):
        phones = [Phone(self.link).join(player) for player in players]
        wait_until(lambda: all(phone.view.get("heading") for phone in phones))
        return phones

    def await_event(self, name, count=1):
        wait_until(lambda: len(self.told(name)) >= count)
        return self.told(name)[count - 1]


class Phone(PhoneClient):
    @property
    def controls(self):
        return {one["label"]: one["key"] for group in self.view["groups"] for one in group["controls"]}

    def tap(self, label, text=""):
        wait_until(lambda: label in self.controls)
        return self.post("use", {"key": self.controls[label], "text": text})

    def get(self, path):
        connection = self.connect()
        connection.request("GET", path)
        return connection.getresponse().status
