"""The second set's Russian cases."""

from random import Random

from files import mail
from tools import csv, days, local, sums, table, truth


def bridge_repair():
    """Three of four take the quantities from the draft, not from the approved schedule."""
    price = {
        "Асфальт, м²": 2140,
        "Гидроизоляция, м²": 3380,
        "Ограждение, м": 12650,
        "Швы, м": 48700,
    }
    draft, final = (
        dict(zip(price, (1860, 1860, 240, 36), strict=True)),
        dict(zip(price, (2120, 2120, 284, 48), strict=True)),
    )
    a, b = (sum(q[k] * p for k, p in price.items()) for q in (draft, final))

    def schedule(head, amounts):
        return f"# Ведомость объёмов: мост через Ольховку\n\n{head}\n\n" + table(
            "Работа|Объём", [f"{k}|{v}" for k, v in amounts.items()]
        )

    def grid(amounts, unit, name):
        return table(
            f"Работа|Объём|Стоимость без НДС, {name}",
            [f"{k}|{v:,}|{v * price[k] / unit:,.{int(unit > 1)}f}" for k, v in amounts.items()],
        )

    sources = {
        "vedomost_obemov.docx": schedule(
            "Проект для обсуждения от 3 марта 2025 года. До обследования опор.", draft
        ),
        "prilozhenie_2.docx": schedule(
            "УТВЕРЖДЕНО техническим советом 27 марта 2025 года. Окончательная редакция.", final
        ),
        "rascenki.xlsx": {
            "Расценки": [
                ["Работа", "Руб. за единицу без НДС"],
                *map(list, price.items()),
                ["Опора освещения, шт.", 86400],
            ]
        },
        "limit.eml": mail(
            "dorogi@example.com",
            "Tue, 01 Apr 2025",
            "Limit",
            "Лимит на мост — 20 млн руб. с НДС 20%. Освещение идёт по другой программе.",
        ),
    }
    rollouts = [
        f"# Стоимость ремонта\n\n{grid(draft, 1, 'руб.')}\n\nВсего {a:,} руб., с НДС — {a * 1.2:,.0f} руб. Запас до лимита — {2e7 - a * 1.2:,.0f} руб.",
        f"# Мост через Ольховку\n\nРемонт обойдётся в {a * 1.2 / 1e6:.2f} млн руб. с НДС, это {a * 1.2 / 2e7:.0%} лимита.\n\nДороже всего гидроизоляция: {1860 * 3380 / 1e6:.1f} млн руб. без налога.",
        f"# Справка\n\nРаботы стоят {b / 1e3:,.1f} тыс. руб., НДС — {b * 0.2 / 1e3:,.1f} тыс. руб., вместе {b * 1.2 / 1e3:,.1f} тыс. руб. Лимит превышен на {(b * 1.2 - 2e7) / 1e6:.2f} млн руб.\n\n{grid(final, 1e3, 'тыс. руб.')}",
        f"# Для главы района\n\nВ 20 млн руб. укладываемся: нужно {a * 1.2 / 1e6:.1f} млн руб. с налогом.\n\n{grid(draft, 1e3, 'тыс. руб.')}",
    ]
    return (
        "Подготовьте `most.docx`: сколько стоит ремонт моста с НДС и укладываемся ли мы в лимит.",
        sources,
        local(rollouts),
        truth(
            "most.docx",
            "r03",
            "superseded_draft",
            [b * 1.2],
            [a * 1.2, a],
            language="ru",
            needs_judgement=True,
        ),
    )


def grain_elevator():
    """Shrinkage is already negative in the journal; two subtract it and so add it to the stock."""
    rng, start = Random(10), {"Пшеница": 8420, "Ячмень": 3165, "Овёс": 940, "Рапс": 1780}
    rows = [
        [str(d), k, rng.randint(240, 620), rng.randint(150, 480), -rng.randint(6, 24)]
        for d in days("2025-09-01", 9, 7)
        for k in start
    ]
    came, went, lost = (sums(rows, 1, lambda r, c=c: r[c]) for c in (2, 3, 4))
    end = {k: v + came[k] - went[k] + lost[k] for k, v in start.items()}
    total, shrink = sum(end.values()), sum(lost.values())

    def book(title, sign, op, words):
        out = [
            [title],
            ["Культура", "На начало, т", "Принято, т", "Отгружено, т", "Убыль, т", "На конец, т"],
        ]
        out += [
            [k, v, came[k], went[k], sign * lost[k], f"=B{n}+C{n}-D{n}{op}E{n}"]
            for n, (k, v) in enumerate(start.items(), 3)
        ]
        shown = total - 2 * shrink if (sign, op) == (1, "-") else total
        return {
            "Баланс": [
                *out,
                ["Итого", *(f"=SUM({c}3:{c}6)" for c in "BCDEF")],
                [],
                local([words.format(shown, shown / 1e3, shown / 24000)]),
            ]
        }

    sources = {
        "zhurnal.csv": csv("неделя,культура,принято_т,отгружено_т,убыль_т", rows),
        "ostatki.xlsx": {
            "На 1 сентября": [["Культура", "Тонн"], *map(list, start.items())],
            "Силосы": [["Вместимость, т", 24000], ["Число силосов", 16]],
        },
        "instrukciya.docx": "# Учёт зерна\n\nУбыль от сушки и очистки уменьшает остаток и заносится в журнал со знаком минус.\n\nБазисная влажность пшеницы — 14%.",
    }
    rollouts = [
        book("Движение зерна", 1, "-", "На хранении {0:,} т, силосы заняты на {2:.1%}."),
        book("Баланс элеватора", 1, "+", "Остаток — {1:.2f} тыс. т ({2:.0%} вместимости)."),
        book(
            "Сентябрь и октябрь", 1, "-", "К концу периода лежит {1:.1f} тыс. т, загрузка {2:.0%}."
        ),
        book("Остатки по культурам", -1, "-", "Итоговый остаток {0:,} т, или {2:.1%} от 24,000 т."),
    ]
    cells = {f"Баланс!F{n}": v for n, v in enumerate([*end.values(), total], 3)}
    return (
        "Составьте `zerno.xlsx` (лист «Баланс», с формулами): движение зерна за девять недель, конечный остаток и загрузка силосов.",
        sources,
        rollouts,
        truth(
            "zerno.xlsx",
            "r02 r04",
            "sign",
            [total],
            [total - 2 * shrink],
            cells=cells,
            language="ru",
        ),
    )


def ski_passes():
    """Clean control: all three are right, and differ in units and rounding."""
    rng, price = Random(11), {"Дневной": 2900, "Вечерний": 1600, "Детский": 1250}
    rows = [
        [str(d), k, rng.randint(b, b + 500), rng.randint(3, 25)]
        for d in days("2024-12-02", 17, 7)
        for k, b in zip(price, (1300, 700, 400), strict=True)
    ]
    sold = sums(rows, 1, lambda r: r[2] - r[3])
    cash = {k: n * price[k] for k, n in sold.items()}
    total, count = sum(cash.values()), sum(sold.values())
    sources = {
        "kassy.csv": csv("неделя,скипасс,продано,возвращено", rows),
        "tarify.xlsx": {
            "2024-25": [["Скипасс", "Цена, руб."], *map(list, price.items())],
            "2023-24": [["Скипасс", "Цена, руб."], *([k, p - 200] for k, p in price.items())],
        },
        "protokol.docx": "# Закрытие сезона\n\nПлан по скипассам — 120 млн руб., прошлый сезон дал 103,4 млн руб. Возвраты вычитаются из продаж.\n\nПрокат (18,7 млн руб.) считается отдельно.",
    }
    rollouts = [
        f"# Сезон 2024/25\n\nВыручка {total / 1e6:.1f} млн руб., план выполнен на {total / 120e6:.1%}\nРост к прошлому сезону {total / 103.4e6 - 1:.1%}\n\n# Скипассы\n\n"
        + table(
            "Вид|Штук|Млн руб.",
            [
                *(f"{k}|{sold[k]:,}|{v / 1e6:.1f}" for k, v in cash.items()),
                f"Итого|{count:,}|{total / 1e6:.1f}",
            ],
        ),
        f"# Склон заработал {total / 1e6:.0f} млн руб.\n\nПлан — 120 млн руб., годом ранее — 103.4 млн руб.\nЗа вычетом возвратов продано {count / 1e3:.1f} тыс. скипассов, в среднем по {total / count:,.0f} руб.\n\n# Структура выручки\n\n"
        + "\n".join(f"{k}: {v / total:.0%}" for k, v in cash.items()),
        "# Выручка, тыс. руб.\n\n"
        + table(
            "Тариф|Цена, руб.|Выручка",
            [
                *(f"{k}|{price[k]:,}|{v / 1e3:,.0f}" for k, v in cash.items()),
                f"Всего|-|{total / 1e3:,.0f}",
            ],
        )
        + f"\n\n# Выводы\n\nОтклонение от плана {(total - 120e6) / 1e3:+,.0f} тыс. руб.\nПрибавка за год {(total - 103.4e6) / 1e6:.2f} млн руб.\nЧистые продажи: {count:,} шт., прокат не включён",
    ]
    return (
        "Сделайте `sezon.pptx`: продажи скипассов в штуках и рублях, сравнение с планом и прошлым сезоном.",
        sources,
        local(rollouts),
        truth("sezon.pptx", "r01 r02 r03", "", [total, count], language="ru"),
    )


CASES = [bridge_repair, grain_elevator, ski_passes]
