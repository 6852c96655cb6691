"""The names of the months."""

from functools import cache

# A line for each language. A second form, as a date with a day takes it, follows a slash.
_LANGUAGES = """
january february march april may june july august september october november december
januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember
janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre
enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
januari februari maart/mrt april mei juni juli augustus september oktober november december
januari februari mars/marts april maj juni juli augusti september oktober november desember
januari februari maret april mei juni juli agustus september oktober november desember
ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
január február március április május június július augusztus szeptember október november december
ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maj/maja czerwiec/czerwca lipiec/lipca \
sierpień/sierpnia wrzesień/września październik/października listopad/listopada grudzień/grudnia
январь/января февраль/февраля март/марта апрель/апреля май/мая июнь/июня июль/июля август/августа \
сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря
"""


def month_number(name: str) -> int:
    """The month from 1 that a name stands for, whole or cut to 3 or 4 letters; 0 if none or several."""
    numbers = _numbers().get(name.lower(), ())
    return min(numbers) if len(numbers) == 1 else 0


@cache
def _numbers() -> dict[str, set[int]]:
    numbers: dict[str, set[int]] = {}
    for language in _LANGUAGES.strip().splitlines():
        for number, forms in enumerate(language.split(), 1):
            for name in forms.split("/"):
                for written in name, name[:3], name[:4]:
                    numbers.setdefault(written, set()).add(number)
    return numbers
