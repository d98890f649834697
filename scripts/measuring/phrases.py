"""Measures how a live word game of five hears commands after a ruling, and replies during a vote.

The table has the columns path, speaker, kind and text. Replies are spliced from its recordings of names,
and its other clips are talk, which must get no response. Commands are synthesised. Each clip comes from a
new seat in a living room.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.room import Acoustics
from referee.sound.shaping import resample
from referee.voice.rhvoice import RHVOICE, RHVoice
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser
from scripts.measuring import trials
from scripts.measuring.rehearsal.clips import Clips, from_seat, spliced
from scripts.measuring.rehearsal.venues import word_game
from scripts.measuring.trials import Moment, Said
from scripts.training.recordings import trimmed

PLAYERS = ("Adam", "Barbara", "Bożena", "Cyprian", "Krzysztof")
WORDS = ("lokomotywa", "tankowiec", "marchewka", "samolot", "biblioteka", "żyrafa", "komputer", "poduszka")
# A quarter correct a word, which is the hardest to hear.
COMMANDS = (
    "cofnij", "cofnij dwa ruchy", "źle usłyszałeś", "to było pudło", "próbowała Bożena", "zgadywał Cyprian",
    "to słowo już było", "powtórka", "sprzeciw", "punkt dla Barbary", "zabierz punkt Adamowi", "pauza",
    "jaki jest wynik", "jaka litera", "pomoc", "zasady", "zmień temat", "pomiń literę", "Krzysztof odchodzi",
    "naucz się głosów", "koniec gry", "bez limitu czasu", "wyłącz ogonki", "włącz powtarzanie haseł",
    *(f"to było {word}" for word in WORDS[:4]), *(f"podpowiedź to {word}" for word in WORDS[4:]),
)  # fmt: skip
NEAR_CALLS = (
    "Serio, to było trudne", "Siedzę tu od godziny", "Będzie dobrze, gramy dalej", "Wszędzie są okruszki",
    "Sędzia ma zawsze rację", "Zjedz jeszcze ciasto", "Serio, to już było", "Serio, koniec gry?",
    "Zenek, twoja kolej", "Swędzi mnie nos", "Jędrzej, podaj herbatę", "Sedno jest gdzie indziej",
)  # fmt: skip
"""Talk that begins much like "Sędzio"."""

_ATTEMPT = ("Adam: ! Londyn", "Barbara: !", "Adam: Tamiza + Barbara: Tamiza")
RULED = Moment(word_game(PLAYERS, ["t"]), _ATTEMPT)
VOTING = Moment(RULED.game, (*_ATTEMPT, "Sędzio, sprzeciw"))

Voice = Callable[[str, Generator], Samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--count", type=int, default=60, help="clips in each set")
    parser.add_argument("--rhvoice", type=Path, help="RHVoice's data folder, for more natural voices")
    trials.add_arguments(parser)
    args = parser.parse_args()
    clips, rhvoice = Clips(args.clips), args.rhvoice and RHVoice(args.rhvoice)

    def recorded(text: str, chance: Generator) -> Samples:
        takes = (
            list(clips.takes[piece].values())
            for piece in ([text] if text in clips.takes else text.lower().split(", "))
        )
        return spliced([trimmed(read_audio(paths[chance.integers(len(paths))])) for paths in takes])

    def by_espeak(text: str, chance: Generator) -> Samples:
        return resample(*espeak.render(text, PLAYER_VOICES[chance.integers(len(PLAYER_VOICES))]), RATE)

    def by_rhvoice(text: str, chance: Generator) -> Samples:
        return np.asarray(rhvoice.say(text, chance.choice(RHVOICE), *chance.uniform([0.8, 0.9], [1.1, 1.2])))

    def said(texts: Sequence[str], voice: Voice, meant: bool = True) -> Callable[[Generator], Iterator[Said]]:
        return lambda chance: (
            (text if meant else "", from_seat(voice(text, chance), Acoustics(chance).seat()))
            for text in np.resize(chance.permutation(texts), args.count).tolist()
        )

    names = [name for name in PLAYERS if name.lower() in clips.takes]
    pairs = [text for name in names for text in (f"{name}, nie", f"nie, {name}")]
    replies = ["tak", "nie", "remis", "uznajemy", "odrzucamy", "nikt", *pairs]
    no_replies = sorted(set(clips.words()) - {text.lower() for text in (*replies, *PLAYERS)})
    commands = [f"Sędzio, {command}" for command in COMMANDS]
    sets: trials.Sets = {
        "replies of one word, recorded": (VOTING, said([*names, "nie"], recorded)),
        "replies of two words, spliced": (VOTING, said(pairs, recorded)),
        "commands by eSpeak NG": (RULED, said(commands, by_espeak)),
        "talk: sentences": (VOTING, said(clips.sentences, recorded, meant=False)),
        "talk: words": (VOTING, said(no_replies, recorded, meant=False)),
    }
    if rhvoice:
        sets["commands by RHVoice"] = RULED, said(commands, by_rhvoice)
        sets["talk: near calls by RHVoice"] = RULED, said(NEAR_CALLS, by_rhvoice, meant=False)
        sets["replies by RHVoice"] = VOTING, said(replies, by_rhvoice)
    with Synthesiser(system_voice=False) as espeak:
        trials.measure(sets, args)


if __name__ == "__main__":
    main()
