import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.families import branches
from referee.polish.morphology import readings
from referee.polish.stems import shared_stem
from referee.polish.validator import Validator

PAIRS = Path(__file__).resolve().parents[3] / "shared" / "words" / "stem_pairs.tsv"

KIN = """śnieg/śnieżka pisać/podpis woda/wodospad spadać/wodospad wodociąg/wodospad ręka/rączka pies/psiak
iść/wejście brać/wybór pić/napój mróz/zamrażarka dzień/dziennik zegar/zegarmistrz lody/lodówka Polska/Polak
Tomek/Tomasz Kraków/krakowiak wodą/wodospadach piszę/podpisem psa/piesek kota/kotkiem ludzie/ludzki lata/letni
biało-czerwony/biały"""
ALTERNATIONS = """pies/psi masło/maselniczka noga/podnóżek gra/gierka liść/bezlistny żąć/żniwa rzeka/rzeczułka
Śląsk/Ślązak Rosja/Rosjanka liście/listek sera/sernik"""
UNLISTED_KIN = """kangurzątko/kangur smoczysko/smok choineczka/choinka Netflix/netflixowy bucisko/but
ekshibicjonizm/ekshibicjonista poodkurzać/odkurzacz zapiętek/pięta ściereczka/ścierka dopić/napój
wyspany/śpioch"""
STRANGERS = """bar/baran para/parasol kot/kotlet las/laska rak/rakieta ser/serce sok/sokół mak/makaron
lis/list kawa/kawałek koza/kozak burza/burak piła/piłka tort/tortura król/królik stal/stały
wąs/wąski bal/balon Barbara/bar Batman/bat Tamiza/tama Karol/kara
biologia/geologia przepis/przejazd lata/rocznik mama/mieć parafia/parafina panika/panicz parowóz/parzysty
kocisko/koc kocyk/kot szyneczka/szyna wyspany/wyspa dachowiec/wiec jeśli/jechać
liście/listonosz damy/podarunek piła/napój mam/mamusia"""


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


@pytest.mark.parametrize(("a", "b"), pairs(KIN) + pairs(ALTERNATIONS) + pairs(UNLISTED_KIN))
def test_kin(a, b):
    assert shared_stem(a, b).sure


def test_the_unlisted_pairs_reach_the_affix_rules():
    assert all(a.lower() not in branches() for a, _ in pairs(UNLISTED_KIN))


@pytest.mark.parametrize(("a", "b"), pairs(STRANGERS))
def test_strangers(a, b):
    assert shared_stem(a, b) is None


@pytest.mark.parametrize(("a", "b"), pairs("samochód/chodzić szukać/oszukać dać/sprzedać"))
def test_a_drifted_meaning_is_a_doubt(a, b):
    assert not shared_stem(a, b).sure


@pytest.mark.parametrize(
    ("word", "clue", "ending"),
    [
        ("śnieżka", "śnieg", "mają wspólny rdzeń „śnieg”."),
        ("podpis", "pisarz", "mają wspólny rdzeń „pis”."),
        ("wodospad", "woda", "mają wspólny rdzeń „wod”."),
        ("wejście", "przyjść", "to wyrazy pokrewne."),
        ("wiatrak", "wiatr", "mają wspólny rdzeń „wiatr”."),
        ("gracz", "grać", "mają wspólny rdzeń „gra”."),
        ("psa", "piesek", "to wyrazy pokrewne."),
        ("mama", "matka", "mogą być wyrazami pokrewnymi."),
        ("samochód", "chodnik", "mogą mieć wspólny rdzeń „chód”."),
        ("rozum", "rozumny", "mają wspólny rdzeń „rozum”."),
        ("kot", "kociak", "mają wspólny rdzeń „kot”."),
        ("kocur", "kociak", "to wyrazy pokrewne."),
        ("gościć", "gościnny", "to wyrazy pokrewne."),
        ("seria", "seryjny", "to wyrazy pokrewne."),
        ("leśny", "leśnik", "to wyrazy pokrewne."),
        ("zabić", "zabijać", "to wyrazy pokrewne."),
    ],
)
def test_the_reason_names_the_stem(word, clue, ending):
    verdict = Validator().check_pair(word, clue)
    assert (verdict.fouls + verdict.doubts)[0].reason.endswith(ending)


@pytest.mark.parametrize(
    ("form", "base", "is_sure"),
    [
        ("liście", "liść", True), ("liście", "list", False), ("liście", "lista", False),
        ("damy", "dama", True), ("damy", "dać", False), ("piły", "piła", True), ("piły", "pić", False),
        ("listy", "list", True), ("listy", "lista", True), ("żółwia", "żółw", True), ("karty", "karta", True),
    ],
)  # fmt: skip
def test_a_form_is_read_as_it_would_be_said_alone(form, base, is_sure):
    validator = Validator()
    for verdict in (validator.check_pair(base, form), validator.check_clue(form, [base])):
        assert (len(verdict.fouls), len(verdict.doubts)) == (is_sure, not is_sure)


def test_the_table_holds_only_dictionary_words():
    assert [word for word in branches() if not readings(word)] == []


listed = st.integers(0, 10**6).map(lambda at: (words := list(branches()))[at % len(words)])


@given(listed, st.sampled_from(["", "ek", "owy", "nik"]), st.sampled_from(["", "prze", "za"]))
def test_the_order_of_the_words_does_not_matter(word, suffix, prefix):
    other = prefix + word[:-1] + suffix
    there, back = shared_stem(word, other), shared_stem(other, word)
    assert (there and there.sure) == (back and back.sure)


@pytest.mark.skipif(not PAIRS.exists(), reason="needs the labelled word pairs in ../shared/words")
def test_targets_on_labelled_pairs():
    rulings = {"0": [], "1": []}
    for row in csv.DictReader(PAIRS.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        shared = shared_stem(row["a"], row["b"])
        rulings[row["same_stem"]].append(shared and shared.sure)
    everything = rulings["0"] + rulings["1"]
    assert rulings["1"].count(True) >= 0.90 * len(rulings["1"])
    assert rulings["0"].count(True) <= 0.02 * len(rulings["0"])
    assert everything.count(False) <= 0.08 * len(everything)


@pytest.mark.parametrize(
    ("a", "b"),
    pairs("""hulajnoga/noga stonoga/nogi światłowód/światło włóczykij/kij kilogram/gram koniokrad/koń
    wielobarwny/wiele"""),
)
def test_a_compound_shares_the_stem_of_each_half(a, b):
    assert shared_stem(a, b).sure


@pytest.mark.parametrize(
    ("a", "b"),
    pairs("""hulajnoga/hulać Wielkanoc/noc cudzysłów/słowo pasikonik/konik północ/pół moczymorda/morda
    moczymorda/moczyć"""),
)
def test_a_half_that_has_drifted_or_is_only_guessed_is_a_doubt(a, b):
    assert not shared_stem(a, b).sure


def test_the_halves_of_a_compound_stay_strangers():
    assert shared_stem("noga", "hulać") is None
