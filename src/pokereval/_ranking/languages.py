"""Every word and phrase, by language.

In a phrase, {0} and {1} are the hand's first two ranks, and each has the forms of a Word.
"""

from typing import NamedTuple


class Word(NamedTuple):
    one: str
    many: str
    the: str  # with its article
    to: str  # as the top of a straight, or as what is beaten
    the_many: str
    to_many: str


class Phrases(NamedTuple):
    """For one category."""

    a: str  # as the thing that a player has
    to: str  # as what is beaten
    body: str  # the hand less its kickers
    kickers: tuple[str, ...]  # around the ranks that `body` leaves out: for one and, if it differs, for several
    shared: tuple[str, ...]  # what two hands have in common, by how many of their ranks agree


class Language(NamedTuple):
    own_name: str
    ranks: tuple[Word, ...]
    categories: tuple[Phrases, ...]
    royal: str
    low: Phrases
    wheel: str
    badugi: tuple[Phrases, ...]  # for one card to four
    labels: dict[str, str]  # for each Category, Made and Draw whose own name is not its label
    last_of_list: str
    sentences: dict[str, str]


def _english(one: str) -> Word:
    many = one + ("es" if one == "six" else "s")
    return Word(one, many, f"the {one}", f"the {one}", many, many)


def _spanish(one: str, many: str, feminine: bool = False) -> Word:
    the, to, the_many = ("la", "a la", "las") if feminine else ("el", "al", "los")
    return Word(one, many, f"{the} {one}", f"{to} {one}", f"{the_many} {many}", f"a {the_many} {many}")


def _italian(one: str, many: str, the: str = "il ", to: str = "al ", the_many: str = "i ") -> Word:
    return Word(one, many, the + one, to + one, the_many + many, the_many + many)


def _badugi(name: str, a: str, to: str, shared: str) -> Phrases:
    return Phrases(a, to, name, (", {letters}",), (shared,))


_KICKERS = ", {} kicker", ", {} kickers"
ENGLISH = Language(
    own_name="English",
    ranks=tuple(
        map(
            _english,
            ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"],
        )
    ),
    categories=(
        Phrases(
            "a high card",
            "a high card",
            "high card, {0.one}",
            (", with {}",),
            ("only a high card", "{0.one} high"),
        ),
        Phrases(
            "a pair",
            "a pair",
            "pair of {0.many}",
            _KICKERS,
            ("a pair", "a pair of {0.many}"),
        ),
        Phrases(
            "two pair",
            "two pair",
            "two pair, {0.many} and {1.many}",
            _KICKERS,
            ("two pair", "two pair, {0.many} up", "two pair, {0.many} and {1.many}"),
        ),
        Phrases(
            "three of a kind",
            "three of a kind",
            "three of a kind, {0.many}",
            _KICKERS,
            ("three of a kind", "three {0.many}"),
        ),
        Phrases("a straight", "a straight", "straight, {0.one} high", (), ("a straight", "a straight to {0.the}")),
        Phrases(
            "a flush",
            "a flush",
            "flush, {0.one} high",
            (", with {}",),
            ("a flush", "a flush, {0.one} high"),
        ),
        Phrases(
            "a full house",
            "a full house",
            "full house, {0.many} full of {1.many}",
            (),
            ("a full house", "a full house, {0.many} full", "a full house, {0.many} full of {1.many}"),
        ),
        Phrases(
            "four of a kind",
            "four of a kind",
            "four of a kind, {0.many}",
            _KICKERS,
            ("four of a kind", "four {0.many}"),
        ),
        Phrases(
            "a straight flush",
            "a straight flush",
            "straight flush, {0.one} high",
            (),
            ("a straight flush", "a straight flush to {0.the}"),
        ),
        Phrases(
            "five of a kind", "five of a kind", "five of a kind, {0.many}", (), ("five of a kind", "five {0.many}")
        ),
    ),
    royal="royal flush",
    low=Phrases(
        "an unpaired low",
        "an unpaired low",
        "{0.one}-{1.one} low",
        (", {letters}",),
        ("a low", "a low to {0.the}", "a low to {0.the} and {1.one}"),
    ),
    wheel="the wheel, {letters}",
    badugi=tuple(
        _badugi(name, *[f"a {name}"] * 3) for name in ("one-card hand", "two-card hand", "three-card hand", "badugi")
    ),
    labels={},
    last_of_list=" and ",
    sentences={
        "category": "{winner.a} beats {loser.to}",
        "low category": "in lowball, {winner.a} beats {loser.to}",
        "card": "both have {shared}; {winner.the} beats {loser.to}",
        "kicker": "both have {shared}; {winner.the} kicker beats {loser.to}",
        "group": "both have {shared}; {winner.the_many} beat {loser.to_many}",
        "low card": "both have {shared}; {winner.the} is lower than {loser.the}",
        "low group": "both have {shared}; {winner.the_many} are lower than {loser.the_many}",
        "board": "both play the board",
        "same": "both have {shared}, with the same five ranks; suits and a sixth card never break a tie",
        "same few": "both have {shared}, with the same ranks; suits never break a tie",
        "missing": "both have {shared}; {winner.the} beats a missing card",
        "one low": "only one hand has a low of eight or better: {shared}",
        "no low": "neither hand has a low of eight or better",
    },
)

SPANISH = Language(
    own_name="Español",
    ranks=(
        *(_spanish(one, one + "es") for one in ("dos", "tres")),
        *(_spanish(one, one + "s") for one in ("cuatro", "cinco")),
        _spanish("seis", "seises"),
        *(_spanish(one, one + "s") for one in ("siete", "ocho", "nueve")),
        _spanish("diez", "dieces"),
        _spanish("jota", "jotas", feminine=True),
        _spanish("reina", "reinas", feminine=True),
        _spanish("rey", "reyes"),
        _spanish("as", "ases"),
    ),
    categories=(
        Phrases(
            "la carta alta",
            "a la carta alta",
            "carta alta, {0.one}",
            (", con {}",),
            ("solo carta alta", "{0.the} como carta alta"),
        ),
        Phrases(
            "la pareja",
            "a la pareja",
            "pareja de {0.many}",
            (", con {}",),
            ("pareja", "pareja de {0.many}"),
        ),
        Phrases(
            "la doble pareja",
            "a la doble pareja",
            "doble pareja de {0.many} y {1.many}",
            (", con {}",),
            ("doble pareja", "doble pareja con {0.many}", "doble pareja de {0.many} y {1.many}"),
        ),
        Phrases("el trío", "al trío", "trío de {0.many}", (", con {}",), ("trío", "trío de {0.many}")),
        Phrases("la escalera", "a la escalera", "escalera {0.to}", (), ("escalera", "escalera {0.to}")),
        Phrases(
            "el color",
            "al color",
            "color {0.to}",
            (", con {}",),
            ("color", "color {0.to}"),
        ),
        Phrases(
            "el full",
            "al full",
            "full de {0.many} y {1.many}",
            (),
            ("full", "full de {0.many}", "full de {0.many} y {1.many}"),
        ),
        Phrases("el póker", "al póker", "póker de {0.many}", (", con {}",), ("póker", "póker de {0.many}")),
        Phrases(
            "la escalera de color",
            "a la escalera de color",
            "escalera de color {0.to}",
            (),
            ("escalera de color", "escalera de color {0.to}"),
        ),
        Phrases("el repóker", "al repóker", "repóker de {0.many}", (), ("repóker", "repóker de {0.many}")),
    ),
    royal="escalera real",
    low=Phrases(
        "la mano baja sin pareja",
        "a la mano baja sin pareja",
        "mano baja {0.one}-{1.one}",
        (", {letters}",),
        ("mano baja", "mano baja {0.to}", "mano baja {0.one}-{1.one}"),
    ),
    wheel="la rueda, {letters}",
    badugi=(
        *(
            _badugi(name, f"la {name}", f"a la {name}", f"una {name}")
            for name in ("mano de una carta", "mano de dos cartas", "mano de tres cartas")
        ),
        _badugi("badugi", "el badugi", "al badugi", "badugi"),
    ),
    labels={
        "HIGH_CARD": "carta alta",
        "PAIR": "pareja",
        "TWO_PAIR": "doble pareja",
        "THREE_OF_A_KIND": "trío",
        "STRAIGHT": "escalera",
        "FLUSH": "color",
        "FULL_HOUSE": "full",
        "FOUR_OF_A_KIND": "póker",
        "STRAIGHT_FLUSH": "escalera de color",
        "FIVE_OF_A_KIND": "repóker",
        "NOTHING": "nada",
        "ACE_HIGH": "as como carta alta",
        "UNDERPAIR": "pareja de mano inferior",
        "WEAK_PAIR": "pareja baja",
        "SECOND_PAIR": "segunda pareja",
        "TOP_PAIR": "pareja máxima",
        "OVERPAIR": "sobrepareja",
        "TRIPS": "trío con pareja en mesa",
        "SET": "trío con pareja de mano",
        "FLUSH_DRAW": "proyecto de color",
        "NUT_FLUSH_DRAW": "proyecto de color máximo",
        "BACKDOOR_FLUSH_DRAW": "proyecto de color backdoor",
        "GUTSHOT": "proyecto de escalera interna",
        "OPEN_ENDED": "proyecto de escalera abierta",
        "DOUBLE_GUTSHOT": "proyecto de doble escalera interna",
        "WRAP": "wrap",
        "BACKDOOR_STRAIGHT_DRAW": "proyecto de escalera backdoor",
        "OVERCARDS": "sobrecartas",
    },
    last_of_list=" y ",
    sentences={
        "category": "{winner.a} gana {loser.to}",
        "low category": "en lowball, {winner.a} gana {loser.to}",
        "card": "ambos tienen {shared}; {winner.the} gana {loser.to}",
        "kicker": "ambos tienen {shared}; decide el kicker: {winner.the} gana {loser.to}",
        "group": "ambos tienen {shared}; {winner.the_many} ganan {loser.to_many}",
        "low card": "ambos tienen {shared}; {winner.the} es menor que {loser.the}",
        "low group": "ambos tienen {shared}; {winner.the_many} son menores que {loser.the_many}",
        "board": "ambos juegan con las cartas de la mesa",
        "same": "ambos tienen {shared}, con los mismos cinco valores; ni los palos ni una sexta carta desempatan",
        "same few": "ambos tienen {shared}, con los mismos valores; los palos no desempatan",
        "missing": "ambos tienen {shared}; decide {winner.the}, porque la otra mano no tiene más cartas",
        "one low": "solo una mano baja es de ocho o mejor: {shared}",
        "no low": "ninguno tiene una mano baja de ocho o mejor",
    },
)

ITALIAN = Language(
    own_name="Italiano",
    ranks=(
        *(_italian(one, one) for one in ("due", "tre", "quattro", "cinque", "sei", "sette")),
        _italian("otto", "otto", "l'", "all'", "gli "),
        *(_italian(one, one) for one in ("nove", "dieci")),
        _italian("fante", "fanti"),
        _italian("donna", "donne", "la ", "alla ", "le "),
        _italian("re", "re"),
        _italian("asso", "assi", "l'", "all'", "gli "),
    ),
    categories=(
        Phrases(
            "la carta più alta",
            "la carta più alta",
            "carta più alta, {0.one}",
            (", con {}",),
            ("solo la carta più alta", "{0.the} come carta più alta"),
        ),
        Phrases(
            "la coppia",
            "la coppia",
            "coppia di {0.many}",
            (", con {}",),
            ("una coppia", "una coppia di {0.many}"),
        ),
        Phrases(
            "la doppia coppia",
            "la doppia coppia",
            "doppia coppia di {0.many} e {1.many}",
            (", con {}",),
            ("una doppia coppia", "una doppia coppia con {0.the_many}", "una doppia coppia di {0.many} e {1.many}"),
        ),
        Phrases("il tris", "il tris", "tris di {0.many}", (", con {}",), ("un tris", "un tris di {0.many}")),
        Phrases("la scala", "la scala", "scala {0.to}", (), ("una scala", "una scala {0.to}")),
        Phrases(
            "il colore",
            "il colore",
            "colore {0.to}",
            (", con {}",),
            ("un colore", "un colore {0.to}"),
        ),
        Phrases(
            "il full",
            "il full",
            "full di {0.many} e {1.many}",
            (),
            ("un full", "un full di {0.many}", "un full di {0.many} e {1.many}"),
        ),
        Phrases("il poker", "il poker", "poker di {0.many}", (", con {}",), ("un poker", "un poker di {0.many}")),
        Phrases(
            "la scala a colore",
            "la scala a colore",
            "scala a colore {0.to}",
            (),
            ("una scala a colore", "una scala a colore {0.to}"),
        ),
        Phrases(
            "il pokerissimo",
            "il pokerissimo",
            "pokerissimo di {0.many}",
            (),
            ("un pokerissimo", "un pokerissimo di {0.many}"),
        ),
    ),
    royal="scala reale",
    low=Phrases(
        "la mano bassa senza coppie",
        "la mano bassa senza coppie",
        "mano bassa {0.one}-{1.one}",
        (", {letters}",),
        ("una mano bassa", "una mano bassa {0.to}", "una mano bassa {0.one}-{1.one}"),
    ),
    wheel="la ruota, {letters}",
    badugi=(
        *(
            _badugi(name, f"la {name}", f"la {name}", f"una {name}")
            for name in ("mano di una carta", "mano di due carte", "mano di tre carte")
        ),
        _badugi("badugi", "il badugi", "il badugi", "un badugi"),
    ),
    labels={
        "HIGH_CARD": "carta più alta",
        "PAIR": "coppia",
        "TWO_PAIR": "doppia coppia",
        "THREE_OF_A_KIND": "tris",
        "STRAIGHT": "scala",
        "FLUSH": "colore",
        "FULL_HOUSE": "full",
        "FOUR_OF_A_KIND": "poker",
        "STRAIGHT_FLUSH": "scala a colore",
        "FIVE_OF_A_KIND": "pokerissimo",
        "NOTHING": "niente",
        "ACE_HIGH": "asso come carta più alta",
        "UNDERPAIR": "coppia servita inferiore",
        "WEAK_PAIR": "coppia bassa",
        "SECOND_PAIR": "seconda coppia",
        "TOP_PAIR": "coppia massima",
        "OVERPAIR": "coppia servita superiore",
        "TRIPS": "tris con coppia sul tavolo",
        "SET": "tris con coppia servita",
        "FLUSH_DRAW": "progetto di colore",
        "NUT_FLUSH_DRAW": "progetto di colore massimo",
        "BACKDOOR_FLUSH_DRAW": "progetto di colore backdoor",
        "GUTSHOT": "scala a incastro",
        "OPEN_ENDED": "scala bilaterale",
        "DOUBLE_GUTSHOT": "scala a doppio incastro",
        "WRAP": "wrap",
        "BACKDOOR_STRAIGHT_DRAW": "progetto di scala backdoor",
        "OVERCARDS": "carte più alte del tavolo",
    },
    last_of_list=" e ",
    sentences={
        "category": "{winner.a} batte {loser.to}",
        "low category": "nel lowball, {winner.a} batte {loser.to}",
        "card": "entrambi hanno {shared}; {winner.the} batte {loser.the}",
        "kicker": "entrambi hanno {shared}; decide il kicker: {winner.the} batte {loser.the}",
        "group": "entrambi hanno {shared}; {winner.the_many} battono {loser.to_many}",
        "low card": "entrambi hanno {shared}; vince la carta più bassa: {winner.the} contro {loser.the}",
        "low group": "entrambi hanno {shared}; vincono le carte più basse: {winner.the_many} contro {loser.the_many}",
        "board": "entrambi giocano le carte del tavolo",
        "same": "entrambi hanno {shared}, con gli stessi cinque valori; né i semi né una sesta carta rompono la parità",
        "same few": "entrambi hanno {shared}, con gli stessi valori; i semi non rompono la parità",
        "missing": "entrambi hanno {shared}; decide {winner.the}, perché l'altra mano non ha altre carte",
        "one low": "solo una mano bassa è di otto o meglio: {shared}",
        "no low": "nessuno ha una mano bassa di otto o meglio",
    },
)

LANGUAGES = {"en": ENGLISH, "es": SPANISH, "it": ITALIAN}
