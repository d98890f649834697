"""The phones as the table's screen shows them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from referee.host.phones import DropPhone, OfferAddress, TrustPhones, UsePhones
from referee.page.controls import Button, Row, View, choice, switch


class Seated(View):
    player: str
    note: str
    remove: Button


class PhonesView(View):
    on: bool
    toggle: Button
    link: str = ""
    """Empty where the laptop is on no network."""
    code: Sequence[str] = ()
    """The QR code's rows, in ones and zeros."""
    seated: Sequence[Seated] = ()
    complete: bool = False
    trust: Row | None = None
    addresses: Row | None = None


NO_PHONES = PhonesView(False, Button("Włącz telefony", UsePhones(True)))


@lru_cache(maxsize=1)
def _code(link: str) -> tuple[str, ...]:
    import segno

    return tuple("".join(map(str, row)) for row in segno.make(link, error="l", micro=False).matrix)


def phones_view(
    link: str, notes: Mapping[str, str], complete: bool, trusted: bool, address: str, addresses: Sequence[str]
) -> PhonesView:
    """`notes` says how each player's phone is doing."""
    return PhonesView(
        True,
        Button("Wyłącz telefony", UsePhones(False)),
        link,
        _code(link) if link else (),
        [Seated(one, note, Button(f"Usuń telefon: {one}", DropPhone(one))) for one, note in notes.items()],
        complete,
        switch("Poprawki z telefonu", trusted, TrustPhones),
        choice("Adres laptopa", address, {one: one for one in addresses}, OfferAddress),
    )
