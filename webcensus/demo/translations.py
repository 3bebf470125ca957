"""Pages in other languages, each with a description and a date. All other text of the model web is English."""

from webcensus.demo.resources import Page

# By path: the language of the text, the declared one, the title and the text. The German page has kept the English
# template's tag.
_TEXTS = {
    "/fr/": (
        "fr", "fr", "Bienvenue",
        "Nous publions chaque semaine des articles écrits par nos lecteurs. Vous pouvez les corriger vous-même, ou "
        "nous écrire si une page vous semble fausse. Les anciennes versions restent toujours disponibles.",
    ),
    "/de/": (
        "de", "en", "Willkommen",
        "Wir veröffentlichen jede Woche Beiträge, die unsere Leser geschrieben haben. Sie können diese selbst "
        "verbessern oder uns schreiben, wenn eine Seite falsch ist. Die alten Fassungen bleiben immer erhalten.",
    ),
    "/ru/": (
        "ru", "ru-RU", "Добро пожаловать",
        "Каждую неделю мы публикуем статьи, которые написали наши читатели. Вы можете исправить их сами или "
        "написать нам, если страница кажется вам неверной. Старые версии всегда остаются доступными.",
    ),
}  # fmt: skip

TRANSLATIONS = {
    path: Page(
        tuple(text.split()),
        title=tuple(title.split()),
        has_doctype=True,
        language=declared,
        written_in=language,
        description=text.partition(". ")[0],
        modified_on=f"2020-0{month}-15",
    )
    for month, (path, (language, declared, title, text)) in enumerate(_TEXTS.items(), 1)
}
