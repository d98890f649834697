from referee.hearing.pace import longest_saying
from referee.hearing.voicing import speech_spans


def test_real_words_fit_their_longest_saying_and_two_of_them_do_not(recordings):
    said = [
        (text, spans[-1][1] - spans[0][0])
        for text, samples in recordings(40, set="smarthome") + recordings(20, set="gcompris-pl")
        if (spans := speech_spans(samples))
    ]
    assert sum(seconds <= longest_saying(text) for text, seconds in said) >= 0.95 * len(said)
    assert sum(2 * seconds + 0.2 > longest_saying(text) for text, seconds in said) >= 0.9 * len(said)
