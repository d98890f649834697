"""What a page may send: an intent as a control was given it, and the question that the control answers."""

import msgspec

from referee.host import inputs, lobby_intents, phones
from referee.host.inputs import Input, Source
from referee.host.tysiac import intents as tysiac
from referee.host.word import intents as word

# Not what only an ear or the session can know, such as a chorus.
Sendable = (
    inputs.Line | inputs.Elapsed | inputs.Reply | inputs.SetRule | inputs.Undo | inputs.Pause | inputs.GoOn
    | inputs.Repeat | inputs.TellScore | inputs.Help | inputs.TellRules | inputs.End | inputs.Rematch
    | lobby_intents.Introduce | lobby_intents.Unseat | lobby_intents.MoveUp | lobby_intents.ChooseGame
    | lobby_intents.ChooseNumber | lobby_intents.ChooseCards | lobby_intents.Start
    | lobby_intents.Rename | lobby_intents.Shuffle | lobby_intents.SeatLastTable | lobby_intents.ChooseLength
    | lobby_intents.Practise | lobby_intents.CarryOn | lobby_intents.ToLobby | word.Substitute | word.Decide
    | word.Slap | word.Clue | word.Answers | word.StrikeOut | word.CallUsed | word.CorrectWord
    | word.CorrectClue | word.CorrectPlayers | word.CallMiss | word.CallHit | word.Object | word.GivePoints
    | word.SwapTheme | word.SetTheme | word.SetLetter | word.SkipLetter | word.Leave | word.Join
    | tysiac.MakeCalls | tysiac.OpenDispute | tysiac.OpenCorrection | tysiac.SaveCorrection
    | phones.UsePhones | phones.TrustPhones | phones.DropPhone | phones.OfferAddress
)  # fmt: skip


class _Message(msgspec.Struct):
    intent: Sendable
    question: int | None = None


def read_message(message: str | bytes) -> Input | None:
    """None for what no control sends."""
    try:
        read = msgspec.json.decode(message, type=_Message)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return Input(read.intent, Source.PAGE, question=read.question)
