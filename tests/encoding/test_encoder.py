from hypothesis import given

import tokviz
from tests.strategies import corpora, trainings
from tokviz.encoding.encoder import encoder_of


@given(trainings(), corpora)
def test_a_run_that_encodes_each_distinct_chunk_once_gives_the_librarys_ids(training, texts):
    corpus, arguments = training
    for added in ([], ["ab"], ["a b"]):
        run = tokviz.train(corpus, merges=8, min_frequency=1, **arguments).with_tokens(added)
        expected = run.tokenizer().encode_batch([*corpus, *texts], add_special_tokens=False)
        assert encoder_of(run).ids([*corpus, *texts]) == [each.ids for each in expected]
