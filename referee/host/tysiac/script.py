"""Tysiąc's host: what it does with each intent."""

from dataclasses import replace

from referee.events.common import Notice
from referee.games.tysiac import moves, rules
from referee.host import any_game, highlights
from referee.host.host import Script
from referee.host.inputs import Intent, SetRule, Why
from referee.host.tysiac import asides, flow, house_rules, texts
from referee.host.tysiac.asides import Correction, TysiacHost
from referee.host.tysiac.commands import commands, read
from referee.host.tysiac.intents import Inquire, MakeCalls, OpenCorrection, OpenDispute, SaveCorrection


def _obey(host: TysiacHost, intent: Intent) -> TysiacHost:
    state, speaker = host.state, host.given.player
    match intent:
        case MakeCalls():
            return flow.take_calls(host, intent.calls, intent.by_ear)
        case Inquire():
            return host.telling(Notice(_answer(host, intent)))
        case Why():
            return host.telling(Notice(texts.why(state)))
        case OpenDispute():
            return asides.open_dispute(host, intent.calls)
        case OpenCorrection():
            calls = intent.calls and tuple(
                replace(call, player=call.player or speaker) for call in intent.calls
            )
            return asides.open_correction(host, intent.deal, calls)
        case SaveCorrection() if draft := host.topic(Correction):
            return draft.adding(intent.calls, state).save(host)
        case SetRule(rules.TYSIAC.name):
            asides.require_no_draft(host)
            return host.playing(moves.SetHouseRules(house_rules.changed(state.deal.rules, intent)))
        case _:
            return any_game.obey(host, intent, texts.HELP, texts.rules(state.deal.rules), moves.EndGame())


def _answer(host: TysiacHost, inquiry: Inquire) -> str:
    state = host.state
    match inquiry.about:
        case "turn":
            return texts.whose_turn(state)
        case "trump":
            return texts.trump(state)
        case "contract":
            return texts.contract(state)
        case "dealer":
            return f"Rozdaje {state.deal.dealer}."
        case "cards":
            return texts.cards_to_deal(state)
        case "worths":
            return texts.worths(state.deal.rules)
        case "deal":
            return f"To rozdanie numer {len(state.finished) + 1}."
        case "lacking":
            return texts.lacking(state, next(iter(inquiry.players), host.given.player))


TYSIAC_SCRIPT = Script(
    commands,
    read,
    _obey,
    flow.proceed,
    rules.situation,
    saved_topics=(
        flow.WhoseCall,
        flow.MeldOrPoints,
        flow.RefusedBid,
        flow.Count,
        asides.Dispute,
        Correction,
        any_game.ConfirmEnd,
    ),
    highlights=highlights.of_tysiac,
)
