"""Generated contrast sets. In each, a1 means a2 and b1 means b2, but the a's are not the b's.

Every change of words therefore occurs under both labels, and only its meaning tells them apart.
"""

import calendar
import re
from collections.abc import Callable
from random import Random

import pandas as pd

from paradetect.quantities import SMALL, TENS

Contrast = tuple[str, str, str, str]


def _rows(text: str) -> list[list[str]]:
    return [row.strip().split("/") for row in text.split(",")]


PEOPLE = _rows(
    "Anna/Omar/Priya/Lucas/Mei/Tom/Sofia/Kwame/Elena/Raj/Nina/Jack/Yuki/Carlos/Grace/Ivan/the nurse"
    "/the driver/my uncle/the manager/our neighbour/the lawyer/her cousin/the farmer/the pilot"
)[0]
THINGS = _rows(
    "the van/the truck/this laptop/that tablet/the old bridge/the tower/our flat/their house/the "
    "blue box/the red crate/the first model/the sequel/the sofa/the table/the ferry/the train"
)[0]
GOODS = _rows("a bike/the keys/some money/a camera/the tickets/a ladder/two books/a guitar")[0]
COMPARATIVES = _rows(
    "taller/shorter, bigger/smaller, heavier/lighter, older/newer, faster/slower, wider/narrower,"
    "more expensive/cheaper, louder/quieter, better/worse, stronger/weaker, cleaner/dirtier,"
    "warmer/colder, safer/more dangerous, higher/lower, longer/shorter, brighter/darker,"
    "more popular/less popular, more reliable/less reliable"
)
CONVERSES = _rows(
    "{x} bought {g} from {y}/{y} sold {g} to {x}, {x} borrowed {g} from {y}/{y} lent {x} {g},"
    "{x} gave {y} {g}/{y} received {g} from {x}, {x} sent {g} to {y}/{y} was sent {g} by {x},"
    "{x} beat {y}/{y} lost to {x}, {x} works for {y}/{y} employs {x},"
    "{x} arrived before {y}/{y} arrived after {x}, {x} earns more than {y}/{y} earns less than {x},"
    "{x} is older than {y}/{y} is younger than {x}, {x} teaches {y}/{y} is a student of {x},"
    "{x} sat behind {y}/{y} sat in front of {x}, {x} lives above {y}/{y} lives below {x},"
    "{x} reports to {y}/{y} is the boss of {x}, {x} fears {y}/{y} frightens {x},"
    "{x} inherited {g} from {y}/{y} left {g} to {x}, {x} owes {y} money/{y} is owed money by {x}"
)
VERBS = _rows(
    "called/called, hired/hired, chased/chased, saw/seen, paid/paid, blamed/blamed, chose/chosen,"
    "rescued/rescued, sued/sued, invited/invited, overtook/overtaken, warned/warned, woke/woken,"
    "replaced/replaced, interviewed/interviewed, followed/followed, trained/trained, hit/hit"
)
WHEN = ["", "", " yesterday", " last week", " on Friday", " in the spring", " that evening"]
# subject / a quality / its synonym / the opposite / its synonym
QUALITIES = _rows(
    "the hotel/cheap/inexpensive/costly/expensive, the exam/easy/simple/hard/difficult,"
    "the road/safe/secure/dangerous/risky, the room/clean/spotless/dirty/filthy,"
    "the answer/right/correct/wrong/mistaken, the film/interesting/engaging/boring/dull,"
    "the waiter/polite/courteous/rude/impolite, the street/quiet/peaceful/noisy/loud,"
    "the story/true/accurate/false/untrue, the plan/legal/lawful/illegal/unlawful,"
    "the seat/free/vacant/taken/occupied, the museum/open/open to visitors/closed/shut,"
    "the course/optional/voluntary/compulsory/mandatory, the witness/present/there/absent/away,"
    "the painting/real/genuine/fake/forged, the disease/common/widespread/rare/uncommon,"
    "the job/temporary/short-term/permanent/long-term, the wording/clear/plain/vague/unclear,"
    "the towel/dry/free of moisture/wet/damp, the boss/happy/pleased/unhappy/displeased,"
    "the launch/a success/successful/a failure/unsuccessful, the bus/on time/punctual/late/delayed,"
    "the task/possible/feasible/impossible/unachievable, the data/public/open/secret/confidential"
)
# a frame, a second wording of it, and amounts that are each written two ways
MEASURES = [
    (
        _rows("the trip takes {}/the journey lasts {}, we waited for {}/our wait was {},"
              "the battery lasts {}/you get {} out of the battery, bake it for {}/leave it in "
              "the oven for {}, the meeting ran for {}/the meeting was {} long"),
        _rows("90 minutes/an hour and a half, 30 minutes/half an hour, 60 minutes/an hour,"
              "15 minutes/a quarter of an hour, 120 minutes/two hours, 180 minutes/three hours,"
              "45 minutes/three quarters of an hour, 60 seconds/one minute, 24 hours/a full day,"
              "150 minutes/two and a half hours, 48 hours/two days, 72 hours/three days"),
    ),
    (
        _rows("the contract runs for {}/the agreement lasts {}, she was away for {}/she spent {} "
              "away, it was built in {}/building it took {}, the warranty covers {}/it is "
              "guaranteed for {}"),
        _rows("7 days/a week, 14 days/two weeks, two weeks/a fortnight, 21 days/three weeks,"
              "12 months/a year, 6 months/half a year, 18 months/a year and a half,"
              "24 months/two years, 36 months/three years, 10 years/a decade, 20 years/two decades,"
              "100 years/a century, 50 years/half a century"),
    ),
    (
        _rows("we ordered {} chairs/our order was for {} chairs, {} people came/there were {} "
              "attendees, they sold {} copies/{} copies were sold, the farm has {} hens/there "
              "are {} hens on the farm"),
        _rows("12/a dozen, 6/half a dozen, 24/two dozen, 36/three dozen, 100/a hundred,"
              "200/two hundred, 1000/a thousand, 1500/fifteen hundred, 5000/five thousand,"
              "10000/ten thousand, 500000/half a million, 1000000/a million, 2/a couple of"),
    ),
    (
        _rows("{} of the voters agreed/{} of those who voted were in favour, prices fell by {}/"
              "prices dropped {}, {} of the forest is gone/{} of the forest has been lost"),
        _rows("50%/half, 25%/a quarter, 75%/three quarters, 10%/a tenth, 20%/one fifth,"
              "40 percent/two fifths, 90%/nine tenths, 5%/five per cent, 15%/fifteen percent"),
    ),
    (
        _rows("the shop closes at {}/closing time at the shop is {}, the flight leaves at {}/"
              "the plane departs at {}, call me at {}/give me a ring at {}"),
        _rows("12 pm/noon, 12 am/midnight, 3 pm/15:00, 6 pm/six in the evening, 9 pm/21:00,"
              "6 am/six in the morning, 7:30/half past seven, 8:15/a quarter past eight,"
              "8:45/a quarter to nine, 17:00/5 p.m., 9 am/nine in the morning, 14:00/2 pm"),
    ),
    (
        _rows("the track is {} long/the track has a length of {}, move it by {}/shift it {}"),
        _rows("1 km/1000 metres, 2 km/2000 m, 500 m/half a kilometre, 100 cm/one metre,"
              "50 cm/half a metre, 12 inches/a foot, 3 feet/a yard, 10 mm/1 cm, 5 km/5000 metres"),
    ),
]  # fmt: skip
DATED = _rows(
    "the deadline is {}/it is due on {}, she was born on {}/her date of birth is {},"
    "the store opened on {}/the shop's first day was {}, the hearing is on {}/they hear it on {}"
)
SMALL_NUMBER = re.compile(r"(?<= )(?:[2-9]|[1-9]\d)(?= [a-z])")


def comparison(random: Random) -> Contrast:
    (x, y), (more, less) = random.sample(THINGS, 2), random.choice(COMPARATIVES)
    a1, a2 = f"{x} is {more} than {y}", f"{y} is {less} than {x}"
    return a1, a2, f"{x} is {less} than {y}", f"{y} is {more} than {x}"


def converse(random: Random) -> Contrast:
    (x, y), goods = random.sample(PEOPLE, 2), random.choice(GOODS)
    one, other = (frame.format for frame in random.choice(CONVERSES))
    a, b = {"x": x, "y": y, "g": goods}, {"x": y, "y": x, "g": goods}
    return one(**a), other(**a), one(**b), other(**b)


def passive(random: Random) -> Contrast:
    (x, y), (did, done), when = random.sample(PEOPLE, 2), random.choice(VERBS), random.choice(WHEN)
    a1, a2 = f"{x} {did} {y}{when}", f"{y} was {done} by {x}{when}"
    return a1, a2, f"{y} {did} {x}{when}", f"{x} was {done} by {y}{when}"


def negated_opposite(random: Random) -> Contrast:
    subject, *qualities = random.choice(QUALITIES)
    good, bad = random.choice(qualities[:2]), random.choice(qualities[2:])
    verb, no = random.choice([" is", " was"]), random.choice([" not", "n't"])
    said, denied = subject + verb, subject + verb + no
    return f"{said} {good}", f"{denied} {bad}", f"{denied} {good}", f"{said} {bad}"


def measure(random: Random) -> Contrast:
    frames, amounts = random.choice(MEASURES)
    one, other = random.sample(random.choice(frames), 2)
    a, b = random.sample(amounts, 2)
    while set(a) & set(b):
        a, b = random.sample(amounts, 2)
    return one.format(a[0]), other.format(a[1]), one.format(b[0]), other.format(b[1])


def date(random: Random) -> Contrast:
    def pick() -> list[int]:
        return [random.randint(1, 28), random.randint(1, 12), random.randint(1950, 2030)]

    a, b, field = pick(), pick(), random.randrange(3)
    while a[field] == b[field]:
        b = pick()
    b = [*a[:field], b[field], *a[field + 1 :]]
    styles = ["{d} {name} {y}", "{name} {d}, {y}", "{name:.3} {d} {y}", "{y}-{m:02}-{d:02}"]
    one, other = map(str.format, random.choice(DATED), random.sample(styles, 2))
    a_parts, b_parts = (
        {"d": d, "m": m, "y": y, "name": calendar.month_name[m]} for d, m, y in (a, b)
    )
    a1, a2 = one.format(**a_parts), other.format(**a_parts)
    return a1, a2, one.format(**b_parts), other.format(**b_parts)


def spell(number: int) -> str:
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


def spelled_number(sentence: str, random: Random) -> Contrast:
    """A real sentence with its number spelled out, against the same with another number."""
    number = int(SMALL_NUMBER.findall(sentence)[0])
    near = [number - 1, number + 1, number + 10, int(str(number)[::-1]), random.randint(2, 99)]
    other = random.choice([n for n in near if n != number and 1 < n < 100])
    a2, b1, b2 = (
        SMALL_NUMBER.sub(form, sentence, 1) for form in (spell(number), str(other), spell(other))
    )
    return sentence, a2, b1, b2


GENERATORS: list[tuple[str, Callable[[Random], Contrast], int]] = [
    ("antonyms", comparison, 100),
    ("antonyms", converse, 160),
    ("word order", passive, 60),
    ("negation", negated_opposite, 110),
    ("numbers", measure, 330),
    ("numbers", date, 70),
]
SPELLED_NUMBERS = 170


def contrasts(sentences: pd.Series, random: Random) -> pd.DataFrame:
    """All generated contrast sets. `sentences` is training text to find numbers in."""
    rows = [
        (kind, *(f"{text[0].upper()}{text[1:]}." for text in generate(random)))
        for kind, generate, count in GENERATORS
        for _ in range(count)
    ]
    numbered = [text for text in sentences if len(text) < 90 and SMALL_NUMBER.search(text)]
    rows += [("numbers", *spelled_number(text, random)) for text in numbered[:SPELLED_NUMBERS]]
    return pd.DataFrame(rows, columns=["kind", "a1", "a2", "b1", "b2"]).drop_duplicates()
