import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.kinds import kinds_under, listed_words
from referee.polish.spelling import complaint
from referee.polish.theme_tables import loose_themes
from referee.polish.themes import known_theme, likely_answers
from referee.polish.validator import Code, Validator, Verdict
from referee.polish.vulgar import is_vulgar
from referee.storage.decks import load_deck

THEMES = load_deck().themes
ENTRIES = {entry for theme in loose_themes() for mark in "+~-" for entry in theme.entries(mark)}
WORDS = sorted({*listed_words(), *(entry for entry in ENTRIES if entry[0] not in "@&")})


def is_raised(word, theme, examples=()):
    verdict = Validator().check_fit(word, theme, examples)
    assert not verdict.fouls
    return [doubt.code for doubt in verdict.doubts] == [Code.OFF_THEME]


def test_every_entry_is_a_legal_word_that_may_be_said_aloud():
    validator = Validator()
    assert [w for w in WORDS if validator.check_word(w, w[0]) != Verdict() or is_vulgar(w)] == []


def test_every_list_that_a_theme_names_exists():
    names = [theme.name for theme in loose_themes()]
    assert len(set(names)) == len(names)
    assert [entry for entry in ENTRIES if entry[0] == "@" and not kinds_under(entry[1:])] == []
    assert [entry for entry in ENTRIES if entry[0] == "&" and entry[1:] not in names] == []


def test_every_loose_theme_of_the_deck_is_known():
    assert {theme.text for theme in THEMES if not theme.spelling} == {theme.text for theme in loose_themes()}


def test_a_word_may_be_ruled_out_although_its_kind_is_not():
    assert is_raised("pingwiny", "Lata w powietrzu")
    assert not is_raised("pelikany", "Lata w powietrzu")
    assert "pingwin" not in likely_answers("Lata w powietrzu")
    assert [w for theme in loose_themes() for w in theme.unfit if not is_raised(w, theme.text)] == []


def test_each_wording_finds_its_own_theme():
    assert [w for theme in loose_themes() for w in theme.wordings if known_theme(w) is not theme] == []


def test_a_plainly_wrong_word_is_a_doubt_with_a_reason():
    (doubt,) = Validator().check_fit("yyy, krowa!", "Żyje w wodzie").doubts
    assert (doubt.code, doubt.reason) == (Code.OFF_THEME, "Słowo „krowa” chyba nie pasuje do tematu.")


@pytest.mark.parametrize("word", ["krowa", "Krowa", "KROWY", "krowami", "krówka", "młoteczek", "biegnie"])
def test_forms_and_diminutives_count_as_their_base(word):
    assert is_raised(word, "Instrument muzyczny")


@pytest.mark.parametrize("word", ["Młotek", "Kapusta"])
def test_a_capital_makes_a_surname_only_on_a_theme_that_takes_names(word):
    assert is_raised(word, "Kojarzy się z kosmosem")
    assert not is_raised(word, "Sławna postać, żywa albo nie")


@pytest.mark.parametrize(
    ("word", "theme"),
    [
        ("gitarami", "Instrument muzyczny"),
        ("gitarka", "Instrument muzyczny"),
        ("but", "Można to na siebie włożyć"),
        ("żuraw", "Zwierzę"),
        ("żuraw", "Jeździ na kołach"),
        ("może", "Bywa niebieskie"),
        ("Jagoda", "Imię dla dziewczynki"),
        ("Koło", "Miasto, które warto zobaczyć"),
        ("imponderabilia", "Zwierzę"),
        ("krowa", "Kojarzy się z wujkiem Staszkiem"),
        ("dwa słowa", "Zwierzę"),
        ("", "Zwierzę"),
    ],
)
def test_a_word_with_a_fitting_or_an_unknown_sense_passes(word, theme):
    assert not is_raised(word, theme)


def test_a_word_that_only_looks_like_a_diminutive_is_itself():
    assert not is_raised("kanapa", "Stoi albo wisi w salonie")
    assert is_raised("kanapka", "Stoi albo wisi w salonie")


def test_examples_fit_and_come_first_but_make_nothing_wrong():
    examples = ("młotek", "kurwa", "kłody")
    assert is_raised("kłoda", "Zwierzę")
    assert not is_raised("kłoda", "Zwierzę", examples)
    assert not is_raised("krowa", "W warsztacie wujka", examples)
    assert likely_answers("Zwierzę", "K", examples) == ("kłody", *likely_answers("Zwierzę", "k"))
    assert likely_answers("W warsztacie wujka", None, examples) == ("młotek", "kłody")


@pytest.mark.parametrize(
    ("typed", "built_in"),
    [
        ("ZWIERZĘTA!", "Zwierzę"),
        ("Coś, co jest zwykle zielone", "Zwykle jest zielone"),
        ("Rzeczy, które są czerwone", "Bywa czerwone"),
        ("coś czerwonego", "Bywa czerwone"),
        ("Z zimą się kojarzy", "Kojarzy się z zimą"),
        ("Związane ze sportem", "Kojarzy się ze sportem"),
        ("Coś, co da się zgubić", "Można to zgubić"),
        ("Coś, co można znaleźć w kuchni", "Znajdziesz to w kuchni"),
        ("mozna sie tego bac", "Można się tego bać"),
        ("lato", "Kojarzy się z latem"),
        ("Coś, co lata", "Lata w powietrzu"),
        ("Z drewna", "Jest zrobione z drewna"),
        ("Rzeczy, które płyną lub pływają", "Unosi się na wodzie albo płynie"),
        ("Ludzie, którzy noszą garnitury", "Ktoś, kto chodzi w garniturze"),
    ],
)
def test_a_theme_in_other_words_is_the_built_in_one(typed, built_in):
    assert known_theme(typed).text == built_in


@pytest.mark.parametrize(
    "typed",
    [
        *("Nie jest okrągłe", "Nieokrągłe", "Nielatające", "Nigdy nie bywa czerwone", "Rzadko bywa czerwone"),
        *("Zwierzę z bajki", "Małe zwierzę", "Zwierzę albo roślina", "Kojarzy się ze zwierzętami"),
        *("Da się bez tego żyć", "Żyje bez wody", "Gubi", "Coś, co kroi", "Zwierzę 2", "Coś", "", "?"),
    ],
)
def test_a_negation_or_a_qualifier_makes_another_theme(typed):
    assert known_theme(typed) is None
    assert likely_answers(typed) == ()


def test_answers_are_ranked_and_keep_to_the_letter():
    assert likely_answers("Kojarzy się z zimą")[0] == "śnieg"
    on_l = likely_answers("Kojarzy się z zimą", "l")
    assert on_l[0] == "lód"
    assert "łyżwy" not in on_l


@given(st.sampled_from(THEMES), st.data())
def test_the_word_on_offer_would_have_won(theme, data):
    letter = data.draw(st.sampled_from(theme.letters))
    answers = likely_answers(theme.text, letter, theme.examples)
    assert len(set(answers)) == len(answers) > 0
    for word in answers[:3]:
        assert Validator().check_word(word, letter, theme.spelling) == Verdict()
        assert not is_raised(word, theme.text)


@pytest.mark.parametrize(
    ("rule", "having", "lacking"),
    [
        (
            "przedrostek",
            "napis wschód przepisać pradziadek odlotami bezsens zjazd przejdziemy",
            "kot okno stół domek",
        ),
        (
            "przyrostek",
            "domek piekarz radość kocur rybak kotkami łowca rzeźnia naiwnie grubszy",
            "kot ręka banan napis domy",
        ),
        ("przedrostek/przyrostek", "napis domek podróż", "las zupa psy tygrys"),
    ],
)
def test_prefixes_and_suffixes(rule, having, lacking):
    assert [word for word in having.split() if complaint(word, rule)] == []
    assert [word for word in lacking.split() if not complaint(word, rule)] == []
