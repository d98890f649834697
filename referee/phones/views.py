"""The lobby and each game on one player's phone."""

from collections.abc import Sequence

from referee.errors import RefereeError
from referee.events.common import About
from referee.games.tysiac.deal import Phase as DealPhase
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import Phase
from referee.host import inputs
from referee.host.host import AnyHost
from referee.host.inputs import NO, YES, Intent, Reply, Verdict
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Call, Kind
from referee.host.tysiac.flow import Count, RefusedBid
from referee.host.tysiac.intents import MakeCalls
from referee.host.word import ballots, intents
from referee.host.word.attempt import last_attempt
from referee.host.word.notes import WordHost
from referee.host.word.practice import PRACTICE
from referee.host.word.questions import WE
from referee.host.word.ruling import pending
from referee.page.common import question_view
from referee.page.controls import Button, Row
from referee.page.tysiac import menus as tysiac_menus
from referee.page.word import menus as word_menus
from referee.page.word.history import shown
from referee.page.word.view import may_buzz
from referee.phones.controls import Line, Offer, PhoneView
from referee.polish.text import listed

_DEALS_SHOWN = 8


def view_for(host: AnyHost, offer: Offer) -> PhoneView:
    game, player = host.record.game, offer.player
    if game not in (WORD_GAME, TYSIAC) or host.script is PRACTICE:
        return PhoneView(player=player, heading="Zaraz gramy", status=f"Grają: {listed(host.state.players)}.")
    view = _word_game(host, offer) if game is WORD_GAME else _tysiac(host, offer)
    if offer.trusted:
        _table_business(host, offer)
    if host.paused or host.state.over:
        view.status = "Przerwa." if host.paused else "Koniec gry!"
    elif host.question and host.question.prompt.message:
        view.status = host.question.prompt.message
    view.player, view.groups, view.may_speak = player, offer.groups, offer.takes_speech
    view.score = [
        Line(listed(one.players), str(one.points), player in one.players) for one in host.state.standings
    ]
    return view


def speaking(host: AnyHost) -> frozenset[str]:
    """Those whose phones are to send sound: from the buzz to the ruling, and only those who will answer."""
    if host.record.game is not WORD_GAME or not host.aloud or host.question or host.paused:
        return frozenset()
    state, buzz = host.state, host.notes.buzz
    return frozenset(state.side_of(buzz.player) if buzz and buzz.player else state.answering)


def _word_game(host: WordHost, offer: Offer) -> PhoneView:
    state, player, buzz = host.state, offer.player, host.notes.buzz
    side = state.side_of(player)
    view = PhoneView(heading=state.theme.text, letter=state.letter.upper(), listens=player in speaking(host))
    view.buzzer = None if host.question or state.over else may_buzz(host, side) and not buzz
    if buzz:
        view.status = "Mów podpowiedź!" if buzz.player == player else f"Podpowiada {buzz.player}."
        if buzz.player == player and not host.aloud:
            offer.entry("Podpowiedź", "text", lambda text: intents.Clue(text, player))
    elif state.clue:
        view.status = f"Podpowiedź: {shown(state.clue)}"
        view.status += (
            ". Chcesz zgadywać? Naciśnij!" if state.phase is Phase.VOLUNTEERING and view.buzzer else ""
        )
    else:
        view.status = (
            "Masz hasło? Naciśnij i powiedz podpowiedź."
            if view.buzzer
            else "Przy tej literze podpowiadają inni."
        )
    _word_replies(host, offer, side)
    attempt = None if host.question or buzz or not state.settled else last_attempt(host.record, ruled=True)
    if attempt and attempt.match == "same" and attempt.vote is None:
        offer.buttons("", [Button(f"Sprzeciw: {attempt.words[0].text}", intents.Object())])
    if attempt and offer.trusted:
        rows = word_menus.corrections(attempt, host.record.states[attempt.start])
        _rows(offer, [row for row in rows if isinstance(row, Row)])
    return view


def _word_replies(host: WordHost, offer: Offer, side: Sequence[str]) -> None:
    asked, player = host.question, offer.player
    if asked and asked.prompt.about is About.VOTE:
        own = ballots.votes(host).get(player)
        votes = {
            reply: Button(label, intents.Ballot(player, reply.verdict), asked.number, own is reply.verdict)
            for label, reply in (("Uznaję", YES), ("Nie uznaję", NO))
        }
        offer.buttons("Twój głos", votes.values())
        for vote, button in votes.items():
            offer.spoken(vote, button)
    elif asked and asked.prompt.due and pending(host):
        buttons = []
        for words, option in asked.prompt.options.items():
            if isinstance(option, Reply) and set(option.players) <= set(side):
                label = words if not option.players else "To my" if side[1:] else "To ja"
                buttons.append(Button(label.capitalize(), option, asked.number, look="main"))
                offer.spoken(option, buttons[-1])
                if option.players:
                    offer.spoken(WE, buttons[-1])
        offer.buttons("", buttons)
        if asked.prompt.about in (About.CONFIRM, About.WORD) and player in host.state.answering:
            offer.entry("Inne hasło", "text", lambda word: Reply(Verdict.WORD, word=word), asked.number)


def _tysiac(host: TysiacHost, offer: Offer) -> PhoneView:
    state, deal, player = host.state, host.state.deal, offer.player
    rows = [[str(row.number), *map(str, row.totals.values())] for row in state.sheet[-_DEALS_SHOWN:]]
    view = PhoneView(heading=f"Tysiąc, rozdanie {len(state.sheet) + (not state.over)}")
    view.sheet = [["", *state.players], *rows] if rows else []
    bidding = deal.phase is DealPhase.BIDDING
    view.status = f"Licytuje {deal.turn}." if bidding else f"Gra {deal.bidder} za {deal.bid}."
    if state.over or host.paused or host.topic(Dispute) or host.topic(Correction) or player not in deal.seats:
        return view
    refused = host.topic(RefusedBid)
    if player == (deal.turn if bidding else deal.bidder):
        offer.buttons("", tysiac_menus.calls(deal, refused))
        if deal.rules.classic and not deal.begun:
            offer.entry("Inna stawka", "numeric", lambda text: _calling(Kind.BID, player, text))
    for row in tysiac_menus.melds(deal, refused):
        own = (_as_own(button, player) for button in row.buttons)
        offer.buttons(row.label, filter(None, own))
    if not bidding:
        offer.entry("Moje punkty z kart", "numeric", lambda text: _calling(Kind.POINTS, player, text))
    asked = host.question
    if asked and isinstance(asked.topic, Count) and asked.topic.player == player:
        _rows(offer, question_view(asked).rows)
    return view


def _as_own(button: Button, player: str) -> Button | None:
    """A meld is this player's, and another's bid is left out."""
    assert isinstance(button.intent, MakeCalls)
    (call,) = button.intent.calls
    own = Call(call.kind, player, call.number, call.suits)
    return Button(button.label, MakeCalls((own,)), button.question) if call.player in (None, player) else None


def _calling(kind: Kind, player: str, text: str) -> Intent:
    if not (text := text.strip()).isdecimal() or len(text) > 3:
        raise RefereeError("Wpisz liczbę, na przykład 45.")
    return MakeCalls((Call(kind, player, int(text)),))


def _table_business(host: AnyHost, offer: Offer) -> None:
    if host.question and not host.question.prompt.due and host.question.prompt.about is not About.VOTE:
        _rows(offer, question_view(host.question).rows)
    pause = Button("Gramy dalej", inputs.GoOn()) if host.paused else Button("Pauza", inputs.Pause())
    last = (
        [Button("Rewanż!", inputs.Rematch())]
        if host.state.over
        else [pause, Button("Zakończ grę", inputs.End())]
    )
    offer.buttons("Stół", [Button("Cofnij", inputs.Undo()), *last])


def _rows(offer: Offer, rows: Sequence[Row]) -> None:
    for row in rows:
        offer.buttons(row.label, row.buttons)
