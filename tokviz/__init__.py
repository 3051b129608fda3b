"""See how a tokenizer is learned, merge by merge, and why it splits a text as it does.

The names below are the public interface. The modules under them may be rearranged.
"""

from typing import TYPE_CHECKING

from tokviz.analysis.entries import entries
from tokviz.analysis.evaluation import Evaluation, evaluate
from tokviz.analysis.held_out import held_out
from tokviz.analysis.languages import Languages, languages
from tokviz.analysis.race import Race, race
from tokviz.bert.bert import Bert
from tokviz.bert.pretraining import pretrain
from tokviz.classroom.course.cards import Course
from tokviz.classroom.course.reading import course
from tokviz.classroom.homework.class_marks import mark_class
from tokviz.classroom.homework.diagnosis import diagnose
from tokviz.classroom.homework.marking import mark
from tokviz.classroom.homework.worksheets import worksheet
from tokviz.classroom.textbooks import textbook
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.read import read_corpus
from tokviz.corpus.samples import sample
from tokviz.encoding.chat.conversation import Chat, chat
from tokviz.encoding.comparison import Comparison, compare
from tokviz.encoding.explanation import Explanation, explain
from tokviz.encoding.extension import extend
from tokviz.encoding.loading.pretrained import pretrained
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run
from tokviz.training.runs.storage import load
from tokviz.training.train import train
from tokviz.training.unigram.recording import train_unigram
from tokviz.training.unigram.run import UnigramRun
from tokviz.wording import languages as _languages

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

__all__ = [
    "Bert",
    "Chat",
    "Comparison",
    "Corpus",
    "Course",
    "Evaluation",
    "Explanation",
    "Languages",
    "Race",
    "Run",
    "TokvizError",
    "UnigramRun",
    "chat",
    "compare",
    "course",
    "diagnose",
    "entries",
    "evaluate",
    "explain",
    "extend",
    "figures",
    "held_out",
    "languages",
    "load",
    "mark",
    "mark_class",
    "pretrain",
    "pretrained",
    "race",
    "read_corpus",
    "sample",
    "set_language",
    "textbook",
    "train",
    "train_unigram",
    "worksheet",
]


def set_language(code: str) -> None:
    """Write notes, errors, views and worksheets in this language from now on: "en" or "ko"."""
    if code not in (known := _languages.known_languages()):
        raise TokvizError(
            "There is no language {code!r}. Choose from {known}.", code=code, known=", ".join(known)
        )
    _languages.use_everywhere(code)


def figures(result: "Run | UnigramRun | Race | Languages | Bert | DataFrame") -> "dict[str, Figure]":
    """The app's plotly figures by title, for a run, or the result of `race`, `languages`, `held_out` or `pretrain`."""
    from tokviz.views.charts.gallery import figures_of  # plotly is slow to import

    return figures_of(result)
