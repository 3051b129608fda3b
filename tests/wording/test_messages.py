import pickle
from concurrent.futures import ThreadPoolExecutor

from tokviz import TokvizError
from tokviz.wording import counted, joined, listed, speaking


def test_a_kept_message_is_said_in_the_language_of_whoever_reads_it(other_language):
    kept = pickle.loads(
        pickle.dumps(TokvizError(joined([counted(1, "merge"), "{as typed}", listed("ab", 1)])))
    )
    with speaking(other_language):
        assert str(kept) == "⟦1 merges⟧ {as typed} ⟦'a' and 1 more⟧"
        with ThreadPoolExecutor() as another_visitor:
            assert another_visitor.submit(str, kept).result() == "1 merge {as typed} 'a' and 1 more"
    assert type(str(kept)) is str
