"""The fixed words around a document, in its language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Wording:
    sources: str
    fetched: str
    caveat: str
    see_report: str
    page: str
    person: str
    escalated: str
    failed_review: str
    void_review: str
    approve: str
    publish: str
    withhold: str


WORDINGS = {
    "en": Wording(
        sources="Sources",
        fetched="fetched",
        caveat="Caveat",
        see_report="see the critic's remark in the report",
        page="p. {}",
        person="Answered by a person",
        escalated="The judge escalated.",
        failed_review="The text failed its second review.",
        void_review="The reviewer failed the text without showing why.",
        approve="Publish the text as it stands?",
        publish="Publish",
        withhold="Do not publish",
    ),
    "ru": Wording(
        sources="Источники",
        fetched="получено",
        caveat="Оговорка",
        see_report="см. замечание критика в отчёте",
        page="с. {}",
        person="Ответы человека",
        escalated="Судья передал решение человеку.",
        failed_review="Текст не прошёл вторую проверку.",
        void_review="Рецензент отклонил текст, не показав причины.",
        approve="Опубликовать текст в этом виде?",
        publish="Опубликовать",
        withhold="Не публиковать",
    ),
    "zh": Wording(
        sources="来源",
        fetched="获取于",
        caveat="注意",
        see_report="见报告中的审查意见",
        page="第{}页",
        person="人工答复",
        escalated="裁判将此事交由人工决定。",
        failed_review="文本未通过第二次审查。",
        void_review="审查者否决了文本，但未指出原因。",
        approve="是否按现状发布本文？",
        publish="发布",
        withhold="不发布",
    ),
    "de": Wording(
        sources="Quellen",
        fetched="abgerufen",
        caveat="Vorbehalt",
        see_report="siehe die Anmerkung des Kritikers im Bericht",
        page="S. {}",
        person="Von einem Menschen beantwortet",
        escalated="Der Richter hat die Entscheidung abgegeben.",
        failed_review="Der Text hat die zweite Prüfung nicht bestanden.",
        void_review="Der Prüfer hat den Text abgelehnt, ohne zu zeigen, warum.",
        approve="Den Text so veröffentlichen?",
        publish="Veröffentlichen",
        withhold="Nicht veröffentlichen",
    ),
}


def wording_in(language: str) -> Wording:
    return WORDINGS.get(language, WORDINGS["en"])
